"""`stt.neko`, with synthesised speech and Home Assistant's real voice detector."""

import array
import asyncio
import random

import pytest
from homeassistant.components import assist_pipeline, stt
from homeassistant.core import Context
from homeassistant.helpers import entity_registry as er

from custom_components.neko.satellite import end_of_speech
from demo.devices import Switch
from tests import recordings
from tests.integration.pipeline import pipelines
from tests.integration.waiting import until

pytestmark = pytest.mark.usefixtures("engine", "entry")
BYTES_PER_S = 32000
CHUNK_BYTES = 1024


@pytest.fixture(scope="module")
def words():
    return recordings.pcm("寝室の照明をつけて")


def silence(seconds):
    return bytes(int(seconds * BYTES_PER_S))


def hiss(seconds, level):
    source = random.Random(1)
    samples = (round(source.gauss(0, level)) for _ in range(int(seconds * 16000)))
    return array.array("h", samples).tobytes()


def seconds(pcm):
    return len(pcm) / BYTES_PER_S


def metadata(language="ja"):
    return stt.SpeechMetadata(language, stt.AudioFormats.WAV, stt.AudioCodecs.PCM, 16, 16000, 1)


class Microphone:
    """Plays sounds and waits for conditions, in order. An open one then gives silence for ever."""

    def __init__(self, *script, stays_open=False, pace_s=0):
        self.script, self.stays_open, self.pace_s, self.seconds = script, stays_open, pace_s, 0

    async def __aiter__(self):
        for step in self.script:
            if callable(step):
                await until(step)
                continue
            for start in range(0, len(step), CHUNK_BYTES):
                self.seconds += seconds(chunk := step[start : start + CHUNK_BYTES])
                yield chunk
        while self.stays_open:
            self.seconds += seconds(chunk := bytes(CHUNK_BYTES))
            yield chunk
            await asyncio.sleep(self.pace_s)


async def listen(hass, microphone, language="ja"):
    entity = stt.async_get_speech_to_text_entity(hass, "stt.neko")
    return await entity.internal_async_process_audio_stream(metadata(language), aiter(microphone))


async def assist(hass, microphone):
    """Run the "Neko" pipeline up to the reply, and return its events' data by type."""
    events = {}
    [pipeline] = pipelines(hass)
    await assist_pipeline.async_pipeline_from_audio_stream(
        hass,
        context=Context(),
        event_callback=lambda event: events.update({event.type: event.data}),
        stt_metadata=metadata(),
        stt_stream=aiter(microphone),
        pipeline_id=pipeline.id,
        end_stage=assist_pipeline.PipelineStage.INTENT,
    )
    return events


async def test_a_client_that_never_ends_the_speech_gets_its_turn(ha, engine, changes, words):
    engine.transcript = "寝室の照明をつけて"
    microphone = Microphone(silence(1), words, stays_open=True)
    await assist(ha, microphone)
    assert changes() == {"light.bedroom": {"state": "on"}}
    assert engine.recordings[-1]["seconds"] > 1 + seconds(words)
    assert microphone.seconds < 1 + seconds(words) + 3.5


async def test_a_pause_does_not_cut_a_held_button(ha, engine, words):
    """Home Assistant would end it after 0.7 s."""
    microphone = Microphone(silence(1), words, silence(2), words)
    await assist(ha, microphone)
    assert engine.recordings[-1]["seconds"] == pytest.approx(3 + 2 * seconds(words), abs=0.05)


@pytest.mark.parametrize(
    ("transcript", "least", "most"),
    [
        ("寝室の照明をつけて", 0.55, 1.1),
        ("富士山の高さは？", 0.9, 1.2),
        ("寝室の", 2.4, 2.7),
        ("震室の絵と、", 2.4, 2.7),
        ("寝室の照明をつけて、あと", 2.4, 2.7),
        ("寝室の照明をつけて、えーと", 2.4, 2.7),
        ("きのう散歩をしたとき", 2.4, 2.7),
    ],
)
async def test_the_words_decide_how_long_an_open_microphone_waits(
    ha, engine, words, transcript, least, most
):
    engine.transcript = transcript
    microphone = Microphone(silence(1), words, stays_open=True)
    assert (await listen(ha, microphone)).text == transcript
    assert least < microphone.seconds - 1 - seconds(words) < most


async def test_a_second_clause_half_a_second_late_is_heard(ha, engine, words):
    engine.transcript = "寝室の照明をつけて"
    script = (silence(1), words, silence(0.4), lambda: engine.recordings, silence(0.1), words)
    await listen(ha, Microphone(*script, stays_open=True))
    assert engine.recordings[-1]["seconds"] > 1.5 + 2 * seconds(words)


