"""When the cat takes a voice over its own for a person's."""

from neko_satellite.audio.base import EchoFault
from neko_satellite.audio.voice_detection import BLOCK_S
from neko_satellite.echo_trust import EchoTrust


def speak(trust, seconds):
    for _ in range(round(seconds / BLOCK_S)):
        trust.note_block(voiced=False, cat_is_loud=True)


def test_replies_that_end_before_their_echo_begins_prove_nothing():
    trust = EchoTrust(echo_s=1.5)
    for seconds in (1.4, 1.4, 1.4, 2.6):
        assert not trust.proven
        trust.note_reply()
        speak(trust, seconds)
    assert trust.proven


def test_a_late_echo_is_doubted_at_once_and_until_no_fault_is_left():
    trust = EchoTrust(echo_s=0.4)
    trust.note_fault(EchoFault.CLIPPED)
    assert not trust.doubted
    for fault in (EchoFault.LATE, *[EchoFault.CLIPPED] * 3):
        trust.note_fault(fault)
        speak(trust, 1.5)
        assert (trust.doubted, trust.proven) == (True, False)
    speak(trust, 0.6)
    assert (trust.doubted, trust.proven) == (False, True)


def test_after_a_lull_in_the_talk_a_voice_is_worth_a_pause_again():
    trust = EchoTrust(echo_s=0.4)
    for _ in range(2):
        trust.note_refusal(short=False, own_words=False)
    assert not trust.worth_a_pause
    speak(trust, 2.1)
    assert trust.worth_a_pause
