// What every page with a session has.

import "./film.js";
import "./session/buttons.js";
import "./session/marks.js";
import "./session/overlay.js";
import "./session/search.js";
import "./session/share.js";
import "./session/strip.js";

const languages = new Intl.DisplayNames(document.documentElement.lang, { type: "language" });

customElements.define(
  "language-name",
  class extends HTMLElement {
    connectedCallback() {
      if (/^[a-z]{2,3}$/.test(this.textContent)) this.textContent = languages.of(this.textContent);
    }
  },
);
