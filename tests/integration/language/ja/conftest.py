"""An invented flat, and a way to talk to its reflex. The examples are model-labelled."""

from datetime import date
from functools import cache
from unicodedata import normalize

import pytest

from custom_components.neko.devices.kinds import KINDS
from custom_components.neko.language.ja.by_sound import (
    Candidates,
    Pronunciations,
    guess,
    hypothesis,
)
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.reflex import ReadingContext, Reflex
from custom_components.neko.language.ja.reflex.meanings import (
    TIMER_REQUESTS,
    Agenda,
    CancelTimer,
    Choose,
    ClockIn,
    Control,
    EditList,
    Forecast,
    ListActive,
    Missing,
    Read,
    Say,
    StartTimer,
    TimerStatus,
    Use,
)
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from custom_components.neko.types.commands import Action

WEDNESDAY = date(2026, 12, 23)
AREAS = {
    "living": Area("living", ("リビング",), ("1F",)),
    "kitchen": Area("kitchen", ("キッチン",), ("1F",)),
    "hall": Area("hall", ("玄関",), ("1F",)),
    "bath": Area("bath", ("浴室",), ("1F",)),
    "bed": Area("bed", ("主寝室",), ("2F",)),
    "child": Area("child", ("さくらの部屋",), ("2F",)),
    "study": Area("study", ("書斎", "アトリエ"), ("2F",)),
    "balcony": Area("balcony", ("ベランダ",), ("2F",)),
}
ACTIONS = {
    Kind.LIGHT: "on off brightness color",
    Kind.SWITCH: "on off press",
    Kind.CLIMATE: "on off aircon",
    Kind.COVER: "open close stop curtain",
    Kind.FAN: "on off speed",
    Kind.HUMIDIFIER: "on off humidity",
    Kind.MEDIA_PLAYER: "on off volume mute unmute play pause stop next previous",
    Kind.VACUUM: "on off stop pause dock",
    Kind.LOCK: "lock unlock",
    Kind.SCENE: "on",
    Kind.BUTTON: "on press",
    "valve": "open close curtain",
}
# Entity id, name, area, state, and a device class and hardware where it has them.
DEVICES = [
    ("light.living", "リビングの照明", "living", "on"),
    ("light.behind_tv", "テレビ裏ライト", "living", "off"),
    ("switch.kitchen", "キッチンの電気", "kitchen", "unknown"),
    ("light.hall", "ﾀﾞｳﾝﾗｲﾄ", "hall", "off"),
    ("light.bath", "浴室灯", "bath", "off"),
    ("light.bed", "シーリングライト", "bed", "on"),
    ("light.bedside", "ベッドサイドライト", "bed", "off"),
    ("light.child", "照明", "child", "off"),
    ("light.one", "ライト1", "study", "off"),
    ("light.two", "ライト2", "study", "off"),
    ("climate.living", "エアコン", "living", "cool"),
    ("climate.bed", "霧ヶ峰", "bed", "off"),
    ("cover.living", "カーテン", "living", "open", "curtain"),
    ("cover.bed", "カーテン", "bed", "closed", "curtain"),
    ("cover.blind", "ブラインド", "study", "open", "blind"),
    ("media_player.tv", "BRAVIA 4K", "living", "playing", "tv"),
    ("fan.child", "扇風機", "child", "on"),
    ("humidifier.bed", "加湿器", "bed", "off"),
    ("switch.heater", "パネルヒーター", "study", "off"),
    ("switch.blanket", "電気毛布プラグ", "bed", "off"),
    ("switch.fridge", "プラグミニ 3A", "kitchen", "on"),
    ("vacuum.robot", "Roomba", "living", "docked"),
    ("lock.front", "セサミ", "hall", "unlocked"),
    ("scene.night", "おやすみ", None, "unknown"),
    ("scene.film", "映画モード", None, "unknown"),
    ("button.chime", "呼び出しチャイム", "hall", "unknown"),
    ("sensor.living_t", "CO2センサー 温度", "living", "23", "temperature", "CO2センサー"),
    ("sensor.living_h", "CO2センサー 湿度", "living", "45", "humidity", "CO2センサー"),
    ("sensor.living_c", "CO2センサー CO2", "living", "800", "carbon_dioxide", "CO2センサー"),
    ("sensor.child_t", "温度", "child", "21", "temperature", "温湿度計"),
    ("sensor.child_h", "湿度", "child", "50", "humidity", "温湿度計"),
    ("sensor.out_t", "防水温湿度計 温度", "balcony", "9", "temperature"),
    ("sensor.fridge_t", "冷蔵庫 温度", "kitchen", "3", "temperature"),
    ("binary_sensor.window", "開閉センサー", "bed", "on", "window"),
    ("valve.gas", "ガスの元栓", None, "open", "gas"),
    ("valve.water", "水道の元栓", None, "open", "water"),
    ("weather.home", "自宅", None, "sunny"),
    ("todo.shopping", "買い物リスト", None, "2"),
    ("todo.chores", "家の仕事", None, "1"),
]


