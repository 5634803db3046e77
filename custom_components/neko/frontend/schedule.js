// The running timers and the schedule, soonest first. Any can be cancelled, and a repeat skipped.

import { confirming, h, iconButton, problem, time } from "./elements.js";

const ICONS = {
  alarm: "mdi:alarm",
  reminder: "mdi:message-text-clock-outline",
  call: "mdi:home-clock-outline",
  timer: "mdi:timer-outline",
};

export class Schedule {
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
    this.#list.replaceChildren();
  }

  render() {
    const { status, schedule_changes: changes } = this.#card.view;
    if (status !== "loaded" || changes === this.#shown) return;
    this.#shown = changes;
    this.#read();
  }

  async #read() {
    const { hass, words } = this.#card;
    const read = ++this.#reads;
    let rows;
    try {
      const { items } = await hass.callWS({ type: "neko/schedule", language: words.code });
      rows = items.map((each) => this.#entry(each));
    } catch (error) {
      rows = [problem(error, words)];
    }
    if (read !== this.#reads) return;
    this.#list.replaceChildren(...(rows.length ? rows : [h("p.note", {}, words.empty.schedule)]));
  }

  /** The feed tells every card of the change, and each then reads again. */
  #change(service, service_data) {
    const { hass, words } = this.#card;
    return hass.callWS({ type: "call_service", domain: "neko", service, service_data }).catch((error) => {
      this.#list.querySelector(".problem")?.remove();
      this.#list.prepend(problem(error, words));
      this.#list.scrollTop = 0;
    });
  }

  #entry({ id, kind, title, next, rule, repeats, place }) {
    const { hass, words } = this.#card;
    const change = (op) => () => this.#change("schedule", { op, id });
    const choices = [
      repeats && h("button.plain", { onclick: change("skip") }, words.skip),
      h("button.danger", { onclick: change("cancel") }, words.remove),
    ];
    const bin = iconButton("mdi:delete-outline", words.remove);
    const facts = [repeats && rule, place].filter(Boolean).map((each) => h("span", {}, each));
    return h(
      "div.entry.item",
      {},
      h("ha-icon.kind", { icon: ICONS[kind], title: words.kinds[kind] }),
      h("p.when", {}, next ? time(next, hass, { weekday: "short" }) : rule),
      h("p.what", {}, title),
      h("div.facts", {}, ...facts, confirming(bin, "", words.keep, ...choices)),
    );
  }
}
