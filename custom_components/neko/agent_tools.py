"""The tools for other assistants that need the agent itself. The cat's models see none of them."""

from typing import Any, override

import probatio
from homeassistant.components import assist_satellite

from .agent.late_answers import for_chat
from .agent.turn import Utterance
from .const import LANGUAGE, MAX_UTTERANCE_LENGTH
from .language.reply import Ending, Path
from .runtime import async_get_runtime
from .states import is_occupied, is_usable, name_of
from .tools import MAIN_TOOLS, OTHERS_TOOLS, Caller, Effect, PublicTool, Right, ToolContext
from .tools.arguments import choice, text
from .tools.tool import Arguments
from .types.facts import Fact
from .types.results import Result

ASK_TIMEOUT_S = 260  # the local model, the deep brain, and the local model again


class Ask(PublicTool):
    """Talks to the cat. Nobody can be seen behind text, so it never unlocks."""

    name = "ask"
    description = "Say something to the cat in Japanese, as if aloud, and get its reply."
    schema = probatio.Schema(
        {
            probatio.Required("prompt"): text(MAX_UTTERANCE_LENGTH),
            probatio.Optional("context", description="Background for the model"): text(
                MAX_UTTERANCE_LENGTH
            ),
            probatio.Optional("backend", description="The model to try first"): choice(
                (Path.LOCAL, Path.DEEP)
            ),
        }
    )
    usual_effect = Effect.CONTROLS
    timeout_s = ASK_TIMEOUT_S

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        channel = arguments.get("channel")
        # A caller with fewer rights must not read, in the history, what another was told.
        rights = ",".join(sorted(right.name for right in caller.denied))
        agent = async_get_runtime(context.hass).agent
        utterance = Utterance(
            arguments["prompt"],
            LANGUAGE,
            f"ask/{rights}/{caller.context.user_id}/{channel or ''}",
            caller.context,
            background=arguments.get("context"),
            denied=caller.denied | {Right.UNLOCKING, Right.TEACHING},
            backend=Path(arguments["backend"]) if "backend" in arguments else None,
            channel=channel,
            waits=channel is None,
        )
        reply = (await agent.async_answer(await agent.async_conceal(utterance))).reply
        return Result.of(
            Fact("found", text=for_chat(reply.text)),
            backend=reply.path.value,
            asks=reply.asks,
            pending=reply.ending is Ending.HANDED_OVER,
        )


class AskInChannel(Ask):
    """The action. A channel keeps a history, and takes late answers, which MCP has no way to."""

    schema = Ask.schema.extend({probatio.Optional("channel"): text()})


class GetPresence(PublicTool):
    """Reads the chosen sensors."""

    name = "get_presence"
    usual_effect = Effect.READS
    description = "What the home's occupancy sensors see, and when a voice was last heard."
    schema = probatio.Schema({})

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        hass, sensors = context.hass, []
        for entity_id in context.options.presence:
            state = hass.states.get(entity_id)
            row: dict[str, Any] = {"entity_id": entity_id, "name": name_of(hass, entity_id)}
            row["state"] = state and state.state
            row["since"] = state and state.last_changed.isoformat(timespec="seconds")
            sensors.append(row | {"occupied": is_occupied(hass, entity_id)})
        known = [each["occupied"] for each in sensors if each["occupied"] is not None]
        voices = [each.last_voice for each in context.satellites]
        voices.append(async_get_runtime(hass).agent.journal.last_voice)
        last = max(filter(None, voices), default=None)
        return Result.of(
            Fact(f"presence.{'somebody' if any(known) else 'nobody' if known else 'unknown'}"),
            occupied=any(known) if known else None,
            sensors=sensors,
            last_voice=last and last.isoformat(timespec="seconds"),
        )


class GetStatus(PublicTool):
    """Reports on Neko itself."""

    name = "get_status"
    usual_effect = Effect.READS
    description = "Each satellite's link, state and listening mode, and which backends are up."
    schema = probatio.Schema({})

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        runtime, own = async_get_runtime(context.hass), context.satellites.by_entity_id()
        coordinator, models = runtime.coordinator, runtime.agent.models
        status = coordinator.data if coordinator.last_update_success else None
        backends: dict[str, Any] = {
            "local": {"model": coordinator.model, "up": coordinator.offers(coordinator.model)},
            "deep": models.deep and {"model": models.deep, "up": models.deep_is_up},
        }
        for name in ("stt", "tts", "embeddings"):
            part = getattr(coordinator.data, name, None)
            backends[name] = part and {"up": status is not None and part.ready}
        satellites = [
            {
                "entity_id": state.entity_id,
                "name": state.name,
                "connected": is_usable(context.hass, state.entity_id),
                "state": state.state,
                "mode": satellite.mode.value if (satellite := own.get(state.entity_id)) else None,
            }
            for state in context.hass.states.async_all(assist_satellite.DOMAIN)
        ]
        mode = "full" if backends["local"]["up"] or models.deep_is_up else "reflex_only"
        return Result.of(
            Fact(f"health.{mode}"),
            mode=mode,
            expression=context.face.expression.value,
            open_questions=len(runtime.agent.hand_overs),
            satellites=satellites,
            backends=backends,
            troubles=runtime.troubles.rows(),
        )


# Each is an action. MCP has them all too, but asks with no channel.
PUBLIC_TOOLS: dict[str, PublicTool] = {
    tool.name: tool
    for tool in (*MAIN_TOOLS.values(), *OTHERS_TOOLS, GetPresence(), GetStatus(), AskInChannel())
}
