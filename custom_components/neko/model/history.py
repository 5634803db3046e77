"""The last few exchanges of one conversation, as a model reads them."""

from dataclasses import dataclass, field

from ..types.calls import Call

# A trim moves the start of the prompt, which costs the server its cache. So it is done seldom,
# in a block.
MOST_EXCHANGES = 9
KEPT_EXCHANGES = 5
MOST_CHARACTERS = 5000


@dataclass(frozen=True, slots=True)
class Step:
    """A call as a model writes it, and its result as the model is told it."""

    call: Call
    result: str


@dataclass(frozen=True, slots=True)
class Exchange:
    """A finished turn."""

    said: str  # as the model was, or would have been, given it
    steps: tuple[Step, ...]
    reply: str
    by_model: bool
    words: str = ""  # the user's own, without the notes

    def __len__(self) -> int:
        return len(self.said) + len(self.reply) + sum(len(step.result) for step in self.steps)


@dataclass(slots=True, eq=False)
class History:
    """What follows the prompt's constant start."""

    exchanges: list[Exchange] = field(default_factory=list)
    summary: str = ""
    unsummarised: list[Exchange] = field(default_factory=list)
    setting: str = ""  # the room and time of day that the model was last told
    recalled: bool = False  # so it may quote what others said

    def record(self, exchange: Exchange) -> None:
        """Add an exchange, and trim if it is time."""
        self.exchanges.append(exchange)
        if len(self.exchanges) > MOST_EXCHANGES:
            self._trim(KEPT_EXCHANGES)
        while sum(map(len, self.exchanges)) > MOST_CHARACTERS:
            self._trim(len(self.exchanges) // 2)

    def forget(self) -> None:
        """Drop it all."""
        self.exchanges, self.unsummarised, self.summary, self.setting = [], [], "", ""
        self.recalled = False

    def _trim(self, keep: int) -> None:
        cut = len(self.exchanges) - keep
        # 「電気つけて」 is not worth a model's time to summarise.
        talk = [each for each in self.exchanges[:cut] if each.by_model]
        self.unsummarised = (self.unsummarised + talk)[-MOST_EXCHANGES:]
        self.exchanges = self.exchanges[cut:]
        self.setting = ""
