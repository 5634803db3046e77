"""Keeps each language's parser in step with the home, and parses an utterance once."""

from dataclasses import replace
from functools import partial
from typing import cast

from homeassistant.core import callback
from homeassistant.util import dt as dt_util

from ..devices.home import Derived
from ..devices.kinds.todo import items_left
from ..devices.people import async_people_names
from ..language.base import Language
from ..language.ja.names.names import Names
from ..language.ja.parser import JapaneseParser
from ..language.ja.text.folding import spell
from ..language.parser import Parser
from ..server.coordinator import ServerCoordinator
from ..tools import ToolContext
from ..tools.phones import recipients
from ..types.catalog import Area, Catalog
from ..types.facts import Fact
from ..types.parse import Parse, Situation, SpeechAct
from .by_sound import SoundMatcher


class Parsing:
    """After a rename, the old parser serves for whatever that cannot have changed."""

    def __init__(self, context: ToolContext, coordinator: ServerCoordinator) -> None:
        self._context = context
        self._home = context.home
        self._parsers: dict[Language, Derived[Names, Parser]] = {}
        self._handed_on: tuple[Parser, Parse] | None = None
        self.by_sound = SoundMatcher(context, coordinator)

    async def async_prepare(self) -> None:
        """Get ready for the next turn."""
        japanese = await self._async_current(self._context.languages.japanese)
        self.by_sound.async_prepare(japanese.names)
        for language in list(self._parsers):
            await self._async_current(language)

    async def async_parser(self, language: Language) -> Parser:
        """Return a parser that knows the home's devices, though perhaps by their last names."""
        latest, catalog = self._derived(language).latest, await self._home.async_catalog()
        if latest and catalog.is_only_renamed(latest.names.catalog):
            return latest
        return await self._async_current(language)

    async def async_japanese(self) -> JapaneseParser:
        """Return the one that judges speech before it is a turn."""
        return cast("JapaneseParser", await self.async_parser(self._context.languages.japanese))

    async def async_current_japanese(self) -> JapaneseParser:
        """Return it as it is after every rename so far."""
        return cast("JapaneseParser", await self._async_current(self._context.languages.japanese))

    def situation(self, left_open: Situation, here: Area | None, *, researching: bool) -> Situation:
        """Return what a session left open, with the place and the moment."""

        def state(entity_id: str) -> str | None:
            found = self._home.hass.states.get(entity_id)
            return found.state if found else None

        topic = left_open.pending.choice or left_open.topic
        if topic and not all(self._home.device(each.entity_id) for each in topic.devices):
            left_open = replace(
                left_open, topic=None, pending=replace(left_open.pending, choice=None)
            )
        now = dt_util.now()
        return replace(
            left_open,
            here=here,
            today=now.date(),
            now=now,
            state=state,
            researching=researching,
            can_search=self._context.options.web_search,
            items=partial(items_left, self._home.hass),
            recipients=partial(recipients, self._home.hass, self._context.options.notify_targets),
            options=self._home.options,
            timers=self._context.timers.running,
            people=async_people_names(self._home.hass),
        )

    @callback
    def async_hand_on(self, parser: Parser, parse: Parse) -> None:
        """Keep a satellite's parse for the turn that is about to begin."""
        self._handed_on = (parser, parse)

    async def async_parse(self, language: Language, text: str, situation: Situation) -> Parse:
        """Return what is written if that makes sense, or else what it sounds like."""
        parser = await self.async_parser(language)
        # A long text, or an order for thousands of devices, would hold up the event loop.
        run = self._home.hass.async_add_executor_job
        (earlier, parse), self._handed_on = self._handed_on or (None, None), None
        if not (earlier is parser and parse and (parse.text, parse.situation) == (text, situation)):
            parse = await run(parser.parse, text, situation)
        if _may_be_outdated(parse, parser.names.catalog, await self._home.async_catalog()):
            parser = await self._async_current(language)
            parse = await run(parser.parse, text, situation)
        return (
            await self._async_by_sound(parser, parse)
            if isinstance(parser, JapaneseParser)
            else parse
        )

    async def _async_by_sound(self, parser: JapaneseParser, parse: Parse) -> Parse:
        text, situation, guess = parse.text, parse.situation, None
        if misheard := parser.may_be_misheard(parse):
            guess = await self.by_sound.async_guess(parser, text, situation)
        unread = misheard and not parse.understood and (not guess or guess.doubt)
        if unread and (cry := await self.by_sound.async_cry(parser, text, situation)):
            return Parse(text, situation, SpeechAct.CRY, addressed=parse.addressed, cry=cry)
        # 「6時に今の暖房つけて」 reads as an order that cannot be scheduled.
        if not guess and (misheard or parse.facts == (Fact("cannot.later"),)):
            guess = await self.by_sound.async_mend(parser, text, situation)
        if guess and not (guess.doubt and (parse.understood or parse.attempt)):
            return parser.as_guessed(parse, guess)
        return parse

    @callback
    def async_forget(self) -> None:
        """Drop the words that are being held."""
        self._handed_on = None
        self.by_sound.async_forget()

    async def _async_current(self, language: Language) -> Parser:
        return await self._derived(language).async_get(await self._home.async_names())

    def _derived(self, language: Language) -> Derived[Names, Parser]:
        if language not in self._parsers:

            def build(names: Names) -> Parser:
                return language.parser(names, self._context.own_name)

            self._parsers[language] = Derived(self._home.hass, build)
        return self._parsers[language]


def _may_be_outdated(parse: Parse, old: Catalog, new: Catalog) -> bool:
    """Return whether a parse by the old names has to do with any that have changed."""
    if old is new or not new.is_only_renamed(old):
        return old is not new
    pairs = [each for each in zip(old.devices, new.devices, strict=True) if each[0] is not each[1]]
    meant = {device.entity_id for device in parse.topic.devices} if parse.topic else set()
    letters = spell(parse.text).letters
    return bool(parse.facts) or any(
        was.entity_id in meant
        or any(spell(name).letters in letters for name in {*was.names} ^ {*now.names})
        for was, now in pairs
    )
