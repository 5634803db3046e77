"""A whole turn, in text."""

from ..agent.late import for_chat
from ..agent.turn import Path, Utterance
from ..const import LANGUAGE, MAX_UTTERANCE_LENGTH
from ..runtime import async_get_runtime
from ..tools import Asker, Effect, Kit, Result, Right, Tool
from ..tools.base import Arguments
from ..tools.parameter import Parameter

ASK_TIMEOUT_S = 260  # the local model, the deep brain, and the local model again


class Ask(Tool):
    """Talks to the cat. Nobody can be seen behind text, so it never unlocks."""

    name = "ask"
    description = "Say something to the cat in Japanese, as if aloud, and get its reply."
    parameters: tuple[Parameter, ...] = (
        Parameter("prompt", str, required=True, max_length=MAX_UTTERANCE_LENGTH),
        Parameter("context", str, "Background for the model", max_length=MAX_UTTERANCE_LENGTH),
        Parameter("backend", str, "The model to try first", (Path.LOCAL.value, Path.DEEP.value)),
    )
    usual_effect = Effect.WORKS
    timeout_s = ASK_TIMEOUT_S

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Take the turn."""
        channel = arguments.get("channel")
        # A caller with fewer rights must not read, in the history, what another was told.
        rights = ",".join(sorted(right.name for right in asker.denied))
        cat = async_get_runtime(kit.hass).agent
        utterance = Utterance(
            arguments["prompt"],
            LANGUAGE,
            f"ask/{rights}/{asker.context.user_id}/{channel or ''}",
            asker.context,
            background=arguments.get("context"),
            denied=asker.denied | {Right.UNLOCKING},
            backend=Path(arguments["backend"]) if "backend" in arguments else None,
            channel=channel,
            waits=channel is None,
        )
        turn = await cat.async_answer(await cat.async_conceal(utterance))
        return Result(
            for_chat(turn.reply),
            {"backend": turn.path.value, "asks": turn.asks, "pending": turn.handed_over},
        )


class AskInChannel(Ask):
    """The action. A channel keeps a history, and takes late answers, which MCP has no way to."""

    parameters = (*Ask.parameters, Parameter("channel", str))
