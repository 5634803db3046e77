// The card's own text.

const EN = {
  description: "The cat's face, its recent talk and its memory, and a box to type to it.",
  expressions: {
    idle: "Keeping watch",
    listening: "Listening",
    thinking: "Thinking",
    talking: "Talking",
    happy: "Happy",
    sad: "Sad",
    sleeping: "Asleep",
  },
  statuses: {
    connecting: "Connecting…",
    not_loaded: "Neko is not running",
    not_set_up: "Neko is not set up",
  },
  setUp: "Open the integration",
  backends: {
    local_model: "Local model",
    speech_in: "Speech in",
    speech_out: "Speech out",
    embeddings: "Embeddings",
    deep_brain: "Deep brain",
  },
  down: (names) => `Offline: ${names.join(", ")}`,
  parts: { exchanges: "Talk", monologues: "Monologues", memory: "Memory" },
  paths: { reflex: "Reflex", local: "Local", deep: "Deep" },
  choices: { speak: "Spoken", post: "Posted" },
  empty: {
    exchanges: "Nothing has been said yet. Try 「電気をつけて」.",
    monologues: "The cat has not thought aloud yet.",
    memory: "Nothing found.",
  },
  late: "Late answer",
  type: "Type to the cat",
  send: "Send",
  silent: "The cat said nothing.",
  search: "Search the memory",
  more: "Show older",
  related: "No memory has those words. These are the nearest:",
  forget: "Forget",
  reallyForget: "Forget for good?",
  cancel: "Cancel",
  failed: (reason) => `That did not work. ${reason}`,
  labels: { title: "Title", height: "Height of the list", hide: "Hide" },
  helpers: { title: "The cat's name, if left empty", hide: "Only admins see monologues and memory" },
};

const JA = {
  description: "ねこの表情、最近の会話、記憶を表示し、文字で話しかけられます。",
  expressions: {
    idle: "見回り中",
    listening: "聞いています",
    thinking: "考え中",
    talking: "話しています",
    happy: "ごきげん",
    sad: "しょんぼり",
    sleeping: "おやすみ中",
  },
  statuses: {
    connecting: "接続中…",
    not_loaded: "Neko は停止しています",
    not_set_up: "Neko は設定されていません",
  },
  setUp: "統合を開く",
  backends: {
    local_model: "ローカルモデル",
    speech_in: "音声認識",
    speech_out: "音声合成",
    embeddings: "埋め込み",
    deep_brain: "もう一つの頭脳",
  },
  down: (names) => `未接続: ${names.join("、")}`,
  parts: { exchanges: "会話", monologues: "独り言", memory: "記憶" },
  paths: { reflex: "反射", local: "ローカル", deep: "熟考" },
  choices: { speak: "発話", post: "投稿" },
  empty: {
    exchanges: "まだ会話はありません。「電気をつけて」と話しかけてみてください。",
    monologues: "まだ独り言はありません。",
    memory: "見つかりませんでした。",
  },
  late: "あとからの返事",
  type: "ねこに話しかける",
  send: "送信",
  silent: "返事はありませんでした。",
  search: "記憶を検索",
  more: "さらに古いものを表示",
  related: "その言葉を含む記憶はありません。近いものを表示します。",
  forget: "忘れる",
  reallyForget: "完全に忘れますか？",
  cancel: "やめる",
  failed: (reason) => `うまくいきませんでした。${reason}`,
  labels: { title: "タイトル", height: "一覧の高さ", hide: "表示しないもの" },
  helpers: { title: "空欄なら猫の名前です", hide: "独り言と記憶は管理者にだけ表示されます" },
};

export const wordsFor = (language) => (language.startsWith("ja") ? JA : EN);

/** For where the frontend hands over no `hass`. */
export const pageWords = () => wordsFor(document.documentElement.lang);
