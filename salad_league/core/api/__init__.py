"""The conventions of the REST API: bodies, errors, pages and the schema."""
