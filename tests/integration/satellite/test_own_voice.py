"""The real satellite, told by voice to be quieter, to stop, and to close its microphone."""

from custom_components.neko.tools.own_voice import microphone
from measure.soak_rig import silence, until
from tests.integration import fake_engine
from tests.integration.waiting import finished


async def test_its_volume_its_announcement_and_its_microphone(cat, say, monkeypatch, changes):
    await cat.hears("ねこ、声を小さくして")
    await until(lambda: cat.value("number", "volume") == "80")
    await cat.rests()
    await cat.hears("今のなし")
    await until(lambda: cat.value("number", "volume") == "100")
    await cat.rests()

    await cat.turn("ねこの音量1")
    await until(lambda: cat.value("number", "volume") == "10")
    await cat.turn("ねこ、助けて")
    await until(lambda: cat.value("number", "volume") == "80")
    await cat.turn("ねこの音量10")

    cat.room.lingers = True
    cat.room.messages.clear()
    with monkeypatch.context() as patch:  # the HAT waits little longer than the sound lasts
        patch.setattr(fake_engine, "voiced", lambda *_: silence(60))
        announcing = cat.call("announce", message="長い話である。")
        await until(lambda: "audio-stop" in cat.room.messages)
    assert "ここまで" in await say("やめて")
    await announcing
    cat.room.lingers = False
    await cat.rests()
    assert "ここまで" in await cat.turn("ねこ、ストップ")
    assert changes() == {}

    monkeypatch.setattr(microphone, "GRACE_S", 600)
    await cat.turn("ねこ、マイクをオフにして")
    assert "オンにして" in await cat.turn("今のなし")
    await finished("neko microphone")
    assert cat.value("switch", "muted") == "off"

    monkeypatch.setattr(microphone, "GRACE_S", 0)
    cat.room.sound.clear()
    await cat.hears("ねこ、マイクをオフにして")
    await until(lambda: cat.value("switch", "muted") == "on")
    assert "戻すときは" in cat.spoken
