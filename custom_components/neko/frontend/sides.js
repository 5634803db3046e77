// A tab with two lists, and the buttons that turn from one to the other.

import { h } from "./elements.js";

export class Sides {
  #card;
  #lists;
  #side;
  #buttons = h("div.sides");
  element = h("div.part", {}, this.#buttons);

  /** `kinds` are the lists' classes, by the names that the card's words give them. */
  constructor(card, kinds) {
    this.#card = card;
    this.#lists = Object.fromEntries(Object.entries(kinds).map(([name, Kind]) => [name, new Kind(card)]));
    for (const name of Object.keys(kinds)) this.#buttons.append(h("button", { name, onclick: () => this.#turnTo(name) }));
    [this.#side] = Object.keys(kinds);
    this.element.append(this.#lists[this.#side].element);
  }

  reset() {
    for (const list of Object.values(this.#lists)) list.reset();
  }

  render() {
    for (const button of this.#buttons.children) {
      button.textContent = this.#card.words.sides[button.name];
      button.ariaPressed = String(button.name === this.#side);
    }
    this.#lists[this.#side].render();
  }

  #turnTo(side) {
    this.#side = side;
    this.element.lastChild.replaceWith(this.#lists[side].element);
    this.reset();
    this.render();
  }
}
