"""The real filters, in a simulated room whose delay is new at each playback."""

import numpy as np
import pytest

from neko_satellite.audio import echo_filter
from neko_satellite.audio.base import MICROPHONE, EchoFault
from neko_satellite.audio.echo_canceller import EchoCanceller
from neko_satellite.audio.echo_tap import Tap
from neko_satellite.audio.voice_detection import BlockCutter, VoiceDetector
from neko_satellite.errors import StartupError
from tests.satellite.sounds import RATE, silence, speech

REPLY = "ストップと言えば、ねこは黙るのである。"


class Room:
    def __init__(self):
        self.random = np.random.default_rng(1)
        self.walls = self.random.standard_normal(4000) * np.logspace(-2.2, -5.2, 4000)
        self.walls[0] = 1
        self.heard = self.whole = b""
        self.faults = set()
        self.doubt_echo = self.faults.add
        self.canceller = EchoCanceller(echo_filter.EchoFilter(), self)
        self.canceller.set_microphone(True)

    def set_microphone(self, _is_open):
        pass

    def hear(self, pcm, whole):
        self.heard, self.whole = self.heard + pcm, self.whole + whole

    def play(self, delay_s, person=b"", gain=1.0):
        """Return what is left of a reply, and of somebody's words."""
        played = np.frombuffer(speech(REPLY) + silence(1.5), "<i2")
        late = np.exp(-2j * np.pi * np.fft.rfftfreq(len(played)) * delay_s * RATE)
        room = np.fft.irfft(np.fft.rfft(played) * late * np.fft.rfft(self.walls, len(played)))
        room = gain * room + self.random.normal(0, 20, len(room))
        room[: len(person) // 2] += np.frombuffer(person, "<i2") / 2
        room = room.clip(-32768, 32767)
        self.heard, self.whole, tap = b"", b"", Tap(MICROPHONE)
        self.canceller.follow(tap)
        for at in range(0, len(room), 512):
            tap.write(played[at : at + 512].tobytes())
            self.canceller.hear(room[at : at + 512].astype("<i2").tobytes())
        tap.closed = True
        return self.heard


def voice_begins(pcm):
    detector = VoiceDetector(echo_s=0)
    blocks = enumerate(BlockCutter().cut(pcm), 1)
    return next((n * len(block) / 2 / RATE for n, block in blocks if detector.listen(block)), None)


def test_the_cat_is_not_heard_and_a_softer_voice_over_it_is():
    room = Room()
    assert voice_begins(speech(REPLY))
    assert [voice_begins(room.play(delay_s)) for delay_s in (0.30003, 0.05, 0.6)] == [None] * 3
    person = silence(1) + speech("やめて")
    assert 1 < voice_begins(room.play(0.17, person)) < 1.35
    said, kept = (
        np.frombuffer(each, "<i2")[RATE : len(person) // 2] for each in (person, room.whole)
    )
    likeness = np.correlate(said / np.linalg.norm(said), kept / np.linalg.norm(kept), "same")
    assert likeness.max() > 0.8
    assert not room.faults


@pytest.mark.parametrize(
    ("delay_s", "gain", "fault"), [(1.2, 1, EchoFault.LATE), (0.1, 8, EchoFault.CLIPPED)]
)
def test_it_tells_of_an_echo_that_it_cannot_cancel(delay_s, gain, fault):
    room = Room()
    room.play(delay_s, gain=gain)
    assert room.faults == {fault}


def test_with_headphones_a_voice_comes_through_unchanged():
    person = silence(0.5) + speech("やめて")
    heard = np.frombuffer(Room().play(0, person, gain=0)[: len(person)], "<i2")
    assert (heard - np.frombuffer(person, "<i2") / 2).std() < 25


def test_without_the_library_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(echo_filter, "_SPEEX", "libspeexdsp.so.0.missing")
    with pytest.raises(StartupError, match="apt install libspeexdsp1"):
        echo_filter.EchoFilter()
