"""Announcements and messages to phones: read back first, and only to whom the owner chose."""

import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from measure.scripted import Reply
from tests.integration.things import Notifier, Satellite, install


async def app_phone(ha, key, name, system, user_id=None):
    """A phone as the companion app registers one: a notify entity and a tracker on one device."""
    data = {"device_name": key, "os_name": system, "user_id": user_id}
    app, registry = MockConfigEntry(domain="mobile_app", title=name, data=data), er.async_get(ha)
    phone = await install(ha, f"notify.{key}", Notifier(), integration=app.domain, owner=app)
    registry.async_update_entity(phone.entity_id, device_id=phone.device_id)
    registry.async_get_or_create(
        "device_tracker", "mobile_app", key, suggested_object_id=key, device_id=phone.device_id
    )
    phone.alerts = async_mock_service(ha, "notify", f"mobile_app_{key}")
    return phone


@pytest.fixture
async def phones(ha, configure, hass_admin_user):
    """One is known by its tracker, one by its user, one by its name, and one was not chosen."""
    assert await async_setup_component(ha, "notify", {})
    found = {
        "papa": await app_phone(ha, "pixel", "Pixel 8", "Android"),
        "mama": await app_phone(ha, "iphone", "iPhone", "iOS", hass_admin_user.id),
        "sakura": await install(ha, "notify.sakura", Notifier(), "さくらのスマホ"),
        "kenta": await install(ha, "notify.kenta", Notifier(), "健太のスマホ"),
    }
    papa = {"friendly_name": "パパ", "device_trackers": ["device_tracker.pixel"]}
    ha.states.async_set("person.papa", "home", papa)
    ha.states.async_set(
        "person.mama", "home", {"friendly_name": "ママ", "user_id": hass_admin_user.id}
    )
    await configure(notify_targets=["notify.pixel", "notify.iphone", "notify.sakura"])
    return found


def sent(phones):
    return {key: each.messages for key, each in phones.items() if each.messages}


async def test_an_announcement_is_read_back_and_goes_only_where_it_was_asked(voice, ha, home, say):
    bed = await install(ha, "assist_satellite.bed", Satellite(), "枕元", home.areas["寝室"])
    er.async_get(ha).async_update_entity(voice.entity_id, device_id=voice.device_id)
    say.speakers["リビング"] = voice.device_id

    async def ask(text):
        return await say(text, "リビング")

    assert "みんなに「ご飯できたよ」と伝えてよいのだな？" in await ask(
        "ご飯できたよってみんなに伝えて"
    )
    await ask("いいえ")
    assert (await ask("寝室に呼びかけて")).endswith("何と伝えるのだ？")
    assert "寝室に「電気消して」と" in await ask("電気消して")
    assert "寝室に「もう寝なさい」と" in await ask("違う、もう寝なさいって伝えて")
    assert bed.said == []
    await ask("うん、伝えて")
    await ask("アナウンスして、お風呂沸いたよ")
    assert (await ask("はい")).endswith("伝えたぞ。")
    for order in ("書斎にご飯だよって言って", "書斎に呼びかけて"):
        assert "「書斎」に声を出せる先がない" in await ask(order)
    assert (voice.said, bed.said) == ([], ["もう寝なさい", "お風呂沸いたよ"])
    assert "起きて" in await ask("7時に寝室に起きてって言って")

    slots = {"channel": {"value": "voice"}, "text": {"value": "飯だ"}}
    await intent.async_handle(ha, "test", "NekoBroadcast", slots, device_id=voice.device_id)
    assert voice.said == ["飯だ"]


async def test_a_message_goes_to_one_persons_phone_after_a_yes(phones, say, server):
    asked = await say("お父さんに牛乳買ってきてってメッセージ送って")
    assert asked.endswith("パパのPixel 8に「牛乳買ってきて」と送ってよいのだな？")
    assert sent(phones) == {}
    assert (await say("うん、送って")).endswith("通知を送ったぞ。")
    assert (await say("ママにLINEして")).endswith(
        "LINEは使えぬが、通知なら送れる。何と伝えるのだ？"
    )
    assert "ママのiPhoneに「今どこ？」と" in await say("今どこ？")
    assert "さくらのスマホに「今どこ？」と" in await say("違う、さくらちゃんに")
    await say("はい")
    for name in ("健太くん", "おじいちゃん"):
        assert f"「{name}」の送り先は知らぬ" in await say(f"{name}にご飯だよって伝えて")
    assert (await say("遅れるってメッセージ送って")).endswith("誰に伝えるのだ？")
    assert "ママのiPhoneに「遅れる」と" in await say("お母さん")
    await say("やめて")
    server.will(Reply(calls=[("broadcast", {"channel": "phone", "target": "ママ", "text": "卵"})]))
    assert await say("例の件を頼んでおいて") == "ママのiPhoneに「卵」と送ってよいのだな？"
    assert sent(phones) == {"papa": ["牛乳買ってきて"], "sakura": ["今どこ？"]}


async def test_an_action_sends_at_once_and_its_text_stays_text(phones, act, hass_read_only_user):
    texts = ("command_dnd", "TTS", "request_location_update", "{{ states }}<b>", "ttsで話して")
    for text in texts:
        await act("broadcast", channel="phone", target="notify.pixel", text=text)
    for who in ({}, {"target": "notify.kenta"}, {"target": "寝室"}):
        with pytest.raises(ServiceValidationError):
            await act("broadcast", channel="phone", text="おい", **who)
    for channel in ("phone", "ring"):
        with pytest.raises(ServiceValidationError):
            await act("broadcast", hass_read_only_user, channel=channel, target="パパ", text="おい")
    quoted = [f'"{each}"' for each in texts[:3]]
    assert sent(phones) == {"papa": [*quoted, "{ { states }}＜b＞", "ttsで話して"]}
    assert phones["papa"].alerts == []


async def test_a_phone_is_rung_as_loudly_as_its_app_allows(phones, ha, say, typed):
    papa, mama = phones["papa"].alerts, phones["mama"].alerts
    assert (await say("スマホ鳴らして")).endswith("どのスマホだ？")
    assert (await say("パパの")).endswith("パパのPixel 8に、大きな音の鳴る通知を送ったぞ。")
    assert (papa[0].data["message"], papa[0].data["data"]["media_stream"]) == (
        "TTS",
        "alarm_stream_max",
    )
    await typed("私のスマホどこ？")
    assert mama[0].data["data"]["push"]["sound"]["critical"] == 1
    assert (await say("さくらのスマホ鳴らして")).endswith("鳴らせぬので、通知だけ送ったぞ。")
    assert list(sent(phones)) == ["sakura"]
    assert "送り先は知らぬ" in await say("パパのiPad鳴らして")
    ha.states.async_set("device_tracker.pixel", "not_home")
    assert (await say("パパのスマホどこ？")).endswith("鳴らしてよいのだな？")
    assert len(papa) == 1
