"""Says what became of commands. Whatever Neko claims to have done is written here."""

from collections.abc import Callable, Iterable, Sequence

from ..language.ja.names.roles import is_lock_switch
from ..language.ja.text.phrasing import MAX_LISTED, figure, listing, remark
from ..types.catalog import Device, Kind
from ..types.commands import MAX_OFFSET, Action, Command, Mode
from ..types.outcomes import Outcome, Status
from . import guard_wording

MODE_WORDS = {
    Mode.COOL: "冷房",
    Mode.HEAT: "暖房",
    Mode.DRY: "除湿",
    Mode.FAN: "送風",
    Mode.AUTO: "自動運転",
}
# What follows the device's name, in the past tense.
_DEEDS = {
    Action.ON: "をつけた",
    Action.OFF: "を消した",
    Action.BRIGHTNESS: "の明るさを{value}%にした",
    Action.COLOR: "を{color}にした",
    Action.CURTAIN: "の開き具合を{value}%にした",
    Action.OPEN: "を開けた",
    Action.CLOSE: "を閉めた",
    Action.AIRCON: "を{setting}にした",
    Action.SPEED: "の風量を{value}%にした",
    Action.HUMIDITY: "の目標湿度を{value}%にした",
    Action.VOLUME: "の音量を{value}にした",
    Action.MUTE: "を消音にした",
    Action.UNMUTE: "の消音を解除した",
    Action.PLAY: "を再生した",
    Action.PAUSE: "を一時停止した",
    Action.STOP: "を止めた",
    Action.NEXT: "を次へ送った",
    Action.PREVIOUS: "を前へ戻した",
    Action.DOCK: "を充電台へ向かわせた",
    Action.PRESS: "を押した",
    Action.LOCK: "を施錠した",
    Action.UNLOCK: "を解錠した",
}
_DEEDS_BY_KIND = {
    (Kind.CLIMATE, Action.OFF): "を止めた",
    (Kind.FAN, Action.OFF): "を止めた",
    (Kind.HUMIDIFIER, Action.OFF): "を止めた",
    (Kind.SWITCH, Action.OFF): "を切った",
    (Kind.SCENE, Action.ON): "を実行した",
    (Kind.SCRIPT, Action.ON): "を実行した",
    (Kind.VACUUM, Action.ON): "に掃除を始めさせた",
}
_AS_A_LOCK = {Action.ON: Action.UNLOCK, Action.OFF: Action.LOCK}
_ALREADY = {
    Action.ON: "ついておる",
    Action.OFF: "切れておる",
    Action.OPEN: "開いておる",
    Action.CLOSE: "閉まっておる",
    Action.LOCK: "施錠されておる",
    Action.UNLOCK: "解錠されておる",
    Action.DOCK: "充電台におる",
}
_TROUBLES = {
    Status.UNDERWAY: "に指示を送ったところである。",
    Status.FAILED: "の操作に失敗した。すまぬ。",
    Status.UNAVAILABLE: "は応答がなく、操作できぬ。",
    Status.UNSUPPORTED: "には、その操作はできぬ。",
    Status.NEEDS_VALUE: "をどのくらいにするのだ？",
    Status.NO_BASELINE: "は止まっておるか、今の設定が分からぬ。数値で言ってくれ。",
    Status.DENIED: "を操作する権限が、おぬしにはない。",
}
_UNITS = {Action.AIRCON: "度", Action.VOLUME: ""}


def tell(outcomes: Iterable[Outcome]) -> list[str]:
    """Return a sentence for each group of devices with the same fate. Questions come last."""
    groups: dict[str, list[str]] = {}
    for outcome in sorted(outcomes, key=lambda each: (each.status.waits, not each.status.ok)):
        groups.setdefault(_predicate(outcome), []).append(outcome.label)
    return [
        listing(labels) + predicate
        if predicate.endswith(("。", "？"))
        else remark(listing(labels) + predicate)
        for predicate, labels in groups.items()
    ]


def ask_which(devices: Sequence[Device], label: Callable[[Device], str]) -> str:
    """Ask which of several devices was meant, or, of many, which room."""
    labels = [label(device) for device in devices]
    rooms = list(dict.fromkeys(device.area.names[0] for device in devices if device.area))
    if len(labels) > MAX_LISTED and len(rooms) > 1:
        return (
            f"{'、'.join(rooms)}の、どの部屋のことだ？" if len(rooms) <= 6 else "どの部屋のことだ？"
        )
    if len(set(labels)) == 1:
        return f"{labels[0]}という名の機器が{len(labels)}台あって、区別がつかぬ。"
    return f"{listing(labels)}がある。どれのことだ？"


