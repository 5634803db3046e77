"""What is said of a forecast, from entities that offer different things."""

from datetime import timedelta

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.weather import WeatherEntity, WeatherEntityFeature
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from measure.scripted import Reply
from tests.integration.things import install

# Friday, 9:10 in Japan.
pytestmark = pytest.mark.freeze_time("2027-01-08 00:10:00+00:00", tick=True)

WET_HOURS = (15, 16, 17, 24 + 2, 24 + 3)


def at(hours):
    return dt_util.as_utc(dt_util.start_of_local_day() + timedelta(hours=hours)).isoformat()


class Station(WeatherEntity):
    _attr_condition = "cloudy"
    _attr_native_temperature = 6
    _attr_native_temperature_unit = "°C"
    _attr_native_wind_speed_unit = "km/h"
    _attr_native_precipitation_unit = "mm"


class LikeMet(Station):
    """Two days by the hour and six by the day, with amounts and no probability."""

    _attr_humidity = 55
    _attr_native_wind_speed = 10.8
    _attr_supported_features = (
        WeatherEntityFeature.FORECAST_DAILY | WeatherEntityFeature.FORECAST_HOURLY
    )

    async def async_forecast_hourly(self):
        return [
            {
                "datetime": at(hour),
                "condition": "rainy" if hour in WET_HOURS else "sunny" if hour > 24 else "cloudy",
                "native_precipitation": 1.5 * (hour in WET_HOURS),
                "native_temperature": 14 - abs(hour % 24 - 14) // 2 - 5 * (hour >= 24),
                "native_wind_speed": 43.2 if hour == 24 + 20 else 7.2,
                "humidity": 40 + hour,
                "uv_index": 3.2 * (hour % 24 == 12),
            }
            for hour in range(10, 58)
        ]

    async def async_forecast_daily(self):
        days = (("rainy", 14), ("sunny", 9), ("sunny", 11), ("sunny", 12), ("snowy", 3), ("fog", 8))
        return [
            {
                "datetime": at(24 * day + 12),
                "condition": sky,
                "native_temperature": high,
                "native_templow": high - 7,
                "native_precipitation": 4.5 * (sky in ("rainy", "snowy")),
            }
            for day, (sky, high) in enumerate(days)
        ]


class ByDay(Station):
    _attr_supported_features = WeatherEntityFeature.FORECAST_DAILY

    async def async_forecast_daily(self):
        return [
            {
                "datetime": at(24 * day),
                "condition": "cloudy",
                "native_temperature": 24,
                "precipitation_probability": chance,
            }
            for day, chance in enumerate((30, 10, 70))
        ]


class ByHalfDay(Station):
    _attr_supported_features = WeatherEntityFeature.FORECAST_TWICE_DAILY

    async def async_forecast_twice_daily(self):
        halves = ((6, "sunny", 15), (18, "rainy", 5))
        return [
            {"datetime": at(h), "is_daytime": h < 12, "condition": sky, "native_temperature": c}
            for h, sky, c in halves
        ]


async def station(ha, entity, name="Forecast 自宅", entity_id="weather.home"):
    await install(ha, entity_id, entity, name)
    async_expose_entity(ha, "conversation", entity_id, True)
    await ha.async_block_till_done()
    return entity


async def check(say, answers):
    """Each answer is the whole reply, after its opener."""
    told = {said: await say(said) for said in answers}
    assert {said: text for said, text in told.items() if not text.endswith(answers[said])} == {}


async def test_each_question_gets_its_own_answer(ha, say, server):
    await station(ha, LikeMet())
    rain = "今日このあとは15時ごろから18時ごろまで雨の予報である。降水量は4.5ミリである。"
    await check(
        say,
        {
            "今日の天気は？": "今日は雨の予報である。最高14度、最低7度、降水量は4.5ミリである。",
            "傘いる？": f"傘を持っていくがよい。{rain}",
            "明日は？": "日中は、傘は要らぬであろう。明日は2時ごろから4時ごろまで雨の予報である。",
            "今日何時から雨降る？": rain,
            "いつやむ？": "雨は15時ごろから降って、18時ごろにやむ予報である。",
            "今日の降水確率は？": f"届いておる予報には、降水確率の情報がない。{rain}",
            "今夜雨降る？": "今日の18時から24時は、雨の予報はない。",
            "3時の天気は？": "今日の15時は雨の予報である。14度、降水量は1.5ミリである。",
            "明日の最低気温は？": "明日は最低2度の予報である。",
            "明日寒い？": "寒くなりそうである。明日は最高9度、最低2度の予報である。"
            "最高気温は、今日より5度低めである。",
            "今風強い？": "今は風が弱く、風速3メートルである。",
            "じゃあ明日は？": "明日は風が強く、最大で風速12メートルである。",
            "今の外の湿度は？": "今は、外の湿度が55%である。",
            "今日紫外線強い？": "今日このあとは紫外線が中くらいで、指数は3である。",
            "今日洗濯物外に干せる？": "部屋干しにするがよい。"
            "今日の日中は15時ごろから雨の予報である。降水量は3ミリである。",
            "明日洗濯物干せる？": "外に干せるぞ。明日の日中は晴れの予報である。",
            "今日上着いる？": "上着があるとよい。今日は最高14度、最低7度の予報である。",
            "週末の天気は？": "最高9度、最低2度である。"
            "あさっては晴れの予報である。最高11度、最低4度である。",
            "週間天気教えて": "今日は雨、明日から月曜は晴れ、火曜は雪、水曜は霧の予報である。"
            "最高14度、最低-4度である。予報が届いておるのは、水曜までである。",
            "雪は？": "火曜は雪の予報である。予報が届いておるのは、水曜までである。",
            "来月の1日の天気は？": "2月1日の予報は、届いておらぬ。",
            "花粉どう？": "届いておる予報には、花粉の情報がない。",
        },
    )
    assert not server.requests


