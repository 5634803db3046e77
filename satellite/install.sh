#!/bin/sh
# Makes a Raspberry Pi, or any Debian machine with systemd, into a Neko satellite.
set -eu

usage() {
  cat <<'TEXT'
Usage: sudo satellite/install.sh [--no-hat] [--bluetooth ADDRESS]
       sudo satellite/install.sh --uninstall [--purge]

  --no-hat             use any microphone and speaker, with no Whisplay HAT
  --bluetooth ADDRESS  keep this speaker connected, such as 00:11:22:AA:BB:CC
  --uninstall          remove the program and its services
  --purge              with --uninstall, also remove the settings and the pairing

Running it again updates the program and keeps the settings and the pairing.
TEXT
}

fail() {
  echo "install.sh: $*" >&2
  exit 1
}

# DESTDIR puts every file under another root.
root=${DESTDIR:-}
here=$(cd "$(dirname "$0")" && pwd)
account=neko-satellite
program=$root/opt/neko-satellite
settings=$root/etc/neko-satellite.toml
state=$root/var/lib/neko-satellite
units=$root/etc/systemd/system
command=$root/usr/local/bin/neko-satellite
sound_settings=$root/etc/asound.conf
owners_sound_settings=$sound_settings.before-neko
driver_source=https://github.com/PiSugar/Whisplay.git
driver_commit=18cf1226c1eb01ffa71636758aeb1f8fe2f9514a

hat=whisplay bluetooth='' uninstall='' purge='' reboot='' driver_failed=''
while [ $# -gt 0 ]; do
  case $1 in
    --no-hat) hat=none ;;
    --bluetooth)
      bluetooth=$(echo "${2:-}" | tr 'a-f-' 'A-F:')
      echo "$bluetooth" | grep -Eqx '[0-9A-F]{2}(:[0-9A-F]{2}){5}' ||
        fail "--bluetooth needs an address like 00:11:22:AA:BB:CC"
      shift
      ;;
    --uninstall) uninstall=yes ;;
    --purge) purge=yes ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && fail "unknown option: $1" ;;
  esac
  shift
done
[ -z "$purge" ] || [ -n "$uninstall" ] || fail "--purge goes with --uninstall"
[ "$(id -u)" = 0 ] || fail "run it with sudo"

remove_unit() {
  if [ -e "$units/$1.service" ]; then
    systemctl disable --now "$1.service"
    rm "$units/$1.service"
  fi
}

start_unit() {
  install -D -m 644 "$here/systemd/$1.service" "$units/$1.service"
  systemctl daemon-reload
  systemctl enable "$1.service"
  systemctl restart "$1.service"
}

# Spaces or a byte order mark may come before a key.
indent='^[^#=A-Za-z0-9_]*'

has_setting() {
  LC_ALL=C grep -Eq "$indent$1[[:space:]]*=[[:space:]]*[\"']?${2:-}" "$settings"
}

put_setting() {
  LC_ALL=C sed -i -e "/$indent$1[[:space:]]*=/d" -e "\$a\\" "$settings"
  echo "$1 = \"$2\"" >>"$settings"
}

write_settings() {
  if [ ! -e "$settings" ]; then
    mkdir -p "$(dirname "$settings")"
    cat >"$settings" <<TEXT
# Neko's satellite. docs/satellite.md lists the keys.
# After a change: sudo systemctl restart neko-satellite
hat = "$hat"
TEXT
  fi
  [ "$hat" = whisplay ] || has_setting hat none || put_setting hat none
  [ -z "$bluetooth" ] || has_setting bluetooth_speaker "$bluetooth" ||
    put_setting bluetooth_speaker "$bluetooth"
}

