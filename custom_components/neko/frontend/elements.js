// What the card is built from. Text only ever becomes text nodes.

/** Returns an element. `h("p.note", {}, "text")` is a paragraph of the class `note`. */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.filter(Boolean));
  return element;
}

export function iconButton(icon, label, onclick) {
  const properties = { type: "button", title: label, ariaLabel: label, onclick };
  return h("button.icon", properties, h("ha-icon", { icon }));
}

/** Makes a button give way to a question, with a way back and these choices. Returns the button. */
export function confirming(button, text, backLabel, ...choices) {
  const swap = (old, next, focus) => {
    old.replaceWith(next);
    focus.focus();
  };
  const back = h("button.plain", { onclick: () => swap(question, button, button) }, backLabel);
  const question = h("span.question", {}, text, back, ...choices);
  button.onclick = () => swap(button, question, back);
  return button;
}

/** A line of text and its button. Enter submits, unless it is confirming an IME's conversion. */
export class Box {
  constructor(icon, maxLength, onSubmit) {
    const submit = () => onSubmit(this.input.value.trim());
    const onkeydown = (event) => {
      // Safari ends the composition before this event, and marks it only by the code 229.
      if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229) submit();
    };
    this.input = h("input", { type: "text", enterKeyHint: "send", maxLength, onkeydown });
    this.button = iconButton(icon, "", submit);
    this.element = h("div.box", {}, this.input, this.button);
  }

  label(placeholder, action) {
    this.input.placeholder = this.input.ariaLabel = placeholder;
    this.button.title = this.button.ariaLabel = action;
  }
}

/** Returns a time by the user's profile, with its date and any `more` of it unless that is today. */
export function time(ts, { locale, config }, more = {}) {
  const timeZone = locale.time_zone === "server" ? config.time_zone : undefined;
  const format = (date, options) => date.toLocaleString(locale.language, { timeZone, ...options });
  const [then, now] = [new Date(ts), new Date()];
  const differs = (options) => format(then, options) !== format(now, options);
  const text = format(then, {
    ...(differs({ year: "numeric" }) && { year: "numeric" }),
    ...(differs({ dateStyle: "short" }) && { month: "short", day: "numeric", ...more }),
    hour: "numeric",
    minute: "2-digit",
    hourCycle: { 12: "h12", 24: "h23" }[locale.time_format],
  });
  return h("time", { dateTime: ts }, text);
}
