"""What the satellite tells a board to show."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from .alarms.times import AlarmTime
from .audio.timeline import Timeline
from .preferences import Mode, Preferences
from .state_machine import AT_REST, State
from .trouble import Loss, Trouble


class Expression(StrEnum):
    """The cat's faces."""

    IDLE = auto()
    LISTENING = auto()
    THINKING = auto()
    TALKING = auto()
    HAPPY = auto()
    SAD = auto()
    SLEEPING = auto()


class NoticeKind(StrEnum):
    """How a notice should be taken."""

    INFO = auto()
    SUCCESS = auto()
    WARNING = auto()
    ERROR = auto()


@dataclass(frozen=True)
class Notice:
    """A short message for whoever is in the room."""

    kind: NoticeKind
    summary: str
    led: bool


@dataclass(frozen=True)
class AlarmStatus:
    """What there is to show and report of alarms."""

    ringing: AlarmTime | None = None
    next: AlarmTime | None = None
    """If it is within a day."""
    rung: tuple[str, ...] = ()
    snooze: AlarmTime | None = None
    """For Home Assistant to take over."""


NOTICE_COLOURS = {
    NoticeKind.INFO: "#00d0ff",
    NoticeKind.SUCCESS: "#00ff40",
    NoticeKind.WARNING: "#ff7000",
    NoticeKind.ERROR: "#ff0000",
}
RINGING_COLOUR = "#ff00c0"
UNLABELLED_ALARM = "時間である！"
CUT_SHORT = Notice(NoticeKind.WARNING, "話が長くて、途中までしか聞けなかった", led=True)

_BUBBLES = {
    State.IDLE: "高所より人間を観察中である",
    State.LISTENING: "声を待っておる",
    State.RECORDING: "聞いておるぞ…",
    State.THINKING: "考えておる…",
    State.SPEAKING: "…",
}
_INVITATIONS = {
    Mode.NAME: "用があれば名を呼べ",
    Mode.BUTTON: "ボタンを押して話すがよい",
}


@dataclass(frozen=True)
class Status:
    """The state, and the words of the latest turn, which stay until the next one starts."""

    state: State = State.IDLE
    connected: bool = False
    heard: str = ""
    reply: str = ""
    error: str = ""
    failed: bool = False
    """The error is still fresh."""
    expression: Expression = Expression.IDLE
    preferences: Preferences = field(default_factory=Preferences)
    wake_phrase: str = ""
    """The chosen wake word, as it is said."""
    expecting: bool = False
    """It has asked something, and whatever is said next is the answer."""
    microphone_fault: bool = False
    speaker_fault: bool = False
    trouble: Trouble | None = None
    pairing_code: str = ""
    notice: Notice | None = None
    timers: tuple[int, ...] = ()
    """The seconds left on each, soonest first."""
    ringing: str | None = None
    """The name of the timer that has finished, which may be empty."""
    alarms: AlarmStatus = field(default_factory=AlarmStatus)
    dim: bool = False
    speech: Timeline | None = None
    overhearing: bool = False
    """The turn is speech that has not been found to be meant for the cat."""

    @property
    def look(self) -> State:
        """The state to show. Talk in the room does not make the cat stir."""
        return State.LISTENING if self.overhearing else self.state

    @property
    def rings(self) -> bool:
        """Whether a timer or an alarm is ringing."""
        return self.ringing is not None or self.alarms.ringing is not None

    @property
    def shown_alarm(self) -> AlarmTime | None:
        """The alarm that is ringing, unless a turn has the bubble."""
        return self.alarms.ringing if self.look in AT_REST and not self.expecting else None

    @property
    def bubble(self) -> str:
        """The text of the speech bubble."""
        if self.look is State.THINKING and self.heard:
            return f"聞いた: {self.heard}"
        if self.state is State.SPEAKING and self.reply:
            return self.reply
        return (self.look in AT_REST and self._news) or _BUBBLES[self.look]

    @property
    def alert(self) -> str | None:
        """The colour that the LED flashes, in place of the state's."""
        if self.look is State.RECORDING:
            return None
        if self.rings:
            return RINGING_COLOUR
        return NOTICE_COLOURS[self.notice.kind] if self.notice and self.notice.led else None

    @property
    def _news(self) -> str | None:
        if self.expecting:
            return self.reply or "なんであるか？"
        if alarm := self.shown_alarm:
            return f"{alarm.clock} {alarm.label or UNLABELLED_ALARM}"
        if self.ringing is not None:
            return f"{self.ringing or 'タイマー'}の時間である！"
        if self.pairing_code:
            return f"ペアリングコード {self.pairing_code}"
        if self.notice:
            return self.notice.summary
        if hindrance := self._hindrance:
            return hindrance
        if self.state is State.IDLE:
            return None
        if not self.connected:
            return "Home Assistant を待っておる"
        if self.preferences.mode is Mode.WAKE_WORD:
            return f"「{self.wake_phrase}」と呼べ"
        return _INVITATIONS.get(self.preferences.mode)

    @property
    def _hindrance(self) -> str | None:
        if self.microphone_fault:
            return "マイクから音が来ぬ。つなぎ直しておる"
        if self.preferences.muted:
            return "耳をふさいでおる"
        if self.speaker_fault:
            return "スピーカーから音が出せぬ。つなぎ直しておる"
        # With only the model down the cat can still be called, so the bubble goes on saying how.
        invites = self.preferences.mode in (Mode.NAME, Mode.WAKE_WORD, Mode.BUTTON)
        if self.trouble is None or (invites and self.trouble.loss is Loss.THINKING):
            return None
        return self.trouble.bubble