install_packages() {
  set -- python3-venv libportaudio2 libspeexdsp1 alsa-utils fonts-noto-cjk
  if has_setting hat whisplay; then set -- "$@" python3-lgpio python3-spidev git make gcc; fi
  if has_setting bluetooth_speaker; then set -- "$@" bluez bluez-alsa-utils rfkill; fi
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

install_program() {
  id "$account" >/dev/null 2>&1 ||
    useradd --system --user-group --home-dir /var/lib/neko-satellite --shell /usr/sbin/nologin "$account"
  for group in audio gpio spi; do
    if getent group "$group" >/dev/null; then usermod --append --groups "$group" "$account"; fi
  done
  # lgpio and spidev have no wheels, so they come from the system.
  python3 -m venv --system-site-packages "$program"
  # From a copy, or pip would leave root's build files in the checkout.
  cp -R "$here/pyproject.toml" "$here/neko_satellite" "$scratch"
  "$program/bin/python" -m pip install --quiet --upgrade "$scratch"
  mkdir -p "$(dirname "$command")"
  cat >"$command" <<'TEXT'
#!/bin/sh
# Runs the satellite's command as its service does.
[ "$(id -u)" = 0 ] || exec sudo "$0" "$@"
cd /var/lib/neko-satellite || exit
exec runuser -u neko-satellite -- env XDG_STATE_HOME=/var/lib \
  /opt/neko-satellite/bin/neko-satellite --config /etc/neko-satellite.toml "$@"
TEXT
  chmod 755 "$command"
}

# The driver's installer overwrites the file, at each kernel upgrade too.
keep_sound_settings() {
  [ -f "$sound_settings" ] || return 0
  if cmp -s "$sound_settings" "$1" || cmp -s "$sound_settings" "$owners_sound_settings"; then return; fi
  cp -pL --backup=numbered "$sound_settings" "$owners_sound_settings" || return
  echo "Your $sound_settings is kept as $owners_sound_settings, and --uninstall brings it back."
}

restore_sound_settings() {
  [ -f "$owners_sound_settings" ] || return 0
  if [ -e "$sound_settings" ] && ! cmp -s "$sound_settings" "$owners_sound_settings"; then
    mv --backup=numbered "$sound_settings" "$sound_settings.whisplay"
    echo "Your $sound_settings is back. The one that was in use is now $sound_settings.whisplay."
  fi
  mv "$owners_sound_settings" "$sound_settings"
}

# Not through install_driver.sh, which exits with 1 after a good install on a Pi that has
# ever been hot or short of power.
install_driver() {
  driver=$scratch/driver/audio/whisplay-soundcard
  echo "Building PiSugar's sound driver."
  git clone --quiet "$driver_source" "$scratch/driver" &&
    git -C "$scratch/driver" checkout --quiet "$driver_commit" &&
    keep_sound_settings "$driver/configs/asound.conf" &&
    bash "$driver/scripts/install.sh" </dev/null
}

install_hat() {
  if [ ! -e "$root/dev/spidev0.0" ]; then
    raspi-config nonint do_spi 0
    reboot=yes
  fi
  if [ -e "$units/whisplay-daemon.service" ]; then
    echo "Turning off whisplay-daemon, which would hold the LCD and the button."
    systemctl disable --now whisplay-daemon.service
  fi
  if ! grep -Eqs 'whisplaysound|wm8960soundcard' "$root/proc/asound/cards"; then
    if install_driver; then reboot=yes; else driver_failed=yes; fi
  fi
}

if [ -n "$uninstall" ]; then
  remove_unit neko-bt-autoconnect
  remove_unit neko-satellite
  systemctl daemon-reload
  rm -rf "$program" "$command"
  restore_sound_settings
  if id "$account" >/dev/null 2>&1; then userdel "$account"; fi
  if [ -n "$purge" ]; then rm -rf "$settings" "$state"; else echo "Kept $settings and $state."; fi
  echo "The satellite has been removed."
  exit
fi

if [ "$hat" = whisplay ] && [ ! -e "$settings" ] && ! command -v raspi-config >/dev/null; then
  fail "this is not Raspberry Pi OS. For a machine without the HAT, give --no-hat"
fi
[ "$(getconf LONG_BIT)" = 64 ] || fail "the satellite needs a 64-bit system"
umask 022
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
write_settings
install_packages
install_program
if has_setting hat whisplay; then install_hat; fi
start_unit neko-satellite
if has_setting bluetooth_speaker; then start_unit neko-bt-autoconnect; else remove_unit neko-bt-autoconnect; fi

[ -z "$driver_failed" ] ||
  fail "the satellite is installed, but the HAT's sound driver is not. Mend the error above, and run this again"
[ -z "$reboot" ] || echo "The HAT needs a reboot: sudo reboot"
echo "Then add the satellite to Neko in Home Assistant, with the code from its LCD or from:"
echo "  journalctl -u neko-satellite"
echo "If anything is amiss: neko-satellite doctor"
