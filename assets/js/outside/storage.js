// The browser's storage, which may be full, or blocked altogether.

export class Shelf {
  /** @param {"localStorage" | "sessionStorage"} kind @param {string} prefix */
  constructor(kind, prefix) {
    this.kind = kind;
    this.prefix = prefix;
  }

  /** @template T @param {(storage: Storage) => T} use @returns {T | null} */
  attempt(use) {
    try {
      return use(window[this.kind]);
    } catch {
      return null;
    }
  }

  /** @param {string} key */
  get(key) {
    return this.attempt((storage) => storage.getItem(this.prefix + key));
  }

  /** Returns whether it worked. @param {string} key @param {string} value */
  set(key, value) {
    return this.attempt((storage) => storage.setItem(this.prefix + key, value)) !== null;
  }

  /** @param {string} key */
  remove(key) {
    this.attempt((storage) => storage.removeItem(this.prefix + key));
  }

  keys() {
    const own = (this.attempt(Object.keys) ?? []).filter((key) => key.startsWith(this.prefix));
    return own.map((key) => key.slice(this.prefix.length));
  }
}