def _device(entity_id, name, area, _state, device_class=None, hardware=None):
    kind = KINDS[entity_id.partition(".")[0]].name
    actions = frozenset(map(Action, ACTIONS.get(kind, "").split()))
    return Device(entity_id, kind, (name,), AREAS.get(area), device_class, actions, hardware)


def _ids(devices):
    return ",".join(device.entity_id for device in devices)


def _control(request):
    command = request.command
    details = (
        command.mode,
        command.color,
        None if command.value is None else f"{command.value:g}",
        None if command.step is None else f"{command.step:+g}",
    )
    rooms = sorted(request.rooms)
    return " ".join([_ids(request.devices), command.action, *filter(None, details), *rooms])


def _timer(request):
    if isinstance(request, StartTimer):
        return f"timer {request.seconds}"
    return {CancelTimer: "cancel_timer", TimerStatus: "timer_status"}.get(
        type(request), f"timer {request}"
    )


def _hours(hours):
    return f" at {hours.start}-{hours.end}" if hours else ""


def _describe(request):
    match request:
        case Control():
            return _control(request)
        case Read(devices, room_temperature):
            return f"read {'room ' if room_temperature else ''}{_ids(devices)}"
        case ListActive(devices):
            return f"list {_ids(devices)}"
        case Choose(candidates):
            return f"choose {_ids(candidates)}"
        case Missing(name, area):
            return f"missing {name}{f' in {area.id}' if area else ''}"
        case Forecast(_, days_ahead, hours):
            return f"forecast {days_ahead}{_hours(hours)}"
        case Agenda(days_ahead, days, hours):
            return f"agenda {days_ahead} for {days}{_hours(hours)}"
        case ClockIn(_, zone):
            return f"time in {zone}"
        case _ if isinstance(request, TIMER_REQUESTS):
            return _timer(request)
        case EditList(_, op, items):
            return f"{op} {','.join(items)}"
        case Say() | Use():
            return request.call.tool if isinstance(request, Use) else f"say {request.fact.key}"
    return request.name.lower()


@pytest.fixture(scope="session")
def names():
    return Names(Catalog(tuple(AREAS.values()), tuple(_device(*row) for row in DEVICES)))


@pytest.fixture(scope="session")
def reflex(names):
    return Reflex(names, "タマ")


@pytest.fixture(scope="session")
def understand():
    """Read a text as the integration does with no engine: as written, or else as a homophone."""
    pronounce = cache(lambda reflex: Pronunciations(Candidates(reflex.names, "タマ"), {}))

    def understand(reflex, text, situation):
        if understanding := reflex.understand(text, situation):
            return understanding
        heard = hypothesis(reflex.lexicon, pronounce(reflex), normalize("NFKC", text)[:40], None)
        found = guess(reflex, heard, situation, lambda _: False) if len(text) <= 40 else None
        return found.understanding if found and not found.doubt else None

    return understand


@pytest.fixture(scope="session")
def hear(reflex, understand):
    """Say the turns of `a → b`, and describe the requests of the last. States do not change."""

    def hear(turns, here="living", *, states=None, dialogue=None, confirming=False):
        known = {row[0]: row[3] for row in DEVICES} | (states or {})
        for turn in turns.split(" → "):
            situation = ReadingContext(AREAS.get(here), known.get, dialogue, confirming, WEDNESDAY)
            understanding = understand(reflex, turn, situation)
            dialogue = understanding and understanding.dialogue
        return understanding and "; ".join(map(_describe, understanding.requests))

    return hear
