"""A turn in which only code speaks: the model's choices, and the ending when it makes no call."""

from ..language.corrections import later_words
from ..language.ja.names.mentions import names_in
from ..language.ja.recall.hints import meant_by
from ..language.ja.recall.statements import seeks_a_fact
from ..language.ja.recall.utterances import recalls
from ..language.ja.reflex.speech_acts import is_question
from ..language.statements import answers, telling
from ..tools.remember import changed, heard, quoted
from ..types.calls import Call, Consent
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
        # The states of the devices that it names are some answer to it.
        for name in (named := names_in(parse.text, catalog)[:MAX_LOOKED_AT]):
            await calls.async_read(Call("observe", {"target": f"meter:{name}"[:MAX_QUERY_LENGTH]}))
        if not named and recalls(parse.text) and seeks_a_fact(parse.text):  # 「車の鍵どこだっけ」
            await _async_from_memory(question, calls, dropped)
    calls.tell_unsaid()
    # A reading would not say so, as a failure has.
    declines = word == CANNOT and parse.wants and not (calls.tried or calls.untold)
    if declines or not reply.told:
        reply.tell(*_without_a_call(question, word))


async def _async_from_memory(question: Question, calls: ToolCalls, dropped: str) -> None:
    """Read out the statement that the model's answer points to, or else search."""
    parse = question.parse
    if (parse.confides or parse.to_remember is not None) and not question.inquires:
        question.reply.tell(Fact("model.noted"))
    elif meant := meant_by(dropped, parse.text, statements := _statements(question)):
        question.reply.tell(_read_out(meant, parse.text, statements[: statements.index(meant)]))
    else:
        await calls.async_read(Call("remember", {"query": parse.text[-MAX_QUERY_LENGTH:]}))


def _read_out(meant: str, asked: str, newer: list[str]) -> Fact:
    """A model may point to a statement on another matter, or to one that no longer holds."""
    if later := later_words(meant, newer):
        return changed(meant, later[0])
    if answers(asked, meant):
        return heard([meant])
    return Fact("recall.nearest", quotes=quoted([meant]))


def _statements(question: Question) -> list[str]:
    """Return the statements that the model has before it, those of each source newest first."""
    said = (each.words for each in reversed(question.history.exchanges) if each.by_model)
    told = (each for each in said if each and not is_question(each))
    return [*told, *question.reminded_of, *reversed(question.profile)]


def _without_a_call(question: Question, word: str) -> list[Fact]:
    told = telling(question.parse.text)
    if told.whole and any(each.lasting for each in told.statements) and not question.steps:
        return [Fact("model.noted")]  # 「グリンピースは昔から嫌いで」 only ends as a request does
    if question.inquires:
        return [Fact("model.does_not_know" if word == CANNOT else "model.did_not_read")]
    if question.requests:
        return [Fact("model.cannot" if word == CANNOT else "model.did_nothing")]
    return after_a_remark(question)


def after_a_remark(question: Question) -> list[Fact]:
    """Return the answer to words that asked for nothing. A hint of a wish gets an offer."""
    parse = question.parse
    hints = Consent.TO_CONTROL in parse.consent and parse.to_the_home > 0
    noted = [] if question.reply.sentences else [Fact("model.noted")]
    return [*noted, *([Fact("model.offer")] if hints else [])]
