// The page: mirrors the satellite's status, and sends it the button and the microphone.

import { openMicrophone, Playback, untilAudible } from "./sound.js";

const FRAME_MS = 160;
const FRAME_TIMEOUT_MS = 5000;
const RECONNECT_MS = 1000;
const NO_STATUS = { state: "idle", look: "idle", mode: "", bubble: "", heard: "", reply: "", error: "" };

const { body } = document;
const [lcd, led, button, start, problem] = ["lcd", "led", "button", "start", "problem"].map((id) =>
  document.getElementById(id),
);

let socket;
let closeMicrophone = null;
let wantsMicrophone = false;
let audible = false;
let muted = false;
let playback = null;
let nextFrameNow = () => {};

function send(message) {
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send(message instanceof ArrayBuffer ? message : JSON.stringify(message));
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/ws`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    start.disabled = false;
    if (audible) send({ type: "audible" });
    if (wantsMicrophone) send({ type: "microphone", open: true });
  };
  socket.onmessage = ({ data }) =>
    data instanceof ArrayBuffer ? playback?.add(data) : receive(JSON.parse(data));
  socket.onclose = reconnect;
}

function reconnect() {
  // A socket whose peer has lost power takes minutes to say that it has closed.
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  stopPlayback();
  hold(false);
  show({ ...NO_STATUS, muted });
  body.dataset.link = "offline";
  start.disabled = !wantsMicrophone;
  setTimeout(connect, RECONNECT_MS);
}

function receive(message) {
  switch (message.type) {
    case "status":
      return show(message);
    case "audio-start":
      stopPlayback();
      // The satellite chooses one page, or two tabs would speak at once.
      if (message.aloud) playback = new Playback(message, played);
      return;
    case "audio-stop":
      return playback?.finish();
    case "audio-cancel":
      return stopPlayback();
    case "microphone":
      return stopMicrophone();
  }
}

function show(status) {
  body.dataset.state = status.state;
  body.dataset.look = status.look;
  body.dataset.mode = status.mode;
  body.dataset.link = status.connected ? "connected" : "waiting";
  lcd.alt = status.bubble;
  nextFrameNow();
  led.classList.toggle("alert", Boolean(status.alert));
  led.style.setProperty("--led", status.alert ?? "");
  lcd.classList.toggle("dim", Boolean(status.dim));
  button.disabled = status.state === "idle" && !status.alert;
  if (button.disabled) hold(false);
  if (status.muted !== muted) {
    muted = status.muted;
    if (muted) releaseDevice();
    else if (wantsMicrophone) startMicrophone();
  }
  for (const id of ["heard", "reply", "error"]) {
    const element = document.getElementById(id);
    if (element.textContent !== status[id]) element.textContent = status[id];
  }
  for (const word of document.querySelectorAll(".wake-phrase")) word.textContent = status.wake_phrase;
  for (const item of document.querySelectorAll(".states li")) {
    item.ariaCurrent = item.dataset.for === status.look ? "step" : null;
  }
}

function played() {
  stopPlayback();
  send({ type: "played" });
}

function stopPlayback() {
  playback?.stop();
  playback = null;
}

async function startMicrophone() {
  start.disabled = true;
  problem.textContent = "";
  try {
    const close = muted ? null : await openMicrophone(send, stopMicrophone);
    releaseDevice();
    closeMicrophone = close;
    // It may have been muted while the browser was asking.
    if (muted) releaseDevice();
    wantsMicrophone = true;
    start.ariaPressed = "true";
    send({ type: "microphone", open: true });
  } catch (error) {
    problem.textContent = `マイクを開けぬ / Cannot open the microphone: ${error.message}`;
  } finally {
    start.disabled = false;
  }
}

function releaseDevice() {
  closeMicrophone?.();
  closeMicrophone = null;
}

function stopMicrophone() {
  releaseDevice();
  wantsMicrophone = false;
  start.ariaPressed = "false";
  send({ type: "microphone", open: false });
}

function hold(pressed) {
  if (button.classList.contains("held") === pressed) return;
  button.classList.toggle("held", pressed);
  send({ type: "button", pressed });
}

async function loadFrame() {
  if (document.hidden || body.dataset.link === "offline") return;
  try {
    const response = await fetch("frame.png", { signal: AbortSignal.timeout(FRAME_TIMEOUT_MS) });
    const previous = lcd.src;
    lcd.src = URL.createObjectURL(await response.blob());
    URL.revokeObjectURL(previous);
  } catch (error) {
    if (error.name === "TimeoutError" && body.dataset.link !== "offline") reconnect();
  }
}

async function animate() {
  for (;;) {
    const due = new Promise((resolve) => {
      nextFrameNow = resolve;
      setTimeout(resolve, FRAME_MS);
    });
    await loadFrame();
    await due;
  }
}

const isPress = ({ key }) => key === " " || key === "Enter";

start.onclick = () => (wantsMicrophone ? stopMicrophone() : startMicrophone());
button.onpointerdown = (event) => {
  if (button.disabled || event.button !== 0) return;
  button.setPointerCapture(event.pointerId);
  hold(true);
};
button.onpointerup = button.onpointercancel = button.onblur = () => hold(false);
button.oncontextmenu = (event) => event.preventDefault();
button.addEventListener("keydown", (event) => isPress(event) && hold(true));
button.addEventListener("keyup", (event) => isPress(event) && hold(false));

connect();
animate();
untilAudible().then(() => {
  audible = true;
  document.getElementById("silent").remove();
  send({ type: "audible" });
});
