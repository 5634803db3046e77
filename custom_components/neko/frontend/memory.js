// Searches the long-term memory, and deletes from it. Its other side is the profile.

import { Box, h, time } from "./elements.js";
import { List, action, row } from "./list.js";
import { Profile } from "./profile.js";
import { Sides } from "./sides.js";

const MAX_LENGTH = 200;

/** A list of stored exchanges, each with a button to forget it. */
export class Remembered extends List {
  get version() {
    return this.card.view.memory_changes;
  }

  rows(exchanges) {
    return exchanges.map((each) => row(each, () => this.#entry(each)));
  }

  #entry({ id, ts, user, assistant }) {
    const { hass, words } = this.card;
    const bin = this.bin(action("neko", "forget", { ids: [id] }), words.forgetting);
    const facts = h("div.facts", {}, time(ts, hass), bin);
    return h("div.entry", {}, h("p", {}, user), h("p.second", {}, assistant), facts);
  }
}

class PastTalk extends Remembered {
  #query = "";
  #pages = 1;
  #box = new Box("mdi:magnify", MAX_LENGTH, (query) => {
    [this.#query, this.#pages] = [query, 1];
    this.restart();
  });

  constructor(card) {
    super(card);
    this.#box.input.enterKeyHint = "search";
    this.element.append(this.#box.element);
  }

  get empty() {
    const { empty } = this.card.words;
    return this.#query ? empty.found : empty.memory;
  }

  render() {
    const { words } = this.card;
    this.#box.label(words.search, words.search);
    super.render();
  }

  /** Reads as many pages as were open, so that a change keeps the reader's place. */
  async read() {
    const { hass, words } = this.card;
    const rows = [];
    let page = { more: true };
    for (let count = 0; page.more && count < this.#pages; count++) {
      page = await hass.callWS({ type: "neko/memories", query: this.#query, before: page.memories?.at(-1).id });
      if (page.related.length) rows.push(row(words.related, (text) => h("p.related", {}, text)));
      rows.push(...this.rows([...page.memories, ...page.related]));
    }
    return page.more ? [...rows, this.moreRow(words.more, () => this.#pages++)] : rows;
  }
}

export class Memory extends Sides {
  constructor(card) {
    super(card, { talk: PastTalk, profile: Profile });
  }
}
