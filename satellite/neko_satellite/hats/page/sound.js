// The browser's microphone and speaker.

const MICROPHONE_RATE = 16000;
const LEAD_S = 0.06;

/** Calls `onBlock` with 16 kHz mono PCM, and `onLost` if unplugged. Returns what closes it. */
export async function openMicrophone(onBlock, onLost) {
  if (!navigator.mediaDevices) {
    throw new Error("Browsers give the microphone only to a page on localhost or HTTPS");
  }
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
  const context = new AudioContext({ sampleRate: MICROPHONE_RATE });
  const close = () => {
    for (const track of stream.getTracks()) track.stop();
    context.close();
  };
  try {
    await context.audioWorklet.addModule("capture.js");
    const capture = new AudioWorkletNode(context, "capture", {
      channelCount: 1,
      channelCountMode: "explicit",
    });
    capture.port.onmessage = ({ data }) => onBlock(data);
    // The node's output is silent; it is connected so that the browser keeps running it.
    context.createMediaStreamSource(stream).connect(capture).connect(context.destination);
    stream.getAudioTracks()[0].onended = onLost;
  } catch (error) {
    close();
    throw error;
  }
  return close;
}

/** Resolves once the browser lets the page play, which may take a click or a key. */
export async function untilAudible() {
  const probe = new AudioContext();
  const listening = new AbortController();
  for (const gesture of ["click", "keydown"]) {
    addEventListener(gesture, () => probe.resume(), { signal: listening.signal });
  }
  await probe.resume();
  listening.abort();
  probe.close();
}

/** One reply, played as it arrives. */
export class Playback {
  #context;
  #channels;
  #onPlayed;
  #endsAt = 0;
  #playing = 0;
  #complete = false;

  constructor({ rate, channels }, onPlayed) {
    // At the reply's own rate the chunks join exactly; resampling each one would click.
    this.#context = new AudioContext({ sampleRate: rate });
    this.#channels = channels;
    this.#onPlayed = onPlayed;
  }

  add(bytes) {
    const context = this.#context;
    const pcm = new Int16Array(bytes);
    const frames = pcm.length / this.#channels;
    const buffer = context.createBuffer(this.#channels, frames, context.sampleRate);
    for (let channel = 0; channel < this.#channels; channel++) {
      const samples = buffer.getChannelData(channel);
      for (let i = 0; i < frames; i++) samples[i] = pcm[i * this.#channels + channel] / 32768;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.onended = () => {
      this.#playing--;
      this.#endIfPlayed();
    };
    if (this.#endsAt <= context.currentTime * context.sampleRate) {
      this.#endsAt = Math.ceil((context.currentTime + LEAD_S) * context.sampleRate);
    }
    source.start(this.#endsAt / context.sampleRate);
    this.#endsAt += frames;
    this.#playing++;
  }

  finish() {
    this.#complete = true;
    this.#endIfPlayed();
  }

  stop() {
    this.#complete = false;
    if (this.#context.state !== "closed") this.#context.close();
  }

  #endIfPlayed() {
    if (!this.#complete || this.#playing) return;
    // What has been rendered is still on its way to the speaker.
    setTimeout(() => this.#complete && this.#onPlayed(), (this.#context.outputLatency || 0) * 1000);
  }
}
