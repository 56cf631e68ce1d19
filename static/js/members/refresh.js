import { byId, parsePage } from "../dom.js";

/** Replaces one part of the page with the server's present rendering of it. */
export async function refresh(id) {
  const html = await (await fetch(location.pathname)).text();
  const fresh = parsePage(html).getElementById(id);
  if (fresh) byId(id).replaceWith(fresh);
}
