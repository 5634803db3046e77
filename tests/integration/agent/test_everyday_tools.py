"""Timers, lists, the weather and the clock, with no model, through Home Assistant's own."""

from datetime import timedelta

import pytest
from homeassistant.components import weather
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.intent import async_register_timer_handler
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util

from demo.devices import Todo
from tests.integration.things import install


@pytest.fixture(autouse=True)
def no_model_is_asked(server):
    yield
    assert server.requests == []


@pytest.fixture
async def timers(ha, say):
    """What happens to the timers of the living room's satellite."""
    await say("今何時？", "リビング")
    events = []
    async_register_timer_handler(
        ha, say.speakers["リビング"], lambda kind, timer: events.append((kind, timer.seconds))
    )
    return events


async def test_a_timer_is_started_told_and_stopped(say, timers):
    assert "1分30秒のタイマーをかけた" in await say("90秒タイマーかけて", "リビング")
    assert "残り1分" in await say("タイマーあと何分？", "リビング")
    assert "タイマーを止めた" in await say("タイマー止めて", "リビング")
    assert timers == [("started", 90), ("cancelled", 0)]
    assert "タイマーはない" in await say("タイマー止めて", "リビング")


@pytest.mark.parametrize("lengths", [[3], [3, 5], [3, 3]])
async def test_stopping_spares_another_rooms_timer(ha, say, timers, lengths):
    await say("今何時？", "寝室")
    async_register_timer_handler(ha, say.speakers["寝室"], lambda kind, timer: None)
    await say("3分タイマー", "寝室")
    for minutes in lengths:
        await say(f"{minutes}分タイマー", "リビング")
    assert "止めた" in await say("タイマー全部止めて", "リビング")
    assert [kind for kind, _ in timers].count("cancelled") == len(lengths)
    assert "残り" in await say("タイマーあと何分？", "寝室")


async def test_a_device_that_cannot_ring_says_so(say):
    assert "鳴らせぬ" in await say("3分タイマー", "寝室")


async def test_the_shopping_list_gets_only_what_it_lacks(say, changes):
    reply = await say("卵と牛乳を買い物リストに入れて")
    assert "卵を買い物リストに加えた" in reply
    assert "牛乳は、買い物リストにもう載っておる" in reply
    assert "牛乳と卵がある" in await say("買い物リスト読んで")
    await say("買い物リストから牛乳を消して")
    assert changes() == {"todo.shopping": {"items": ["卵"]}}
    assert "載っておらぬ" in await say("買い物リストからパンを消して")


class Sky(weather.WeatherEntity):
    _attr_condition = "sunny"
    _attr_native_temperature = 12
    _attr_native_temperature_unit = "°C"
    _attr_supported_features = weather.WeatherEntityFeature.FORECAST_DAILY
    broken = False

    async def async_forecast_daily(self):
        if self.broken:
            raise HomeAssistantError("no forecast")
        # Seven in the morning in Japan is still today in UTC.
        morning = dt_util.as_utc(dt_util.start_of_local_day() + timedelta(days=1, hours=7))
        rain = {"condition": "rainy", "precipitation_probability": 80}
        degrees = {"native_temperature": 9, "native_templow": 3}
        return [{"datetime": morning.isoformat(), **rain, **degrees}]


async def test_the_forecast_is_that_of_the_homes_own_day(ha, say):
    sky = await install(ha, "weather.home", Sky(), "自宅")
    async_expose_entity(ha, "conversation", "weather.home", True)
    await ha.async_block_till_done()
    assert "晴れ" in await say("今の天気は？")
    assert "明日は雨の予報である。最高9度、最低3度、降水確率は80%" in await say("明日の天気は？")
    assert "あさっての予報は、届いておらぬ" in await say("あさっての天気は？")
    sky.broken = True
    assert "天気予報を取れなかった" in await say("明日の天気教えて")


@pytest.mark.freeze_time("2027-01-01 15:05:00+00:00", tick=True)
async def test_the_clock_is_the_homes(say):
    assert "0時5分" in await say("今何時？")
    assert "1月2日、土曜日" in await say("今日何曜日？")


async def test_a_list_that_takes_only_some_items_says_which(say, changes, monkeypatch):
    create = Todo.async_create_todo_item

    async def all_but_bread(self, item):
        if item.summary == "パン":
            raise HomeAssistantError
        await create(self, item)

    monkeypatch.setattr(Todo, "async_create_todo_item", all_but_bread)
    reply = await say("卵とパンを買い物リストに入れて")
    assert "卵を買い物リストに加えた" in reply
    assert "パンは、うまくいかなかった" in reply
    assert changes() == {"todo.shopping": {"items": ["牛乳", "卵"]}}


async def test_a_user_who_may_only_read_gets_no_error_from_a_list(typed, hass_read_only_user):
    typed.user_id = hass_read_only_user.id
    assert "買い物リスト" in await typed("買い物リスト読んで")
    assert "権限" in await typed("卵を買い物リストに入れて")


@pytest.mark.parametrize("options", [{"guarded_entities": ["todo.shopping"]}])
async def test_a_guarded_list_is_read_and_not_edited(say, changes):
    assert "牛乳" in await say("買い物リスト読んで")
    assert "暗証番号" in await say("卵を買い物リストに入れて")
    assert changes() == {}
