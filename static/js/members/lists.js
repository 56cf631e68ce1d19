// Taking films off a list. A removed card stays in its place, dimmed, with the way back on the same button.

import { call } from "../http.js";
import { gettext } from "../i18n.js";
import { toast } from "../toasts.js";

async function toggle(button) {
  const card = button.closest(".card");
  const removing = !card.classList.contains("removed");
  await call(removing ? "DELETE" : "PUT", button.dataset.url);
  card.classList.toggle("removed", removing);
  button.firstElementChild.textContent = removing ? gettext("Undo") : gettext("Remove");
}

async function forgetThumb(button) {
  await call("DELETE", button.dataset.url);
  button.closest(".card").querySelector("star-rating").focus();
  button.closest(".thumb").remove();
}

function onClick(selector, act) {
  for (const button of document.querySelectorAll(selector)) {
    button.addEventListener("click", () => act(button).catch((error) => toast(error.message)));
  }
}

onClick(".unlist", toggle);
onClick(".unthumb", forgetThumb);
