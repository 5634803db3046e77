// The facts that the cat keeps of the household, to add to, edit and delete.

import { Box, confirming, h, iconButton, problem, time } from "./elements.js";

const MAX_LENGTH = 120;

export class Profile {
  #card;
  #reads = 0;
  #fresh = false;
  #scrolled = 0;
  #list = h("div.list", { tabIndex: 0 });
  #box = new Box("mdi:plus", MAX_LENGTH, async (text) => {
    if (!text || !(await this.#change({ text }))) return;
    this.#box.input.value = "";
    this.#scrolled = 0;
    this.#read();
  });
  elements = [this.#list, this.#box.element];

  constructor(card) {
    this.#card = card;
  }

  reset() {
    this.#fresh = false;
    this.#reads += 1;
    if (this.#list.firstChild) this.#scrolled = this.#list.scrollTop;
    this.#list.replaceChildren();
  }

  render() {
    const { words, view } = this.#card;
    this.#box.label(words.addFact, words.add);
    if (!this.#fresh && view.status === "loaded") this.#read();
  }

  async #read() {
    const { hass, words } = this.#card;
    const read = ++this.#reads;
    this.#fresh = true;
    const rows = await hass.callWS({ type: "neko/profile" }).then(
      ({ facts }) => facts.map((each) => this.#entry(each)),
      (error) => [problem(error, words)],
    );
    if (read !== this.#reads) return;
    this.#list.replaceChildren(...(rows.length ? rows : [h("p.note", {}, words.empty.profile)]));
    this.#list.scrollTop = this.#scrolled;
  }

  /** Returns whether it was done. A failure is shown in the list. */
  async #change(fields) {
    const { hass, words } = this.#card;
    try {
      await hass.callWS({ type: "neko/profile/edit", ...fields });
      return true;
    } catch (error) {
      this.#list.prepend(problem(error?.code === "secret" ? { message: words.secret } : error, words));
      this.#list.scrollTop = 0;
      return false;
    }
  }

  #entry({ id, ts, text, asked, in_prompt }) {
    const { hass, words } = this.#card;
    const change = async (fields) => (await this.#change({ fact_id: id, ...fields })) && this.#read();
    const line = h("p", {}, text);
    const leave = () => {
      entry.replaceChildren(line, edit, facts);
      edit.focus();
    };
    const box = new Box("mdi:check", MAX_LENGTH, (next) => (next && next !== text ? change({ text: next }) : leave()));
    box.label(words.edit, words.save);
    box.element.onkeydown = (event) => event.key === "Escape" && !event.isComposing && leave();
    const edit = iconButton("mdi:pencil-outline", words.edit, () => {
      box.input.value = text;
      entry.replaceChildren(box.element);
      box.input.focus();
    });
    edit.classList.add("edit");
    const bin = iconButton("mdi:delete-outline", words.forget);
    const confirm = h("button.danger", { onclick: () => change({}) }, words.forget);
    const facts = h(
      "div.facts",
      {},
      time(ts, hass),
      asked && h("span.path.local", {}, words.asked),
      !in_prompt && h("span.path", {}, words.recalledOnly),
      confirming(bin, words.reallyForget, words.cancel, confirm),
    );
    const entry = h("div.entry.fact", {}, line, edit, facts);
    return entry;
  }
}
