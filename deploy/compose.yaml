# Home Assistant, the engine and VOICEVOX on one machine. docs/addon.md explains it.
name: neko

# Home Assistant needs the host's network to find devices. The other two listen on its loopback.
x-neko: &neko
  build: ../addon
  network_mode: host
  restart: unless-stopped
  init: true
  security_opt: ["no-new-privileges:true"]

services:
  engine:
    <<: *neko
    # For a Home Assistant on another machine, add --private, set api_key in engine.yaml, and run
    # `up -d` again: `restart` keeps the old command.
    command: [neko-engine, --config, /etc/neko/engine.yaml, --models-dir, /data/models, --data-dir, /data]
    volumes:
      - ./engine.yaml:/etc/neko/engine.yaml:ro
      - engine:/data
    healthcheck:
      test: [CMD, curl, --fail, --silent, --max-time, "10", "http://127.0.0.1:4100/health"]

  voicevox:
    <<: *neko
    command: [neko-voicevox]

  home-assistant:
    image: ghcr.io/home-assistant/home-assistant:stable
    network_mode: host
    restart: unless-stopped
    stop_grace_period: 60s
    volumes:
      - home-assistant:/config
      - ../custom_components/neko:/config/custom_components/neko:ro
      - /etc/localtime:/etc/localtime:ro
      - /run/dbus:/run/dbus:ro

volumes:
  engine:
  home-assistant:
