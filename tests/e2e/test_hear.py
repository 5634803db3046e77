"""`scripts/run --hear`: real VAD, Whisper, Home Assistant and Open JTalk."""

import array
import json
import re
import shutil
import wave
from pathlib import Path

import pytest

from tests import recordings
from tests.e2e.running import run


def test_speech_turns_the_light_on_and_is_answered_aloud(tmp_path):
    recording = tmp_path / "録音 1.wav"
    shape = ("-ar", "44100", "-ac", "2", "-c:a", "pcm_s24le")
    recordings.convert("リビングの照明をつけて", *shape, recording)
    done = run("--no-model", "--hear", recording)
    assert done.returncode == 0, done.stderr
    assert "only do home commands" in done.stderr

    turn = json.loads(done.stdout.splitlines()[-1])
    assert "照明" in turn["heard"]
    assert re.search("リビングの照明をつけ(た|ておいた|てやった)", turn["reply"])
    assert turn["changed"] == {"light.living_room": "on"}
    assert {"recording", "recognition", "first_audio", "total"} <= turn["ms"].keys()
    with wave.open(turn["audio"]) as reply:
        samples = array.array("h", reply.readframes(reply.getnframes()))
        assert 1.5 < len(samples) / reply.getframerate() < 8
    assert max(samples) > 3000
    shutil.rmtree(Path(turn["audio"]).parent)


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "there is no file"), (b"<html>", "as a recording")],
    ids=["missing", "not sound"],
)
def test_a_bad_recording_is_refused_in_words(tmp_path, content, message):
    recording = tmp_path / "speech.wav"
    if content is not None:
        recording.write_bytes(content)
    done = run("--no-model", "--hear", recording)
    assert done.returncode
    assert message in done.stderr
    assert "Traceback" not in done.stderr
