"""Real sound in and out, through PortAudio and a private PulseAudio with null sinks."""

import asyncio
import shutil
import signal
import sys

import numpy as np
import pytest
from wyoming.audio import AudioChunk, AudioStart, AudioStop

from measure import listening_sound
from measure.listening_sound import DEVICES, fan
from tests.satellite.peers import (
    PATIENCE_S,
    announce,
    answer,
    audio,
    names,
    neko_event,
    turn_end,
    turn_start,
)
from tests.satellite.sounds import RATE, seconds, silence, speech, tone

pytestmark = pytest.mark.skipif(
    not listening_sound.AVAILABLE, reason=f"needs {listening_sound.NEEDS}"
)
NO_SOUND = "マイクから音が来ぬ。つなぎ直しておる"


@pytest.fixture
async def pulse():
    async with listening_sound.sound_server() as server:
        yield server


@pytest.fixture
def launch(bench, pulse):
    async def start(*arguments, **options):
        await bench.launch("--no-discovery", *DEVICES, *arguments, **pulse.environment)
        return await (await bench.home()).link(**options)

    return start


async def until_quiet(recording):
    sound, quiet = b"", silence(0.5)
    async with asyncio.timeout(PATIENCE_S):
        while not (any(sound) and sound.endswith(quiet)):
            sound += await recording.readexactly(3200)
    return np.frombuffer(sound, "<i2")


