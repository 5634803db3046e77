"""Speaking elsewhere."""

import asyncio
import json
from urllib.parse import unquote

import pytest
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers import intent

from custom_components.neko.tools import delivery
from measure.scripted import Reply
from tests.integration.things import Button, Notifier, Satellite, Speaker, install
from tests.integration.waiting import until


def call(channel, text):
    return Reply(calls=[("broadcast", {"channel": channel, "text": text})])


async def test_every_satellite_speaks_or_the_one_named(voice, ha, home, act):
    bedroom = await install(ha, "assist_satellite.bed", Satellite(), "枕元", home.areas["寝室"])
    assert (await act("broadcast", channel="voice", text="飯である。"))["speech"] == "伝えたぞ。"
    for target in ("ベッドルーム", "枕元", "assist_satellite.bed"):
        await act("broadcast", channel="voice", text="起きよ。", target=target)
    assert voice.said == ["飯である。"]
    assert bedroom.said == ["飯である。", *["起きよ。"] * 3]
    with pytest.raises(ServiceValidationError, match="nowhere to speak"):
        await act("broadcast", channel="voice", text="おい。", target="書斎")


async def test_a_live_turn_is_not_cut_off_even_its_own(voice, say, server, monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE_S", 0.05)
    voice.become("processing")
    server.will(call("voice", "飯である。"))
    assert await say("例の件を触れ回って") == "みんなに「飯である。」と伝えてよいのだな？"
    assert (await say("はい")).endswith("今から伝えるぞ。")
    voice.become("idle")  # for a moment, before it listens for an answer
    await asyncio.sleep(0.05)
    voice.become("listening")
    await asyncio.sleep(0.8)
    assert voice.said == []
    voice.become("idle")
    await until(lambda: voice.said == ["飯である。"])


async def test_a_failure_is_told_early_or_late(voice, act, notices, monkeypatch):
    voice.broken = True
    with pytest.raises(HomeAssistantError, match="didn't reach"):
        await act("broadcast", channel="voice", text="飯である。")
    monkeypatch.setattr(delivery, "PATIENCE_S", 0.05)
    voice.become("listening")
    await act("broadcast", channel="voice", text="飯である。")
    voice.become("idle")
    await until(lambda: notices() == ["すまぬ、居間の端末には届かなかった。"])


async def test_a_satellite_that_goes_away_is_not_said_to_have_spoken(
    voice, ha, act, notices, monkeypatch
):
    monkeypatch.setattr(delivery, "PATIENCE_S", 0.05)
    voice.become("listening")
    await act("broadcast", channel="voice", text="飯である。")
    ha.states.async_set(voice.entity_id, "unavailable", ha.states.get(voice.entity_id).attributes)
    await until(lambda: notices() == ["すまぬ、居間の端末には届かなかった。"])
    with pytest.raises(HomeAssistantError):
        await act("broadcast", channel="voice", text="飯である。")
    assert voice.said == []


async def test_an_echo_that_hangs_is_given_up(ha, act, configure, notices, monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE_S", 0.01)
    monkeypatch.setattr(delivery, "DELIVERY_TIMEOUT_S", 0.3)
    echo = await install(ha, "notify.echo", Notifier(), "エコー")
    echo.async_send_message = lambda *_, **__: asyncio.Event().wait()
    await configure(alexa_speakers=["notify.echo"])
    await act("broadcast", channel="alexa_say", text="飯である。")
    await until(lambda: notices() == ["すまぬ、エコーには届かなかった。"])


async def test_mere_talk_is_not_broadcast(voice, say, server):
    server.will(call("voice", "腹が減った"))
    assert await say("お腹すいたな") == "みんなに「腹が減った」と伝えてよいのだな？"
    assert voice.said == []


async def test_a_speaker_plays_nekos_voice(voice, ha, act, configure):
    speaker = await install(ha, "media_player.kitchen", Speaker())
    await configure(speakers=["media_player.kitchen"])
    await act("broadcast", channel="voice", text="飯である。")
    assert "tts.neko" in speaker.played[0]
    assert "飯である。" in unquote(speaker.played[0])
    assert voice.said == []


async def test_only_the_picked_echoes_speak_and_text_is_not_markup(ha, act, configure):
    picked, broken, other = [
        await install(ha, f"notify.{name}", Notifier(), name) for name in "abc"
    ]
    broken.broken = True
    await configure(alexa_speakers=["notify.a", "notify.b"])
    response = await act("broadcast", channel="alexa_say", text='<audio src="x"/>飯だ')
    assert picked.messages == ['＜audio src="x"/＞飯だ']
    assert other.messages == []
    assert response["speech"] == "伝えたぞ。bには、届かなかった。"


async def test_only_a_picked_routine_runs(ha, say, server, act, configure):
    night = await install(ha, "button.night", Button(), "オヤスミ")
    door = await install(ha, "button.door", Button(), "玄関を開ける")
    await configure(alexa_routines=["button.night"], safe_entities=["button.night"])
    server.will(*[call("alexa_routine", "おやすみ")] * 3)
    assert await say("アレクサのいつものをお願い") == "定型アクション「オヤスミ」を実行したぞ。"
    for said in ("アレクサのやつはやらないで", "アレクサって便利だね"):
        assert (await say(said)).endswith("実行してよいのだな？")
    assert "定型アクション" not in await say(
        "アレクサ、おやすみ"
    )  # a greeting, with a slip of the name
    for name in ("玄関を開ける", "button.door"):
        with pytest.raises(ServiceValidationError, match="オヤスミ"):
            await act("broadcast", channel="alexa_routine", text=name)
    assert (night.presses, door.presses) == (1, 0)


async def test_a_routine_after_the_web_needs_a_yes(ha, say, server, web, configure):
    night = await install(ha, "button.night", Button(), "オヤスミ")
    await configure(
        alexa_routines=["button.night"],
        safe_entities=["button.night"],
        web_search=True,
        tavily_key=web.TAVILY_KEY,
    )
    server.will(
        Reply(calls=[("web_search", {"query": "富士山"})]), call("alexa_routine", "おやすみ")
    )
    assert (await say("富士山を調べて、アレクサのいつものをお願い")).endswith("よいのだな？")
    assert night.presses == 0
    await say("はい")
    assert night.presses == 1


async def test_posting_is_off_without_an_account(say, server, act):
    server.will(call("social", "おはよう"))
    assert "設定されておらぬ" in await say("おはようって投稿して")
    with pytest.raises(ServiceValidationError, match="No account"):
        await act("broadcast", channel="social", text="おはよう")


async def test_a_spoken_post_is_read_back_and_then_is_on_bluesky(ha, entry, say, server, bluesky):
    flow = await ha.config_entries.options.async_init(entry.entry_id)
    account = {"bluesky_handle": f"@{bluesky.handle}", "bluesky_server": f"{bluesky.url}/"}
    flow = await ha.config_entries.options.async_configure(
        flow["flow_id"], {"posting": account | {"bluesky_password": "wrong"}}
    )
    assert flow["errors"] == {"base": "invalid_login"}
    await ha.config_entries.options.async_configure(
        flow["flow_id"], {"posting": account | {"bluesky_password": bluesky.password}}
    )
    await ha.async_block_till_done()
    server.will(call("social", "よい朝である"))
    assert await say("「よい朝である」って投稿して") == "「よい朝である」と投稿してよいのだな？"
    assert await bluesky.texts() == []
    assert "投稿したぞ" in await say("うん、投稿して")
    assert await bluesky.texts() == ["よい朝である"]


@pytest.mark.parametrize("personal", [False, True])
async def test_a_post_is_written_apart_from_the_conversation(
    say, server, moltbook, configure, personal
):
    await configure(moltbook_key=moltbook.KEY, personal_posts=personal)
    leak, post = "飼い主は明日から旅行である", "昼寝は至高である。"
    server.will("そうか。", call("social", leak), *([] if personal else [post]), moltbook.SOLUTION)
    await say("明日から旅行なんだ", room="寝室")
    await say("何か適当に投稿して", room="寝室")
    await say("はい", room="寝室")
    assert [each["title"] for each in moltbook.published] == [leak if personal else post]
    for request in server.requests[2:]:
        assert not any(word in json.dumps(request, ensure_ascii=False) for word in ("旅行", "寝室"))


async def test_an_action_posts_up_to_the_cap_and_an_intent_never(ha, act, moltbook, configure):
    moltbook.trusted = True
    await configure(moltbook_key=moltbook.KEY, daily_posts=1.0)
    slots = {"channel": {"value": "social"}, "text": {"value": "にゃあ"}}
    assert (await intent.async_handle(ha, "test", "NekoBroadcast", slots)).error_code
    assert (await act("broadcast", channel="social", text="一つ目"))["results"][0]["url"]
    with pytest.raises(HomeAssistantError, match="today's limit"):
        await act("broadcast", channel="social", text="二つ目")
    assert len(moltbook.published) == 1


async def test_the_form_tries_a_moltbook_key(ha, entry, moltbook):
    flow = await ha.config_entries.options.async_init(entry.entry_id)
    for given, errors in (
        ({"name": "た" * 41, "posting": {"moltbook_key": "wrong"}}, {"name": "name_too_long"}),
        ({"name": "タマ"}, {"base": "invalid_login"}),
        ({"posting": {"moltbook_key": f"Bearer {moltbook.KEY}"}}, None),
    ):
        flow = await ha.config_entries.options.async_configure(flow["flow_id"], given)
        assert flow.get("errors") == errors
    await ha.async_block_till_done()
    assert entry.options["moltbook_key"] == moltbook.KEY
