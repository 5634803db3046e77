name: Neko engine
version: 0.1.0
slug: neko_engine
description: "Neko's models: chat, speech in, speech out and embeddings"
arch: [aarch64, amd64]
startup: services
discovery: [neko]
# With the default role, which only reads: the private address holds the host's IP address.
hassio_api: true
watchdog: http://[HOST]:[PORT:4100]/health
# The models can be downloaded again, and the vectors beside them made again.
backup_exclude: [models]
ports:
  4100/tcp: null
  4143/tcp: null
map:
  - type: share
    read_only: true
options:
  voicevox: true
  check: false
  chat: {}
  stt:
    backend: auto
  tts:
    style: ずんだもん
  embeddings:
    enabled: true
  routes: []
schema:
  voicevox: bool
  check: bool
  api_key: password?
  chat:
    enabled: bool?
    model: str?
    arguments: ["str?"]
    url: url?
    api_key: password?
  stt:
    backend: list(auto|reazonspeech|sensevoice|whisper|gemma)
    whisper_model: str?
    reazonspeech_model: str?
    sensevoice_model: str?
  tts:
    style: str
    speed: float(0.5,2)?
    voicevox_url: url?
  embeddings:
    enabled: bool
    model: str?
    api_key: password?
  routes:
    - name: str
      provider: list(anthropic|openai|gemini|ollama|llama-server)
      model: str?
      url: url?
      api_key: password?
      order: int(1,32)?
      weight: int(1,100)?
      cooldown: int(0,3600)?
      timeout: int(1,600)?
