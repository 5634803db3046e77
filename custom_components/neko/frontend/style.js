// The stage has the satellite's colours. Everything below it takes the theme's.

export const STYLE = `
[hidden] { display: none !important; }
p, h2 { margin: 0; overflow-wrap: anywhere; }
button, input { font: inherit; color: inherit; border: 0; background: none; }
button { cursor: pointer; }
:focus-visible { outline: 2px solid var(--primary-color); outline-offset: -2px; }

:host { display: block; height: 100%; }
ha-card { display: flex; flex-direction: column; height: 100%; overflow: hidden; }

.stage {
  --sky: #27335c; --moon: #3d4d82; --ink: #fff;
  position: relative; display: flex; align-items: center; gap: 16px; padding: 4px 16px 0 12px;
  color: var(--ink); background: var(--sky); transition: background .4s;
}
.stage[data-expression=listening] { --sky: #ee7f73; --moon: #f8b0a3; --ink: #2b1d1d; }
.stage[data-expression=thinking] { --sky: #f3c952; --moon: #fae395; --ink: #2b1d1d; }
.stage[data-expression=sad] { --sky: #6db5f2; --moon: #a5d4fa; --ink: #2b1d1d; }
.stage[data-expression=talking], .stage[data-expression=happy] {
  --sky: #6cc495; --moon: #a6e0bd; --ink: #2b1d1d;
}
.face { flex: 0 0 min(44%, 184px); align-self: end; pointer-events: none; }
.face > svg { display: block; }
.moon { fill: var(--moon); }
.caption { display: grid; justify-items: start; gap: 2px; min-width: 0; padding: 8px 0; }
h2 { font-size: 24px; font-weight: 600; line-height: 1.3; }
.state { font-size: 15px; }
.badge {
  margin-top: 6px; padding: 2px 10px; border-radius: 11px;
  font-size: 12px; color: #3a2a2a; background: #fff8ec;
}

.lids { visibility: hidden; }
@media (prefers-reduced-motion: no-preference) {
  .eyes { animation: blink 4.6s step-end infinite; }
  .lids { animation: lids 4.6s step-end infinite; }
  .gaze { animation: gaze 9s ease-in-out infinite; }
  .tail { transform-origin: 190px 184px; animation: sway 2.4s ease-in-out infinite alternate; }
  [data-expression=happy] .tail { animation-duration: .4s; }
  [data-expression=sleeping] .tail { animation: none; }
  [data-expression=talking] .jaw {
    transform-origin: 120px 131px; animation: chatter .18s infinite alternate;
  }
  .hearts { animation: float .9s ease-in-out infinite alternate; }
  .step1 { animation: second 1.5s step-end infinite; }
  .step2 { animation: third 1.5s step-end infinite; }
  .waiting { animation: pulse .7s infinite alternate; }
}
@keyframes blink { 96% { visibility: hidden; } }
@keyframes lids { 96% { visibility: visible; } }
@keyframes gaze { 0%, 20%, 90% { translate: 0; } 28%, 48% { translate: 4px; } 58%, 80% { translate: -4px; } }
@keyframes sway { to { rotate: -9deg; } }
@keyframes chatter { to { scale: 1 .35; } }
@keyframes float { to { translate: 0 -7px; } }
@keyframes second { 0% { opacity: 0; } 33% { opacity: 1; } }
@keyframes third { 0% { opacity: 0; } 66% { opacity: 1; } }
@keyframes pulse { to { opacity: .4; } }

.tabs { display: flex; flex-wrap: wrap; container-type: inline-size; padding: 6px 12px 0; border-bottom: 1px solid var(--divider-color); }
.tabs button {
  flex: 1; height: 42px; padding: 0 4px; white-space: nowrap; margin-bottom: -1px; border-bottom: 2px solid transparent;
  font-weight: 500; color: var(--secondary-text-color);
}
@container (max-width: 380px) { .tabs button { flex: auto; padding: 0; font-size: 12px; } }
@container (max-width: 330px) { .tabs:lang(en) button { flex: 1 0 33%; height: 36px; } }
.tabs [aria-selected=true] { color: var(--primary-color); border-color: currentColor; }

.body { flex: 1 1 auto; min-height: 16px; }
.body:not(:empty) { height: calc(var(--neko-height) + 64px); }
.part { display: flex; flex-direction: column; height: 100%; }
.part > .part { flex: 1; height: auto; min-height: 0; }
.list {
  flex: 1; display: flex; flex-direction: column; min-height: 0; padding: 0 16px;
  overflow-y: auto; overflow-anchor: none; scrollbar-width: thin; scrollbar-color: var(--divider-color) transparent;
}
.newest-last { flex-direction: column-reverse; overflow-anchor: auto; }
.rows { flex: 1 0 auto; display: flex; flex-direction: column; justify-content: end; gap: 10px; padding: 14px 0 4px; }
.note { margin: auto; padding: 16px; text-align: center; color: var(--secondary-text-color); }
.problem { color: var(--error-color); }
.alert { display: flex; align-items: center; padding: 0 12px 0 16px; font-size: 13px; }
.alert:not(:empty) { border-top: 1px solid var(--divider-color); }
.alert p { flex: 1; padding: 8px 0; }
.alert .icon { flex: none; color: var(--secondary-text-color); }

.exchange { display: grid; gap: 6px; }
.said, .reply { box-sizing: border-box; padding: 7px 13px; border-radius: 17px; white-space: pre-wrap; }
.said {
  justify-self: end; max-width: 85%; border-bottom-right-radius: 5px;
  background: color-mix(in srgb, var(--primary-color) 20%, transparent);
}
.answer { display: grid; justify-items: start; gap: 4px; max-width: 90%; }
.reply, .box { background: color-mix(in srgb, var(--primary-text-color) 7%, transparent); }
.reply { border-bottom-left-radius: 5px; }
.facts {
  display: flex; flex-wrap: wrap; align-items: center; gap: 2px 8px;
  font-size: 12px; color: var(--secondary-text-color);
}
.path {
  --tint: var(--secondary-text-color);
  padding: 0 8px; border-radius: 10px; font-weight: 500;
  color: color-mix(in srgb, var(--tint) 55%, var(--primary-text-color));
  background: color-mix(in srgb, var(--tint) 18%, transparent);
}
.reflex { --tint: var(--green-color, #4caf50); }
.local { --tint: var(--blue-color, #2196f3); }
.deep { --tint: var(--purple-color, #926bc7); }
.failed { --tint: var(--error-color); }

.entry { position: relative; display: grid; gap: 2px; padding: 10px 0; }
.entry + .entry { border-top: 1px solid var(--divider-color); }
.entry:has(.icon, .question) > p { padding-right: 44px; }
.entry .icon { position: absolute; top: calc(50% - 20px); right: -4px; color: var(--secondary-text-color); }
.item { padding-left: 36px; }
.about { padding-right: 44px; }
.item .kind { position: absolute; top: 11px; left: 0; color: var(--primary-color); --mdc-icon-size: 22px; }
.when { font-size: 16px; font-weight: 500; font-variant-numeric: tabular-nums; }
.when::first-letter, .what::first-letter { text-transform: uppercase; }
.sides { display: flex; gap: 6px; padding: 10px 16px 4px; }
.sides button { height: 32px; padding: 0 12px; border-radius: 16px; font-size: 13px; white-space: nowrap; color: var(--secondary-text-color); }
.sides [aria-pressed=true] { color: var(--primary-text-color); background: color-mix(in srgb, var(--primary-color) 20%, transparent); }
.device > .icon { top: 8px; }
.device .call, .device .facts { padding-right: 44px; }
.call { font-size: 16px; font-weight: 500; }
.alike { display: flex; gap: 6px; margin-top: 4px; font-size: 13px; --mdc-icon-size: 18px; }
.alike ha-icon { flex: none; color: var(--warning-color); }
.examples { display: flex; flex-wrap: wrap; gap: 4px; margin: 4px 0 0; padding: 0; list-style: none; }
.examples li { padding: 1px 9px; border: 1px solid var(--divider-color); border-radius: 12px; font-size: 12px; overflow-wrap: anywhere; }
.device .box { margin: 8px 2px 2px; }
.device .box .icon { position: static; color: var(--primary-color); }
.entry.fact > p { padding-right: 80px; }
.fact .edit { right: 34px; }
.fact .box { margin: 0 2px; }
.fact .box .icon { position: static; color: var(--primary-color); }
.fact:has(.question) > .edit { display: none; }
.second { color: var(--secondary-text-color); }
.question { display: flex; flex-wrap: wrap; justify-content: end; align-items: center; gap: 4px; margin-left: auto; color: var(--primary-text-color); }
.question button { height: 32px; padding: 0 12px; border-radius: 16px; font-weight: 500; }
.more { flex: none; height: 44px; font-weight: 500; border-top: 1px solid var(--divider-color); }
.wide {
  flex: none; height: 44px; margin: 8px 12px 12px; border-radius: 22px; font-weight: 500;
  background: color-mix(in srgb, var(--primary-color) 20%, transparent);
}
.wide:disabled { opacity: .6; cursor: default; }
.related { padding-top: 10px; font-size: 12px; color: var(--secondary-text-color); }
.plain { color: var(--primary-color); }
.danger { color: #fff; background: var(--error-color); }

.box { display: flex; align-items: center; margin: 8px 12px 12px; padding: 2px 2px 2px 16px; border-radius: 22px; }
.box:has(input:focus) { outline: 2px solid var(--primary-color); }
/* iOS zooms in on anything smaller. */
.box input { flex: 1; min-width: 0; height: 40px; padding: 0; outline: 0; font-size: 16px; }
.box input::placeholder { font-size: 14px; color: var(--secondary-text-color); }
.icon { display: grid; place-content: center; width: 40px; height: 40px; padding: 0; border-radius: 50%; color: var(--primary-color); }
.icon ha-icon { display: flex; --mdc-icon-size: 22px; }
.icon:disabled { color: var(--disabled-text-color); cursor: default; }
`;
