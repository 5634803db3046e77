configuration:
  voicevox:
    name: Run VOICEVOX
    description: Without it, the plainer Open JTalk speaks, and less memory is used.
  check:
    name: Test the models at start-up
    description: Writes pass or fail, and the speed, for each model to the log. A report without secrets follows, to attach to a bug.
  api_key:
    name: API key
    description: Only for a client outside this Home Assistant. If empty, a key is made and handed to Neko.
  chat:
    name: Chat model
    description: Gemma 4 E2B is downloaded unless you choose something else.
    fields:
      enabled:
        name: Use a chat model
        description: On unless you turn it off. Without one, Neko still controls your devices, and can use routes.
      model:
        name: Model
        description: A GGUF file or its folder, under /share. With a server's URL, the model's name there.
      arguments:
        name: Extra llama-server arguments
        description: One word in each entry.
      url:
        name: Another server's URL
        description: Use this OpenAI-compatible server instead of running a model here.
      api_key:
        name: That server's API key
  stt:
    name: Speech recognition
    fields:
      backend:
        name: Speech recogniser
        description: auto uses ReazonSpeech, once it has passed a self-test. gemma uses the chat model itself, which is slow on a Pi. Whisper is used while the chosen one is unavailable.
      whisper_model:
        name: Whisper model
        description: tiny, base, small (the default), medium, large-v2, large-v3, or a folder under /share.
      reazonspeech_model:
        name: ReazonSpeech model
        description: A folder under /share. If empty, the model is downloaded when it is needed.
      sensevoice_model:
        name: SenseVoice model
        description: A folder under /share. If empty, the model is downloaded when it is chosen.
  tts:
    name: Voice
    fields:
      style:
        name: VOICEVOX character
        description: Such as ずんだもん or ずんだもん/あまあま. If you publish its speech you must credit it, and each character has its own terms.
      speed:
        name: Speed
        description: 0.5 to 2. The default is 1.
      voicevox_url:
        name: Another VOICEVOX's URL
        description: Use this one, and do not run the add-on's own.
  embeddings:
    name: Recall by meaning
    fields:
      enabled:
        name: Use an embedding model
        description: Without one, Neko recalls by keyword.
      model:
        name: Model
        description: embeddinggemma-300m (the default), a GGUF file under /share, or gemini-embedding-001, which sends every conversation to Google.
      api_key:
        name: Gemini's API key
  routes:
    name: Routes to other models
    description: Choose one as the deep brain in Neko's options. Entries that share a name are one route.
    fields:
      name:
        name: Name
      provider:
        name: Provider
      model:
        name: Model
        description: Required, except for llama-server.
      url:
        name: URL
        description: Required for Ollama and llama-server.
      api_key:
        name: API key
      order:
        name: Order
        description: A higher number is tried only when the lower ones fail. The default is 1.
      weight:
        name: Weight
        description: Its share of the requests, among entries with the same order. The default is 1.
      cooldown:
        name: Pause after a failure
        description: In seconds. The default is 30.
      timeout:
        name: Time limit
        description: Seconds of silence that count as a failure. The default is 120.
network:
  4100/tcp: Not encrypted. Neko does not need it opened.
  4143/tcp: Encrypted, for Neko on another machine. Enter 4143, set an API key, and copy the address from the log.
