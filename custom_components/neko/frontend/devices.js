// What to call each device and what it can be told, and the requests that the reflex missed.

import { Box, h, iconButton, problem } from "./elements.js";
import { remembered } from "./memory.js";

const MAX_LENGTH = 100;

export class Devices {
  #card;
  #query = "";
  #reads = 0;
  #fresh = false;
  #pages = 1;
  #side = "exposed";
  #sides = ["exposed", "missed"].map((name) => h("button", { name, onclick: () => this.#turnTo(name) }));
  #box = new Box("mdi:magnify", MAX_LENGTH, (query) => {
    [this.#query, this.#pages] = [query, 1];
    this.#read(0);
  });
  #list = h("div.list", { tabIndex: 0 });
  element = h("div.part", {}, h("div.sides", {}, ...this.#sides), this.#list, this.#box.element);

  constructor(card) {
    this.#card = card;
    this.#box.input.enterKeyHint = "search";
  }

  reset() {
    this.#fresh = false;
    this.#reads += 1;
    this.#list.replaceChildren();
  }

  render() {
    const { words, view } = this.#card;
    for (const button of this.#sides) {
      button.textContent = words.sides[button.name];
      button.ariaPressed = String(button.name === this.#side);
    }
    this.#box.element.hidden = this.#side !== "exposed";
    this.#box.label(words.searchDevices, words.searchDevices);
    if (!this.#fresh && view.status === "loaded") this.#read(0);
  }

  #turnTo(side) {
    this.#side = side;
    this.reset();
    this.render();
  }

  async #read(scrolled = this.#list.scrollTop) {
    const { words } = this.#card;
    const read = ++this.#reads;
    this.#fresh = true;
    const reading = this.#side === "exposed" ? this.#exposed() : this.#missed();
    const rows = await reading.catch((error) => [problem(error, words)]);
    if (read !== this.#reads) return;
    this.#list.replaceChildren(...(rows.length ? rows : [h("p.note", {}, words.empty[this.#side])]));
    this.#list.scrollTop = scrolled;
  }

  async #missed() {
    const { missed } = await this.#card.hass.callWS({ type: "neko/missed" });
    return missed.map((each) => remembered(each, this.#card, this.#list));
  }

  async #exposed() {
    const { hass, words } = this.#card;
    const rows = [];
    let page = { more: true };
    for (let count = 0; page.more && count < this.#pages; count++) {
      page = await hass.callWS({ type: "neko/devices", query: this.#query, start: rows.length });
      rows.push(...page.devices.map((each) => this.#entry(each)));
    }
    const more = () => {
      this.#pages += 1;
      this.#list.focus();
      this.#read();
    };
    return page.more ? [...rows, h("button.plain.more", { onclick: more }, words.moreDevices)] : rows;
  }

  #entry({ entity_id, call, names, alike, examples, takes_alias }) {
    const { words } = this.#card;
    const box = new Box("mdi:check", MAX_LENGTH, (alias) =>
      this.#addAlias(entity_id, alias).catch((error) => box.element.after(problem(error, words))),
    );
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

  async #addAlias(entity_id, alias) {
    if (!alias) return;
    const { hass } = this.#card;
    const { aliases } = await hass.callWS({ type: "config/entity_registry/get", entity_id });
    await hass.callWS({ type: "config/entity_registry/update", entity_id, aliases: [...new Set([...aliases, alias])] });
    await this.#read();
  }
}
