"use strict";

const reference = document.getElementById("reference");

// Swagger UI puts a link inside each operation's button, where a screen reader cannot reach it.
// The button alone opens the operation and sets the address.
const plainPaths = ({ React }) => ({
  components: { DeepLink: ({ text }) => React.createElement("span", null, text) },
});

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  deepLinking: true,
  plugins: [plainPaths],
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // the default is a service on the internet
});
