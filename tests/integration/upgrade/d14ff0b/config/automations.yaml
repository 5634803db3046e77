- id: neko_monologue
  alias: Neko monologue
  use_blueprint:
    path: neko/monologue.yaml
    input:
      shortest: 30
      longest: 120
      channels:
      - voice
      quiet_start: '21:30:00'
