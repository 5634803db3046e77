// The facts that the cat keeps of the household, to add to, edit and delete.

import { Box, h, iconButton, time } from "./elements.js";
import { List, row } from "./list.js";

const MAX_LENGTH = 120;

const editing = (fields) => ({ type: "neko/profile/edit", ...fields });

export class Profile extends List {
  #box = new Box("mdi:plus", MAX_LENGTH, async (text) => {
    if (!text || !(await this.change(editing({ text })))) return;
    this.#box.input.value = "";
    this.restart();
  });

  constructor(card) {
    super(card);
    this.element.append(this.#box.element);
  }

  get version() {
    return this.card.view.memory_changes;
  }

  get empty() {
    return this.card.words.empty.profile;
  }

  render() {
    const { words } = this.card;
    this.#box.label(words.addFact, words.add);
    super.render();
  }

  async read() {
    const { facts } = await this.card.hass.callWS({ type: "neko/profile" });
    return facts.map((each) => row(each, () => this.#entry(each)));
  }

  #entry({ id, ts, text, asked, in_prompt }) {
    const { hass, words } = this.card;
    const line = h("p", {}, text);
    const leave = () => {
      entry.replaceChildren(line, edit, facts);
      edit.focus();
    };
    const box = new Box("mdi:check", MAX_LENGTH, async (next) => {
      if (!next || next === text || (await this.change(editing({ fact_id: id, text: next })))) leave();
    });
    box.label(words.edit, words.save);
    box.element.onkeydown = (event) => event.key === "Escape" && !event.isComposing && leave();
    const edit = iconButton("mdi:pencil-outline", words.edit, () => {
      box.input.value = text;
      entry.replaceChildren(box.element);
      box.input.focus();
    });
    edit.classList.add("edit");
    const facts = h(
      "div.facts",
      {},
      time(ts, hass),
      asked && h("span.path.local", {}, words.asked),
      !in_prompt && h("span.path", {}, words.recalledOnly),
      this.bin(editing({ fact_id: id }), words.forgetting),
    );
    const entry = h("div.entry.fact", {}, line, edit, facts);
    return entry;
  }
}
