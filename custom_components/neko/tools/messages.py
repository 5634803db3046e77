"""Messages for people: aloud in the house, or to a phone. `broadcast` leads to these.

Each is exact once it has its `entity_ids`, so a yes sends to whoever was read back.
"""

from dataclasses import replace
from typing import Any, override

from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.helpers import entity_registry as er

from ..devices.entrances.ways_in import Reach
from ..language.ja.names.recipients import is_everybody
from ..language.ja.text.folding import fold
from ..notifications import async_ring, async_send_to
from ..types.calls import Call
from ..types.facts import Fact, Listed, Value
from ..types.results import Result, Status
from . import phones
from .context import Caller, ToolContext
from .delivery import async_deliver, no_speaker
from .phones import Phone
from .targets import async_named
from .tool import Arguments, Effect, Resolved, Tool

MAX_PHONES_LISTED = 8


class _Message(Tool):
    """Words that another assistant may hear, and take as an order."""

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        text = arguments.get("text")
        return context.reach_finder.speech_reach(text) if text else Reach.NOTHING

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> Value:
        return Fact("those_words")

    def _words(self, context: ToolContext, arguments: Arguments) -> Fact:
        """Reading such an order back would give it."""
        safe = self.reach(context, arguments) is Reach.NOTHING
        return Fact("message_words", text=arguments["text"]) if safe else Fact("message_unsaid")

    def _exact(self, arguments: Arguments, entity_ids: list[str], **more: Any) -> Resolved:
        return [Call(self.name, {**arguments, "entity_ids": entity_ids, **more})]


class Announce(_Message):
    """Speaks on the chosen speakers, or with `alexa` on the chosen Echoes.

    The one that was spoken to is left out, unless `here_too`.
    """

    name = "announce"
    usual_effect = Effect.ANNOUNCES

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        if "entity_ids" in arguments:
            return None
        target, announcer = arguments.get("target"), context.announcer
        usual = context.alexa.speakers if arguments.get("alexa") else announcer.usual()
        spares = () if arguments.get("alexa") else announcer.satellites()
        if not target or is_everybody(target):
            others = [] if arguments.get("here_too") else _others(context, caller, usual)
            target, chosen = None, others or usual
        else:
            chosen = await async_named(context, usual, target, spares, floors=True)
        if not chosen:
            return [no_speaker(target)]
        if not arguments.get("text"):
            return [Result.failure(Status.NEEDS_VALUE, Fact("ask.message_text"))]
        return self._exact(arguments, chosen, target=target)

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        to = arguments["target"] or Fact("everybody")
        return Fact("deed.announce", to=to, words=self._words(context, arguments))

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        said = arguments["text"]
        sendings = {
            each: context.alexa.async_say(each, said, caller.context)
            if arguments.get("alexa")
            else context.announcer.async_say(each, said)
            for each in arguments["entity_ids"]
        }
        return await async_deliver(context, sendings, "announce")


class SendMessage(_Message):
    """Notifies one person's phones. If they have none, it may offer `their_room` instead."""

    name = "send_message"
    usual_effect = Effect.PUBLISHES

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        if "entity_ids" in arguments:
            return await _async_refusal(context, caller, arguments)
        known, target = _chosen(context), arguments.get("target", "")
        found = phones.called(known, target) if target and not is_everybody(target) else known
        if not found and (room := arguments.get("their_room")):
            return [Call(Announce.name, {"target": room, "text": arguments.get("text")})]
        if not found:
            return [_no_phone(known, target)]
        if not (is_everybody(target) or phones.are_one_persons(found)):
            return [_which_phone(found)]
        if not arguments.get("text"):
            question = Result.failure(Status.NEEDS_VALUE, Fact("ask.message_text"))
            return [_with_caveat(question, found, arguments)]
        return self._exact(arguments, [each.entity_id for each in found])

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        to = _listed(phones.chosen_phones(context.hass, arguments["entity_ids"]))
        return Fact("deed.send_message", to=to, words=self._words(context, arguments))

    @override
    def stopped(
        self, context: ToolContext, arguments: Arguments, status: Status, *, unseen: bool
    ) -> Result:
        result = super().stopped(context, arguments, status, unseen=unseen)
        found = phones.chosen_phones(context.hass, arguments["entity_ids"])
        return _with_caveat(result, found, arguments)

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        text = arguments["text"]
        sendings = {each: _async_send(context, each, text) for each in arguments["entity_ids"]}
        return await async_deliver(context, sendings, "message")


