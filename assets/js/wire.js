// Messages to Python and back. They are numbered, and each scene names the last that it answers.
//
// Whatever the user does next must act on the result of what they did before. So an action that
// reads the scene waits here, in order, until all that was sent has been answered.

export class Wire {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    /** A notebook can show one explorer several times, and each numbers its own messages. */
    this.view = Math.floor(Math.random() * 2 ** 48);
    this.sent = 0;
    /** The number of the last message that a scene will answer. */
    this.awaited = 0;
    /** By their numbers. @type {Map<number, Message>} */
    this.unanswered = new Map();
    this.answered = 0;
    /** Whether the scene lacks something that the next action may want, such as an export's text. */
    this.incomplete = false;
    /** @type {{action: () => void, readsScene: boolean}[]} */
    this.waiting = [];
    this.draining = false;
    this.onSend = () => {};
    this.onReply = () => {};
    /** @type {Map<number, (answer: unknown) => void>} */
    this.questions = new Map();
    model.on("msg:custom", (text) => {
      const { to, answer } = JSON.parse(text);
      this.onReply();
      this.questions.get(to)?.(answer);
      this.questions.delete(to);
    });
  }

  get settled() {
    return !this.unanswered.size && !this.waiting.length;
  }

  /** @param {Scene} scene */
  acknowledge(scene) {
    this.answered = Math.max(this.answered, scene.lastMessageId);
    for (const n of this.unanswered.keys()) if (n <= this.answered) this.unanswered.delete(n);
    this.incomplete = !!scene.dialog && "waiting" in scene.dialog && !!scene.dialog.waiting;
    this.onReply();
  }

  /** Once a scene is drawn: do what has waited for it, up to the next action that sends. */
  resume() {
    this.draining = true;
    while (!this.unanswered.size && !this.incomplete && this.waiting.length) {
      try {
        this.waiting.shift()?.action();
      } catch (error) {
        reportError(error);
      }
    }
    this.draining = false;
  }

  /** As the page goes: send what can do without a scene, and return how many actions cannot. */
  flush() {
    this.draining = true;
    const waiting = this.waiting.splice(0);
    for (const { action, readsScene } of waiting) if (!readsScene) action();
    return waiting.filter(({ readsScene }) => readsScene).length;
  }

  /** Do something once all that came before it has been answered. @param {() => void} action */
  afterAnswers(action, readsScene = true) {
    if (this.draining || (this.settled && !this.incomplete)) return action();
    this.waiting.push({ action, readsScene });
    this.onSend();
  }

  /** Go on with what was just sent, once that is answered. @param {() => void} action */
  next(action) {
    this.waiting.unshift({ action, readsScene: true });
  }

  /** For a drag, which needs only the names of its vertices. @param {() => void} action */
  inOrder(action) {
    const renaming = [...this.unanswered.values()].some((message) => message.do === "rename");
    if (this.waiting.length || renaming) this.afterAnswers(action, false);
    else action();
  }

  /** @param {Message} message */
  send(message) {
    this.awaited = ++this.sent;
    this.unanswered.set(this.sent, message);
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
