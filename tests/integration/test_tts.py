"""`tts.neko`, through Home Assistant's speech manager and its cache."""

import asyncio

import pytest
from homeassistant.components import tts
from homeassistant.exceptions import HomeAssistantError

from custom_components.neko.server.wav import Sound
from tests.integration.fake_engine import voiced
from tests.integration.phrases import READY_AS_AUDIO
from tests.integration.waiting import finished, next_poll


@pytest.fixture(autouse=True)
def _only_stock_phrases(monkeypatch):
    monkeypatch.setattr("custom_components.neko.agent.ready.quiet.QUIET_S", 3600)


@pytest.fixture(autouse=True)
async def _rehearsed(_only_stock_phrases, engine, entry):
    await finished("neko stock phrases")
    engine.spoken.clear()


def stream(hass, **options):
    return tts.async_create_stream(hass, "tts.neko", "ja", {"preferred_format": "wav", **options})


async def speak(hass, message, **options):
    """Return what the fake voice was made to say."""
    result = stream(hass, **options)
    result.async_set_message(message)
    audio = b"".join([chunk async for chunk in result.async_stream_result()])
    await finished("tts_load_data_into_cache")
    return Sound.from_wav(audio).pcm.decode("utf-16-le")


async def test_each_sentence_is_heard_before_the_next_is_written(ha):
    text = asyncio.Queue()

    async def pieces():
        while (piece := await text.get()) is not None:
            yield piece

    result = stream(ha)
    result.async_set_message_stream(pieces())
    audio = result.async_stream_result()
    for written, heard in (("否。吾輩", "否。"), ("は猫か？名は", "吾輩は猫か?"), (None, "名は")):
        text.put_nowait(written)
        assert (await asyncio.wait_for(anext(audio), 30)).endswith(voiced(heard))
    assert await anext(audio, None) is None


async def test_a_whole_message_is_one_file(ha):
    entity = tts.get_engine_instance(ha, "tts.neko")
    extension, audio = await entity.async_get_tts_audio("否。猫だ。", "ja", {})
    assert (extension, Sound.from_wav(audio).pcm) == ("wav", voiced("否。猫だ。"))


async def test_figures_and_signs_are_spoken_as_words(ha):
    assert (
        await speak(ha, "7:30は-2.5℃、湿度４７％。") == "7時30分はマイナス2.5度、湿度47パーセント。"
    )


async def test_nothing_to_say_is_a_moment_of_silence(ha, engine):
    assert set(await speak(ha, "……！")) == {"\0"}
    assert engine.spoken == []


async def test_a_player_gets_mp3(ha):
    media_id = tts.generate_media_source_id(ha, "吾輩は猫である。" * 200, "tts.neko")
    extension, audio = await tts.async_get_media_source_audio(ha, media_id)
    assert extension == "mp3"
    assert audio.startswith(b"ID3")


async def test_voices_are_offered_credited_and_passed_on(ha, engine):
    voices = tts.get_engine_instance(ha, "tts.neko").async_get_supported_voices("ja")
    assert tts.Voice("1", "ずんだもん/あまあま") in voices
    assert ha.states.get("tts.neko").attributes["attribution"] == "VOICEVOX:ずんだもん"
    await speak(ha, READY_AS_AUDIO[0], voice="1")
    assert [each["voice"] for each in engine.spoken] == ["1"]


async def test_the_real_voice_is_cached(ha, engine):
    assert await speak(ha, "飯である。") == await speak(ha, "飯である。") == "飯である。"
    assert len(engine.spoken) == 1


@pytest.mark.parametrize("reloaded", [False, True])
async def test_the_fallback_is_never_replayed_as_the_real_voice(ha, engine, entry, reloaded):
    engine.fallback = True
    assert await speak(ha, "飯である。") == "fallback:飯である。"
    if reloaded:
        await ha.config_entries.async_reload(entry.entry_id)
        await finished("neko stock phrases")
    engine.fallback = False
    assert await speak(ha, "飯である。") == "飯である。"
    assert await speak(ha, READY_AS_AUDIO[0]) == READY_AS_AUDIO[0]


# The pipeline's own form fills in the default voice as soon as it is saved.
@pytest.mark.parametrize("options_", [{}, {"voice": "3"}], ids=["no voice", "default voice"])
async def test_stock_phrases_need_no_synthesis(ha, engine, options_):
    message = "".join(READY_AS_AUDIO) + "つけたぞ。"
    assert await speak(ha, message, **options_) == message
    assert [each["input"] for each in engine.spoken] == ["つけたぞ。"]


async def test_stock_phrases_follow_the_voice_as_it_goes_and_returns(ha, engine):
    phrase = READY_AS_AUDIO[0]
    engine.fallback = engine.parts["tts"]["fallback"] = True
    await next_poll(ha)
    assert await speak(ha, phrase) == f"fallback:{phrase}"

    engine.fallback = engine.parts["tts"]["fallback"] = False
    await next_poll(ha)
    await finished("neko stock phrases")
    engine.speech_fails = True
    assert await speak(ha, phrase) == phrase


async def test_a_failure_is_an_error_and_is_not_cached(ha, engine):
    engine.speech_fails = True
    with pytest.raises(HomeAssistantError):
        await speak(ha, "飯である。")
    engine.speech_fails = False
    assert await speak(ha, "飯である。") == "飯である。"


async def test_text_that_is_never_closed_is_spoken_and_ended(ha, monkeypatch):
    monkeypatch.setattr("custom_components.neko.tts.TEXT_TIMEOUT_S", 0.05)

    async def abandoned():
        yield "吾輩は"
        await asyncio.Event().wait()

    result = stream(ha)
    result.async_set_message_stream(abandoned())
    [audio] = [chunk async for chunk in result.async_stream_result()]
    assert audio.endswith(voiced("吾輩は"))


async def test_a_book_is_refused_before_any_synthesis(ha, engine):
    with pytest.raises(HomeAssistantError) as caught:
        await speak(ha, "猫。" * 6000)
    assert caught.value.translation_key == "text_too_long"
    assert engine.spoken == []
