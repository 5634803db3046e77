"""What an entity does for the bath, by any of its names. No Home Assistant imports."""

import re
from contextlib import suppress
from enum import StrEnum, auto
from functools import lru_cache

from ....types.catalog import Device, Kind
from ....types.commands import Action, Command
from ..text.folding import fold
from ..text.patterns import any_word

MAX_SAFE_CELSIUS = 48
_MAX_SAFE_FAHRENHEIT = 118


class BathRole(StrEnum):
    """A job of the bath's, or something that it shows."""

    FILL = auto()  # ふろ自動
    REHEAT = auto()
    TOP_UP = auto()
    COOL = auto()  # さし水
    KEEP_WARM = auto()
    DRY = auto()  # the room
    STOP = auto()  # a button or a script that ends the filling
    BATH_TEMPERATURE = auto()
    TAP_TEMPERATURE = auto()
    TANK_TEMPERATURE = auto()
    PROGRESS = auto()


WATER_JOBS = (BathRole.FILL, BathRole.REHEAT, BathRole.TOP_UP, BathRole.COOL, BathRole.KEEP_WARM)

# These also find the jobs in speech, so they hold no long vowel.
BATH = "(?:お?風呂|おふろ|ふろ|湯船|湯舟|ゆぶね|浴槽|ばすたぶ)"
JOB_WORDS: dict[BathRole, str] = {
    BathRole.REHEAT: "(?:追い?|おい)(?:[焚炊抱]き?|[だた]き)",
    BathRole.TOP_UP: "(?:高温)?(?:足し|たし|差し|さし)(?:湯|ゆ)",
    BathRole.COOL: "(?:足し|たし|差し|さし)(?:水|みず)",
    BathRole.FILL: f"(?:自動)?(?:お?湯|おゆ)(?:張り?|貼り|[はば]り)|{BATH}の?(?:自動|じどう)",
}
_DOING = "(?:を?(?:沸か[すし]て?|わか[すし]て?|[入い]れ[るて]|[溜た]め[るて]|[張は]る|準備))"
_END = any_word(
    fold(r"[\sのを()] 運転 開始 スタート する ボタン スイッチ ボット リモコン 設定 モード"),
    "switch bot switchbot button setting operation function mode start",
)
_STOP = any_word(fold("停止 止め[るて] ストップ 中止 オフ"), "stop off cancel")
_DEGREES = "(?:の?設定)?の?(?:温度|湯温)(?:設定)?$"
# ECHONET Lite's classes 0x026B, 0x0272 and 0x0273 give the English names.
_JOBS = {
    role: re.compile(f"(?:{words}){_END}*$")
    for role, words in {
        BathRole.REHEAT: any_word(
            JOB_WORDS[BathRole.REHEAT], "bath_additional_boil.up bath_reheat(?:ing)? oidaki"
        ),
        BathRole.TOP_UP: any_word(JOB_WORDS[BathRole.TOP_UP], "bath_hot_water_add(?:ing|ition)"),
        BathRole.COOL: any_word(JOB_WORDS[BathRole.COOL], "bath_water_temperature_lowering"),
        BathRole.KEEP_WARM: rf"(?:^|{BATH}|給湯[器機]|えこきゅーと)[\sの]?(?:自動)?保温",
        BathRole.DRY: f"(?:浴室|{BATH})の?(?:換気|暖房)*乾燥(?:換気|暖房)*[機器]?"
        "(?: operation status)?|bathroom dryer(?: operation status)?",
        BathRole.STOP: f"(?:{JOB_WORDS[BathRole.FILL]}|{BATH}){_END}*{_STOP}",
        BathRole.FILL: any_word(
            rf"{JOB_WORDS[BathRole.FILL]} {BATH}(?:の?お湯)?{_DOING} "
            rf"(?:^|給湯[器機]\s?){BATH}(?:の?お湯)?",
            "bath_auto automatic_bath_water_heating (?:fill|run)_(?:the_)?bath bath_fill",
        ),
    }.items()
}
_TEMPERATURES = {
    BathRole.BATH_TEMPERATURE: re.compile(
        any_word(f"{BATH}(?:の?お湯)?{_DEGREES}", "bath_(?:water_)?temperature")
    ),
    BathRole.TANK_TEMPERATURE: re.compile(
        any_word(f"(?:沸き?上げ?|たんく){_DEGREES}", "water_heating_temperature")
    ),
    BathRole.TAP_TEMPERATURE: re.compile(
        any_word(
            rf"(?:給湯[器機]?\s?|お湯|しゃわー|出湯){_DEGREES}",
            "hot_water_temperature temperature_of_supplied_water dhw_(?:temperature|setpoint)",
        )
    ),
}
_PROGRESS = re.compile(
    any_word(
        rf"(?:{JOB_WORDS[BathRole.FILL]}|{BATH})[\sの]?(?:動作|運転)?"
        "(?:状態|状況|中$|残り時間|完了)",
        "bath_operation_status bath_status",
    )
)
_TANK = re.compile(
    any_word("残り?湯量? 貯湯量 (?:お湯|たんく)の?残[量り]", "water_remaining remaining_hot_water")
)
_DRYER = re.compile(f"(?:浴室|{BATH}).*乾燥|bathroom dryer")
_DRYING = re.compile("^(?:衣類|浴室)?乾燥(?:運転)?$|^dry(?:ing)?$")
_STAGES = {
    "filling": re.compile(
        any_word("[張は]り中 沸き?上げ中 沸かし中 ^お?湯[張は]り$", "supplying filling")
    ),
    "warm": re.compile(any_word("保温", "keeping")),
    "idle": re.compile(any_word("停止 待機", "stopped")),
}
_WORKED = (Kind.SWITCH, Kind.BUTTON, Kind.SCRIPT, Kind.SCENE, Kind.WATER_HEATER, Kind.FAN)


