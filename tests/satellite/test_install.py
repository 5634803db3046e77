"""Installing: as a package from a wheel or git, and as a service by install.sh."""

import asyncio
import configparser
import os
import shutil
import socket
import subprocess
import sys
import tempfile

import pytest

from devkit import toolchain
from neko_satellite.audio import bluetooth
from neko_satellite.settings import parse
from tests.satellite.peers import PATIENCE_S, answer, ask, eventually
from tests.satellite.sounds import tone

SOURCE = toolchain.ROOT / "satellite"
SPEAKER = "00:11:22:AA:BB:CC"


def install(folder, origin):
    """Return the command in a new environment. Its dependencies are in uv's cache."""
    litter = shutil.ignore_patterns("*.egg-info", "__pycache__", "build")
    source = shutil.copytree(SOURCE, folder / "neko/satellite", ignore=litter)
    uv = toolchain.installers() / "uv"
    toolchain.call(uv, "venv", "--quiet", "--python", sys.executable, folder / "env")
    if origin == "wheel":
        toolchain.call(uv, "build", "--offline", "--quiet", "--wheel", "-p", sys.executable, source)
        [package] = source.glob("dist/*.whl")
    else:
        git = (
            "git",
            "-C",
            source.parent,
            "-c",
            "user.name=Neko",
            "-c",
            "user.email=neko@localhost",
        )
        for step in (["init"], ["add", "."], ["commit", "-m", "Add the satellite"]):
            toolchain.call(*git, *step, "--quiet" if step[0] != "add" else "--")
        package = f"neko-satellite @ git+{source.parent.as_uri()}#subdirectory=satellite"
    toolchain.pip_install(folder / "env/bin/python", "--offline", package)
    shutil.rmtree(source)
    return folder / "env/bin/neko-satellite"


@pytest.mark.parametrize("origin", ["wheel", "git"])
async def test_installed_outside_the_checkout_it_completes_a_turn(
    bench, tmp_path, monkeypatch, origin
):
    bench.command = install(tmp_path, origin)
    monkeypatch.chdir(tmp_path)
    no_sound_card = tmp_path / "alsa.conf"
    no_sound_card.touch()
    await bench.launch("--hat", "virtual", "--no-discovery", ALSA_CONFIG_PATH=str(no_sound_card))
    home, page = await bench.ready()
    await home.send(*answer(await ask(page, home), "やあ", "よく来たな。" * 5, tone(0.1)))
    await page.reaches(state="speaking")
    for path in ("", "hat.js", "frame.png"):
        (await bench.http.get(f"{bench.url}/{path}", raise_for_status=True)).close()
    await page.play()
    assert page.sound == tone(0.1)


class StateMachine:
    """A root folder, and system commands that only note how they were called."""

    def __init__(self, folder):
        self.root, self._bin, self._calls = folder / "root", folder / "bin", folder / "calls"
        self._bin.mkdir()
        for name in ("apt-get", "systemctl", "usermod", "raspi-config", "getent", "python"):
            self.command(name)
        self.command("useradd", f"touch {folder}/user")
        self.command("userdel", f"rm {folder}/user")
        self.command("id", f'if [ "$1" = -u ]; then echo 0; else [ -e {folder}/user ]; fi')
        self.command("python3", f'mkdir -p "$4/bin"; cp {self._bin}/python "$4/bin"')
        self.sound_settings = self.root / "etc/asound.conf"
        self.driver = folder / "Whisplay/audio/whisplay-soundcard/scripts/install.sh"
        for file in (self.driver, theirs := self.driver.parent.parent / "configs/asound.conf"):
            file.parent.mkdir(parents=True)
        theirs.write_text("whisplaysound")
        self.driver.write_text(
            f"echo driver >> {self._calls}\n"
            f"rm -f {self.sound_settings}; cp {theirs} {self.sound_settings}"
        )
        self.command("git", f'if [ "$1" = clone ]; then cp -R {folder}/Whisplay "$4"; fi')
        self.path = f"{self._bin}:{os.environ['PATH']}"

    def command(self, name, body=""):
        (self._bin / name).write_text(f'#!/bin/sh\necho {name} "$@" >> {self._calls}\n{body}\n')
        (self._bin / name).chmod(0o755)

    @property
    def calls(self):
        return self._calls.read_text() if self._calls.exists() else ""

    def install(self, *arguments):
        self._calls.write_text("")
        environment = {"PATH": self.path, "DESTDIR": str(self.root)}
        command = [SOURCE / "install.sh", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)

    def files(self):
        found = (each for each in self.root.rglob("*") if each.is_file())
        return {str(each.relative_to(self.root)): each.read_bytes() for each in found}

    def settings(self):
        return parse(["--config", str(self.root / "etc/neko-satellite.toml")])


@pytest.fixture
def machine(tmp_path):
    return StateMachine(tmp_path)


