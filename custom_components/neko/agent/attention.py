"""Decides what may be made of speech before it is a turn: whether it is whole, and for the cat."""

import re

from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from ..const import PIN_LENGTHS
from ..devices.house import House
from ..faults import surviving
from ..language.ja.reflex import Reflex, Situation, Understanding
from ..language.ja.reflex.calling import is_called
from ..language.ja.reflex.completeness import Completeness, completeness, completeness_of_talk
from ..language.ja.reflex.meanings import Control, Simple
from ..language.ja.reflex.plain import is_plain
from ..language.ja.text.digits import find_digits
from ..language.ja.text.folding import is_japanese, spell
from ..types.catalog import Area
from .hearing import Hearing
from .pin import MASK, Concealed, Pin
from .session import Opening, Thread, Threads

_TAKES_BACK = re.compile(
    r"やめ|止め|キャンセル|中止|取り?消|ないで|なくて|だめ|ダメ|いや|やっぱ|待って|いいえ"
    r"|\b(?:no|nope|cancel|stop|wait|don.t|never ?mind)\b",
    re.IGNORECASE,
)


class Attention:
    """Reads the room's thread, and changes nothing in it."""

    def __init__(
        self, house: House, hearing: Hearing, threads: Threads, pin: Pin, name: str
    ) -> None:
        self._pin = pin
        self._house = house
        self._hearing = hearing
        self._threads = threads
        self._name = name

    def thread(self, satellite_id: str | None) -> Thread:
        """Return the talk at a satellite."""
        entity = er.async_get(self._house.hass).async_get(satellite_id) if satellite_id else None
        return self._threads.in_room((entity and entity.device_id) or satellite_id)

    def situation(self, here: Area | None, opening: Opening) -> Situation:
        """Return the moment, as the reflex is told it."""

        def state(entity_id: str) -> str | None:
            found = self._house.hass.states.get(entity_id)
            return found.state if found else None

        today = dt_util.now().date()
        return Situation(here, state, opening.dialogue, opening.confirming, today, opening.guessed)

    def conceal(self, reflex: Reflex, text: str, opening: Opening) -> Concealed:
        """Mask the PIN. When it has been asked for, any words that mean nothing else may be it."""
        concealed = self._pin.conceal(text, asked=opening.wants_pin)
        if not opening.wants_pin:
            return concealed
        meant = reflex.understand(text, self.situation(None, opening), whole=True)
        if meant and not concealed.digits and {Simple.YES, Simple.NOISE}.isdisjoint(meant.requests):
            return concealed
        if _TAKES_BACK.search(concealed.text.rpartition(MASK)[2]):
            return Concealed("やめて" if is_japanese(text) else "Cancel")
        return Concealed(MASK, concealed.digits)

    def gist(self, reflex: Reflex, text: str) -> object:
        """Return what is equal for two texts that ask the same, or `None` if it cannot be read."""
        with surviving("Reading a transcript failed"):  # the turn will apologise
            meant = reflex.understand(text, self.situation(None, Opening()))
            return meant and (meant.requests, [clause.verb for clause in meant.clauses])
        return None

    async def async_completeness(
        self, text: str, satellite_id: str | None, *, overheard: bool
    ) -> Completeness:
        """Tell whether a speaker who has paused after these words has finished."""
        here = await self._house.async_room(satellite_id, None)
        opening = self.thread(satellite_id).opening
        if opening.wants_pin and (said := sum(len(each.digits) for each in find_digits(text))):
            # People pause inside a number. The PIN's own length must not show in the wait.
            return Completeness.UNFINISHED if said < PIN_LENGTHS.start else Completeness.UNCLEAR
        situation = self.situation(here, opening)
        reflex = await self._hearing.async_reflex()
        talk = overheard and not is_called(text, self._name)
        if talk:
            await self._hearing.async_sound_out(text)
            heard = self._hearing.without_guessing(reflex, text, situation)
        else:
            heard = await self._hearing.async_understand(text, situation)
        if heard and not heard.doubt:
            return completeness(reflex.lexicon, heard.text, heard.understanding, situation)
        so_far = completeness(reflex.lexicon, heard.text if heard else text, None, situation)
        return completeness_of_talk(text, so_far) if talk else so_far

    def plain_request(
        self, reflex: Reflex, text: str, satellite_id: str, here: Area | None, *, follows_up: bool
    ) -> Understanding | None:
        """Return what may be done about speech that did not call the cat, if anything."""
        opening = self.thread(satellite_id).opening.lapsed() if follows_up else Opening()
        heard = self._hearing.without_guessing(reflex, text, self.situation(here, opening))
        if not heard:
            return None
        understanding, letters = heard.understanding, spell(heard.text).letters
        if not is_plain(reflex.names, letters, understanding, follows_up=follows_up):
            return None
        controls = (each for each in understanding.requests if isinstance(each, Control))
        return None if any(map(self._hearing.opens_door, controls)) else understanding
