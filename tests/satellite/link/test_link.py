"""The events of Home Assistant's own Wyoming integration, which marks no turns."""

from wyoming.asr import Transcribe, Transcript
from wyoming.error import Error
from wyoming.tts import Synthesize
from wyoming.vad import VoiceStarted, VoiceStopped

from tests.satellite.peers import ask, audio, names
from tests.satellite.sounds import speech, tone

SOUND = tone(0.5)


async def test_turns_complete_with_the_text_after_the_first_audio(home, page):
    for reply in ("つけたぞ。", "消したぞ。"):
        await ask(page, home)
        *sound, stop = audio(SOUND)
        await home.send(Transcribe(), Transcript("照明"), *sound, Synthesize(reply), stop)
        await page.reaches(state="speaking", bubble=reply)
        await page.play()
        assert names(await home.drain()) == ["played"]
    assert page.sound == SOUND * 2


async def test_its_own_vad_may_end_the_utterance_first(home, page):
    await page.say(speech())
    await home.send(VoiceStarted(), VoiceStopped(), Transcript("照明"))
    await home.utterance()
    await page.reaches(state="thinking", heard="照明")


async def test_an_error_ends_the_turn(home, page):
    await ask(page, home)
    await home.send(Error("No text recognized", "stt-no-text-recognized"))
    await page.reaches(state="listening", error="No text recognized")
    assert await ask(page, home) == 2


async def test_bare_audio_is_an_announcement(home, page):
    await home.send(*audio(SOUND))
    await page.play()
    assert (page.sound, names(await home.drain())) == (SOUND, ["played"])


async def test_it_is_hung_up_on_rather_than_wedged_by_a_second_run(home, page):
    await ask(page, home)
    await page.command("button", pressed=True)
    assert "run-pipeline" not in names(await home.until(None))
    await page.reaches(state="listening", connected=False)
