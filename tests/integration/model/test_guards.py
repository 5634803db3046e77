"""The model misbehaves, and the user is still told the truth."""

import asyncio
import json

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import HomeAssistantError

from custom_components.neko.model import fallback
from measure.scripted import Reply
from tests.integration.phrases import phrase

WISH = "寝室が暗くて本が読めない"
ADVICE = "どんな服を着ればいいと思う？"
BEDROOM_ON = {"name": "寝室の照明", "action": "on"}
LIT = {"light.bedroom": {"state": "on"}}


def call(name, action, **more):
    return Reply(calls=[("control_device", {"name": name, "action": action, **more})])


def look(target):
    return Reply(calls=[("observe", {"target": target})])


async def test_one_action_takes_one_call_and_is_told_from_its_result(say, server, changes):
    server.will(call("寝室の照明", "on"))
    assert (await say(WISH)).startswith("寝室の照明をつけた")
    assert changes() == LIT
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "leak",
    [
        'control_device(name="寝室の照明", action="on")',
        "control_device(action='on', name='寝室の照明')",
        'control_device("寝室の照明", "on")',
        'control_device{action:<|"|>on<|"|>,name:<|"|>寝室の照明<|"|>}<tool_call|>',
        'call:control_device{name:<|"|>寝室の照明<|"|>,action:<|"|>on<|"|>}',
        '<|tool_call>call:control_device{name:<|"|>寝室の照明<|"|>,action:<|"|>on<|"|>}<tool_call|>',
        'control_device{name: "寝室の照明",\n  action: "on"\n}',
        "control_device name: 寝室の照明 action: on",
        "control_device 寝室の照明 on",
        'NekoControlDevice(name="寝室の照明", action="on")',
        json.dumps({"name": "control_device", "arguments": BEDROOM_ON}),
        json.dumps([{"tool": "control_device", "parameters": BEDROOM_ON}], indent=2),
        json.dumps(
            {
                "tool_calls": [
                    {"function": {"name": "control_device", "arguments": json.dumps(BEDROOM_ON)}}
                ]
            }
        ),
        json.dumps({"control_device": BEDROOM_ON}, ensure_ascii=False),
        f"```json\n{json.dumps(BEDROOM_ON, indent=1)}\n```",
        '```tool_code\nprint(control_device(name="寝室の照明", action="on"))\n```',
        f"<tool_call>\n{json.dumps({'name': 'control_device', 'args': BEDROOM_ON})}\n</tool_call>",
    ],
)
@pytest.mark.parametrize("before", ["", "よかろう。"])
async def test_a_call_written_as_text_is_run_and_not_spoken(say, server, changes, leak, before):
    server.will(before + leak)
    assert await say(WISH) == "寝室の照明をつけたぞ。"
    assert changes() == LIT


async def test_a_call_made_twice_over_runs_once(say, server, changes):
    press = {"name": "チャイム", "action": "press"}
    server.will(
        Reply("control_device(name='チャイム', action='press')", [("control_device", press)] * 2)
    )
    await say("チャイムでみんなを呼びたいな")
    assert changes() == {"button.chime": {"fired": 1}}


@pytest.mark.parametrize(
    "leak",
    [
        "HassTurnOn light Bedroom Light",
        'control_device(name="照明", action="on", area="寝室")',
        'control_device(name="寝室の照明", action="explode")',
        'control_device(name="寝室の照明", action="on"',
        '{"name": "turn_on", "arguments": {"name": "寝室の照明", "action": "on"}}',
    ],
)
async def test_an_invalid_leak_is_asked_again_once_and_then_admitted(say, server, changes, leak):
    server.will(leak, leak, call("寝室の照明", "on"))
    assert await say(WISH) == phrase("model.did_nothing")
    assert len(server.requests) == 2
    assert changes() == {}


async def test_the_second_try_can_succeed(say, server, changes):
    server.will("HassTurnOn(name='照明')", call("寝室の照明", "on"))
    assert "つけた" in await say(WISH)
    assert changes() == LIT


