"""Decides what may be made of speech before it is a turn: whether it is whole, and for the cat."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from homeassistant.helpers import entity_registry as er

from ..const import PIN_LENGTHS
from ..error_log import surviving
from ..language.digits import find_digits
from ..language.ja.parser import JapaneseParser, reading_context
from ..language.ja.reflex.completeness import Completeness, completeness, completeness_of_talk
from ..satellite.capture import Gist
from ..tools import ToolContext
from ..types.calls import Call
from ..types.catalog import Area
from ..types.commands import Command
from ..types.parse import Parse, Situation
from .parsing import Parsing
from .saying_again import voicing
from .session import Session, Sessions

MOST_WITHOUT_A_NAME = 250  # devices in one order. Each is traced to the doors, with no waiting.


class Attention:
    """Reads the room's session, and changes nothing in it."""

    def __init__(
        self,
        context: ToolContext,
        parsing: Parsing,
        sessions: Sessions,
        researching: Callable[[str], bool],
    ) -> None:
        self._home, self._reach_finder = context.home, context.reach_finder
        self._context = context
        self._parsing = parsing
        self._sessions = sessions
        self._researching = researching

    def session(self, satellite_id: str | None) -> Session:
        """Return the talk at a satellite."""
        return self._sessions.in_room(self._device_of(satellite_id) or satellite_id)

    def _device_of(self, satellite_id: str | None) -> str | None:
        entity = er.async_get(self._home.hass).async_get(satellite_id) if satellite_id else None
        return entity.device_id if entity else None

    def situation(self, satellite_id: str | None, here: Area | None) -> Situation:
        """Return what a turn that began there now would find."""
        session = self.session(satellite_id)
        researching = self._researching(session.owner)
        situation = self._parsing.situation(session.situation, here, researching=researching)
        return replace(
            situation,
            ringing=self._context.alarms.rings_at(satellite_id),
            voicing=voicing(self._context, session, self._device_of(satellite_id)),
        )

    def parse(self, parser: JapaneseParser, text: str, situation: Situation) -> Parse:
        """Parse a transcript without waiting. Overheard, it has calls only if they need no name."""
        parse = parser.parse(text, situation)
        if parse.addressed or not situation.overheard:
            return parse
        context = reading_context(situation, addressed=False)
        by_sound = self._parsing.by_sound
        if not parse.exact and (heard := by_sound.homophone(parser, text, context)):
            parse = parser.if_plain(parse, heard)
        many = sum(len(each.arguments.get("entity_ids", ())) for each in parse.calls)
        needs_name = many > MOST_WITHOUT_A_NAME or any(map(self._opens_door, parse.calls))
        return replace(parse, calls=()) if needs_name else parse

    def _opens_door(self, call: Call) -> bool:
        if call.tool != "control_device":
            return False
        command = Command.from_arguments(call.arguments)
        devices = self._home.devices(call.arguments["entity_ids"])
        return any(self._reach_finder.reach(each, command) for each in devices)

    def gist(self, parser: JapaneseParser, text: str) -> Gist:
        """Return what gives equal values for two texts that ask the same."""

        @cache
        def read() -> object:
            with surviving("Reading a transcript failed"):  # the turn will apologise
                return parser.gist(text)
            return None

        return read

    async def async_completeness(
        self, text: str, satellite_id: str | None, *, overheard: bool
    ) -> Completeness:
        """Tell whether a speaker who has paused after these words has finished."""
        situation = self.situation(satellite_id, await self._home.async_room(satellite_id, None))
        if situation.pending.wants_pin and (said := sum(len(e.digits) for e in find_digits(text))):
            # People pause inside a number. The PIN's own length must not show in the wait.
            return Completeness.UNFINISHED if said < PIN_LENGTHS.start else Completeness.UNCLEAR
        parser, context = await self._parsing.async_japanese(), reading_context(situation)
        talk = overheard and not parser.is_addressed(text)
        heard = await self._parsing.by_sound.async_so_far(parser, text, situation, talk=talk)
        lexicon = parser.reflex.lexicon
        if heard and not heard.doubt:
            return completeness(lexicon, heard.text, heard.understanding, context)
        so_far = completeness(lexicon, heard.text if heard else text, None, context)
        return completeness_of_talk(text, so_far) if talk else so_far
