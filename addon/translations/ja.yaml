configuration:
  voicevox:
    name: VOICEVOXを動かす
    description: オフにすると素朴なOpen JTalkの声になり、メモリの使用量が減ります。
  check:
    name: 起動時にモデルをテストする
    description: モデルごとの合否と速さをログに書き出します。不具合の報告に添付できる、秘密の情報を含まないレポートも出力します。
  api_key:
    name: APIキー
    description: このHome Assistantの外から使う場合にだけ設定します。空欄ならキーを自動で作り、Nekoに渡します。
  chat:
    name: 会話モデル
    description: ほかに指定しなければ、Gemma 4 E2Bをダウンロードします。
    fields:
      enabled:
        name: 会話モデルを使う
        description: 未設定ならオンです。オフにすると、家電の操作とルートだけで応答します。
      model:
        name: モデル
        description: /share 以下のGGUFファイルか、そのフォルダーです。サーバーのURLを指定した場合は、そこでのモデル名です。
      arguments:
        name: llama-serverの追加の引数
        description: 1項目に1語ずつ入力します。
      url:
        name: 別のサーバーのURL
        description: ここでモデルを動かさず、このOpenAI互換サーバーを使います。
      api_key:
        name: そのサーバーのAPIキー
  stt:
    name: 音声認識
    fields:
      backend:
        name: 聞き取るモデル
        description: autoは、動作テストに合格したReazonSpeechを使います。gemmaは会話モデル自身が聞き取るため、Raspberry Piでは遅くなります。選んだモデルが使えない間は、Whisperが代わりに聞き取ります。
      whisper_model:
        name: Whisperのモデル
        description: tiny、base、small（既定）、medium、large-v2、large-v3、または /share 以下のフォルダーです。
      reazonspeech_model:
        name: ReazonSpeechのモデル
        description: /share 以下のフォルダーです。空欄なら、必要になったときにダウンロードします。
      sensevoice_model:
        name: SenseVoiceのモデル
        description: /share 以下のフォルダーです。空欄なら、選んだときにダウンロードします。
  tts:
    name: 声
    fields:
      style:
        name: VOICEVOXのキャラクター
        description: 「ずんだもん」「ずんだもん/あまあま」のように指定します。音声の公開にはクレジット表記が必要で、キャラクターごとに利用規約があります。
      speed:
        name: 話す速さ
        description: 0.5〜2で、既定は1です。
      voicevox_url:
        name: 外部のVOICEVOXのURL
        description: 内蔵のVOICEVOXを動かさず、こちらを使います。
  embeddings:
    name: 意味による記憶の検索
    fields:
      enabled:
        name: 埋め込みモデルを使う
        description: オフにすると、キーワードで思い出します。
      model:
        name: モデル
        description: embeddinggemma-300m（既定）、/share 以下のGGUFファイル、または gemini-embedding-001 です。Geminiを選ぶと、すべての会話がGoogleに送られます。
      api_key:
        name: GeminiのAPIキー
  routes:
    name: ほかのモデルへのルート
    description: Nekoのオプションで、難しい質問の相談先として選べます。同じ名前の項目は1つのルートになります。
    fields:
      name:
        name: 名前
      provider:
        name: プロバイダー
      model:
        name: モデル
        description: llama-server以外では必須です。
      url:
        name: URL
        description: Ollamaとllama-serverでは必須です。
      api_key:
        name: APIキー
      order:
        name: 順番
        description: 小さい番号が失敗したときだけ、次の番号を試します。既定は1です。
      weight:
        name: 重み
        description: 同じ順番の中で受け持つ割合です。既定は1です。
      cooldown:
        name: 失敗後の休止時間
        description: 秒で指定します。既定は30です。
      timeout:
        name: 待ち時間の上限
        description: この秒数だけ応答がなければ失敗とみなします。既定は120です。
network:
  4100/tcp: 暗号化されません。Nekoから使うだけなら開放は不要です。
  4143/tcp: 別のマシンのNeko用の、暗号化されたポートです。4143と入力してAPIキーを設定し、ログに出るアドレスをコピーしてください。
