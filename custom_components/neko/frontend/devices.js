// What to call each device and what it can be told, and the requests that the reflex missed.

import { Box, h, iconButton } from "./elements.js";
import { List, row } from "./list.js";
import { Remembered } from "./memory.js";
import { Sides } from "./sides.js";

const MAX_LENGTH = 100;

class Exposed extends List {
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

  get version() {
    return this.card.view.lesson_changes;
  }

  get empty() {
    return this.card.words.empty.exposed;
  }

  render() {
    const { words } = this.card;
    this.#box.label(words.searchDevices, words.searchDevices);
    super.render();
  }

  async read() {
    const { hass, words } = this.card;
    const rows = [];
    let page = { more: true };
    for (let count = 0; page.more && count < this.#pages; count++) {
      page = await hass.callWS({ type: "neko/devices", query: this.#query, start: rows.length });
      rows.push(...page.devices.map((each) => row(each, () => this.#entry(each))));
    }
    return page.more ? [...rows, this.moreRow(words.moreDevices, () => this.#pages++)] : rows;
  }

  #entry({ entity_id, call, names, alike, examples, takes_alias }) {
    const { words } = this.card;
    const box = new Box("mdi:check", MAX_LENGTH, async (alias) => {
      if (!alias || !(await this.#addAlias(entity_id, alias))) return;
      [box.input.value, box.element.hidden] = ["", true];
      this.reload();
    });
    box.label(words.alias, words.save);
    box.element.hidden = true;
    const add = iconButton("mdi:tag-plus-outline", words.addAlias, () => {
      box.element.hidden = !box.element.hidden;
      box.input.focus();
    });
    // The name stands above, so each example shows only what follows it.
    const chips = examples.map((each) => h("li", { lang: "ja" }, `〜${each.slice(call.length)}`));
    return h(
      "div.entry.device",
      {},
      h("p.call", { lang: "ja" }, call),
      h("p.facts", { title: entity_id }, names.join(" · ")),
      takes_alias && add,
      alike.length && h("p.alike", {}, h("ha-icon", { icon: "mdi:alert-outline" }), words.alike(alike)),
      chips.length && h("ul.examples", {}, ...chips),
      box.element,
    );
  }

  /** Returns whether it was added. */
  async #addAlias(entity_id, alias) {
    const entry = await this.card.hass
      .callWS({ type: "config/entity_registry/get", entity_id })
      .catch((error) => this.report(error));
    if (!entry) return false;
    const aliases = [...new Set([...entry.aliases, alias])];
    return this.change({ type: "config/entity_registry/update", entity_id, aliases });
  }
}

class Missed extends Remembered {
  get empty() {
    return this.card.words.empty.missed;
  }

  async read() {
    const { missed } = await this.card.hass.callWS({ type: "neko/missed" });
    return this.rows(missed);
  }
}

export class Devices extends Sides {
  constructor(card) {
    super(card, { exposed: Exposed, missed: Missed });
  }
}