@pytest.mark.parametrize("stays_open", [False, True])
async def test_recognition_is_done_in_the_closing_silence(ha, engine, words, stays_open):
    engine.transcript = "つけて"
    script = (silence(1), words, silence(1), lambda: engine.recordings, silence(0.2))
    assert (await listen(ha, Microphone(*script, stays_open=stays_open))).text == "つけて"
    assert len(engine.recordings) == 1


async def test_an_early_transcript_is_discarded_if_speech_resumes(ha, engine, words):
    def heard_the_first_half():
        if engine.recordings:
            engine.transcript = "全部"
        return engine.recordings

    engine.transcript = "前半"
    script = (silence(1), words, silence(0.5), heard_the_first_half, words)
    assert (await listen(ha, Microphone(*script))).text == "全部"
    assert engine.recordings[-1]["seconds"] == pytest.approx(1.5 + 2 * seconds(words), abs=0.05)


@pytest.mark.parametrize("word", ["うそ", "いや", "あ"])
async def test_a_last_short_word_is_not_lost_to_the_early_transcript(ha, engine, words, word):
    """It is over before the voice detector has noticed it."""
    last = recordings.pcm(word)
    await listen(ha, Microphone(silence(1), words, silence(1.5), lambda: engine.recordings, last))
    assert engine.recordings[-1]["seconds"] == pytest.approx(2.5 + seconds(words + last), abs=0.05)


@pytest.mark.parametrize("word", ["はい", "消して"])
async def test_one_short_word_into_an_open_microphone_is_heard(ha, engine, word):
    engine.transcript = word
    script = (silence(1), recordings.pcm(word), silence(1), lambda: engine.recordings)
    microphone = Microphone(*script, stays_open=True, pace_s=0.002)
    assert (await listen(ha, microphone)).text == word
    assert microphone.seconds < 14


async def test_a_knock_does_not_end_the_turn_before_it_begins(ha, engine, words):
    script = (silence(1), hiss(0.2, 5000), silence(1), lambda: engine.recordings, silence(4), words)
    await listen(ha, Microphone(*script))
    assert engine.recordings[-1]["seconds"] == pytest.approx(6.2 + seconds(words), abs=0.05)


async def test_a_fan_in_the_room_does_not_keep_the_microphone_open(ha, engine, words):
    microphone = Microphone(hiss(1, 500), words, hiss(8, 500))
    await listen(ha, microphone)
    assert microphone.seconds < 1 + seconds(words) + 3.5


async def test_an_open_microphone_in_a_quiet_room_gives_up_without_a_request(ha, engine):
    microphone = Microphone(stays_open=True)
    assert (await assist(ha, microphone))["error"]["code"] == "stt-no-text-recognized"
    assert microphone.seconds < 16
    assert engine.recordings == []


async def test_endless_talk_is_cut_at_thirty_seconds(ha, engine, words):
    await listen(ha, Microphone(words * 40))
    assert 29.9 < engine.recordings[-1]["seconds"] <= 30


async def test_a_stream_that_stalls_is_still_recognised(ha, engine, words, monkeypatch):
    monkeypatch.setattr(end_of_speech, "STALL_TIMEOUT_S", 0.05)
    engine.transcript = "つけて"
    assert (await listen(ha, Microphone(silence(1), words, lambda: False))).text == "つけて"


async def test_the_hint_is_the_homes_exposed_words(ha, engine, words):
    er.async_get(ha).async_update_entity("light.bedroom", name="寝室の間接照明")
    await listen(ha, Microphone(words))
    hint = engine.recordings[-1]["prompt"].split("、")
    assert {"ねこ", "寝室", "書斎", "間接照明", "エアコン", "こたつ"} <= set(hint)
    assert "金庫" not in hint
    assert len(hint) == len(set(hint))

    await listen(ha, Microphone(words), "en")
    assert engine.recordings[-1]["language"] == "en"
    assert "prompt" not in engine.recordings[-1]


async def test_a_large_homes_hint_is_short_and_keeps_its_rooms(ha, engine, home, words):
    for n in range(120):
        await home.async_add(Switch({"id": f"switch.s{n}", "name": f"電源{n}", "state": "off"}))
    await listen(ha, Microphone(words))
    hint = engine.recordings[-1]["prompt"]
    assert len(hint) <= 400
    assert {*home.areas, "照明", "暖房", "湿度", "タイマー"} <= set(hint[:150].split("、"))


async def test_the_hint_begins_with_the_speakers_room(voice, ha, engine, home, words):
    er.async_get(ha).async_update_entity(voice.entity_id, area_id=home.areas["寝室"])
    await voice.async_accept_pipeline_from_satellite(aiter(Microphone(words)))
    assert engine.recordings[-1]["prompt"].startswith("ねこ、扇風機、加湿器、照明、寝室、")


async def test_a_server_that_fails_is_an_error_and_not_silence(ha, engine, words):
    engine.speech_fails = True
    assert (await assist(ha, Microphone(words)))["error"]["code"] == "stt-stream-failed"
