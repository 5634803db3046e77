// The recent exchanges, and the box to type in.

import { Box, h, time } from "./elements.js";
import { explain } from "./failures.js";

const MAX_LENGTH = 4000;
const MAX_WAITING = 5;
const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u;

const duration = (ms) => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

export class Talk {
  #card;
  #conversationId = null;
  // What was typed here, until the feed has it. It never has a turn that was refused or silent.
  #typed = [];
  #box = new Box("mdi:send", MAX_LENGTH, (text) => this.#send(text));
  #list = h("div.list.newest-last", { role: "log", tabIndex: 0 });
  #rows = h("div.rows");
  #shown = new Map();
  #seen = new Set();
  element = h("div.part", {}, this.#list, this.#box.element);

  constructor(card) {
    this.#card = card;
    this.#list.append(this.#rows);
  }

  /** How many lines are not answered yet. More may be sent, as a command needs no model. */
  get waiting() {
    return this.#typed.filter((each) => each.waiting).length;
  }

  /** Drops what is kept here. Rows are made once each, so that a screen reader tells only news. */
  reset() {
    this.#shown.clear();
    this.#typed = this.#typed.filter((each) => each.waiting);
  }

  render() {
    const { view, words } = this.#card;
    for (const { said } of view.exchanges.filter((each) => !this.#seen.has(each.ts))) {
      const answered = this.#typed.find((each) => each.said === said);
      this.#typed = this.#typed.filter((each) => each !== answered);
    }
    this.#seen = new Set(view.exchanges.map((each) => each.ts));

    const row = (each) => [each.ts, this.#shown.get(each.ts) ?? this.#exchange(each)];
    this.#shown = new Map(view.exchanges.map(row));
    const rows = [...this.#shown.values(), ...this.#typed.map((each) => this.#pending(each))];
    if (!rows.length && view.status === "loaded") rows.push(h("p.note", {}, words.empty.exchanges));
    for (const old of [...this.#rows.children]) if (!rows.includes(old)) old.remove();
    this.#rows.append(...rows.filter((each) => !each.parentNode));

    this.#box.label(words.type, words.send);
    this.#box.button.disabled = this.waiting >= MAX_WAITING || view.status !== "loaded";
  }

  #exchange({ ts, said, reply, path, failed, ms, late }) {
    const { words, hass } = this.#card;
    const facts = [
      failed ? h("span.path.failed", {}, words.failure) : h(`span.path.${path}`, {}, words.paths[path]),
      h("span.ms", {}, duration(ms)),
      late && h("span", {}, words.late),
      time(ts, hass),
    ];
    const answer = h("div.answer", {}, h("p.reply", {}, reply), h("div.facts", {}, ...facts));
    return h("div.exchange", {}, h("p.said", {}, said), answer);
  }

  #pending({ said, waiting, reply, problem }) {
    const { words } = this.#card;
    let answer = h("p.reply.waiting", { ariaLabel: words.expressions.thinking }, "•••");
    if (problem !== undefined) answer = h("p.problem", {}, words.failed(problem));
    else if (!waiting) answer = reply ? h("p.reply", {}, reply) : h("p.facts", {}, words.silent);
    return h("div.exchange", {}, h("p.said", {}, said), h("div.answer", {}, answer));
  }

  async #send(said) {
    if (!said || this.#box.button.disabled) return;
    const { hass, view } = this.#card;
    const typed = { said, waiting: true };
    this.#typed = [...this.#typed.filter((each) => each.waiting), typed];
    this.#box.input.value = "";
    this.#card.render();
    this.#list.scrollTop = 0;
    // The reflex knows only Japanese, and people type that in an English frontend too.
    const foreign = /[a-z]/i.test(said) && !JAPANESE.test(said);
    // Home Assistant refuses a line for a conversation that is still being answered.
    const conversation_id = this.#conversationId;
    this.#conversationId = null;
    try {
      const result = await hass.callWS({
        type: "conversation/process",
        agent_id: view.agent_id,
        conversation_id,
        language: foreign ? hass.locale.language : "ja",
        text: said,
      });
      this.#conversationId = result.conversation_id;
      typed.reply = result.response.speech.plain?.speech;
    } catch (error) {
      typed.problem = await explain(error, this.#card);
      this.#box.input.value ||= said;
    }
    typed.waiting = false;
    this.#card.render();
  }
}