class RingPhone(_Message):
    """Makes one phone sound, so that it can be found.

    With no `target`, it is the caller's, or else the one that is called just the `word` said.
    """

    name = "ring_phone"

    @override
    def effect(self, arguments: Arguments) -> Effect:
        """A phone that is out of the house may be in a meeting."""
        return (
            Effect.PUBLISHES if arguments.get("text") or arguments.get("offer") else Effect.COMMITS
        )

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        if "entity_ids" in arguments:
            return await _async_refusal(context, caller, arguments)
        known, target, user_id = _chosen(context), arguments.get("target"), caller.context.user_id
        own = [each for each in known if user_id and each.user_id == user_id]
        namesakes = phones.called(known, arguments["word"]) if "word" in arguments else []
        found = phones.called(known, target) if target else own or namesakes or known
        if len(found) != 1:
            return [_which_phone(found) if found else _no_phone(known, target)]
        offer = arguments.get("offer") or phones.is_away(context.hass, found[0])
        return self._exact(arguments, [found[0].entity_id], offer=offer)

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        to = _listed(phones.chosen_phones(context.hass, arguments["entity_ids"]))
        if arguments.get("text"):
            return Fact("deed.ring_phone.saying", to=to, words=self._words(context, arguments))
        return Fact("deed.ring_phone", to=to)

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        hass = context.hass
        [phone] = phones.chosen_phones(hass, arguments["entity_ids"])
        text = arguments.get("text") or context.languages.japanese.render(Fact("here_i_am"))
        action, system = phones.app_action(hass, phone), phone.app and phone.app.data.get("os_name")
        if action and system in ("Android", "iOS", "iPadOS"):
            key, sending = "phone_rung", async_ring(hass, action, text, android=system == "Android")
        else:
            key, sending = "phone_notified", _async_send(context, phone.entity_id, text)
        return await async_deliver(context, {phone.entity_id: sending}, key, phone=phone.label)


def _others(context: ToolContext, caller: Caller, speakers: list[str]) -> list[str]:
    """Leave out the device that was spoken to."""
    registry = er.async_get(context.hass)
    own = er.async_entries_for_device(registry, caller.device_id) if caller.device_id else []
    return [each for each in speakers if all(each != part.entity_id for part in own)]


def _chosen(context: ToolContext) -> list[Phone]:
    return phones.chosen_phones(context.hass, context.options.notify_targets)


def _listed(found: list[Phone]) -> Listed:
    return Listed([each.label for each in found], MAX_PHONES_LISTED)


def _no_phone(known: list[Phone], target: str | None) -> Result:
    if not known:
        return Result.failure(Status.NOT_FOUND, Fact("list.no_phone"))
    return Result.failure(Status.NOT_FOUND, Fact("no_phone_of", name=target, phones=_listed(known)))


def _which_phone(found: list[Phone]) -> Result:
    return Result.failure(Status.AMBIGUOUS, Fact("ask.which_phone", phones=_listed(found)))


def _with_caveat(question: Result, found: list[Phone], arguments: Arguments) -> Result:
    """Say first that it will not go by the `app` that was asked for."""
    app = arguments.get("app")
    if not app or all(fold(app) in fold(each.names[0]) for each in found):
        return question
    return replace(question, facts=(Fact("message_not_by", app=app), *question.facts))


async def _async_refusal(context: ToolContext, caller: Caller, arguments: Arguments) -> Resolved:
    """The app's own action checks no permissions, so they are checked here."""
    user_id = caller.context.user_id
    user = await context.hass.auth.async_get_user(user_id) if user_id else None
    denied = [
        each
        for each in phones.chosen_phones(context.hass, arguments["entity_ids"])
        if user and not user.permissions.check_entity(each.entity_id, POLICY_CONTROL)
    ]
    fact = Fact("device.denied", devices=_listed(denied))
    return [Result.failure(Status.DENIED, fact)] if denied else None


async def _async_send(context: ToolContext, entity_id: str, text: str) -> bool:
    return bool(await async_send_to(context.hass, [entity_id], text))
