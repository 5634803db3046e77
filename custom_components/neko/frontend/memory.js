// Searches the long-term memory, and deletes from it. Its other side is the profile.

import { Box, confirming, h, iconButton, problem, time } from "./elements.js";
import { Profile } from "./profile.js";

const MAX_LENGTH = 200;

/** Returns a stored exchange, with a button to forget it. A failure is shown in the list. */
export function remembered({ id, ts, user, assistant }, { hass, words }, list) {
  // The feed tells every card of a deletion, and each then reads again.
  const forget = () =>
    hass
      .callWS({ type: "call_service", domain: "neko", service: "forget", service_data: { ids: [id] } })
      .catch((error) => list.prepend(problem(error, words)));
  const bin = iconButton("mdi:delete-outline", words.forget);
  const confirm = h("button.danger", { onclick: forget }, words.forget);
  const facts = h("div.facts", {}, time(ts, hass), confirming(bin, words.reallyForget, words.cancel, confirm));
  return h("div.entry", {}, h("p", {}, user), h("p.second", {}, assistant), facts);
}

export class Memory {
  #card;
  #query = "";
  #searches = 0;
  #fresh = false;
  #pages = 1;
  #scrolled = 0;
  #box = new Box("mdi:magnify", MAX_LENGTH, (query) => {
    [this.#query, this.#pages, this.#scrolled] = [query, 1, 0];
    this.#search();
  });
  #list = h("div.list", { tabIndex: 0 });
  #profile;
  #side = "talk";
  #sides = ["talk", "profile"].map((name) => h("button", { name, onclick: () => this.#turnTo(name) }));
  element = h("div.part", {}, h("div.sides", {}, ...this.#sides), this.#list, this.#box.element);

  constructor(card) {
    this.#card = card;
    this.#profile = new Profile(card);
    this.#box.input.enterKeyHint = "search";
  }

  reset() {
    this.#profile.reset();
    this.#fresh = false;
    this.#searches += 1;
    if (this.#list.firstChild) this.#scrolled = this.#list.scrollTop;
    this.#list.replaceChildren();
  }

  render() {
    const { words, view } = this.#card;
    for (const button of this.#sides) {
      button.textContent = words.sides[button.name];
      button.ariaPressed = String(button.name === this.#side);
    }
    this.#box.label(words.search, words.search);
    if (this.#side === "profile") this.#profile.render();
    else if (!this.#fresh && view.status === "loaded") this.#search();
  }

  #turnTo(side) {
    this.#side = side;
    this.reset();
    const shown = side === "profile" ? this.#profile.elements : [this.#list, this.#box.element];
    while (this.element.children.length > 1) this.element.lastChild.remove();
    this.element.append(...shown);
    this.render();
  }

  /** Reads as many pages as were open, so that a deletion keeps the reader's place. */
  async #search() {
    const { hass, words } = this.#card;
    const search = ++this.#searches;
    const request = { type: "neko/memories", query: this.#query };
    this.#fresh = true;
    const rows = [];
    try {
      let page = { more: true };
      for (let count = 0; page.more && count < this.#pages; count++) {
        page = await hass.callWS({ ...request, before: page.memories?.at(-1).id });
        if (page.related.length) rows.push(h("p.related", {}, words.related));
        rows.push(...[...page.memories, ...page.related].map((each) => remembered(each, this.#card, this.#list)));
      }
      if (page.more) rows.push(h("button.plain.more", { onclick: () => this.#more() }, words.more));
    } catch (error) {
      rows.push(problem(error, words));
    }
    if (!rows.length) rows.push(h("p.note", {}, words.empty.memory));
    if (search !== this.#searches) return;
    this.#list.replaceChildren(...rows);
    this.#list.scrollTop = this.#scrolled;
  }

  #more() {
    this.#pages += 1;
    this.#scrolled = this.#list.scrollTop;
    this.#list.focus();
    this.#search();
  }
}
