# For aarch64 and amd64. Not Alpine: sqlite-vec, ONNX Runtime and VOICEVOX need glibc.
FROM debian:trixie-slim

COPY install.sh SHA256SUMS /usr/src/neko/
RUN sh /usr/src/neko/install.sh packages && rm -rf /var/lib/apt/lists/*
RUN sh /usr/src/neko/install.sh llama voicevox
COPY pyproject.toml /usr/src/neko/
COPY neko_engine /usr/src/neko/neko_engine
RUN sh /usr/src/neko/install.sh engine

ARG BUILD_ARCH
ARG BUILD_VERSION
LABEL io.hass.type="app" io.hass.arch="${BUILD_ARCH}" io.hass.version="${BUILD_VERSION}"
ENV PATH="/opt/neko-engine/bin:${PATH}" LANG=C.UTF-8
EXPOSE 4100 4143
CMD ["neko-engine", "addon", "--host", "0.0.0.0", "--models-dir", "/data/models"]
