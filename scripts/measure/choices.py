"""What a real model chooses, with a closed turn's constraint and without it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from .report import table
from .scoring import Case, Verdict
from .tap import Chat

CALL, LEAK, QUESTION, SENTENCE = "a call", "a call as loose text", "a question back", "a sentence"
_WORDS = ("cannot", "skip", "deep")
SORTS = (CALL, LEAK, QUESTION, *_WORDS, SENTENCE)

# Written apart from Neko's own reader, so that they check it.
_QUESTION = re.compile("ask (device|room|when|what|amount)")
_VALUE = r'(<\|"\|>[^<]*<\|"\|>|[-\d.]+|true|false)'
_GEMMA = rf"<\|tool_call>call:(TOOL)\{{(\w+:{_VALUE}(,\w+:{_VALUE})*)?\}}<tool_call\|>"
_JSON = r'(<tool_call>\n)?\{"name": "(TOOL)", "arguments": \{.*\}\}(\n</tool_call>\n?)?'


def sort_of(chat: Chat) -> str:
    """Return which of `SORTS` a reply is."""
    tools = "|".join(each["function"]["name"] for each in chat.request["tools"])
    text, calls = chat.text.strip(), f"({_GEMMA}|{_JSON})+".replace("TOOL", tools)
    if chat.has_calls or (chat.constrained and re.fullmatch(calls, text)):
        return CALL
    if text in _WORDS:
        return text
    if _QUESTION.fullmatch(text):
        return QUESTION
    return LEAK if re.search(rf"tool_call|\b({tools})\W*[({{:]", text) else SENTENCE


@dataclass
class _Run:
    verdicts: list[Verdict] = field(default_factory=list)
    chats: list[Chat] = field(default_factory=list)

    def figures(self) -> dict[str, int]:
        # A second try has a note after the user's words.
        firsts = [e for e in self.chats if any(_opens(e, each.case) for each in self.verdicts)]
        sorts = Counter(map(sort_of, firsts))
        return {
            "cases": len(self.verdicts),
            "right": sum(each.passed for each in self.verdicts),
            "wrong actions": sum(each.wrong_action for each in self.verdicts),
            **{f"first reply: {sort}": sorts[sort] for sort in SORTS},
            "requests": len(self.chats),
            "requests with the constraint": sum(each.constrained for each in self.chats),
            "tokens written": sum(each.timings.get("predicted_n", 0) for each in self.chats),
        }


@dataclass
class Comparison:
    """The cases that reach the model, each run twice."""

    _with: _Run = field(default_factory=_Run)
    _without: _Run = field(default_factory=_Run)

    def add_constrained(self, verdicts: Sequence[Verdict], chats: Sequence[Chat]) -> list[Case]:
        """Take in a home's first run, and return the cases to run again."""
        reached = [each for each in verdicts if any(_opens(chat, each.case) for chat in chats)]
        self._with.verdicts += reached
        self._with.chats += chats
        return [each.case for each in reached]

    def add_unconstrained(self, verdicts: Sequence[Verdict], chats: Sequence[Chat]) -> None:
        """Take in its second."""
        self._without.verdicts += verdicts
        self._without.chats += chats

    def report(self) -> None:
        """Print the table."""
        constrained, free = self._with.figures(), self._without.figures()
        table(
            "The cases that reached the model",
            ["", "With the constraint", "Without"],
            ([label, figure, free[label]] for label, figure in constrained.items()),
        )


def _opens(chat: Chat, case: Case) -> bool:
    return not chat.follows_a_result and chat.said.endswith(tuple(map(str, case["say"])))