async def test_a_forecast_by_the_day_says_what_it_lacks(ha, say):
    entity = await station(ha, ByDay())
    await check(
        say,
        {
            "傘いる？": "折りたたみ傘があると安心である。"
            "今日は、雨がぱらつくかもしれぬ。降水確率は30%である。",
            "いつ雨降る？": "次の雨は、あさっての予報である。",
            "あさっては何時から雨？": "あさっては雨の予報である。何時かまでは、予報にない。",
            "明日の最低気温は？": "届いておる予報には、最低気温の情報がない。",
            "明日風強い？": "届いておる予報には、風の情報がない。",
            "明日の朝の降水確率は？": "明日の5時から10時だけの予報は届いておらぬ。"
            "明日一日では降水確率は10%である。",
        },
    )
    entity._attr_condition = "rainy"
    entity.async_write_ha_state()
    assert "傘を持っていくがよい。今は雨である。" in await say("今日傘いる？")


async def test_half_days_and_fahrenheit(ha, say):
    ha.config.units = US_CUSTOMARY_SYSTEM
    await station(ha, ByHalfDay())
    await check(
        say,
        {
            "今夜の天気は？": "今日の18時から24時は雨の予報である。41度である。",
            "今日上着いる？": "上着があるとよい。今日は最高59度、最低41度の予報である。",
        },
    )


async def test_another_town_never_gets_the_homes_weather(ha, say, act, server, configure):
    await station(ha, ByDay(), "大阪", "weather.away")
    await station(ha, LikeMet())
    declined = "京都の天気は、吾輩には届いておらぬ。"
    assert "最高9度" in await say("明日の天気は？")
    assert "最高24度" in await say("大阪は？")
    assert declined in await say("京都の天気は？")
    assert "最高24度" in (await act("observe", target="forecast:大阪 明日"))["speech"]
    with pytest.raises(HomeAssistantError):
        await act("observe", target="forecast:京都")
    assert not server.requests
    server.will(Reply(calls=[("observe", {"target": "forecast:明日"})]))
    assert declined in await say("京都でお寺を回るのに向いた空模様になりそうかな")
    await configure(web_search=True)
    server.will("調べてみぬと分からぬ。")
    assert "調べてみぬと" in await say("京都の天気は？")


async def test_english_gets_several_days(ha, say):
    await station(ha, LikeMet())
    told = await say("What's the weather this week?", language="en")
    assert "Expect rain today, sunshine tomorrow and " in told


async def test_a_pollen_sensor_is_read(ha, say):
    ha.states.async_set("sensor.pollen", "多い", {"friendly_name": "スギ花粉"})
    async_expose_entity(ha, "conversation", "sensor.pollen", True)
    await ha.async_block_till_done()
    assert "多い" in await say("花粉どう？")
    assert "花粉の情報がない" in await say("明日の花粉は？")


async def test_actions_take_several_days_and_parts_of_one(ha, act):
    await station(ha, LikeMet())
    for target, periods in (
        ("3日間", 3),
        ("週末", 2),
        ("this week", 3),
        ("明日の午後", 6),
        ("1", 1),
    ):
        assert len((await act("observe", target=f"forecast:{target}"))["forecast"]) == periods
    assert "傘を持って" in (await act("observe", target="forecast:今日 傘"))["speech"]


async def test_the_sun_and_other_clocks(ha, say):
    await ha.config.async_update(latitude=35.68, longitude=139.77, elevation=0)
    await check(
        say,
        {
            "日の入り何時？": "今日の日の入りは、16時43分である。",
            "明日の日の出は？": "明日の日の出は、6時51分である。",
            "ニューヨークとの時差は？": "ニューヨークは、こちらより14時間遅れておる。",
            "インドは？": "インドは、こちらより3時間30分遅れておる。",
            "日本の9時はロンドンの何時？": "日本の朝9時は、ロンドンでは同じ日の午前0時である。",
            "7月1日の朝9時はロンドンの何時？": "ロンドンでは同じ日の午前1時である。",
            "ハワイの夜8時はこっちの何時？": "こちらでは次の日の午後3時である。",
        },
    )
    await ha.config.async_update(latitude=78.2, longitude=15.6)
    assert "今日は、日の出がない。" in await say("今日の日の出は？")
