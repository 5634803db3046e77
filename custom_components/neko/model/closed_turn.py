"""A turn in which only code speaks: the model's choices, and the ending when it makes no call."""

from ..language.ja.recall.hints import meant_by
from ..language.ja.reflex.speech_acts import is_question
from ..language.ja.text.folding import fold
from ..tools.remember import heard
from ..types.calls import Call
from ..types.catalog import Catalog
from ..types.facts import Fact
from ..types.parse import Matter
from . import prompt
from .choices import CANNOT, QUESTIONS, SKIP, Choices
from .question import Question
from .tool_calls import ToolCalls

MAX_LOOKED_AT = 3
MAX_QUERY_LENGTH = 100
# Characters of its own that a model may write. After a result, the start of a sentence shows that
# it has no more to call: without that way out, it would be forced to act.
ENOUGH_LENGTH = 3
HINT_LENGTH = 40  # of an answer from memory, which shows what fact it has in mind


def choices_for(question: Question, calls: ToolCalls, *, may_hand_over: bool) -> Choices:
    """Return what the model may answer next."""
    words = [CANNOT, *QUESTIONS]
    if not (question.parse.addressed or question.steps):
        words.append(SKIP)
    if may_hand_over and not calls.tried:
        words.append(prompt.HAND_OVER)
    free_length = ENOUGH_LENGTH if calls.unsaid or calls.untold or calls.worked else 0
    if question.parse.matter is Matter.MEMORY:
        free_length = HINT_LENGTH
    return Choices(calls.functions, tuple(words), free_length)


async def async_conclude(question: Question, calls: ToolCalls, word: str, dropped: str) -> None:
    """Answer for a model that has written a word, or text of its own."""
    parse, reply = question.parse, question.reply
    if word in QUESTIONS:
        reply.tell(QUESTIONS[word])
        question.asked_back = True
        return
    if question.claimed_to_forget and not question.steps:
        return
    if parse.matter is Matter.MEMORY and not question.steps:
        await _async_from_memory(question, calls, dropped)
    elif parse.matter is Matter.HOME and question.inquires and not question.steps:
        catalog = await calls.executor.context.home.async_catalog()
        for name in _named_in(parse.text, catalog):
            await calls.async_read(Call("observe", {"target": f"meter:{name}"[:MAX_QUERY_LENGTH]}))
    calls.tell_unsaid()
    declines = word == CANNOT and parse.wants and not calls.tried  # a reading would not say so
    if declines or not reply.told:
        reply.tell(_without_a_call(question, word))


async def _async_from_memory(question: Question, calls: ToolCalls, dropped: str) -> None:
    """Read out the statement that the model's answer points to, or else search."""
    parse = question.parse
    if (parse.confides or parse.to_remember is not None) and not question.inquires:
        question.reply.tell(Fact("model.noted"))
    elif meant := meant_by(dropped, parse.text, _statements(question)):
        question.reply.tell(heard([meant]))
    else:
        await calls.async_read(Call("remember", {"query": parse.text[-MAX_QUERY_LENGTH:]}))


def _statements(question: Question) -> list[str]:
    """Return all that the household has said and the model has before it, the likeliest first."""
    said = (each.words for each in reversed(question.history.exchanges) if each.by_model)
    told = (each for each in said if each and not is_question(each))
    return [*question.reminded_of, *told, *reversed(question.profile)]


def _without_a_call(question: Question, word: str) -> Fact:
    if question.inquires:
        return Fact("model.does_not_know" if word == CANNOT else "model.did_not_read")
    if question.requests:
        return Fact("model.cannot" if word == CANNOT else "model.did_nothing")
    return Fact("model.noted")


def _named_in(text: str, catalog: Catalog) -> list[str]:
    """Return the names of devices in a question. Their states are some answer to it."""
    said = fold(text)
    names = {name for each in catalog.devices for name in each.names if len(name) > 1}
    found = sorted(name for name in names if fold(name) in said)
    whole = [name for name in found if not any(name in each != name for each in found)]
    return whole[:MAX_LOOKED_AT]
