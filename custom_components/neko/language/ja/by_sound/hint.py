"""The words that a recogniser is told to expect."""

from collections import Counter

from ....types.catalog import Area, Catalog, Device
from ....types.commands import Action
from ....types.lessons import LessonKind, of_kind
from ..reflex.appliances.mentions import LINES
from ..reflex.media.playback import MODE_WORDS
from ..reflex.media.tv import CHANNEL_WORD

SEPARATOR = "、"
# Whisper reads about 150 characters of it, and other recognisers more or less, from the front.
MAX_LENGTH = 400
MAX_ROOMS_FIRST = 10
MAX_HERE_FIRST = 8
MAX_TAUGHT_FIRST = 5
# The grammar's words that Whisper gets wrong unprompted. Never a whole order: a recogniser may
# read its hint back for a noise. Verbs come with a particle, so that 「寝室、電気、オフ」 is not
# taken for such an echo, and with their opposites, so that neither is favoured.
GRAMMAR = (
    *(
        "電気",
        "暖房",
        "冷房",
        "除湿",
        "温度",
        "湿度",
        "音量",
        "風量",
        "タイマー",
        "パーセント",
        "は何度",
        "いくつ",
    ),
    *("アラーム", "リマインド", "予定", "買い物リスト"),
    *("をオン", "をオフ", "を消して", "は消さないで"),
)
# Whisper has little room, so a word is left out where nothing has these actions.
_NEEDS = {
    **dict.fromkeys(("暖房", "冷房", "除湿"), (Action.AIRCON, Action.HUMIDITY)),
    "音量": (Action.VOLUME,),
    "風量": (Action.AIRCON, Action.SPEED),
}
_SETTINGS = ("vane", "swing", "oscillation")


def hint(name: str, catalog: Catalog, here: Area | None) -> str:
    """Return the words with the likeliest first. Without them Whisper hears 寝室 as 真実."""
    areas = sorted(catalog.areas, key=lambda area: area != here)
    rooms = [area.names[0] for area in areas]
    worked = [device for device in catalog.devices if device.actions and not device.setting]
    called = Counter(_without_room(device, device.names[0]) for device in worked)
    nearby = [_without_room(each, each.names[0]) for each in worked if here and each.area == here]
    taught = [word for device in catalog.devices for word in device.nicknames]
    taught += (each.word for each in of_kind(catalog.lessons, LessonKind.PHRASE))
    words = [
        name,
        *taught[:MAX_TAUGHT_FIRST],
        *nearby[:MAX_HERE_FIRST],
        *rooms[:MAX_ROOMS_FIRST],
        *_of_this_home(catalog),
        *sorted(called, key=lambda word: (-called[word], len(word))),  # so that the most fit
        *rooms,
        *taught,
        *(alias for area in areas for alias in area.names),
        *(_without_room(device, alias) for device in worked for alias in device.names),
    ]
    whole = SEPARATOR.join(dict.fromkeys(words)) + SEPARATOR
    return whole[: MAX_LENGTH + 1].rpartition(SEPARATOR)[0]


def _of_this_home(catalog: Catalog) -> list[str]:
    """Return the grammar's words that it has a use for, and then the readers' words."""
    actions = set().union(*(device.actions for device in catalog.devices))
    words = [word for word in GRAMMAR if word not in _NEEDS or actions & {*_NEEDS[word]}]
    settings = (
        line.written[0] for line in LINES if line.kind == "about" and line.labels[0] in _SETTINGS
    )
    words += settings if actions & {Action.AIRCON, Action.SPEED} else ()
    words += (CHANNEL_WORD, MODE_WORDS[0]) if Action.PLAY in actions else ()
    return words


def _without_room(device: Device, name: str) -> str:
    for room in device.area.names if device.area else ():
        name = name.removeprefix(f"{room}の")
    return name
