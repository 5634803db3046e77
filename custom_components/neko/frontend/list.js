// A part that lists what Neko holds: it reads again after each change, keeps the reader's place,
// and shows a change that failed.

import { confirming, h, iconButton } from "./elements.js";
import { explain } from "./failures.js";

const UNREAD = Symbol("unread");

/** Returns a row for `List.read`. Its element is made again only when the data changes. */
export const row = (data, make) => [JSON.stringify(data), () => make(data)];

/** Returns the message that calls an action. */
export const action = (domain, service, service_data) => ({ type: "call_service", domain, service, service_data });

/**
 * A subclass gives `version`, a value of the view that changes with what is listed; `read()`,
 * which resolves to rows; and `empty`, the words for when there are none.
 */
export class List {
  #version = UNREAD;
  #reads = 0;
  #reading = false;
  #rows = new Map();
  #list = h("div.list", { tabIndex: 0 });
  // Outside the list, so that it is in view however far that is scrolled, and outlasts a reading.
  #alert = h("div.alert", { role: "alert" });
  element = h("div.part", {}, this.#list, this.#alert);

  constructor(card) {
    this.card = card;
  }

  reset() {
    this.#version = UNREAD;
    this.#reads += 1;
    this.#rows.clear();
    this.#list.replaceChildren();
    this.#alert.replaceChildren();
  }

  render() {
    if (this.card.view.status === "loaded" && this.version !== this.#version) this.reload();
  }

  /** Reads again. However many changes come meanwhile, only one more reading follows. */
  async reload() {
    this.#version = this.version;
    this.#reads += 1;
    if (this.#reading) return;
    this.#reading = true;
    let read, rows;
    while (read !== this.#reads && this.#version !== UNREAD) {
      read = this.#reads;
      rows = await this.read().catch((error) => this.#failed(error));
    }
    this.#reading = false;
    if (read === this.#reads) this.#show(rows);
  }

  /** Reads from the top, as after a new search. */
  restart() {
    this.reset();
    this.render();
  }

  /** Sends a change, and returns whether it was made. The feed then tells every card of it. */
  async change(message) {
    this.#alert.replaceChildren();
    try {
      await this.card.hass.callWS(message);
      return true;
    } catch (error) {
      await this.report(error);
      return false;
    }
  }

  async report(error) {
    this.tell(h("p.problem", {}, this.card.words.failed(await explain(error, this.card))));
  }

  /** Shows a line under the list, until it is closed or another change is made. */
  tell(line) {
    const close = iconButton("mdi:close", this.card.words.close, () => this.#alert.replaceChildren());
    this.#alert.replaceChildren(line, close);
  }

  /** Returns a bin that asks before it sends the message. */
  bin(message, { label, question = "", back }, ...otherChoices) {
    const confirm = h("button.danger", { onclick: () => this.change(message) }, label);
    return confirming(iconButton("mdi:delete-outline", label), question, back, ...otherChoices, confirm);
  }

  /** Returns the last row of a list that has more. */
  moreRow(label, turnPage) {
    const onclick = () => {
      turnPage();
      this.#list.focus();
      this.reload();
    };
    return row(label, () => h("button.plain.more", { onclick }, label));
  }

  async #failed(error) {
    const text = this.card.words.failed(await explain(error, this.card));
    return [row(text, () => h("p.note.problem", { role: "alert" }, text))];
  }

  /** A row that stays is not touched, so it keeps its focus, its question and what was typed in it. */
  #show(rows) {
    const list = this.#list;
    if (!rows.length) rows = [row(this.empty, (text) => h("p.note", {}, text))];
    this.#rows = new Map(rows.map(([key, make]) => [key, this.#rows.get(key) ?? make()]));
    const wanted = new Set(this.#rows.values());

    // Safari does not anchor its scrolling. At the very top, what is new comes into view.
    const top = (element) => element.getBoundingClientRect().top;
    const stays = (each) => wanted.has(each) && each.matches(".entry") && top(each) >= top(list);
    const anchor = list.scrollTop ? [...list.children].find(stays) : undefined;
    const before = anchor && top(anchor);

    for (const old of [...list.children]) if (!wanted.has(old)) old.remove();
    let next = list.firstChild;
    for (const each of wanted) {
      if (each === next) next = next.nextSibling;
      else list.insertBefore(each, next);
    }
    if (anchor) list.scrollTop += top(anchor) - before;
  }
}
