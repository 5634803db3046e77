// One line for the worst of the cat's troubles. The keys are those of `health/troubles.py`.

import { h } from "./elements.js";

const REPAIRS = "/config/repairs";

const EN = {
  line: (loss, cause, more) => `${loss}: ${cause}${more ? ` (and ${more} more)` : ""}`,
  fix: "How to fix it",
  losses: { hearing: "Cannot hear", answering: "Cannot answer", speaking: "Cannot speak", thinking: "Cannot chat" },
  causes: {
    engine_unreachable: "the engine does not answer",
    certificate_changed: "the engine's certificate has changed",
    key_refused: "the server refuses the API key",
    engine_starting: "the engine is getting ready",
    model_missing: "there is no model",
    model_unknown: "the server has no model of that name",
    model_failing: "the model keeps failing",
    server_stt_down: "the server's recogniser is down",
    server_tts_down: "the server's voice is down",
    pipeline_deleted: "the pipeline was deleted",
    pipeline_stt: "“{name}” has no working recogniser",
    pipeline_agent: "“{name}” has no working agent",
    pipeline_tts: "“{name}” has no working voice",
    no_local_stt: "there is no local recogniser",
    no_local_tts: "there is no local voice",
    satellite_offline: "“{name}” is offline",
    satellite_not_paired: "“{name}” has lost its pairing",
    satellite_outdated: "“{name}” needs updating",
    satellite_microphone: "the microphone of “{name}” is dead",
    satellite_speaker: "the speaker of “{name}” is dead",
    speaker_gone: "“{name}” is gone",
    speaker_offline: "“{name}” is offline",
  },
};

const JA = {
  line: (loss, cause, more) => `${loss}: ${cause}${more ? `（ほか${more}件）` : ""}`,
  fix: "直し方",
  losses: { hearing: "聞き取れません", answering: "返事ができません", speaking: "声が出せません", thinking: "雑談ができません" },
  causes: {
    engine_unreachable: "エンジンが応答しません",
    certificate_changed: "エンジンの証明書が変わりました",
    key_refused: "APIキーが拒否されています",
    engine_starting: "エンジンの準備中です",
    model_missing: "モデルがありません",
    model_unknown: "その名前のモデルがサーバーにありません",
    model_failing: "モデルのエラーが続いています",
    server_stt_down: "サーバーの音声認識が止まっています",
    server_tts_down: "サーバーの音声合成が止まっています",
    pipeline_deleted: "パイプラインが削除されています",
    pipeline_stt: "「{name}」の音声認識が使えません",
    pipeline_agent: "「{name}」の会話エージェントが使えません",
    pipeline_tts: "「{name}」の音声合成が使えません",
    no_local_stt: "ローカルの音声認識がありません",
    no_local_tts: "ローカルの音声合成がありません",
    satellite_offline: "「{name}」がオフラインです",
    satellite_not_paired: "「{name}」のペアリングが切れています",
    satellite_outdated: "「{name}」の更新が必要です",
    satellite_microphone: "「{name}」のマイクから音が来ません",
    satellite_speaker: "「{name}」のスピーカーが使えません",
    speaker_gone: "「{name}」が見つかりません",
    speaker_offline: "「{name}」がオフラインです",
  },
};

export const TROUBLE_STYLE = `
.trouble {
  flex: none; margin: 0; padding: 11px 16px 7px; font-size: 13px; line-height: 1.4; overflow-wrap: anywhere;
  color: var(--primary-text-color); background: color-mix(in srgb, var(--error-color) 14%, transparent);
}
.trouble[hidden] { display: none; }
.trouble a { margin-inline-start: 8px; color: inherit; white-space: nowrap; }
`;

export class TroubleLine {
  element = h("p.trouble", { role: "status", hidden: true });
  #shown;

  render({ status, troubles = [] }, { locale, user }) {
    const [worst, ...others] = status === "loaded" ? troubles : [];
    const words = locale.language.startsWith("ja") ? JA : EN;
    const cause = worst && words.causes[worst.cause].replace("{name}", () => worst.name);
    const text = worst && words.line(words.losses[worst.loss], cause, others.length);
    const links = user.is_admin && worst?.has_repair;
    // A screen reader reads it out again whenever its children are replaced.
    if (this.#shown === (this.#shown = `${text} ${links}`)) return;
    this.element.hidden = !worst;
    this.element.replaceChildren(text ?? "", links ? h("a", { href: REPAIRS }, words.fix) : "");
  }
}
