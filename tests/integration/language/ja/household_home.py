"""Invented homes with a bath, a washer, an alarm panel and helpers."""

from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.reflex import ReadingContext, Reflex
from custom_components.neko.language.ja.reflex.meanings import (
    Choose,
    Control,
    Read,
    Say,
    Simple,
    Use,
)
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from custom_components.neko.types.commands import Action, Setting
from custom_components.neko.types.parse import RunningTimers

NOW = datetime(2026, 12, 23, 19, 0, tzinfo=ZoneInfo("Asia/Tokyo"))
LIVING, BATH, HALL = Area("living", ("リビング",)), Area("bath", ("浴室",)), Area("hall", ("廊下",))
ACTIONS = {
    "light": "on off brightness",
    "switch": "on off press",
    "automation": "on off press",
    "button": "on press",
    "climate": "on off aircon",
    "media_player": "on off volume",
    "number": "set",
    "select": "select next previous",
    "water_heater": "on off set",
    "alarm_control_panel": "on off select",
    "siren": "on off",
    "scene": "on",
    "script": "on",
}
OPTIONS = {
    "select.presence": ("在宅", "外出", "就寝"),
    "select.dryer": ("ventilation", "drying", "stop"),
}


def _row(entity_id, name, state="off", area=None, **more):
    kind = Kind(entity_id.partition(".")[0])
    actions = frozenset(map(Action, ACTIONS.get(kind, "").split()))
    return Device(entity_id, kind, (name,), area, actions=actions, **more), state


def _echonet(entity_id, name, state="off", **more):
    return _row(entity_id, f"給湯器 {name}", state, hardware="給湯器", **more)


COMMON = [
    _row("light.bath", "照明", "on", BATH),
    _row("light.hall", "照明", "on", HALL),
    _row("climate.living", "エアコン", "heat", LIVING),
    _row("media_player.tv", "テレビ", "on", LIVING, device_class="tv"),
]
HOMES = {
    "echonet": [
        _echonet("switch.power", "Operation status", "on"),
        _echonet("switch.auto", "Bath auto mode setting"),
        _echonet("switch.reheat", "Bath additional boil-up operation setting"),
        _echonet("switch.add", "Bath hot water adding operation setting"),
        _echonet("switch.warmer", "Hot water warmer setting"),
        _echonet("number.bath", "Set value of bath temperature", "40", unit="°C"),
        _echonet("number.tap", "Set value of hot water temperature", "40", unit="°C"),
        _echonet("sensor.bath", "Bath operation status monitor", "Stopped"),
        _echonet("sensor.tank", "Measured amount of water remaining in tank", "310", unit="L"),
        _row("switch.dryer", "浴室乾燥機 Operation status", hardware="浴室乾燥機"),
        _row("select.dryer", "浴室乾燥機 Operation setting", "stop", hardware="浴室乾燥機"),
        _row("sensor.left", "Washer Remaining time", "23", device_class="duration"),
        _row("sensor.total", "Washer Total time", "60", device_class="duration"),
        _row("sensor.dishes", "食洗機 運転状態", "run", device_class="enum"),
        _row("sensor.rice", "炊飯器 残り時間", "0", device_class="duration"),
    ],
    "bot": [
        _row("switch.bot", "お風呂", assumed=True),
        _row("button.reheat", "追い焚きボタン"),
        _row("switch.dryer", "浴室乾燥機", area=BATH),
        _row("water_heater.boiler", "エコキュート", "on", unit="°C"),
    ],
    "named": [_row("switch.fill", "お湯はり", area=BATH), _row("switch.add", "足し湯", area=BATH)],
    "helpers": [
        _row("select.presence", "在宅状態", "在宅"),
        _row("number.feed", "給餌量", "20", unit="g"),
        _row("number.wait", "消灯までの時間", "5", unit="min"),
        _row("number.count", "来客数", "0"),
        _row("number.volume", "音量", "3"),
        _row("scene.out", "外出"),
        _row("switch.guests", "来客モード"),
        _row("switch.camera", "防犯カメラ"),
        _row("siren.hall", "サイレン"),
        _row("alarm_control_panel.home", "Alarmo", "disarmed"),
        _row("automation.motion", "人感センサーで点灯", "on"),
        _row("automation.hall", "廊下の照明", "on", HALL),
        _row("automation.morning", "朝のルーティン", "on"),
    ],
}


@cache
def _reflex(home):
    devices = tuple(device for device, _ in (*COMMON, *HOMES[home]))
    return Reflex(Names(Catalog((LIVING, BATH, HALL), devices)), "タマ")


def _describe(request):
    def ids(devices):
        return ",".join(each.entity_id for each in devices)

    match request:
        case Control(devices, command):
            step = command.step and f"{command.step:+g}"
            value = None if command.value is None else f"{command.value:g}"
            details = filter(None, (value, step, command.option))
            return " ".join((ids(devices), command.action, *details))
        case Read(devices) | Choose(devices):
            return f"{type(request).__name__.lower()} {ids(devices)}"
        case Say(fact):
            return fact.key
        case Use(call) if call.tool == "progress":
            return f"progress {','.join(call.arguments['entity_ids'])}"
        case Use(call):
            later = (each["entity_ids"][0] for each in call.arguments.get("calls", ()))
            return " ".join((call.tool, *later))
    return request.name.lower() if isinstance(request, Simple) else type(request).__name__.lower()


def hear_in(home, turns, *, states=None, timers=()):
    """Say the turns of `a→b`, and describe the requests of the last."""
    known = {d.entity_id: state for d, state in (*COMMON, *HOMES[home])} | (states or {})
    understanding = None
    for turn in turns.split("→"):
        situation = ReadingContext(
            LIVING,
            known.get,
            understanding and understanding.dialogue,
            today=NOW.date(),
            now=NOW,
            timers=RunningTimers(timers),
            options=lambda entity_id: {Setting.OPTION: OPTIONS.get(entity_id, ())},
        )
        understanding = _reflex(home).understand(turn, situation)
    return "; ".join(map(_describe, understanding.requests)) if understanding else "model"
