"""`neko-satellite doctor --report`, with secrets and names planted wherever text comes in."""

import asyncio
import json
import os

from neko_satellite import doctor_report
from neko_satellite.settings import Settings

PLANTED = ("hanako", "花子", "hunter2", "00:11:22:AA:BB:CC", "23:15")


async def doctor(bench, *arguments, **environment):
    process = await bench.spawn("doctor", *arguments, **environment)
    printed, errors = await asyncio.wait_for(process.communicate(), 120)
    return process.returncode, (printed + errors).decode()


async def test_the_report_holds_the_results_and_nothing_planted(bench, tmp_path):
    (home := tmp_path / "hanako").mkdir()
    (home / "花子.ttf").write_text("hunter2")
    (state := home / "neko-satellite").mkdir()
    (state / "preferences.json").write_text('{"wake_word": "hey_hanako", "volume": 35}')
    (home / "bluetoothctl").write_text("#!/bin/sh\necho 'Name: 花子のイヤホン'\n")
    (home / "bluetoothctl").chmod(0o755)
    (home / "settings.toml").write_text(
        'name = "花子の部屋"\nnight = "23:15-06:00"\n'
        'microphone = "http://hanako:hunter2@pc"\nbluetooth_speaker = "00:11:22:aa:bb:cc"\n'
    )
    status, printed = await doctor(
        bench,
        *("--config", home / "settings.toml", "--report", home / "report.json"),
        *("--font", home / "花子.ttf"),
        XDG_STATE_HOME=str(home),
        PATH=f"{home}{os.pathsep}{os.environ['PATH']}",
    )
    assert status == 1
    assert all(each in printed for each in PLANTED[:4]), printed
    text = (home / "report.json").read_text()
    assert not [each for each in (*PLANTED, str(tmp_path)) if each in text]
    report = json.loads(text)
    checks = {each["name"]: each for each in report["checks"]}
    assert len(checks) == printed.count("\nok  ") + printed.count("\nFAIL") + 1
    assert checks["Bluetooth"] == {"name": "Bluetooth", "result": "fail", "mentions": ["is away"]}
    assert "no input device" in checks["Sound card"]["mentions"]
    assert report["settings"]["preferences"]["volume"] == 35
    assert report["settings"]["audio"] == "system"
    assert report["versions"]["wyoming"]
    assert report["machine"]["memory"].endswith(" kB")


async def test_a_file_that_cannot_be_written_is_named(bench, tmp_path):
    status, printed = await doctor(bench, "--report", tmp_path)
    assert status == 1
    assert f"neko-satellite: --report: cannot write {tmp_path}: Is a directory. Try" in printed


def test_a_pis_heat_and_power_and_the_microphones_level(tmp_path, monkeypatch):
    for name, text in {
        "sys/firmware/devicetree/base/model": "Raspberry Pi 5 Model B Rev 1.0\0",
        "sys/class/thermal/thermal_zone0/temp": "85400\n",
        "sys/devices/platform/soc@107c000000/soc@107c000000:firmware/get_throttled": "50004\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(doctor_report, "ROOT", tmp_path)
    results = [("Microphone", False, "It is overloaded, at -3 dBFS. Lower it")]
    doctor_report.write(tmp_path / "report.json", Settings(tmp_path), results)
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["checks"][0]["mentions"] == ["overloaded", "-3 dBFS"]
    figures = map(report["machine"].get, ("board", "temperature_c", "get_throttled", "cpu_mhz"))
    assert list(figures) == ["Raspberry Pi 5 Model B Rev 1.0", "85", "50004", None]
