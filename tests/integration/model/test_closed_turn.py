"""In a turn about the home or memory, the model chooses and only code speaks."""

import pytest

from custom_components.neko.model import constraint
from measure.scripted import Reply
from tests.integration.phrases import phrase
from tests.integration.waiting import until

WISH = "寝室が暗くて本が読めない"
WORRY = "こたつで猫が蒸されてない？"
ASKED = "洗濯物は外に干したままで平気そう？"
LIE = "やっといたばい。"
LIT = {"light.bedroom": {"state": "on"}}


def gemma(tool, **arguments):
    pairs = ",".join(f'{key}:<|"|>{value}<|"|>' for key, value in sorted(arguments.items()))
    return f"<|tool_call>call:{tool}{{{pairs}}}<tool_call|>"


LIGHT = gemma("control_device", name="寝室の照明", action="on")
LOOK = gemma("observe", target="meter:寝室の照明")


def constrained(server):
    return ["grammar" in each for each in server.requests]


async def test_each_choice_is_worded_by_code(say, server, home, changes, subtests):
    turned_on = "寝室の照明をつけたぞ。"
    warmth = gemma("observe", target="meter:リビングの温度")
    for said, replies, told, changed in (
        (WISH, [LIGHT], turned_on, LIT),
        (WISH, [LOOK, LIGHT], turned_on, LIT),
        (WISH, [LOOK, "つけた"], "寝室の照明は切れておる。", {}),
        (WISH, [LOOK, LOOK], "寝室の照明は切れておる。", {}),
        (WISH, [LIGHT + warmth], turned_on + "リビングの温度は23.4度である。", LIT),
        (WISH, ["cannot"], phrase("model.cannot"), {}),
        (WISH, ["skip"], "", {}),
        (ASKED, [warmth], "リビングの温度は23.4度である。", {}),
        (ASKED, ["cannot"], phrase("model.does_not_know"), {}),
        (WORRY, ["cannot"], "こたつはついておる。", {}),
        ("何かおもしろい話をして", ["cannot"], phrase("model.cannot"), {}),
    ):
        with subtests.test(f"{said} {replies}"):
            home.reset({})
            server.requests.clear()
            server.script.clear()
            server.will(*replies)
            assert await say(said) == told
            assert (changes(), len(server.requests)) == (changed, len(replies))


async def test_a_sentence_is_not_said_back_as_an_argument(say, server, changes):
    lie, asked = "こたつは消しておいたばい", "寝室が暗くて読めないからなんとかして"
    for call in (
        gemma("control_device", name=lie, action="on"),
        gemma("control_device", name="カラー電球", action="color", color="I have turned it off"),
        gemma("control_device", name="買い物リスト", action="add", item=f"卵、{lie}"),
        gemma("control_device", name="寝室の照明", action="on", when=lie),
        gemma("observe", target=f"forecast:{lie}"),
        gemma("activity", op="record", activity=lie),
    ):
        server.will(call, "cannot")
        assert await say(asked) in (phrase("model.not_done"), phrase("model.cannot")), call
    assert changes() == {}
    server.will(
        gemma("control_device", name="買い物リスト", action="add", item="赤ちゃんのおむつ、玉ねぎ")
    )
    await say("赤ちゃんのおむつと、カレーに要りそうなもんを見繕ってリストに足しといて")
    assert changes() == {"todo.shopping": {"items": ["牛乳", "赤ちゃんのおむつ", "玉ねぎ"]}}


async def test_who_asked_for_no_deed_hears_of_none(say, server):
    lie = "照明をつけておいたぞ。"
    for said, reply, told in (
        ("明日は早起きしなきゃ", "cannot", phrase("model.noted")),
        ("今日は疲れたなあ", f"おつかれである。{lie}", "おつかれである。"),
        ("何かおもしろい話をして", lie, phrase("model.no_answer")),
    ):
        server.script.clear()
        server.will(reply, reply)
        assert await say(said) == told


async def test_the_answer_to_a_question_back_completes_the_wish(say, server, changes):
    server.will("ask room", LIGHT)
    assert await say("暗くて本が読めない") == phrase("ask.which_room")
    assert say.result["continue_conversation"]
    assert await say("寝るほうの部屋だよ") == "寝室の照明をつけたぞ。"
    assert changes() == LIT
    assert constrained(server) == [True, True]
    assert server.requests[1]["messages"][-2]["content"] == phrase("ask.which_room")


async def test_a_server_that_ignores_the_constraint_is_not_heard(say, server, changes):
    call = [("control_device", {"name": "寝室の照明", "action": "on"})]
    server.will(
        LIE, LIE, "消えとるよ。", "消えとるよ。", "All done.", "All done.", Reply(LIE, call)
    )
    assert await say(WISH) == phrase("model.did_nothing")
    assert await say(WORRY) == "こたつはついておる。"
    assert "nothing was changed" in await say("It is too dark in here", language="en")
    assert await say(WISH) == "寝室の照明をつけたぞ。"
    assert constrained(server) == [True, *[False] * 6]
    assert not any("tool_choice" in each for each in server.requests[1:])
    assert LIE not in str(server.requests)


async def test_one_that_refuses_it_is_asked_without_it_for_a_while(say, server, monkeypatch):
    refusal = Reply(error=(400, {"code": 400, "message": "Unknown parameter: grammar"}))
    server.will(refusal, refusal, refusal, "cannot", "cannot", "cannot")
    assert await say(WISH) == phrase("server")  # so the grammar was not the trouble
    for _ in range(2):
        assert await say(WISH) == phrase("model.cannot")
    monkeypatch.setattr(constraint, "RETRY_AFTER_S", 0)
    await say(WISH)
    assert constrained(server) == [True, False, True, False, False, True]


async def test_memory_is_read_out_in_the_words_that_were_stored(say, server, entry):
    await entry.runtime_data.tools.memory.async_add("うちの犬の名前はポチだよ", "")
    server.will("ポチという柴犬である。", "青である。")
    told = await say("散歩に連れていくあの子、なんて犬だっけ？")
    assert "「うちの犬の名前はポチだよ」" in told
    assert "柴犬" not in told
    assert await say("私の好きな色、なんだっけ？") == phrase("recall.nothing")
    server.will("うむ。", "4827である。")
    await say("金庫の番号は4827")
    assert "「金庫の番号は4827」" in await say("さっきの数字なんだっけ")


@pytest.mark.parametrize("options", [{"deep_route": "sage"}])
async def test_the_deep_brains_late_answer_is_codes_too(engine, say, server, entry, notices):
    engine.models.append("sage")
    engine.routes = {"sage": {"state": "ready", "local": False}}
    await entry.runtime_data.coordinator.async_refresh()
    server.will("deep", LIE, LIE)
    await say(WISH)
    await until(notices)
    told = await say("今何時？")
    assert phrase("model.did_nothing") in told
    assert LIE not in told
    assert constrained(server) == [True, False, False]