def length_of_tone(samples):
    """In seconds, counted in 10 ms windows."""
    windows = samples[: len(samples) // 160 * 160].reshape(-1, 160)
    return (np.abs(windows).max(axis=1) > 6000).sum() / 100


async def test_a_turn_with_no_hat_goes_in_at_the_microphone_and_out_at_the_speaker(launch, pulse):
    home = await launch("--hat", "none")
    await pulse.say(silence(0.5) + speech())
    turn, sound = await home.utterance()
    assert 1 < seconds(sound) - seconds(speech()) < 2.5

    recording = await pulse.record()
    await home.send(*answer(turn, "やあ", "うむ", tone(1.2, hertz=440)))
    played = await until_quiet(recording)
    assert names(await home.until("played")) == ["played"]
    spectrum = np.abs(np.fft.rfft(played))
    assert spectrum.argmax() * RATE / len(played) == pytest.approx(440, abs=5)
    assert length_of_tone(played) == pytest.approx(1.2, abs=0.1)


async def test_with_its_speaker_looped_into_its_microphone_exactly_one_turn_runs(launch, pulse):
    home = await launch("--hat", "none")
    loop = ("source=loudspeaker.monitor", "sink=room", "latency_msec=300", "adjust_time=0")
    assert await pulse.control("load-module", "module-loopback", *loop)
    await pulse.say(silence(0.5) + speech("おはよう"))
    turn, _ = await home.utterance()

    room, form = await pulse.record("room"), (RATE, 2, 1)
    reply = AudioStart(*form), AudioChunk(*form, speech()), AudioStop()
    await home.send(turn_start(turn), *reply, turn_end(turn))
    echo = await until_quiet(room)
    assert np.abs(echo).max() > 10_000
    await pulse.say(silence(1))
    assert names(await home.drain()) == ["played"]


async def test_the_button_silences_the_speaker(bench, launch, pulse):
    home = await launch()
    page = await bench.page()
    await page.reaches(state="listening")
    await page.command("microphone", open=False)
    assert page.status["state"] == "listening"

    recording = await pulse.record()
    await home.send(announce(), *audio(tone(60)))
    while not any(await recording.readexactly(3200)):
        pass
    await page.command("button", pressed=True)
    assert length_of_tone(await until_quiet(recording)) < 30
    assert (page.status["state"], page.sound) == ("recording", b"")


async def test_mute_closes_the_microphone_and_a_pulled_one_is_shown_and_retried(
    bench, launch, pulse
):
    async def capturing(count):
        async with asyncio.timeout(PATIENCE_S):
            while (
                len((await pulse.control("list", "short", "source-outputs")).splitlines()) != count
            ):
                pass

    home = await launch()
    page = await bench.page()
    await page.reaches(state="listening")
    await capturing(1)
    await home.send(neko_event("set", muted=True))
    await capturing(0)
    await page.reaches(state="idle", muted=True)
    await home.send(neko_event("set", muted=False))
    await page.reaches(state="listening")
    await capturing(1)

    await pulse.stop()
    await page.reaches(state="idle", bubble=NO_SOUND)
    await pulse.start()
    try:
        await page.reaches(state="listening")
    except ConnectionError:  # now and then PortAudio hangs on it, and the satellite restarts
        await bench.listens(bench.process)
        home, page = await (await bench.home()).link(), await bench.page()
        await page.reaches(state="listening")
    await pulse.say(silence(0.5) + speech("おはよう"))
    await home.utterance()
    await page.reaches(state="thinking", expression="thinking")


async def test_a_sound_driver_that_hangs_restarts_it_and_cannot_flood_the_log(
    bench, pulse, tmp_path
):
    bench.command = tmp_path / "impatient"
    bench.command.write_text(
        f"#!{sys.executable}\n"
        "import os, signal\n"
        "from neko_satellite import __main__, watchdog\n"
        "signal.signal(signal.SIGUSR1, lambda *_: os.write(2, b'PortAudio'))\n"
        "watchdog.HUNG_S = 4\n"
        "__main__.main()\n"
    )
    bench.command.chmod(0o755)
    process = await bench.launch("--no-discovery", *DEVICES, **pulse.environment)
    await (await bench.page()).reaches(state="listening")
    process.send_signal(signal.SIGUSR1)
    with pulse.frozen():
        log = await asyncio.wait_for(process.stderr.readuntil(b"has hung"), PATIENCE_S)
    assert b"PortAudio" not in log
    await bench.listens(process)
    await (await bench.page()).reaches(state="listening")


async def test_a_speaker_that_is_not_there_is_reported(launch):
    home = await launch("--speaker", "nowhere", neko=True)
    await home.send(announce(), *audio(tone(0.1)))
    assert [e.data.get("code") for e in await home.until("played")] == ["speaker-failed", None]


@pytest.mark.skipif(not shutil.which("aplay"), reason="needs alsa-utils")
async def test_sound_goes_to_the_bluetooth_speaker_and_to_the_other_while_it_is_away(
    launch, pulse, config
):
    home = await launch(*config('bluetooth_speaker = "00:11:22:AA:BB:CC"'))
    for sink in ("loudspeaker", "bluetooth"):
        if sink == "bluetooth":
            await pulse.control(
                "load-module", "module-null-sink", "sink_name=bluetooth", "norewinds=1"
            )
        recording = await pulse.record(sink)
        *first_sentence, stop = audio(tone(0.5) + bytes(20_000))
        await home.send(announce(), *first_sentence)
        assert length_of_tone(await until_quiet(recording)) == pytest.approx(0.5, abs=0.1)
        await home.send(stop)
        await home.until("played")


async def test_the_doctor_says_what_is_wrong_and_how_to_mend_it(bench, launch, pulse):
    async def doctor(*arguments):
        process = await bench.spawn("doctor", *DEVICES, *arguments, **pulse.environment)
        report, _ = await asyncio.wait_for(process.communicate(), PATIENCE_S)
        return process.returncode, report.decode()

    (code, silent), (_, absent) = await asyncio.gather(doctor(), doctor("--microphone", "nowhere"))
    assert code == 1
    assert "FAIL  Microphone: It gives a constant signal. Unmute it" in silent
    assert "FAIL  Link: No satellite answers" in silent
    assert "FAIL  Sound card: no input device has 'nowhere' in its name" in absent
    assert "loudspeaker" in absent

    await launch()
    humming = asyncio.create_task(pulse.say(fan(PATIENCE_S, level=300)))
    code, report = await doctor("--uri", f"tcp://127.0.0.1:{bench.ports.wyoming}")
    humming.cancel()
    assert code == 0, report
    assert "ok    Microphone: -40 dBFS" in report.replace("-39", "-40").replace("-41", "-40")
