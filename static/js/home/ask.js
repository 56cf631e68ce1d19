// Ask me: the server chooses each question, and an answer is an ordinary click.

import { filmFromBlank } from "../blanks.js";
import { byId } from "../dom.js";
import { fill, gettext } from "../i18n.js";
import { choose } from "../session/buttons.js";
import { request } from "../session/store.js";
import { filterBy } from "./filters.js";

const panel = byId("ask");
const opener = byId("ask-me");
const heading = byId("question");
const number = byId("question-number");
const button = (answer) => panel.querySelector(`[data-answer=${answer}]`);
const asked = [];
let question = null;

function wording({ kind, tag, min_year: from, max_year: to }) {
  if (kind === "pair") return gettext("Which is closer to your mood?");
  if (kind === "director") return fill(gettext("How about a film by %(tag)s?"), { tag });
  if (kind === "tag") return fill(gettext("In the mood for “%(tag)s”?"), { tag });
  if (from && to) return fill(gettext("Something made between %(from)s and %(to)s?"), { from, to });
  if (from) return fill(gettext("Something made in %(from)s or later?"), { from });
  return fill(gettext("Something made in %(to)s or earlier?"), { to });
}

async function ask() {
  panel.ariaBusy = true;
  const reply = await request({ type: "ask", skipped: asked });
  question = reply?.question;
  const finished = reply?.type === "question" && !question;
  const excuse = finished
    ? gettext("No more questions. Your films are below.")
    : gettext("No question came through. Skip to try again.");
  const contenders = (question?.films ?? []).map((film) => filmFromBlank("contender", film));
  heading.textContent = question ? wording(question) : excuse;
  number.textContent = question ? fill(gettext("Question %(number)s"), { number: asked.length + 1 }) : "";
  panel.querySelector(".ask-films").replaceChildren(...contenders);
  button("yes").hidden = button("no").hidden = !question || question.kind === "pair";
  button("skip").hidden = finished;
  panel.ariaBusy = false;
  heading.focus({ preventScroll: true });
}

function answer({ answer: given, film, title }) {
  const { kind, tag, min_year, max_year } = question;
  if (given === "film") choose("like", { film: Number(film), title });
  else if (kind === "era" && given === "yes") filterBy({ min_year, max_year });
  else if (tag && given !== "skip") choose(given === "yes" ? "like" : "dislike", { tag });
  asked.push(question.key);
}

function toggle(open) {
  panel.hidden = !open;
  opener.ariaExpanded = open;
  if (open) ask().then(() => panel.scrollIntoView({ block: "nearest" }));
}

opener.addEventListener("click", () => toggle(panel.hidden));
panel.addEventListener("click", ({ target, detail }) => {
  const chosen = target.closest("[data-answer]")?.dataset;
  if (!chosen) return;
  if (chosen.answer === "done") {
    toggle(false);
    byId("programme").focus();
    return;
  }
  // The second half of a double click would answer a question that has not been read.
  const unread = detail === 2 && chosen.answer !== "skip";
  if (unread || panel.ariaBusy === "true") return;
  if (question) answer(chosen);
  ask();
});
