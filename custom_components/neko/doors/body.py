"""Neko as another assistant's voice and face."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from homeassistant.exceptions import HomeAssistantError

from ..runtime import async_get_runtime
from ..satellite import Expression, NoticeKind, Satellite
from ..tools import Asker, Effect, Kit, Result, Tool
from ..tools.base import Arguments
from ..tools.broadcast import no_speaker
from ..tools.delivery import async_deliver
from ..tools.guarded import stopped
from ..tools.parameter import Parameter
from ..tools.targets import async_choose_speakers, async_named

MAX_SPEECH_LENGTH = 1000

_FACES = tuple(map(str, Expression))
_NO_SCREEN = Result("画面のある端末が、つながっておらぬ。", error="no_screen")
_TARGET = Parameter("target", str, "A room, or a satellite's name or entity ID. Default: all")


async def _async_bodies(
    kit: Kit, target: str | None, spares: Sequence[str] = ()
) -> dict[str, Satellite] | None:
    """Return the screens meant, or `None` if a name is neither a screen's nor a spare's."""
    bodies = {
        key: body
        for key, body in async_get_runtime(kit.hass).satellites.by_entity_id().items()
        if body.connected
    }
    named = await async_named(kit, list(bodies), target, spares)
    return None if target and not named else {key: bodies[key] for key in named if key in bodies}


async def _async_all(sendings: Iterable[Awaitable[None]]) -> None:
    """Raise a failure only once every screen has been tried."""
    for result in await asyncio.gather(*sendings, return_exceptions=True):
        if isinstance(result, BaseException):
            raise result


async def _async_wear(kit: Kit, expression: str | None, entity_id: str) -> None:
    if expression:
        async_get_runtime(kit.hass).face.async_wear(Expression(expression))
        if body := async_get_runtime(kit.hass).satellites.by_entity_id().get(entity_id):
            with suppress(HomeAssistantError):  # the speech is about to fail, and say so
                await body.async_set_expression(expression)


async def _async_speak(
    kit: Kit, asker: Asker, text: str, target: str | None, expression: str | None
) -> Result:
    again = partial(_async_speak, kit, text=text, target=target, expression=expression)
    if refusal := stopped(kit, asker, kit.house.guard.speech_reach(text), "その言葉", again):
        return refusal
    sendings = {
        each: kit.announcer.async_say(
            each, text, before=partial(_async_wear, kit, expression, each)
        )
        for each in await async_choose_speakers(kit, target)
    }
    if not sendings:
        return no_speaker(target)
    return await async_deliver(kit, sendings, "話したぞ。", "順に話すぞ。")


class Speak(Tool):
    """Speaks."""

    name = "speak"
    description = "Say Japanese text aloud in the room. It waits behind a live conversation."
    parameters = (
        Parameter("text", str, required=True, max_length=MAX_SPEECH_LENGTH),
        Parameter("expression", str, "The face to wear meanwhile", _FACES),
        _TARGET,
    )
    usual_effect = Effect.NOTES

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Queue it."""
        return await _async_speak(
            kit, asker, arguments["text"], arguments.get("target"), arguments.get("expression")
        )


class SetExpression(Tool):
    """Changes the face."""

    name = "set_expression"
    description = "Change the cat's face for a while."
    parameters = (Parameter("expression", str, choices=_FACES, required=True), _TARGET)
    usual_effect = Effect.NOTES

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Set it on the screens, and on the sensor that other bodies follow."""
        bodies = await _async_bodies(kit, arguments.get("target"), kit.announcer.satellites())
        if bodies is None:
            return _NO_SCREEN
        async_get_runtime(kit.hass).face.async_wear(Expression(arguments["expression"]))
        await _async_all(
            body.async_set_expression(arguments["expression"]) for body in bodies.values()
        )
        return Result("表情を変えたぞ。", {"satellites": list(bodies)})


class Notify(Tool):
    """Shows a notice."""

    name = "notify"
    description = "Show a short notice on the cat's screen and LED, and optionally say it."
    parameters = (
        Parameter("kind", str, choices=tuple(map(str, NoticeKind)), required=True),
        Parameter("summary", str, required=True, max_length=200),
        Parameter("speak", bool, "Default: false"),
        Parameter("led", bool, "Default: true"),
        _TARGET,
    )
    usual_effect = Effect.NOTES

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Show it, and speak it if asked."""
        summary, target = arguments["summary"], arguments.get("target")
        speakers = await async_choose_speakers(kit, target) if arguments.get("speak") else ()
        bodies = await _async_bodies(kit, target, speakers) or {}
        await _async_all(
            body.async_show_notice(arguments["kind"], summary, led=arguments.get("led", True))
            for body in bodies.values()
        )
        shown = Result("画面に出したぞ。", {"satellites": list(bodies)})
        if not arguments.get("speak"):
            return shown if bodies else _NO_SCREEN
        spoken = await _async_speak(kit, asker, summary, target, None)
        return Result(shown.speech + spoken.speech, shown.data | spoken.data) if bodies else spoken
