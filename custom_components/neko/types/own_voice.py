"""What may be asked of the cat's own voice, in any language, and how it stands just now."""

from dataclasses import dataclass
from typing import Any

from .calls import Call

TOP_LEVEL = 10  # of its volume, as on an Echo
SMALL_STEP, USUAL_STEP, LARGE_STEP = 1, 2, 3
STOP_SPEECH = Call("stop_speech")


@dataclass(frozen=True, slots=True)
class Voicing:
    """What the cat's voice is doing where something is said."""

    has_speaker: bool = False  # it was said to a device, and not typed
    just_spoke: bool = False
    announcing: bool = False  # or it has only just ended, or been cut short
    hushed: bool = False


def volume_call(**how: Any) -> Call:
    """Return the call for a `step` in levels, or a `percent`. With neither, it tells the level."""
    return Call("own_volume", how)


def level_call(number: float, *, percent: bool = False) -> Call:
    """Return the call for a number as it was said. One above the top level is a percentage."""
    return volume_call(percent=number if percent or number > TOP_LEVEL else number * TOP_LEVEL)


def speed_call(**how: Any) -> Call:
    """Return the call for a `step`, or for a `speed` of which 1 is the usual."""
    return Call("own_speed", how)


def hush_call(**how: Any) -> Call:
    """Return the call for some `seconds`, or `until` a POSIX time. `until=0` ends the quiet."""
    return Call("hush", how)


def monologue_call(*, on: bool) -> Call:
    """Return the call that works the monologue's switch."""
    return Call("own_monologue", {"on": on})


def microphone_call(*, on: bool) -> Call:
    """Return the call that works the microphone that was spoken to."""
    return Call("own_microphone", {"on": on})
