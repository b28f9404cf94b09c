// Messages to Python and back. They are numbered, and each scene names the last that it answers.

export class Wire {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    /** A notebook can show one explorer several times, and each numbers its own messages. */
    this.view = Math.floor(Math.random() * 2 ** 48);
    this.sent = 0;
    /** The number of the last message that a scene will answer. */
    this.awaited = 0;
    this.answered = 0;
    /** @type {(() => void)[]} */
    this.waiting = [];
    this.onSend = () => {};
    /** @type {Map<number, (answer: unknown) => void>} */
    this.questions = new Map();
    model.on("msg:custom", (text) => {
      const { to, answer } = JSON.parse(text);
      this.questions.get(to)?.(answer);
      this.questions.delete(to);
    });
  }

  get settled() {
    return this.answered >= this.awaited;
  }

  /** @param {Scene} scene */
  acknowledge(scene) {
    this.answered = Math.max(this.answered, scene.lastMessageId);
    if (this.settled) for (const resolve of this.waiting.splice(0)) resolve();
  }

  /** Resolves when all that was sent has been answered. @returns {Promise<void>} */
  async caughtUp() {
    if (!this.settled) await new Promise((resolve) => this.waiting.push(() => resolve(null)));
  }

  /** @param {Message} message */
  send(message) {
    this.awaited = ++this.sent;
    this.onSend();
    this.model.send_msg({ json: JSON.stringify(message), view: this.view, n: this.sent });
  }

  /** Ask something that changes nothing. @param {Message} message @returns {Promise<unknown>} */
  ask(message) {
    const n = ++this.sent;
    this.model.send_msg({ json: JSON.stringify(message), view: this.view, n });
    return new Promise((resolve) => this.questions.set(n, resolve));
  }
}
