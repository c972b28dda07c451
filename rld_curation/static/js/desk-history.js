// Undo and redo at the desk. Each section has its own steps, and a step is a pair of functions.

const bySection = new Map();

export class History {
  #done = [];
  #undone = [];

  static of(section) {
    const key = `${section?.id} ${section?.blind}`;
    if (!bySection.has(key)) bySection.set(key, new History());
    return bySection.get(key);
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  add(step) {
    this.#done.push(step);
    this.#undone = [];
  }

  /** For a step that the browser has just undone itself. */
  addUndone(step) {
    this.#undone.push(step);
  }

  /** Text that was cleared is of no more use once something else has been saved. */
  forgetText() {
    this.#done = this.#done.filter((step) => !step.isText);
  }

  undo() {
    const step = this.#done.pop();
    if (step) this.#undone.push(step);
    step?.undo();
  }

  redo() {
    const step = this.#undone.pop();
    if (step) this.#done.push(step);
    step?.redo();
  }
}
