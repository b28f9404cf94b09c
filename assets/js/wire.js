// Messages to Python and back. They are numbered, and each scene says which it has heard.

export class Wire {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.sent = 0;
    /** The number of the last message that a scene will answer. */
    this.awaited = 0;
    this.onSend = () => {};
    /** @type {Map<number, (answer: unknown) => void>} */
    this.questions = new Map();
    model.on("msg:custom", (text) => {
      const { to, answer } = JSON.parse(text);
      this.questions.get(to)?.(answer);
      this.questions.delete(to);
    });
  }

  /** @param {Message} message */
  send(message) {
    this.awaited = ++this.sent;
    this.onSend();
    this.model.send_msg({ json: JSON.stringify({ ...message, n: this.sent }) });
  }

  /** Ask something that changes nothing. @param {Message} message @returns {Promise<unknown>} */
  ask(message) {
    const n = ++this.sent;
    this.model.send_msg({ json: JSON.stringify({ ...message, n }) });
    return new Promise((resolve) => this.questions.set(n, resolve));
  }
}
