// The page of a share link.

import { subjectOf } from "./session/picks.js";
import { send } from "./session/store.js";

const button = document.getElementById("adopt");

button?.addEventListener("click", async () => {
  const picks = JSON.parse(document.getElementById("shared-picks").textContent).map((pick) => ({
    ...subjectOf(pick),
    liked: pick.liked,
  }));
  button.disabled = true;
  const answer = await send({ type: "set", picks });
  button.disabled = false;
  if (answer.type !== "error") location.assign(button.dataset.home);
});