def bath_role(device: Device) -> BathRole | None:
    """Return what it does for the bath, if anything."""
    return _role(device.kind, device.names)


@lru_cache(maxsize=16384)
def _role(kind: str, names: tuple[str, ...]) -> BathRole | None:
    if kind in _WORKED:
        patterns = {BathRole.DRY: _JOBS[BathRole.DRY]} if kind == Kind.FAN else _JOBS
    elif kind == Kind.NUMBER:
        patterns = _TEMPERATURES
    elif kind in (Kind.SENSOR, Kind.BINARY_SENSOR):
        patterns = {BathRole.PROGRESS: _PROGRESS}
    else:
        patterns = {BathRole.DRY: _DRYER} if kind == Kind.SELECT else {}
    folded = [fold(name).replace("_", " ") for name in names]
    return next((role for role, words in patterns.items() if any(map(words.search, folded))), None)


def shows_the_tank(device: Device) -> bool:
    """Return whether a sensor tells how much hot water is left."""
    return any(_TANK.search(fold(name).replace("_", " ")) for name in device.names)


def does_job(option: str, job: BathRole) -> bool:
    """Return whether a mode of a water heater or a bathroom dryer is this job."""
    pattern = _DRYING if job is BathRole.DRY else _JOBS[job]
    return bool(pattern.search(fold(option).replace("_", " ")))


def stage_of(state: str) -> str | None:
    """Return `filling`, `warm` or `idle` for the state of a bath's monitor."""
    return next((stage for stage, words in _STAGES.items() if words.search(fold(state))), None)


def is_scalding(device: Device, command: Command) -> bool:
    """Return whether a command sets water hotter than is safe at a tap."""
    if command.action is Action.SET and command.value is not None:
        degrees = command.value
    elif command.action is Action.SELECT and device.kind is Kind.SELECT:
        degrees = 0
        with suppress(ValueError):
            degrees = float(fold(command.option or "").rstrip("°c度 "))
    else:
        return False
    limit = _MAX_SAFE_FAHRENHEIT if device.unit == "°F" else MAX_SAFE_CELSIUS
    return degrees > limit and (
        device.kind is Kind.WATER_HEATER or _role(Kind.NUMBER, device.names) is not None
    )