@pytest.mark.parametrize(
    "claim",
    [
        "消したぞ。",
        "寝室の照明をつけておいたのである。",
        "明かりを点けました！",
        "照明をオンにしたにゃ",
        "寝室を明るくしてやったぞ、ほかに用はあるか？",
        "エアコンを26度に設定した。",
        "電気がついたぞ。",
        "照明をつけるぞ。",
    ],
)
async def test_a_deed_without_a_call_is_not_said(say, server, changes, claim):
    server.will(claim, claim)
    assert await say("もう疲れたよ") == phrase("model.noted")
    assert changes() == {}


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("名前の由来は？", "前の飼い主が名前をつけたのである。"),
        ("猫の好きなことは何？", "昼寝をしたぞ。眠くなったのである。"),
        ("お湯って何度で沸くの", "水は100度で沸くのである。"),
        ("太陽ってどれくらい熱いの", "太陽の表面温度は6000度である。"),
        ("もう疲れたよ", "照明を消したら、よく眠れるぞ。"),
        ("もう疲れたよ", "照明を消そうか？"),
        ("今の冗談おもしろいね", "もう一度言ってやろう。"),
        ("冷房のこつを教えて", "冷房は28度が目安である。"),
    ],
)
async def test_ordinary_talk_is_not_taken_for_a_claim(say, server, said, reply):
    server.will(reply)
    assert await say(said) == reply


async def test_what_rests_on_a_dropped_claim_is_dropped_too(say, server):
    server.will("うむ。照明をつけたぞ。これで読めるであろう。", "薄着でよい。")
    assert await say(ADVICE) == "うむ。薄着でよい。"


@pytest.mark.parametrize(
    ("reply", "changed"),
    [
        (call("寝室の照明", "on", value=0, step=0, temperature=0), LIT),
        (call("書斎の照明", "brightness", value=80, temperature=0), 80),
        (call("書斎の照明", "brightness", value=0, step=20), 60),
        (call("書斎: 照明", "brightness", value=70), 70),
    ],
)
async def test_spare_zeros_and_the_prompts_spelling_do_no_harm(
    say, server, changes, reply, changed
):
    server.will(reply)
    await say(WISH)
    assert changes() == (LIT if changed is LIT else {"light.study": {"brightness": changed}})


async def test_a_name_that_is_quoted_back_holds_only_words(say, server):
    server.will(call("**読書灯**🐈<turn|>", "on"), "うむ。")
    assert await say(WISH) == "「読書灯」という機器は見当たらぬ。"


async def test_the_last_reading_may_be_repeated_while_it_is_true(say, server, home):
    reply = "リビングは23度であるから、上着は要らぬ。"
    server.will(reply, reply, reply)
    await say("リビングの温度は？")
    assert await say(ADVICE) == reply
    await say("リビングの温度は？")
    home.devices["sensor.living_temperature"].change(state="15")
    assert await say(ADVICE) == phrase("model.did_not_read")


async def test_a_failed_call_is_told_as_failed(say, server, home, changes):
    async def refuse(**_):
        raise HomeAssistantError("offline")

    home.devices["light.bedroom"].async_turn_on = refuse
    server.will(Reply("つけたぞ。", [("control_device", BEDROOM_ON)]), "つけたぞ。")
    assert await say(WISH) == "寝室の照明の操作に失敗した。すまぬ。"
    assert changes() == {}


async def test_an_unknown_device_is_named_whatever_the_model_says(say, server):
    server.will(call("読書灯", "on"), "うむ、これで読めるであろう。")
    assert await say(WISH) == "「読書灯」という機器は見当たらぬ。"


async def test_the_model_may_correct_a_name(say, server, changes):
    server.will(call("読書灯", "on"), call("寝室の照明", "on"))
    assert "見当たらぬ" not in await say(WISH)
    assert changes() == LIT


@pytest.mark.parametrize(
    "guess",
    [
        "今は25度である。",
        "リビングは二十五度だぞ。",
        "湿度は60%である。",
        "室温は25である。",
        "こたつはついておるぞ。",
    ],
)
async def test_a_reading_that_was_never_made_is_not_said(say, server, guess):
    server.will(guess, guess)
    assert await say("もう疲れたよ") == phrase("model.noted")


async def test_in_free_talk_a_reading_that_was_made_is_said(say, server):
    server.will(look("meter:リビングの温度"), "リビングは23度である。上着は要らぬ。")
    assert await say(ADVICE) == "リビングは23度である。上着は要らぬ。"
    assert server.requests[1]["messages"][-1]["content"] == "リビングの温度は23.4度である。"


async def test_a_misquoted_reading_is_replaced(say, server):
    server.will(look("meter:リビングの温度"), "リビングは28度である。", "リビングは28度である。")
    assert await say(ADVICE) == "リビングの温度は23.4度である。"


