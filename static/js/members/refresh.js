/** Replaces one part of the page with the server's present rendering of it. */
export async function refresh(id) {
  const html = await (await fetch(location.pathname)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(id);
  if (fresh) document.getElementById(id).replaceWith(fresh);
}
