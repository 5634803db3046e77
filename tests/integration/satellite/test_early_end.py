"""The real satellite's turn ends when the words are complete, and not before."""

import asyncio

import pytest

from custom_components.neko.satellite import end_of_speech, pipeline_run
from measure.soak_rig import silence, speech, until

ORDER = "リビングの照明をつけて"


async def play(cat, text, pause_s):
    """Say it, with that transcript, and return once the pause has been heard."""
    cat.engine.transcript, before = text, len(cat.engine.recordings)
    await cat.room.async_play(await asyncio.to_thread(speech, ORDER) + silence(0.4))
    await until(lambda: len(cat.engine.recordings) > before)
    for _ in range(round((pause_s - 0.4) * 10)):
        await asyncio.sleep(0.1)
        await cat.room.async_play(silence(0.1))
    await cat.room.async_catch_up()


async def test_a_complete_request_does_not_wait_for_a_second_of_silence(cat, changes):
    await cat.turn("今何時？")
    await cat.room.async_play(silence(0.6))
    await play(cat, ORDER, 0.9)
    await until(changes)
    assert changes() == {"light.living": {"state": "on"}}


async def test_a_hesitation_and_a_second_clause_are_one_turn(cat, changes):
    await cat.mode("open")
    await cat.room.async_play(silence(0.6))
    for so_far, pause_s in (("震室の", 1.8), ("震室の絵図", 1.4), (ORDER, 0.5)):
        await play(cat, so_far, pause_s)
        assert (cat.room.status["state"], changes()) == ("recording", {})
    await play(cat, f"{ORDER}、あとこたつも消して", 1.2)
    await until(lambda: len(changes()) == 2)


async def test_a_held_button_is_not_cut_and_a_correction_ends_right(cat, changes):
    await cat.room.async_send("button", pressed=True)
    await play(cat, "こたつ消して", 2)
    assert (cat.room.status["state"], changes()) == ("recording", {})
    await play(cat, "こたつ消して、あ、やっぱりつけて", 0.4)
    await cat.room.async_send("button", pressed=False)
    await until(lambda: "こたつ" in cat.spoken)
    assert changes() == {}


@pytest.mark.parametrize("options", [{"unlock_pin": "4821"}])
async def test_calling_off_the_pin_does_not_wait_for_more_digits(cat, monkeypatch):
    for module in (pipeline_run, end_of_speech):  # or the end of the sound would end the turn
        monkeypatch.setattr(module, "STALL_TIMEOUT_S", 60)
    await cat.hears("ねこ、玄関の鍵を開けて")
    await cat.room.async_reach(expecting=True)
    await cat.room.async_play(silence(0.6))
    await play(cat, "やめて", 1.2)
    await until(lambda: "そのまま" in cat.spoken, 8)
