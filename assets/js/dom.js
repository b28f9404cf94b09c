// Making and patching elements. Strings only ever become text nodes, so a name is never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Set the attributes that differ. False, null and undefined remove one.
 * @param {Element} element @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function filled(element, attributes, children) {
  set(element, attributes);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function mathml(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  return filled(element, attributes, children);
}

/** @param {Attributes} attributes @param {() => void} onClick @param {Child[]} children */
export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number | undefined} index */
export function colour(index) {
  return index == null ? "var(--ink)" : index < 0 ? "var(--grey)" : `var(--c${index})`;
}

/** The children of an element, each kept for as long as its key stays. */
export class Keyed {
  /** @param {Element} parent */
  constructor(parent) {
    this.parent = parent;
    /** @type {Map<string, Element>} */
    this.children = new Map();
  }

  /** @template T @param {T[]} items @param {(item: T) => string} key @param {(item: T) => Element} make */
  show(items, key, make) {
    const wanted = new Map();
    for (const item of items) {
      let id = key(item);
      while (wanted.has(id)) id += "+";
      wanted.set(id, this.children.get(id) ?? make(item));
    }
    for (const [id, child] of this.children) if (!wanted.has(id)) child.remove();
    let next = this.parent.firstChild;
    for (const child of wanted.values()) {
      if (child === next) next = child.nextSibling;
      else this.parent.insertBefore(child, next);
    }
    this.children = wanted;
    return /** @type {Element[]} */ ([...wanted.values()]);
  }
}

const ruler = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));

/** The width of a text in the page's font, which theme.css names too. @param {string} text @param {number} size */
export function textWidth(text, size) {
  ruler.font = `${size}px Inter, system-ui, sans-serif`;
  return ruler.measureText(text).width;
}
