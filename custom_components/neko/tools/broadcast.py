"""Speaks elsewhere: on speakers, to a phone, through Alexa, or in public."""

from collections.abc import Sequence
from typing import override

import probatio

from ..devices.entrances.ways_in import Reach
from ..language.ja.prompts import DESCRIPTIONS
from ..social import Posted
from ..types.calls import Call
from ..types.facts import Fact, Listed, Value
from ..types.results import Result, Status
from .arguments import choice, text
from .context import Caller, Right, ToolContext
from .delivery import async_deliver
from .messages import Announce, RingPhone, SendMessage
from .tool import Arguments, Effect, PublicTool, Resolved

MAX_TEXT_LENGTH = 3000  # Bluesky's limit in bytes; one of its 300 graphemes may be many characters
MAX_ROUTINES_LISTED = 8
POST_TIMEOUT_S = 75
SOCIAL = "social"
ROUTINE = "alexa_routine"

_MESSAGES = {
    "voice": Call(Announce.name, {"here_too": True}),
    "phone": Call(SendMessage.name),
    "ring": Call(RingPhone.name),
    "alexa_say": Call(Announce.name, {"alexa": True, "here_too": True}),
}
# Most routines control a device.
_EFFECTS = {ROUTINE: Effect.CONTROLS, SOCIAL: Effect.PUBLISHES}


class Broadcast(PublicTool):
    """Sends a text down one channel. A routine is exact once it has its `entity_id`."""

    name = "broadcast"
    description = DESCRIPTIONS[name]
    schema = probatio.Schema(
        {
            probatio.Required("channel"): choice((*_MESSAGES, ROUTINE, SOCIAL)),
            probatio.Required("text"): text(MAX_TEXT_LENGTH),
            probatio.Optional(
                "target",
                description="A room, a floor or a speaker. For phone and ring, a person or a phone",
            ): text(),
        }
    )
    usual_effect = Effect.COMMITS
    timeout_s = POST_TIMEOUT_S

    @override
    def check(self, arguments: Arguments) -> None:
        if "target" in arguments and arguments["channel"] in (ROUTINE, SOCIAL):
            raise probatio.Invalid(f"{arguments['channel']} does not take target")

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return _EFFECTS.get(arguments["channel"], Effect.COMMITS)

    @override
    def right(self, arguments: Arguments) -> Right | None:
        return Right.POSTING if arguments["channel"] == SOCIAL else None

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        social, alexa, said = context.social, context.alexa, arguments["text"]
        if message := _MESSAGES.get(arguments["channel"]):
            return [Call(message.tool, {**arguments, **message.arguments})]
        if arguments["channel"] == SOCIAL and not social.enabled:
            return [Result.failure(Status.NO_ACCOUNT)]
        if arguments["channel"] == SOCIAL and not social.can_post:
            return [_posted([Posted(name, problem=why) for name, why in social.obstacles.items()])]
        if arguments["channel"] != ROUTINE or arguments.get("entity_id") in alexa.routines:
            return None
        if len(found := alexa.find_routines(said)) == 1:
            exact = {"text": alexa.routine_name(found[0]), "entity_id": found[0]}
            return [Call(self.name, {**arguments, **exact})]
        facts = [Fact("routine.unknown", name=said)]
        if names := [alexa.routine_name(each) for each in found or alexa.routines]:
            facts.append(Fact("routine.choices", names=Listed(names, MAX_ROUTINES_LISTED)))
        return [Result(Status.NO_ROUTINE, tuple(facts))]

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        if arguments["channel"] == ROUTINE:
            return context.reach_finder.script_reach(arguments["entity_id"])
        return Reach.NOTHING

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> Value:
        if arguments["channel"] == ROUTINE:
            return Fact("the_routine", name=arguments["text"])
        return Fact("those_words")

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        key = "deed.post" if arguments["channel"] == SOCIAL else "deed.run_routine"
        return Fact(key, text=arguments["text"])

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        said = arguments["text"]
        if arguments["channel"] == SOCIAL:
            return _posted(await context.social.async_post(said))
        routine = arguments["entity_id"]
        sendings = {routine: context.alexa.async_run_routine(routine, caller.context)}
        return await async_deliver(context, sendings, "routine", name=said)


def _posted(posts: Sequence[Posted]) -> Result:
    rows = [
        {
            "service": each.service.value,
            "url": each.url,
            "problem": each.problem and each.problem.value,
        }
        for each in posts
    ]
    facts = (
        Fact(f"post.{each.problem or 'done'}", service=Fact(f"service.{each.service}"))
        for each in posts
    )
    status = Status.NOT_POSTED if all(each.problem for each in posts) else Status.DONE
    return Result(status, tuple(facts), {"results": rows})
