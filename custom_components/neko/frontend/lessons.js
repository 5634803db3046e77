// What the cat was taught by voice, and a way to delete it.

import { h } from "./elements.js";
import { List, row } from "./list.js";

export class Lessons extends List {
  get version() {
    return this.card.view.lesson_changes;
  }

  get empty() {
    return this.card.words.empty.lessons;
  }

  async read() {
    const { hass, words } = this.card;
    const { lessons } = await hass.callWS({ type: "neko/lessons", language: words.code });
    return lessons.map((each) => row(each, () => this.#entry(each)));
  }

  #entry({ id, kind, title, meaning, gone }) {
    const { words } = this.card;
    const bin = this.bin({ type: "neko/lessons/delete", lesson_id: id }, words.deleting);
    const note = [words.lessonKinds[kind], gone && words.lessonGone].filter(Boolean).join(" · ");
    const facts = h("div.facts", {}, h("span.about", {}, note), bin);
    return h("div.entry", {}, h("p.what", {}, title), meaning && h("p.second", {}, meaning), facts);
  }
}
