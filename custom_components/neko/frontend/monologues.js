// What the cat has said or posted unasked, newest first, and a button that asks for one now.

import { h, time } from "./elements.js";
import { explain } from "./failures.js";
import { List, action, row } from "./list.js";

export class Monologues extends List {
  #waiting = false;
  #button = h("button.wide", { onclick: () => this.#ask() });

  constructor(card) {
    super(card);
    this.element.append(this.#button);
  }

  get version() {
    return this.card.view.monologues;
  }

  get empty() {
    return this.card.words.empty.monologues;
  }

  render() {
    const { view, words } = this.card;
    this.#button.textContent = this.#waiting ? words.musing : words.museNow;
    this.#button.hidden = !view.monologue_button;
    this.#button.disabled = this.#waiting || view.status !== "loaded";
    super.render();
  }

  async read() {
    return this.card.view.monologues.map((each) => row(each, () => this.#entry(each))).reverse();
  }

  /** The cat may choose to say nothing, which is no failure. */
  async report(error) {
    if (error?.translation_key !== "stayed_silent") return super.report(error);
    this.tell(h("p", {}, await explain(error, this.card)));
  }

  #entry({ ts, choice, text, why }) {
    const { words, hass } = this.card;
    const facts = [h("span.path", {}, words.choices[choice]), time(ts, hass), why];
    return h("div.entry", {}, h("p", {}, text), h("div.facts", {}, ...facts));
  }

  async #ask() {
    this.#waiting = true;
    this.render();
    await this.change(action("button", "press", { entity_id: this.card.view.monologue_button }));
    this.#waiting = false;
    this.render();
  }
}
