"""What a model is given to answer."""

from dataclasses import dataclass, field

from ..language.ja.recall.utterances import recalls
from ..language.ja.reflex.speech_acts import is_question
from ..language.ja.text.folding import fold
from ..language.reply import Path, Reply
from ..tools import Caller
from ..types.calls import Consent
from ..types.parse import Matter, Parse, SpeechAct
from .history import History, Step


@dataclass(slots=True)
class Question:
    """One utterance that the reflex has left."""

    parse: Parse
    caller: Caller
    reply: Reply
    history: History
    said: str  # the user's message, with the notes
    notes: tuple[str, ...] = ()
    backend: Path | None = None  # the model that the caller named
    waits: bool = False  # for the whole answer, having nowhere to take a late one
    # The household's statements that are before the model, for `tools.remember.heard` to read out.
    reminded_of: tuple[str, ...] = ()  # recalled for this utterance, newest first
    profile: tuple[str, ...] = ()  # in the local model's prefix
    said_in_full: str = ""  # for the deep brain, if `said` leaves any reminder to the profile

    steps: list[Step] = field(default_factory=list)  # made so far, as the history keeps them
    claimed_to_forget: bool = False  # the model did, and that was dropped
    asked_back: bool = False  # it chose a question, so the next utterance may complete this one

    @property
    def inquires(self) -> bool:
        """Whether it asks to be told something, and wants nothing changed."""
        parse = self.parse
        asks = parse.act is SpeechAct.QUESTION or is_question(parse.text) or "?" in fold(parse.text)
        asks |= recalls(parse.text)
        # Of the home, a request that wants no change is one to be told or shown.
        asks |= parse.matter is not Matter.TALK and Consent.TO_COMMIT in parse.consent
        return asks and not parse.wants

    @property
    def requests(self) -> bool:
        """Whether it asks or wishes for something."""
        return self.parse.wants or Consent.TO_COMMIT in self.parse.consent

    @property
    def needs_a_call(self) -> bool:
        """Whether a model that has made none is worth asking again."""
        wanted = (self.inquires or self.requests) and not self.claimed_to_forget
        return wanted and self.parse.matter is Matter.HOME

    @property
    def may_lead_to_a_deed(self) -> bool:
        """Whether a reading may be only a step on the way."""
        parse = self.parse
        could_wish = Consent.TO_CONTROL in parse.consent and not self.inquires
        return parse.matter is Matter.HOME and (parse.wants or could_wish)
