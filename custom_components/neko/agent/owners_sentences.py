"""Lets a sentence that the owner has written come before Neko's own reading of it."""

from ..language.ja.wordings import wordings
from ..tools import ToolContext
from ..tools.sentence import async_find_sentence
from ..types.parse import Parse, SpeechAct
from .turn import Turn


async def async_prefer_owners(context: ToolContext, turn: Turn, parse: Parse) -> Parse:
    """Return the parse that runs it, or else Neko's.

    Assist has tried the triggers only on the text as it stands, and only in a pipeline. Had one
    matched, the turn would not have come here, so none runs twice.
    """
    utterance, pending = turn.utterance, parse.situation.pending
    answers = pending.question and parse.understood
    # Chat and MCP reach what is exposed, and an automation is not.
    outside = utterance.channel or utterance.waits
    if answers or outside or parse.act is SpeechAct.SUMMONS:
        return parse
    texts = wordings(utterance.text, context.own_name)
    place = {"conversation_id": utterance.conversation_id, "satellite_id": utterance.satellite_id}
    if not (call := await async_find_sentence(context, turn.caller, texts, place)):
        return parse
    return Parse(parse.text, parse.situation, SpeechAct.ORDER, (call,), confides=parse.confides)
