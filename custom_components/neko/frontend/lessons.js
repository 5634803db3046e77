// What the cat was taught by voice, and a way to delete it.

import { confirming, h, iconButton, problem } from "./elements.js";

export class Lessons {
  #card;
  #shown;
  #reads = 0;
  #list = h("div.list", { tabIndex: 0 });
  element = h("div.part", {}, this.#list);

  constructor(card) {
    this.#card = card;
  }

  reset() {
    this.#shown = undefined;
    this.#reads += 1;
  }

  render() {
    const { status, lesson_changes } = this.#card.view;
    if (status !== "loaded") this.#list.replaceChildren();
    else if (this.#shown !== lesson_changes) this.#read(lesson_changes);
  }

  async #read(changes) {
    const { hass, words } = this.#card;
    const read = ++this.#reads;
    this.#shown = changes;
    let rows;
    try {
      const { lessons } = await hass.callWS({ type: "neko/lessons", language: words.code });
      rows = lessons.map((each) => this.#row(each));
    } catch (error) {
      rows = [problem(error, words)];
    }
    if (!rows.length) rows.push(h("p.note", {}, words.empty.lessons));
    if (read === this.#reads) this.#list.replaceChildren(...rows);
  }

  #row({ id, kind, title, meaning, gone }) {
    const { hass, words } = this.#card;
    // The feed tells every card of a deletion, and each then reads again.
    const remove = () =>
      hass
        .callWS({ type: "neko/lessons/delete", lesson_id: id })
        .catch((error) => this.#list.prepend(problem(error, words)));
    const confirm = h("button.danger", { onclick: remove }, words.remove);
    const bin = confirming(iconButton("mdi:delete-outline", words.remove), "", words.keep, confirm);
    const note = [words.lessonKinds[kind], gone && words.lessonGone].filter(Boolean).join(" · ");
    const facts = h("div.facts", {}, h("span", {}, note), bin);
    return h("div.entry", {}, h("p", {}, title), meaning && h("p.second", {}, meaning), facts);
  }
}
