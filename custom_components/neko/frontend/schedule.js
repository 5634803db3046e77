// The running timers and the schedule, soonest first. Any can be cancelled, and a repeat skipped.

import { confirming, h, iconButton, problem, time } from "./elements.js";

const ICONS = {
  alarm: "mdi:alarm",
  reminder: "mdi:message-text-clock-outline",
  call: "mdi:home-clock-outline",
  timer: "mdi:timer-outline",
};

/** Returns a length of time as 4:05 or 1:04:05. */
function clock(seconds) {
  const whole = Math.max(0, Math.round(seconds));
  const two = (count) => String(Math.floor(count) % 60).padStart(2, "0");
  const hours = Math.floor(whole / 3600);
  return `${hours ? `${hours}:${two(whole / 60)}` : Math.floor(whole / 60)}:${two(whole)}`;
}

export class Schedule {
  #card;
  #shown;
  #reads = 0;
  #ticking;
  #running = []; // each timer's element, and when it ends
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
    this.#tick();
    if (status !== "loaded" || changes === this.#shown) return;
    this.#shown = changes;
    this.#read();
  }

  async #read() {
    const { hass, words } = this.#card;
    const read = ++this.#reads;
    let rows;
    try {
      const { items, timers } = await hass.callWS({ type: "neko/schedule", language: words.code });
      if (read !== this.#reads) return;
      this.#running = [];
      rows = [...timers.map((each) => this.#timer(each)), ...items.map((each) => this.#item(each))];
    } catch (error) {
      rows = [problem(error, words)];
    }
    if (read !== this.#reads) return;
    this.#list.replaceChildren(...(rows.length ? rows : [h("p.note", {}, words.empty.schedule)]));
    this.#tick();
  }

  #tick() {
    clearTimeout(this.#ticking);
    const { left } = this.#card.words;
    for (const [element, end] of this.#running) element.textContent = left(clock((end - Date.now()) / 1000));
    if (this.#running.length) this.#ticking = setTimeout(() => this.element.isConnected && this.#tick(), 1000);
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

  #timer({ id, name, seconds_left: left, paused, room }) {
    const { words } = this.#card;
    const when = h("span", {}, words.left(clock(left)));
    if (!paused) this.#running.push([when, Date.now() + 1000 * left]);
    const cancel = () => this.#change("timer", { op: "cancel", id });
    const facts = [paused && words.paused, room];
    return this.#entry("timer", when, name || words.kinds.timer, facts, cancel);
  }

  #item({ id, kind, title, next, rule, repeats, place }) {
    // By the home's clock, as its rule is worded, wherever the reader is.
    const { locale, config } = this.#card.hass;
    const atHome = { config, locale: { ...locale, time_zone: "server" } };
    const when = next ? time(next, atHome, { weekday: "short" }) : rule;
    const change = (op) => () => this.#change("schedule", { op, id });
    return this.#entry(kind, when, title, [repeats && rule, place], change("cancel"), repeats && change("skip"));
  }

  #entry(kind, when, title, facts, cancel, skip) {
    const { words } = this.#card;
    const choices = [
      skip && h("button.plain", { onclick: skip }, words.skip),
      h("button.danger", { onclick: cancel }, words.remove),
    ];
    const bin = confirming(iconButton("mdi:delete-outline", words.remove), "", words.keep, ...choices);
    return h(
      "div.entry.item",
      {},
      h("ha-icon.kind", { icon: ICONS[kind], title: words.kinds[kind] }),
      h("p.when", {}, when),
      h("p.what", {}, title),
      h("div.facts", {}, h("span.about", {}, facts.filter(Boolean).join(" · ")), bin),
    );
  }
}
