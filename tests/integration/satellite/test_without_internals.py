"""A satellite in a Home Assistant whose private parts have changed."""

from homeassistant.components.assist_pipeline import audio_enhancer
from homeassistant.components.assist_satellite import AssistSatelliteEntity

from custom_components.neko.ha_internals.satellite import SteeredSatellite
from tests import recordings
from tests.integration.test_stt import Microphone, assist, seconds, silence
from tests.integration.waiting import until


async def test_it_never_falls_back_on_the_preferred_pipeline(ha, cat, room, monkeypatch, caplog):
    caplog.set_level("DEBUG", "custom_components.neko")
    runs = []

    async def run(*_, **settings):
        runs.append(settings)

    # Core no longer asks which pipeline, and nothing names one.
    for owner in (AssistSatelliteEntity, SteeredSatellite):
        monkeypatch.delattr(owner, "_resolve_pipeline")
    monkeypatch.setattr(AssistSatelliteEntity, "async_accept_pipeline_from_satellite", run)
    ha.states.async_remove(cat.entity("select", "pipeline"))
    await room.async_say()
    await until(lambda: runs or "failed: HomeAssistantError" in caplog.text)
    assert runs == []


async def test_loudness_ends_a_turn_without_the_detector(ha, engine, entry, changes, monkeypatch):
    monkeypatch.delattr(audio_enhancer, "MicroVadSpeexEnhancer")
    engine.transcript = "寝室の照明をつけて"
    words = recordings.pcm(engine.transcript)
    microphone = Microphone(silence(1), words, stays_open=True)
    await assist(ha, microphone)
    assert changes() == {"light.bedroom": {"state": "on"}}
    assert 1 + seconds(words) < microphone.seconds < 1 + seconds(words) + 3.5
