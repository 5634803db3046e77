"""The tool that recalls past talk."""

from homeassistant.util import dt as dt_util

from ..language.ja.text.days import tell_day
from ..language.ja.text.phrasing import clip
from ..memory import Remembered
from .base import Arguments, Result, Tool
from .kit import Asker, Kit, Right
from .parameter import Parameter

DEFAULT_LIMIT = 5
MAX_LIMIT = 100
# A Pi reads one in about a second. The response of the action has them all, whole.
MAX_TOLD = 5
MAX_SAID_LENGTH = 80
MAX_REPLY_LENGTH = 30


def recollect(exchange: Remembered) -> str:
    """Return what the user said, and when."""
    day = tell_day(dt_util.as_local(exchange.ts), dt_util.now())
    return f"{day}「{clip(exchange.user, MAX_SAID_LENGTH)}」"


def as_row(exchange: Remembered) -> dict[str, int | str]:
    """Return an exchange as JSON."""
    return {
        "id": exchange.id,
        "ts": dt_util.as_local(exchange.ts).isoformat(timespec="seconds"),
        "user": exchange.user,
        "assistant": exchange.assistant,
    }


class Remember(Tool):
    """Searches the conversations."""

    name = "remember"
    description = "過去の会話を思い出す"
    parameters = (
        Parameter("query", str, required=True),
        Parameter("limit", int, prompted=False, limits=(1, MAX_LIMIT)),
    )

    def right(self, arguments: Arguments) -> Right:
        """Return that this reads memory."""
        return Right.MEMORY

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Recall."""
        found = await kit.memory.async_recall(
            arguments["query"], arguments.get("limit", DEFAULT_LIMIT)
        )
        speech = "".join(
            f"{recollect(each)}に「{clip(each.assistant, MAX_REPLY_LENGTH)}」と答えた。"
            for each in found[:MAX_TOLD]
        )
        # The nearest exchanges come back even when nothing fits, so they are not called answers.
        return Result(
            f"関係ないものもあろうが、{speech}" if speech else "それは記憶にない。",
            {"memories": list(map(as_row, found))},
        )


REMEMBER = Remember()
