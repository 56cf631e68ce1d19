import { gettext } from "./i18n.js";

/** Calls the API as whoever is logged in. It fails with an error whose message can be shown. */
export async function call(method, url, body) {
  const form = body instanceof FormData;
  const headers = {
    ...(!form && { "Content-Type": "application/json" }),
    "X-CSRFToken": document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? "",
  };
  const reply = await fetch(url, { method, headers, body: form ? body : body && JSON.stringify(body) }).catch(
    () => null,
  );
  if (!reply) throw new Error(gettext("The site cannot be reached. Check your connection and try again."));
  const data = await reply.json().catch(() => null);
  if (reply.ok) return data;
  throw new Error(
    typeof data?.detail === "string" ? data.detail : gettext("That did not work. Reload the page and try again."),
  );
}
