// The share link. recommender/discovery/pages/shared.py reads it.

import { gettext } from "../i18n.js";
import { toast } from "../toasts.js";
import { subjectOf } from "./picks.js";
import { current } from "./store.js";

// Proxies and chat programs cut longer addresses.
const LONGEST_QUERY = 3500;
const [button, sheet] = [document.getElementById("share"), document.getElementById("share-sheet")];
const field = sheet.querySelector("input");

const query = (picks) =>
  String(
    new URLSearchParams(
      picks.map((pick) => ["p", [pick.liked ? "like" : "dislike", ...Object.entries(subjectOf(pick))[0]].join(".")]),
    ),
  );

button.addEventListener("click", () => {
  const { picks } = current().session;
  if (!picks.length) return;
  const first = picks.findIndex((_, place) => query(picks.slice(place)).length <= LONGEST_QUERY);
  field.value = `${location.origin}${button.dataset.address}?${query(picks.slice(first))}`;
  sheet.showModal();
  if (first > 0) toast(gettext("There are too many picks for one link, so it holds the latest."));
});

document.getElementById("copy").addEventListener("click", async () => {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast(gettext("The link is copied."));
  } catch {
    toast(gettext("This browser will not copy for us. The link is selected: copy it from there."));
  }
});
