// Keeps the dashboard's panels current.

const PACE_MS = 2000;
const source = document.getElementById("act").dataset.panels;

/** Changes only what differs, so that focus, a half-made click and an opened <details> all survive. */
function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const alike = shown.nodeName === fresh.nodeName && shown.id === fresh.id && shown.childNodes.length === fresh.childNodes.length;
  if (!alike || !shown.attributes) return shown.replaceWith(fresh);
  for (const name of shown.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes) shown.setAttribute(name, value);
  [...fresh.childNodes].forEach((child, place) => patch(shown.childNodes[place], child));
}

async function refresh() {
  const catalogue = document.getElementById("coverage")?.dataset.stamp ?? "";
  // A redirect here is the log-in page.
  const reply = await fetch(`${source}?${new URLSearchParams({ catalogue })}`, { redirect: "error", signal: AbortSignal.timeout(5 * PACE_MS) });
  if (!reply.ok) throw new Error(reply.statusText);
  const panels = new DOMParser().parseFromString(await reply.text(), "text/html").body;
  for (const panel of [...panels.children]) patch(document.getElementById(panel.id), panel);
}

while (true) {
  await new Promise((resume) => setTimeout(resume, PACE_MS));
  if (document.hidden) continue;
  document.getElementById("stale").hidden = await refresh().then(() => true, () => false);
}