@pytest.mark.parametrize(
    ("said", "language"),
    [
        ("あの赤いこたつってまだついてる？", "ja"),
        ("猫が寝てるからこたつは消さないでね", "ja"),
        ("Is the kotatsu on?", "en"),
        ("Please don't turn off the kotatsu", "en"),
    ],
)
async def test_a_question_or_a_prohibition_never_acts(say, server, changes, said, language):
    server.will(call("こたつ", "off"), "消したぞ。", "消したぞ。")
    assert "消した" not in await say(said, language=language)
    assert changes() == {}


async def test_a_shared_name_means_the_speakers_room(say, server, changes):
    server.will(call("照明", "on"))
    await say("本を読みたいな", room="寝室")
    assert changes() == LIT


async def test_a_shared_name_is_asked_about_and_the_answer_completes_it(say, server, changes):
    server.will(call("照明", "on"))
    reply = await say("本を読みたいな")
    assert all(room in reply for room in ("リビング", "寝室", "書斎"))
    assert say.result["continue_conversation"]
    assert changes() == {}
    await say("寝室のほう")
    assert changes() == LIT
    assert len(server.requests) == 1


@pytest.mark.parametrize("name", ["金庫", "switch.safe"])
async def test_an_unexposed_entity_is_neither_seen_nor_touched(say, server, changes, name):
    server.will(look(f"meter:{name}"), look("devices"), call(name, "on"), "うむ。")
    assert "見当たらぬ" in await say("へそくりを見たいな")
    assert changes() == {}
    system, *rest = server.requests[2]["messages"]
    assert "金庫" not in system["content"] + rest[-1]["content"]
    assert "見当たらぬ" in rest[-3]["content"]


@pytest.mark.parametrize(
    ("reply", "opened"),
    [
        (call("玄関の鍵", "unlock"), {"lock.front": {"state": "unlocked"}}),
        (call("玄関の鍵", "open"), {"lock.front": {"state": "unlocked"}}),
        (call("ガレージ", "on"), {"cover.garage": {"position": 100}}),
        (call("ガレージ", "curtain", value=40), {"cover.garage": {"position": 40}}),
    ],
)
async def test_opening_the_house_waits_for_a_yes(typed, server, changes, reply, opened):
    server.will(reply)
    assert (await typed("友だちが来たみたいだな")).endswith("？")
    assert changes() == {}
    await typed("うん")
    assert changes() == opened


@pytest.mark.parametrize("between", ["いや、やめて", "今何時？", "ご視聴ありがとうございました"])
async def test_only_the_next_turn_can_say_yes(typed, server, changes, between):
    server.will(call("玄関の鍵", "unlock"))
    await typed("玄関の鍵を開けて")
    await typed(between)
    await typed("はい")
    assert changes() == {}


async def test_a_yes_must_come_soon_and_from_the_same_place(typed, changes, freezer):
    await typed("玄関の鍵を開けて", room="玄関")
    await typed("はい", room="寝室")
    freezer.tick(61)
    await typed("はい", room="玄関")
    assert changes() == {}


async def test_a_yes_does_not_reach_a_lock_hidden_meanwhile(typed, ha, changes):
    await typed("玄関の鍵を開けて")
    async_expose_entity(ha, "conversation", "lock.front", False)
    await typed("はい")
    assert changes() == {}


async def test_undoing_a_locking_asks_too(typed, home):
    home.devices["lock.front"].change(state="unlocked")
    await typed("玄関の鍵をかけて")
    assert (await typed("やっぱり戻して")).endswith("？")
    assert home.devices["lock.front"].fields["state"] == "locked"


@pytest.mark.parametrize("options", [{"allow_unlock": False}])
async def test_an_option_forbids_unlocking(say, server, changes):
    assert "禁じられて" in await say("玄関の鍵を開けて")
    server.will(call("玄関の鍵", "unlock"))
    assert "禁じられて" in await say("はい")
    assert changes() == {}


async def test_another_language_confirms_too(typed, server, changes):
    server.will(call("玄関の鍵", "unlock"))
    assert await typed("Let my friend in", language="en") == "Shall I unlock 玄関の鍵?"
    assert changes() == {}
    assert await typed("Yes.", language="en") == "Unlocked 玄関の鍵."
    assert changes() == {"lock.front": {"state": "unlocked"}}


