"""Forgets what was said, and tells what went."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from time import monotonic
from typing import override

from homeassistant.util import dt as dt_util

from ..language.ja.recall.utterances import is_pleasantry
from ..language.ja.reflex.forgetting import opening_of, points_back
from ..language.parser import to_remember
from ..memory import ExchangeKind, Memory, MemoryUnavailableError, Mentions, Remembered
from ..memory.ledger import Ledger
from ..types.calls import Call, Consent, HeldCall
from ..types.facts import Fact, Listed, clip
from ..types.results import Result, Status
from .context import Caller, Right, ToolContext
from .tool import Arguments, Effect, Tool

MAX_FORGOTTEN = 100
JUST_NOW = timedelta(minutes=30)
A_WHILE_AGO = timedelta(hours=3)
OFF_RECORD_MINUTES = 10
MAX_QUOTES = 5
MAX_QUOTE_LENGTH = 40
FORGET_TIMEOUT_S = 60  # the file is scrubbed, so that the words are really gone


class ForgetTalk(Tool):
    """Forgets the caller's last exchange at once, and anything else after a yes.

    It quotes only the caller's own words, and deletes others' only by topic. A call has a `topic`,
    says `which` of the caller's words, or has the `ids` that a yes deletes.
    """

    name = "forget"
    timeout_s = FORGET_TIMEOUT_S

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect.COMMITS if "ids" in arguments else Effect.NOTES

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        forgetter = Forgetter(context, caller)
        try:
            result = await forgetter.async_do(arguments)
        except MemoryUnavailableError:
            forgetter.drop()
            result = Result.failure(Status.NO_MEMORY)
        return replace(result, private=True)


class Forgetter:
    """The stored words of one caller."""

    def __init__(self, context: ToolContext, caller: Caller) -> None:
        self._ledger = Ledger.of(context.hass)
        self._memory: Memory = self._ledger.memory or context.memory
        self._owner = caller.owner
        self._only_own = Right.MEMORY in caller.denied

    async def async_do(self, arguments: Arguments) -> Result:
        """Carry out a call. Raises `MemoryUnavailableError`."""
        if "ids" in arguments:
            return await self._async_delete(arguments)
        hush = arguments.get("hush", False)
        if topic := arguments.get("topic"):
            return await self._async_topic(topic, hush=hush)
        match arguments["which"]:
            case "everything":
                return Result.of(Fact("forget.not_everything"))
            case "last":
                return await self._async_last(hush=hush, of_talk=arguments["of_talk"])
            case "coming":
                return Result.of(self._go_off_record())
            case "counted":
                return await self._async_counted(arguments["places"])
            case "claimed":
                return await self._async_claimed(arguments["said"])
            case which:
                return await self._async_confided(which)

    async def async_talked_last(self, *, telling: bool) -> bool:
        """Return whether the last stored exchange was talk, or a statement, and lately."""
        try:
            last = _within(A_WHILE_AGO, await self._async_own())[:1]
        except MemoryUnavailableError:
            return False
        return any(_tells(e) if telling else e.kind is not ExchangeKind.ROUTINE for e in last)

    def drop(self) -> None:
        """Drop the caller's short-term memory, and keep their turns under way out of the file."""
        self._ledger.async_drop(self._owner)

    async def _async_own(self) -> list[Remembered]:
        return await self._memory.async_said_by(self._owner)

    async def _async_delete(self, arguments: Arguments) -> Result:
        self.drop()
        if arguments["shared"]:
            self._ledger.async_drop_all(up_to_now=False)
        await self._memory.async_forget_mentions(arguments["ids"], arguments["reply_ids"])
        if (told := arguments["count"]) > 1:
            return Result.of(Fact("forget.forgot_those", count=told))
        return Result.of(Fact("forget.forgot_that"))

    async def _async_claimed(self, said: str) -> Result:
        """Ask, after a turn that a model took for a request to forget. It may hold the secret."""
        own = await self._async_own()
        asked = [each for each in own[:1] if each.user == said]
        earlier = _meant(_within(A_WHILE_AGO, own[len(asked) :]))
        return await self._async_offer_each([], [*filter(None, [earlier]), *asked])

    async def _async_last(self, *, hush: bool, of_talk: bool) -> Result:
        own = await self._async_own()
        recent, unkept = _within(JUST_NOW, own), self._ledger.unkept.get(self._owner)
        if not recent or unkept:
            self.drop()
            lead = [Fact("forget.nothing_left")] if recent or not _meant(own) else []
            # With nothing before it, 「オフレコで」 is about what comes next.
            lead += [self._go_off_record()] if hush and not recent else []
            return await self._async_offer_earlier(lead, own)
        if of_talk and not _is_talk(own[0]) and _meant(own):
            return await self._async_offer_earlier([], own)
        repeats = _with_repeats(own[0], own)
        self.drop()
        await self._memory.async_forget(ids=[each.id for each in repeats])
        forgot = Fact("forget.forgot", quotes=_quotes([opening_of(own[0].user)]))
        # A question or a 「ありがとう」 may only have followed what was meant.
        rest = [] if _tells(own[0]) else [each for each in own if each not in repeats]
        return await self._async_offer_earlier([forgot], _within(A_WHILE_AGO, rest))

    async def _async_confided(self, which: str) -> Result:
        self._ledger.unkept[self._owner] = True
        own = [] if which == "these" else await self._async_own()
        if which == "perhaps_last" and _meant(own):
            return await self._async_offer_earlier([], own)
        return await self._async_offer_earlier([Fact("forget.not_kept")], _within(A_WHILE_AGO, own))

    async def _async_counted(self, places: Sequence[int]) -> Result:
        talk = list(filter(_is_talk, await self._async_own()))
        if places[0] < 0:
            meant = (_within(JUST_NOW, talk) or _within(A_WHILE_AGO, talk) or talk[:1])[-1:]
        else:
            # After 「今のは忘れて」, 「その前の話」 is the last that is left.
            gone = 1 if places[0] and self._ledger.unkept.get(self._owner) else 0
            meant = talk[places[0] - gone : places[-1] + 1 - gone]
        if talk and not meant:
            return await self._async_offer_each([Fact("forget.none_so_early")], talk[-1:])
        return await self._async_offer_each([], meant[::-1])

    def _go_off_record(self) -> Fact:
        self._ledger.off_record_until[self._owner] = monotonic() + 60 * OFF_RECORD_MINUTES
        return Fact("forget.off_record", minutes=OFF_RECORD_MINUTES)

    async def _async_offer_earlier(self, lead: list[Fact], own: list[Remembered]) -> Result:
        if not (meant := _meant(own)):
            return Result(Status.DONE, tuple(lead))
        # The reply to a 「ありがとう」 may repeat it.
        after = [
            each
            for each in own[: own.index(meant)]
            if each.kind is not ExchangeKind.ROUTINE and not _is_talk(each)
        ]
        ids = [each.id for each in (*_with_repeats(meant, own), *after)]
        found = await self._memory.async_around(ids, self._owner)
        quotes = _quotes([opening_of(e.user) for e in (meant, *filter(_is_talk, found.facts))])
        return _hold(lead, Fact("deed.forget_too" if lead else "deed.forget", quotes=quotes), found)

    async def _async_offer_each(self, lead: list[Fact], meant: list[Remembered]) -> Result:
        if not meant:
            return Result.of(Fact("forget.nothing_left"))
        own = await self._async_own()
        ids = [repeat.id for each in meant for repeat in _with_repeats(each, own)]
        found = await self._memory.async_around(ids, self._owner)
        quotes = _quotes([opening_of(each.user) for each in (*meant, *found.facts)])
        return _hold(lead, Fact("deed.forget", quotes=quotes), found)

    async def _async_topic(self, topic: str, *, hush: bool) -> Result:
        found = await self._memory.async_about(topic, self._owner, only_own=self._only_own)
        words, total = clip(topic, MAX_QUOTE_LENGTH), len(found)
        if total > MAX_FORGOTTEN:
            return Result.of(Fact("forget.too_many", count=MAX_FORGOTTEN))
        if not found and points_back(topic) and _meant(said := await self._async_own()):
            return await self._async_offer_earlier([], said)
        if not found and hush:  # 「会社を辞めるのは内緒ね」 may be the first of it
            return await self._async_confided("these_or_last")
        if not found:
            key = "forget.not_yours" if self._only_own else "forget.unknown"
            return Result.of(Fact(key, topic=words))
        deed = Fact("deed.forget_topic", topic=words, count=total)
        if own := [each for each in found.exchanges if each.owner == self._owner]:
            facts = [each for each in found.facts if each in own] or own[:1]
            said_once = dict.fromkeys(each.user for each in sorted(facts, key=lambda e: e.id))
            quotes = [clip(each, MAX_QUOTE_LENGTH) for each in said_once][-MAX_QUOTES:]
            key = "deed.forget_each" if total > 1 else "deed.forget"
            key = "deed.forget_such_as" if total > len(quotes) else key
            deed = Fact(key, quotes=_quotes(quotes), count=total)
        owners = {each.owner for each in (*found.exchanges, *found.replies)}
        lead = [Fact("forget.others_too")] if owners - {self._owner, None} else []
        return _hold(lead, deed, found, total, shared=owners != {self._owner})


