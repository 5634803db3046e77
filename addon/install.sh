#!/bin/sh
# Installs llama-server, VOICEVOX and the engine on Debian 13: in the image, or on a Pi itself.
set -eu

llama_version=${LLAMA_VERSION:-b11457}
voicevox_version=${VOICEVOX_VERSION:-0.25.2}
github=${GITHUB_MIRROR:-https://github.com}
github_api=${GITHUB_API_MIRROR:-https://api.github.com}
prefix=${DESTDIR:-}/opt/neko-engine
here=$(cd "$(dirname "$0")" && pwd)

usage() {
  cat <<'TEXT'
Usage: sudo addon/install.sh [STEP...]

  packages  what the other steps need from Debian
  llama     llama-server, from llama.cpp's release
  voicevox  VOICEVOX Engine, from its release
  engine    neko-engine, from this folder

With no step it does all four, into /opt/neko-engine. Running a step again updates that part.
A download must match its line in SHA256SUMS, beside this script, or failing that the digest that
GitHub's API gives for it.
Variables: LLAMA_VERSION, VOICEVOX_VERSION, GITHUB_MIRROR, GITHUB_API_MIRROR, and DESTDIR for
another root.
TEXT
}

fail() {
  echo "install.sh: $*" >&2
  exit 1
}

get() {
  curl --fail --silent --show-error --location --retry 3 --connect-timeout 30 --speed-time 120 "$@"
}

# published_digest REPOSITORY TAG FILE. Each release is asked for once: the API allows 60 an hour.
published_digest() {
  listing=$scratch/${1##*/}.json
  [ -e "$listing" ] || get --output "$listing" "${github_api%/}/repos/$1/releases/tags/$2" || return
  python3 - "$listing" "$3" <<'PYTHON'
import json, sys
for asset in json.load(open(sys.argv[1], "rb"))["assets"]:
    if asset["name"] == sys.argv[2]:
        print((asset.get("digest") or "").removeprefix("sha256:"))
PYTHON
}

# download REPOSITORY TAG FILE
download() {
  digest=$(awk -v file="$3" '$2 == file { print $1; exit }' "$here/SHA256SUMS")
  [ -n "$digest" ] || digest=$(published_digest "$@") || true
  [ -n "$digest" ] ||
    fail "GitHub gave no checksum for $3. Try again in an hour, or add one to $here/SHA256SUMS"
  get --output "$scratch/$3" "${github%/}/$1/releases/download/$2/$3" || fail "could not download $3"
  [ "$(sha256sum <"$scratch/$3")" = "$digest  -" ] || fail "$3 does not match its checksum, $digest"
}

# What was there stays until its successor is whole.
put_in_place() {
  rm -rf "${prefix:?}/$2"
  mv "$scratch/$1" "$prefix/$2"
}

install_packages() {
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    7zip ca-certificates curl libgomp1 libssl3t64 python3-venv
}

install_llama() {
  archive=llama-$llama_version-bin-ubuntu-$arch.tar.gz
  download ggml-org/llama.cpp "$llama_version" "$archive"
  tar -xzf "$scratch/$archive" --no-same-owner -C "$scratch"
  "$scratch/llama-$llama_version/llama-server" --version ||
    fail "llama-server does not run on this system. It needs Debian 13 or Ubuntu 24.04"
  put_in_place "llama-$llama_version" llama.cpp
  ln -sf ../llama.cpp/llama-server "$prefix/bin/llama-server"
}

ask_voicevox() {
  curl --fail --silent --noproxy '*' --max-time 120 "$@"
}

stop_voicevox() {
  [ -n "$voicevox_pid" ] || return 0
  kill -KILL "$voicevox_pid" 2>/dev/null || true
  wait "$voicevox_pid" 2>/dev/null || true
  voicevox_pid=''
}

# Its libraries and voices are not loaded until it speaks. An earlier one may have the usual port.
voicevox_speaks() {
  port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  url=http://127.0.0.1:$port
  HOME=$scratch XDG_DATA_HOME=$scratch "$1" --host 127.0.0.1 --port "$port" >/dev/null 2>"$scratch/log" &
  voicevox_pid=$! deadline=$(($(date +%s) + 300))
  until ask_voicevox --output /dev/null "$url/speakers"; do
    kill -0 "$voicevox_pid" 2>/dev/null && [ "$(date +%s)" -lt "$deadline" ] || return 1
    sleep 0.2
  done
  # 「ねこ」, by the default voice.
  ask_voicevox --request POST --output "$scratch/query" "$url/audio_query?speaker=3&text=%E3%81%AD%E3%81%93" &&
    ask_voicevox --json "@$scratch/query" --output "$scratch/speech" "$url/synthesis?speaker=3" &&
    [ "$(head -c 4 "$scratch/speech")" = RIFF ]
}

install_voicevox() {
  archive=voicevox_engine-linux-cpu-$arch-$voicevox_version.7z
  download VOICEVOX/voicevox_engine "$voicevox_version" "$archive.txt"
  while read -r volume || [ -n "$volume" ]; do
    download VOICEVOX/voicevox_engine "$voicevox_version" "${volume##*/}"
  done <"$scratch/$archive.txt"
  7zr x -bso0 -bsp0 "-o$scratch" "$scratch/$archive.001"
  chmod +x "$scratch/linux-cpu-$arch/run"
  voicevox_speaks "$scratch/linux-cpu-$arch/run" ||
    fail "VOICEVOX does not speak on this system: $(tail -n 20 "$scratch/log")"
  stop_voicevox
  put_in_place "linux-cpu-$arch" voicevox
  cat >"$prefix/bin/neko-voicevox" <<'TEXT'
#!/bin/sh
# Left to itself it takes half the cores. Of a Pi's four, only one need be kept for the rest.
cores=$(nproc)
[ "$cores" -gt 4 ] || export VV_CPU_NUM_THREADS="${VV_CPU_NUM_THREADS:-$((cores < 3 ? cores : 3))}"
# Its standard output is an access log, which holds every sentence that it is given.
exec "$(dirname "$0")/../voicevox/run" --host 127.0.0.1 --disable_mutable_api "$@" >/dev/null
TEXT
  chmod +x "$prefix/bin/neko-voicevox"
}

install_engine() {
  python3 -m venv "$prefix"
  # From a copy, or pip would leave root's build files in the checkout.
  mkdir "$scratch/source"
  cp -R "$here/pyproject.toml" "$here/neko_engine" "$scratch/source"
  "$prefix/bin/python" -m pip install --quiet --no-cache-dir --upgrade "$scratch/source"
  "$prefix/bin/neko-engine" --version
}

[ $# -gt 0 ] || set -- packages llama voicevox engine
for step; do
  case $step in
    packages | llama | voicevox | engine) ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && fail "unknown step: $step" ;;
  esac
done
case $(uname -m)-$(getconf LONG_BIT) in
  aarch64-64) arch=arm64 ;;
  x86_64-64) arch=x64 ;;
  *) fail "the engine needs a 64-bit Arm or x86 system" ;;
esac
umask 022
mkdir -p "$prefix/bin" || fail "run it with sudo"
# Not in /tmp, which Debian 13 keeps in memory.
scratch=$(mktemp -d "$prefix/.scratch.XXXXXX") || fail "run it with sudo"
voicevox_pid=''
trap 'stop_voicevox; rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
for step; do "install_$step"; done