def propose(command: Command) -> str:
    """Return what follows a device's name in asking leave: 「を消して」."""
    if command.value is None and command.step:
        return f"の設定を{figure(abs(command.step))}{'上げて' if command.step > 0 else '下げて'}"
    return _deed(command).removesuffix("た") + "て"


def not_found(name: str, room: str | None = None) -> str:
    """Say that there is no such device."""
    return f"{f'{room}に' if room else ''}「{name}」という機器は見当たらぬ。"


def offset_words(degrees: float) -> str:
    """Return the setting of a mode that takes an offset, and no temperature."""
    way = "高め" if degrees > 0 else "低め"
    return f"標準より{figure(abs(degrees))}度{way}" if degrees else "標準"


def _predicate(outcome: Outcome) -> str:
    action = outcome.command.action
    if outcome.device.on_unlocks and is_lock_switch(outcome.device):
        action = _AS_A_LOCK.get(action, action)
    match outcome.status:
        case Status.DONE if action in _AS_A_LOCK.values():
            return _DEEDS[action]
        case Status.DONE:
            return _DEEDS_BY_KIND.get((outcome.device.kind, action)) or _deed(outcome.command)
        case Status.ALREADY if outcome.device.kind is Kind.SCRIPT:
            return "はもう動いておる"
        case Status.ALREADY:
            return f"はもう{_ALREADY[action]}"
        case status if status in guard_wording.STATUSES:
            return guard_wording.predicate(outcome)
        case Status.OUT_OF_RANGE if outcome.limits:
            return _limits(outcome.command, *outcome.limits)
        case Status.NEEDS_VALUE if outcome.missing:
            fields = listing([f"「{each}」" for each in outcome.missing])
            return f"は、{fields}の指定が要るので、実行しておらぬ。"
        case Status.NEEDS_VALUE if action is Action.COLOR:
            return "を何色にするのだ？"
        case Status.UNSUPPORTED if outcome.command.color:
            return f"を{_color(outcome.command)}にはできぬ。"
        case _:
            return _TROUBLES[outcome.status]


def _limits(command: Command, low: float, high: float) -> str:
    if command.color and low > 100:  # not the brightness that may have come with it
        span = f"{figure(low)}ケルビンから{figure(high)}ケルビン"
        return f"を{command.color}にはできぬ。{span}までである。"
    if command.action is Action.AIRCON and high <= MAX_OFFSET:
        if low == high:
            return "は、その運転では温度を変えられぬ。冷房か暖房と一緒に言ってくれ。"
        if command.value is not None:
            return "は、その運転では温度を上げ下げしかできぬ。冷房か暖房と一緒に言ってくれ。"
        return f"は、これ以上{'上げられぬ' if (command.step or 0) > 0 else '下げられぬ'}。"
    unit = _UNITS.get(command.action, "%")
    if command.value is None:
        return f"は、もう{figure(high if (command.step or 0) > 0 else low)}{unit}でいっぱいである。"
    asked = f"{figure(command.value)}{unit}"
    return f"を{asked}にはできぬ。{figure(low)}{unit}から{figure(high)}{unit}までである。"


def _color(command: Command) -> str:
    color = command.color or ""
    return "その色" if color.startswith("#") else color


def _deed(command: Command) -> str:
    if command.value is None and command.step:
        return f"の音量を{'上げた' if command.step > 0 else '下げた'}"
    value = "" if command.value is None else figure(command.value)
    color = _color(command)
    if color and value:
        return f"を{color}、明るさ{value}%にした"
    return _DEEDS[command.action].format(value=value, color=color, setting=_setting(command))


def _setting(command: Command) -> str:
    mode, value = MODE_WORDS[command.mode] if command.mode else "", command.value
    if value is None:
        return mode
    if command.mode in (Mode.AUTO, Mode.DRY) and value <= MAX_OFFSET:
        return f"{mode}の{offset_words(value)}"
    return f"{mode and f'{mode}の'}{figure(value)}度"