def _hold(
    lead: list[Fact], deed: Fact, found: Mentions, total: int = 1, *, shared: bool = False
) -> Result:
    ids = {"ids": [e.id for e in found.exchanges], "reply_ids": [e.id for e in found.replies]}
    call = Call(ForgetTalk.name, {**ids, "count": total, "shared": shared})
    facts = (*lead, Fact("ask.confirm", deed=deed))
    return Result(Status.NEEDS_APPROVAL, facts, held=(HeldCall(call, Consent.TO_THIS_CALL),))


def _quotes(texts: Sequence[str]) -> Listed:
    return Listed([Fact("quote", text=each) for each in dict.fromkeys(texts)], MAX_FORGOTTEN)


def _within(span: timedelta, own: list[Remembered]) -> list[Remembered]:
    since = dt_util.utcnow() - span
    return [each for each in own if each.ts >= since]


def _meant(own: list[Remembered]) -> Remembered | None:
    """Return the last talk, or the statement that came shortly before some questions."""
    talk = list(filter(_is_talk, own))
    told = (each for each in talk if _tells(each) and talk[0].ts - each.ts <= JUST_NOW)
    return next(told, talk[0] if talk else None)


def _is_talk(exchange: Remembered) -> bool:
    said, routine = exchange.user, exchange.kind is ExchangeKind.ROUTINE
    return not (routine or is_pleasantry(said) or to_remember(said) == "")


def _tells(exchange: Remembered) -> bool:
    return exchange.kind is ExchangeKind.TOLD and _is_talk(exchange)


def _with_repeats(exchange: Remembered, own: list[Remembered]) -> list[Remembered]:
    return [each for each in own if each.user == exchange.user]
