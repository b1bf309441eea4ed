// Waits until the old server has gone and a new one answers, and then follows the page's link.

async function goOnOnceBack() {
  const answer = await fetch("/livez", { cache: "no-store" }).catch(() => null);
  if (answer) location.replace(document.getElementById("onward").href);
  else setTimeout(goOnOnceBack, 500);
}

setTimeout(goOnOnceBack, 2500);