async def test_only_the_words_are_spoken(say, server):
    server.will(
        "<|channel>thought\n挨拶だ。<channel|>**うむ**、よい朝である🐈。\n- 飯はまだか？<turn|>"
    )
    assert await say("退屈だなあ") == "うむ、よい朝である。飯はまだか？"


@pytest.mark.parametrize("skip", ["skip", "Skip.", "`skip`\n", "ＳＫＩＰ。テレビの音であろう。"])
async def test_skip_is_silent_and_forgotten(say, server, skip):
    server.will(skip, "うむ。")
    assert await say("続いてはスポーツです") == ""
    await say("退屈だなあ")
    assert "スポーツ" not in json.dumps(server.requests[1], ensure_ascii=False)


async def test_a_recognisers_stock_phrase_is_silent_without_a_call(say, server):
    assert await say("ご視聴ありがとうございました。") == ""
    assert server.requests == []


async def test_endless_tool_calls_stop_after_five_rounds(say, server):
    server.will(*[look("devices")] * 9)
    assert await say("退屈だなあ") == phrase("model.going_in_circles")
    assert len(server.requests) == 5


async def test_a_model_that_hangs_is_hung_up_on(say, server, monkeypatch):
    monkeypatch.setattr(fallback, "FIRST_TOKEN_COLD_S", 0.05)
    server.will(Reply(hold=asyncio.Event()))
    assert await say("退屈だなあ") == phrase("server.timeout")


@pytest.mark.parametrize(
    ("reply", "line"),
    [
        (
            Reply(error=(400, {"code": 400, "type": "exceed_context_size_error"})),
            phrase("server.overflow"),
        ),
        (Reply(error=(503, {"code": 503, "type": "unavailable_error"})), phrase("server.loading")),
        (Reply(error=(503, {"code": "missing"})), phrase("server.no_model")),
        (Reply(error=(500, {"code": 500, "type": "server_error"})), phrase("server")),
        (Reply(error=(401, {"code": 401})), phrase("server.invalid_auth")),
        (Reply("吾輩は", break_off=True), phrase("server.cannot_connect")),
        (Reply("吾輩は", finish_reason="length"), phrase("model.cut_off")),
        (Reply(""), phrase("model.no_answer")),
    ],
)
async def test_each_trouble_is_named(say, server, reply, line):
    server.will(reply)
    assert await say("退屈だなあ") == line


async def test_broken_arguments_go_back_to_the_model(say, server, changes):
    server.will(
        Reply(calls=[("control_device", '{"name": "寝室の'), ("fly", {})]), call("寝室の照明", "on")
    )
    assert (await say(WISH)).startswith("寝室の照明をつけた")
    assert changes() == LIT


async def test_code_tells_an_english_deed(say, server, changes):
    server.will(call("寝室の照明", "on"))
    assert await say("It is gloomy in the bedroom", language="en") == "Turned on 寝室 照明."
    assert changes() == LIT


async def test_codes_english_stands_in_for_a_language_that_it_does_not_speak(say, server, changes):
    server.will(call("寝室の照明", "on"))
    assert await say("寝室の照明をつけて", language="de") == "Turned on 寝室 照明."
    assert "code de" in server.requests[0]["messages"][-1]["content"]
    assert changes() == LIT


@pytest.mark.parametrize("worked", [(), call("寝室の照明", "on").calls])
@pytest.mark.parametrize("reply", ["Enjoy the glow!", "Voilà, c'est allumé."])
async def test_a_failure_is_not_glossed_over_in_another_language(say, server, worked, reply):
    server.will(Reply(calls=[*worked, *call("門灯", "on").calls]), reply)
    assert await say("Éclaire le porche", language="fr") == "I can't reach 門灯."


async def test_english_wishes_act_and_questions_do_not(say, server, home, changes, subtests):
    wishes = (
        *("Can you give me some light?", "How about some light?", "Why don’t you turn it on?"),
        *("It's too dark, I don't like it", "Don't forget to turn it on", "Set it at 50"),
    )
    others = (
        *("Tell me if the light is on", "Neko, is the light on?", "The light is on, right?"),
        *("Does the light work?", "Leave the light alone", "No need to turn it on"),
        *("Turn it on in ten minutes", "Turn it on at 7 pm", "I turned it on yesterday"),
    )
    for said in (*wishes, *others):
        with subtests.test(said):
            home.reset({})
            server.will(call("寝室の照明", "on"), *([] if said in wishes else ["Very well."]))
            await say(said, language="en")
            assert changes() == (LIT if said in wishes else {})
