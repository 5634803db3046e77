"""Reads English with no model."""

from typing import override

from ...types.parse import Parse, Situation
from ..parser import Parser
from . import speech_acts


class AnswerParser(Parser):
    """Reads only a yes or a no to Neko's question."""

    @override
    def read(self, text: str, situation: Situation) -> Parse:
        if situation.pending.calls and (answer := speech_acts.answer(text)):
            return Parse(text, situation, answer, exact=True)
        return self.for_model(text, situation, may_control=True)
