// What is selected for editing. It is the browser's alone, and is not the lens's set.

import { set } from "admg/dom.js";

/** @import { Drawing } from "admg/drawing/drawing.js" */

export class Selection {
  /** @param {Drawing} drawing @param {() => void} onChange */
  constructor(drawing, onChange) {
    this.drawing = drawing;
    this.onChange = onChange;
    /** @type {Set<string>} */
    this.vertices = new Set();
    /** By key. @type {Set<string>} */
    this.edges = new Set();
  }

  get empty() {
    return !this.vertices.size && !this.edges.size;
  }

  get edgeViews() {
    return [...this.edges].flatMap((key) => this.drawing.edges.get(key) ?? []);
  }

  /** @param {Iterable<string>} vertices @param {Iterable<string>} edges */
  replace(vertices = [], edges = []) {
    const { drawing } = this;
    const wasEmpty = this.empty;
    this.vertices = new Set([...vertices].filter((name) => drawing.vertices.has(name)));
    this.edges = new Set([...edges].filter((key) => drawing.edges.has(key)));
    if (wasEmpty && this.empty) return;
    for (const [name, view] of drawing.vertices) {
      set(view.element, { "data-selected": this.vertices.has(name) });
    }
    for (const [key, view] of drawing.edges) view.flag("selected", this.edges.has(key));
    this.onChange();
  }

  /** After a new scene. An edge that was reversed or changed its kind stays selected. @param {Set<string>} before */
  carryOver(before) {
    const ends = (/** @type {string} */ key) => {
      const [a, , b] = key.split("\n");
      return [a, b].sort().join("\n");
    };
    const lost = new Set([...this.edges].filter((key) => !this.drawing.edges.has(key)).map(ends));
    const fresh = lost.size ? [...this.drawing.edges.keys()].filter((key) => !before.has(key)) : [];
    this.replace(this.vertices, [...this.edges, ...fresh.filter((key) => lost.has(ends(key)))]);
  }
}

/** @template T @param {Set<T>} items @param {T} item */
export function toggled(items, item) {
  return items.has(item) ? [...items].filter((other) => other !== item) : [...items, item];
}
