// A part of the page that folds away under its heading. The browser remembers the user's choice.

import { button, set } from "admg/dom.js";
import { Shelf } from "admg/outside/storage.js";

const shelf = new Shelf("localStorage", "admg-fold-");

export class Fold {
  /** @param {HTMLElement} element @param {string} label @param {() => void} onOpen */
  constructor(element, label, onOpen = () => {}) {
    this.element = element;
    this.onOpen = onOpen;
    this.name = "";
    /** @type {string | null} */
    this.chosen = null;
    this.button = button({ class: "fold", "aria-label": label || null }, () =>
      this.choose(!this.isOpen),
    );
  }

  get isOpen() {
    return !this.element.hasAttribute("data-folded");
  }

  /** How it stands until the user chooses. @param {string} name under which the choice is kept @param {boolean} open */
  suggest(name, open) {
    if (name !== this.name) [this.name, this.chosen] = [name, shelf.get(name)];
    this.show(this.chosen ? this.chosen === "open" : open);
  }

  /** @param {boolean} open */
  choose(open) {
    this.chosen = open ? "open" : "folded";
    shelf.set(this.name, this.chosen);
    this.show(open);
    if (open) this.onOpen();
  }

  /** @param {boolean} open */
  show(open) {
    set(this.element, { "data-folded": !open });
    set(this.button, { "aria-expanded": `${open}` });
  }
}