def test_one_command_sets_up_a_pi_and_a_second_changes_nothing(machine):
    assert "reboot" in machine.install().stdout
    for step in (
        *("fonts-noto-cjk", "python3-lgpio", "useradd --system", "--groups spi", "do_spi 0"),
        *("pip install", "\ndriver\n", "enable neko-satellite.service"),
    ):
        assert step in machine.calls
    assert machine.settings().hat == "whisplay"
    unit = configparser.ConfigParser()
    unit.read(machine.root / "etc/systemd/system/neko-satellite.service")
    assert (unit["Service"]["User"], unit["Service"]["Restart"]) == ("neko-satellite", "always")

    for path, text in (("dev/spidev0.0", ""), ("proc/asound/cards", " 0 [wm8960soundcard]")):
        (machine.root / path).parent.mkdir(parents=True)
        (machine.root / path).write_text(text)
    (machine.root / "etc/neko-satellite.toml").write_text('hat = "whisplay"\nname = "タマ"')
    before, again = machine.files(), machine.install()
    assert (again.returncode, machine.files()) == (0, before)
    assert not {"useradd", "driver", "reboot"} & set((machine.calls + again.stdout).split())


@pytest.mark.parametrize("linked", [False, True])
def test_the_owners_sound_settings_outlast_the_driver_and_come_back(machine, tmp_path, linked):
    machine.sound_settings.parent.mkdir(parents=True)
    if linked:
        machine.sound_settings.symlink_to(tmp_path / "elsewhere.conf")
    machine.sound_settings.write_text("mine")
    for _ in ("the first time", "after a kernel upgrade"):
        assert machine.install().returncode == 0
        assert machine.sound_settings.read_text() == "whisplaysound"
    assert machine.install("--uninstall", "--purge").returncode == 0
    assert machine.files() == {
        "etc/asound.conf": b"mine",
        "etc/asound.conf.whisplay": b"whisplaysound",
    }


def test_no_version_of_the_owners_sound_settings_is_lost(machine):
    machine.sound_settings.parent.mkdir(parents=True)
    for text in ("first", "second"):
        machine.sound_settings.write_text(text)
        machine.install()
    machine.sound_settings.write_text("third")
    machine.install("--uninstall", "--purge")
    assert machine.sound_settings.read_text() == "second"
    assert sorted(machine.files().values()) == [b"first", b"second", b"third"]


@pytest.mark.parametrize("failing", ["download", "build"])
def test_a_driver_that_fails_is_named_and_the_service_is_still_installed(machine, failing):
    if failing == "download":
        machine.command("git", "exit 128")
    else:
        machine.driver.write_text("exit 2")
    done = machine.install()
    assert (done.returncode, "sound driver is not" in done.stderr) == (1, True)
    assert "enable neko-satellite.service" in machine.calls


def test_settings_saved_on_windows_are_understood(machine):
    machine.install()
    settings = machine.root / "etc/neko-satellite.toml"
    settings.write_text('hat = "whisplay"\r\n# bluetooth_speaker = ""\r\n', "utf-8-sig")
    machine.install()
    assert ("\ndriver\n" in machine.calls, "bluez" in machine.calls) == (True, False)
    machine.install("--no-hat")
    assert machine.settings().hat == "none"


def test_bluetooth_is_added_later_and_uninstalling_keeps_only_what_is_the_owners(machine):
    machine.install("--no-hat")
    assert "raspi-config" not in machine.calls
    (machine.root / "etc/neko-satellite.toml").write_text('hat = "none"')
    machine.install("--bluetooth", SPEAKER.lower())
    assert "enable neko-bt-autoconnect.service" in machine.calls
    assert (machine.settings().hat, machine.settings().bluetooth_speaker) == ("none", SPEAKER)

    assert machine.install("--uninstall").returncode == 0
    assert (machine.calls.count("disable --now"), machine.calls.count("userdel")) == (2, 1)
    assert list(machine.files()) == ["etc/neko-satellite.toml"]
    assert machine.install("--uninstall", "--purge").returncode == 0
    assert machine.files() == {}


@pytest.mark.parametrize(
    "arguments", [["--bluetooth"], ["--bluetooth", 'a"b'], ["--purge"], ["-x"]]
)
def test_a_bad_option_is_named_and_changes_nothing(machine, arguments):
    done = machine.install(*arguments)
    assert (done.returncode, machine.files()) == (1, {})
    assert arguments[0] in done.stderr.splitlines()[-1]


async def test_the_bluetooth_speaker_is_paired_once_and_reconnected_when_it_goes(
    machine, tmp_path, monkeypatch
):
    paired, connected = tmp_path / "paired", tmp_path / "connected"
    machine.command(
        "bluetoothctl",
        f"""case " $* " in
          *" pair "*) touch {paired} ;;
          *" connect "*) [ -e {paired} ] && touch {connected} ;;
          *" info "*) [ -e {paired} ] && echo "Paired: yes"; [ -e {connected} ] && echo "Connected: yes" ;;
        esac""",  # noqa: E501
    )
    monkeypatch.setenv("PATH", machine.path)
    monkeypatch.setattr(bluetooth, "RECONNECT_S", 0.01)
    keeping = asyncio.create_task(bluetooth.keep_connected(SPEAKER))
    for _ in range(2):
        await eventually(connected.exists)
        connected.unlink()
    keeping.cancel()
    await asyncio.wait([keeping])
    assert machine.calls.count(f"pair {SPEAKER}") == 1


async def test_it_feeds_systemds_watchdog(bench, monkeypatch):
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        monkeypatch.setenv("WATCHDOG_USEC", "100000")
        await bench.start()
        async with asyncio.timeout(PATIENCE_S):
            for _ in range(2):
                assert await asyncio.get_running_loop().sock_recv(systemd, 99) == b"WATCHDOG=1"
