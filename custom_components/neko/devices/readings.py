"""Puts a device's present state into Japanese."""

import math

from homeassistant.const import (
    ATTR_UNIT_OF_MEASUREMENT,
    STATE_ON,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
)
from homeassistant.core import State

from ..language.ja.names.roles import is_lock_switch
from ..language.ja.text.phrasing import figure
from ..types.catalog import KINDS, Device, Kind
from ..types.commands import MAX_OFFSET, Action
from .aircon import MODES
from .levels import level, takes_degrees
from .wording import MODE_WORDS, offset_words

MAX_TEXT_LENGTH = 60
WEATHER = {
    "clear-night": "晴れ",
    "cloudy": "くもり",
    "exceptional": "荒天",
    "fog": "霧",
    "hail": "ひょう",
    "lightning": "雷",
    "lightning-rainy": "雷雨",
    "partlycloudy": "晴れ時々くもり",
    "pouring": "大雨",
    "rainy": "雨",
    "snowy": "雪",
    "snowy-rainy": "みぞれ",
    "sunny": "晴れ",
    "windy": "強風",
    "windy-variant": "くもりで強風",
}
MEASURES = {
    "temperature": "温度",
    "humidity": "湿度",
    "carbon_dioxide": "二酸化炭素濃度",
    "illuminance": "照度",
    "pm25": "PM2.5",
}
# Predicates in plain form, to follow 「〜は」.
_STATES = {
    "on": "ついておる",
    "off": "切れておる",
    "open": "開いておる",
    "opening": "開くところである",
    "closed": "閉まっておる",
    "closing": "閉まるところである",
    "locked": "施錠されておる",
    "locking": "施錠するところである",
    "unlocked": "解錠されておる",
    "unlocking": "解錠するところである",
    "jammed": "引っかかって動かぬ",
    "playing": "再生中である",
    "buffering": "読み込み中である",
    "paused": "一時停止中である",
    "idle": "待機中である",
    "standby": "待機中である",
    "cleaning": "掃除中である",
    "docked": "充電台におる",
    "returning": "充電台へ戻るところである",
    "error": "エラーで止まっておる",
    STATE_UNAVAILABLE: "応答がない",
    STATE_UNKNOWN: "状態が分からぬ",
}
# By device class: on, off.
_BINARY = {
    "door garage_door opening window": (_STATES["open"], _STATES["closed"]),
    "lock": (_STATES["unlocked"], _STATES["locked"]),
    "motion occupancy presence": ("人の気配を捉えておる", "人の気配を捉えておらぬ"),
    "moisture": ("濡れておる", "乾いておる"),
}
_BINARY_STATES = {name: pair for names, pair in _BINARY.items() for name in names.split()}
_DETAILS = {
    Kind.LIGHT: (Action.BRIGHTNESS, "明るさ{}%で"),
    Kind.FAN: (Action.SPEED, "風量{}%で"),
    Kind.HUMIDIFIER: (Action.HUMIDITY, "目標湿度{}%で"),
    Kind.MEDIA_PLAYER: (Action.VOLUME, "音量{}で"),
    Kind.COVER: (Action.CURTAIN, "{}%"),
}
_AT_REST = ("off", "closed", "locked", "docked", "standby", STATE_UNAVAILABLE, STATE_UNKNOWN)
STATELESS = (Kind.BUTTON, Kind.SCENE, Kind.SCRIPT)


def is_active(state: State) -> bool:
    """Return whether the device is on, open or unlocked."""
    if KINDS[state.domain] in (*STATELESS, Kind.SENSOR, Kind.TODO, Kind.WEATHER):
        return False
    return state.state not in _AT_REST and (state.domain, state.state) != (Kind.VACUUM, "idle")


def is_known(state: State | None) -> bool:
    """Return whether the device reports anything."""
    return state is not None and state.state not in (STATE_UNAVAILABLE, STATE_UNKNOWN)


def describe(device: Device, state: State | None) -> str:
    """Return what follows 「〜は」, such as 「23.4度である」."""
    if state is None or not is_known(state):
        return _STATES[state.state if state else STATE_UNAVAILABLE]
    match device.kind:
        case Kind.SENSOR:
            return f"{_measure(state)}である"
        case Kind.BINARY_SENSOR:
            on, off = _BINARY_STATES.get(device.device_class or "", ("オンである", "オフである"))
            return on if state.state == STATE_ON else off
        case Kind.CLIMATE:
            told = _aircon(state)
        case Kind.WEATHER:
            degrees = state.attributes.get("temperature")
            sky = WEATHER.get(state.state, "不明")
            return (
                f"{sky}である" if degrees is None else f"{sky}で、気温は{figure(degrees)}度である"
            )
        case Kind.TODO:
            return f"残り{state.state}件である"
        case Kind.SWITCH if is_lock_switch(device):
            told = _lock_switch(device, state)
        case _:
            told = _detail(device, state) + _STATES.get(state.state, "待機中である")
    return f"記録の上では{told}" if device.assumed else told


def _lock_switch(device: Device, state: State) -> str:
    on = state.state == STATE_ON
    if device.on_unlocks:
        return _STATES["unlocked" if on else "locked"]
    return f"スイッチが{'オン' if on else 'オフ'}であるが、それが鍵のどちら向きかは分からぬ"


def _measure(state: State) -> str:
    unit = state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) or ""
    try:
        value = float(state.state)
    except ValueError:
        return state.state[:MAX_TEXT_LENGTH]
    shown = figure(value) if math.isfinite(value) and abs(value) >= 1 else f"{value:.2g}"
    return shown + {"°C": "度", "°F": "度"}.get(unit, unit)


def _aircon(state: State) -> str:
    setting = _setting(state)
    if mode := MODES.get(state.state):
        return f"{MODE_WORDS[mode]}で、{setting}" if setting else f"{MODE_WORDS[mode]}である"
    return f"止まっておって、{setting}" if setting else "止まっておる"


def _setting(state: State) -> str:
    """In auto and dry, a Nature Remo has an offset for a temperature, or 0 for none."""
    if (degrees := level(state, Action.AIRCON)) is None:
        return ""
    if not takes_degrees(state):
        return f"設定は{offset_words(degrees)}である"
    placeholder = degrees <= MAX_OFFSET and degrees < state.attributes.get("min_temp", degrees)
    return "" if placeholder or not degrees else f"設定は{figure(degrees)}度である"


def _detail(device: Device, state: State) -> str:
    if device.kind not in _DETAILS or not is_active(state):
        return ""
    action, template = _DETAILS[device.kind]
    value = level(state, action)
    return "" if value is None else template.format(figure(value))
