// The running timers and the schedule, soonest first. Any can be cancelled, and a repeat skipped.

import { h, time } from "./elements.js";
import { List, action, row } from "./list.js";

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

export class Schedule extends List {
  #ticking;

  get version() {
    return this.card.view.schedule_changes;
  }

  get empty() {
    return this.card.words.empty.schedule;
  }

  render() {
    this.#tick();
    super.render();
  }

  async read() {
    const { hass, words } = this.card;
    const { items, timers } = await hass.callWS({ type: "neko/schedule", language: words.code });
    return [
      ...timers.map((each) => row(each, () => this.#timer(each))),
      ...items.map((each) => row(each, () => this.#item(each))),
    ];
  }

  #tick() {
    clearTimeout(this.#ticking);
    for (const each of this.element.querySelectorAll(".running")) {
      each.textContent = this.card.words.left(clock((each.endsAt - Date.now()) / 1000));
    }
    this.#ticking = setTimeout(() => this.element.isConnected && this.#tick(), 1000);
  }

  #timer({ id, name, seconds_left: left, paused, room }) {
    const { words } = this.card;
    const when = h(paused ? "span" : "span.running", { endsAt: Date.now() + 1000 * left }, words.left(clock(left)));
    const bin = this.bin(action("neko", "timer", { op: "cancel", id }), words.cancelling);
    return this.#entry("timer", when, name || words.kinds.timer, [paused && words.paused, room], bin);
  }

  #item({ id, kind, title, next, rule, repeats, place }) {
    const { hass, words } = this.card;
    // By the home's clock, as its rule is worded, wherever the reader is.
    const atHome = { config: hass.config, locale: { ...hass.locale, time_zone: "server" } };
    const when = next ? time(next, atHome, { weekday: "short" }) : rule;
    const order = (op) => action("neko", "schedule", { op, id });
    const skip = repeats && h("button.plain", { onclick: () => this.change(order("skip")) }, words.skip);
    return this.#entry(kind, when, title, [repeats && rule, place], this.bin(order("cancel"), words.cancelling, skip));
  }

  #entry(kind, when, title, facts, bin) {
    const { words } = this.card;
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
