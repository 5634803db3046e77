"""What to call each device and what to say to it. The reflex vouches for every example."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ...types.catalog import Device
from ...types.commands import Action, Setting
from ..outcomes import with_room
from .names.names import Names
from .names.options import spoken_option
from .reflex import ReadingContext, Reflex
from .reflex.meanings import Control, Read

# For each action, the first of these that the reflex takes for it.
_ORDERS = {
    Action.ON: ("を実行して", "をつけて", "を動かして"),
    Action.OFF: ("を消して", "を止めて"),
    Action.BRIGHTNESS: ("を50%にして",),
    Action.COLOR: ("を電球色にして",),
    Action.OPEN: ("を開けて",),
    Action.CLOSE: ("を閉めて",),
    Action.CURTAIN: ("を半分開けて",),
    Action.TILT: ("の羽根を50%にして",),
    Action.AIRCON: ("を25度にして",),
    Action.SPEED: ("の風量を上げて",),
    Action.HUMIDITY: ("の湿度を50%にして",),
    Action.VOLUME: ("の音量を上げて",),
    Action.PAUSE: ("を一時停止して",),
    Action.CHANNEL: ("を4チャンネルにして",),
    Action.SEARCH: ("でジャズをかけて",),
    Action.DOCK: ("を充電台に戻して",),
    Action.LOCK: ("をかけて", "を施錠して"),
    Action.UNLOCK: ("を開けて",),
    Action.SET: ("を上げて",),
}
_MENUS = {
    Setting.FAN_SPEED: "の風量を{}にして",
    Setting.SWING: "の風向きを{}にして",
    Setting.SOURCE: "の入力を{}にして",
}
_QUESTIONS = ("は？", "の状態は？")
_MAX_OPTIONS_TRIED = 3


@dataclass(frozen=True, slots=True)
class Calling:
    """The best words for a device, from any room."""

    words: str
    alike: tuple[Device, ...]  # the others that they fit as well


def calling(names: Names, device: Device) -> Calling:
    """Return the first of its names, with its room, that fits the fewest others."""
    found = []
    for name in device.names:
        label = with_room(replace(device, names=(name,)))
        words = f"{label.room}の{name}" if label.room else name
        fitting = names.find(words)
        if device in fitting:
            found.append(Calling(words, tuple(each for each in fitting if each != device)))
            if len(fitting) == 1:
                break
        elif not found:
            found.append(Calling(words, fitting))
    return min(found, key=lambda each: len(each.alike))


def examples(reflex: Reflex, context: ReadingContext, device: Device, words: str) -> list[str]:
    """Return a sentence for each thing that it can be told, or else the question for it."""

    def means(sentence: str, action: Action | None) -> bool:
        read = reflex.understand(sentence, context)
        match read.requests if read else ():
            case (Control(devices, command),):
                return device in devices and command.action is action
            case (Read(devices),):
                return device in devices and action is None
        return False

    def first(endings: Iterable[str], action: Action | None) -> str | None:
        return next((words + each for each in endings if means(words + each, action)), None)

    said = [
        first(endings, action) for action, endings in _ORDERS.items() if action in device.actions
    ]
    for setting, options in context.options(device.entity_id).items():
        said.append(first(_choosing(setting, options), Action.SELECT))
    return list(dict.fromkeys(filter(None, (*said, first(_QUESTIONS, None)))))


def _choosing(setting: Setting, options: Sequence[str]) -> Iterator[str]:
    for option in reversed(options[-_MAX_OPTIONS_TRIED:]):
        yield _MENUS.get(setting, "を{}にして").format(spoken_option(option, setting))
