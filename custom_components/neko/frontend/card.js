// The card: the cat above, and one of its parts below.

import { Devices } from "./devices.js";
import { h } from "./elements.js";
import { drawFace } from "./face.js";
import { NO_VIEW, follow } from "./feed.js";
import { Lessons } from "./lessons.js";
import { Memory } from "./memory.js";
import { Monologues } from "./monologues.js";
import { Schedule } from "./schedule.js";
import { STYLE } from "./style.js";
import { Talk } from "./talk.js";
import { TROUBLE_STYLE, TroubleLine } from "./trouble.js";
import { pageWords, wordsFor } from "./words.js";

const PARTS = { exchanges: Talk, schedule: Schedule, devices: Devices, lessons: Lessons, monologues: Monologues, memory: Memory };
const HEIGHT = { min: 120, max: 1200, usual: 320 };
const TALKS_FOR_MS = 2000;
const INTEGRATION = "/config/integrations/integration/neko";
const MIN_ROWS = { stage: 3, withParts: 7 };

function check({ title, height, hide }) {
  [title, hide] = [title ?? "", hide ?? []];
  const asked = Number(String(height ?? "").normalize("NFKC").trim().replace(/px$/, "") || HEIGHT.usual);
  if (typeof title === "object") throw new Error("title must be text");
  if (Number.isNaN(asked)) {
    throw new Error(`height must be a number from ${HEIGHT.min} to ${HEIGHT.max}`);
  }
  if (!Array.isArray(hide) || !hide.every((part) => Object.hasOwn(PARTS, part))) {
    throw new Error(`hide must be a list of ${Object.keys(PARTS).join(", ")}`);
  }
  // The editor saves even what is refused here, and the card would then be only an error.
  const nearest = Math.min(Math.max(asked, HEIGHT.min), HEIGHT.max);
  return { title: String(title), height: nearest, outOfRange: nearest !== asked, hide };
}

export class NekoCard extends HTMLElement {
  view = NO_VIEW;
  #hass;
  #config;
  #stop;
  #talking;
  #chosen;
  #parts = Object.fromEntries(Object.entries(PARTS).map(([key, Part]) => [key, new Part(this)]));
  #face = h("div.face");
  #caption = h("div.caption");
  #stage = h("div.stage", {}, this.#face, this.#caption);
  #trouble = new TroubleLine();
  #tabs = h("div.tabs", { role: "tablist" });
  #body = h("div.body", { role: "tabpanel" });

  static getStubConfig() {
    return {};
  }

  static getConfigForm() {
    const { parts, labels, helpers } = pageWords();
    const options = Object.entries(parts).map(([value, label]) => ({ value, label }));
    const { min, max, usual } = HEIGHT;
    const number = { min, max, step: 10, mode: "box", unit_of_measurement: "px" };
    return {
      schema: [
        { name: "title", selector: { text: {} } },
        { name: "height", default: usual, selector: { number } },
        { name: "hide", selector: { select: { multiple: true, mode: "list", options } } },
      ],
      computeLabel: ({ name }) => labels[name],
      computeHelper: ({ name }) => helpers[name],
    };
  }

  constructor() {
    super();
    const card = h("ha-card", {}, this.#stage, this.#trouble.element, this.#tabs, this.#body);
    this.attachShadow({ mode: "open" }).append(h("style", {}, STYLE, TROUBLE_STYLE), card);
    for (const key of Object.keys(PARTS)) {
      this.#tabs.append(h("button", { role: "tab", name: key, onclick: () => this.#choose(key) }));
    }
  }

  setConfig(config) {
    this.#config = check(config);
    this.style.setProperty("--neko-height", `${this.#config.height}px`);
    this.render();
  }

  getCardSize() {
    return 3 + (this.#offered().length ? Math.round(this.#config.height / 50) + 2 : 0);
  }

  getGridOptions() {
    return { columns: 12, min_columns: 9, min_rows: this.#offered().length ? MIN_ROWS.withParts : MIN_ROWS.stage };
  }

  get hass() {
    return this.#hass;
  }

  set hass(hass) {
    const before = this.#hass;
    this.#hass = hass;
    this.#follow();
    if (hass.locale !== before?.locale || hass.user !== before?.user) this.#refresh();
  }

  get words() {
    return wordsFor(this.#hass.locale.language);
  }

  connectedCallback() {
    this.#follow();
  }

  disconnectedCallback() {
    this.#stop?.();
    this.#stop = undefined;
  }

  render() {
    if (!this.#hass || !this.#config) return;
    const offered = this.#offered();
    const key = offered.includes(this.#chosen) ? this.#chosen : offered[0];
    for (const tab of this.#tabs.children) {
      tab.textContent = this.words.parts[tab.name];
      tab.hidden = !offered.includes(tab.name);
      tab.ariaSelected = String(tab.name === key);
    }
    this.#tabs.lang = this.words.code;
    this.#tabs.hidden = offered.length < 2;
    const part = this.#parts[key];
    part?.render();
    // Putting it in again would take the focus away, and end an IME's composition.
    if (!part?.element.parentNode) this.#body.replaceChildren(...(part ? [part.element] : []));
    this.#renderStage();
  }

  #offered() {
    const allowed = this.#hass?.user.is_admin ? Object.keys(PARTS) : ["exchanges", "schedule"];
    return allowed.filter((key) => !this.#config.hide.includes(key));
  }

  #choose(key) {
    if (key !== this.#chosen) this.#parts[key].reset();
    this.#chosen = key;
    this.render();
  }

  #refresh() {
    for (const part of Object.values(this.#parts)) part.reset();
    this.render();
  }

  #follow() {
    if (!this.isConnected || !this.#hass) return;
    this.#stop ??= follow(this.#hass.connection, (view) => this.#show(view));
  }

  #show(view) {
    const before = this.view;
    this.view = view;
    // A satellite's state shows when the cat speaks aloud. A typed reply has none.
    const [newest, last] = [view, before].map((each) => each.exchanges.at(-1)?.ts);
    if (before.status === "loaded" && newest && newest !== last) {
      clearTimeout(this.#talking);
      this.#talking = setTimeout(() => {
        this.#talking = undefined;
        this.#renderStage();
      }, TALKS_FOR_MS);
    }
    if (view.clearings !== before.clearings) this.#parts.exchanges.reset();
    if (view.status !== before.status) this.#refresh();
    else this.render();
  }

  #expression() {
    const { status, expression } = this.view;
    if (status !== "loaded") return "sleeping";
    if (this.#parts.exchanges.waiting) return "thinking";
    return expression === "idle" && this.#talking ? "talking" : expression;
  }

  #renderStage() {
    const { view, words } = this;
    const expression = this.#expression();
    this.#trouble.render(view, this.#hass);
    if (expression !== this.#stage.dataset.expression) {
      this.#stage.dataset.expression = expression;
      this.#face.innerHTML = drawFace(expression);
    }
    const down = view.status === "loaded" ? view.down.map((each) => words.backends[each]) : [];
    const canSetUp = view.status.startsWith("not_") && this.#hass.user.is_admin;
    const lines = [
      h("h2", {}, this.#config.title || view.name || "Neko"),
      h("p.state", {}, words.statuses[view.status] ?? words.expressions[expression]),
      down.length && h("p.badge", {}, words.down(down)),
      this.preview && this.#config.outOfRange && h("p.badge", {}, words.heightUsed(HEIGHT, this.#config.height)),
      canSetUp && h("a.badge", { href: INTEGRATION }, words.setUp),
    ];
    this.#caption.replaceChildren(...lines.filter(Boolean));
  }
}
