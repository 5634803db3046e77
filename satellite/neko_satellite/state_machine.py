"""The state machine. It has no clock and does no input or output."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto


class State(StrEnum):
    """What the cat is doing."""

    IDLE = auto()
    LISTENING = auto()
    RECORDING = auto()
    THINKING = auto()
    SPEAKING = auto()


AT_REST = (State.IDLE, State.LISTENING)


class Trigger(Enum):
    """Something that happened."""

    MICROPHONE_OPENED = auto()
    MICROPHONE_CLOSED = auto()
    LINKED = auto()
    UNLINKED = auto()
    BUTTON_PRESSED = auto()
    BUTTON_RELEASED = auto()
    SPEECH_STARTED = auto()
    CALLED = auto()
    SPEECH_PAUSED = auto()
    RECORDING_FULL = auto()
    NOTHING_SAID = auto()
    TRANSCRIBED = auto()
    REPLY_STARTED = auto()
    ANNOUNCED = auto()
    TURN_ENDED = auto()
    PLAYBACK_ENDED = auto()
    INTERRUPTED = auto()
    TIMED_OUT = auto()


class Effect(Enum):
    """Something to do on the way to the next state."""

    START_RECORDING = auto()
    SUBMIT_RECORDING = auto()
    CANCEL_TURN = auto()
    STOP_PLAYBACK = auto()
    REPORT_PLAYED = auto()


@dataclass(frozen=True)
class StateMachine:
    """The state, and the three inputs whose level matters as well as their changes."""

    state: State = State.IDLE
    microphone_open: bool = False
    linked: bool = False
    button_held: bool = False


Move = tuple[State, tuple[Effect, ...]]

_LEVELS: dict[Trigger, dict[str, bool]] = {
    Trigger.MICROPHONE_OPENED: {"microphone_open": True},
    Trigger.MICROPHONE_CLOSED: {"microphone_open": False},
    Trigger.LINKED: {"linked": True},
    Trigger.UNLINKED: {"linked": False},
    Trigger.BUTTON_PRESSED: {"button_held": True},
    Trigger.BUTTON_RELEASED: {"button_held": False},
}

_START = (Effect.START_RECORDING,)
_SUBMIT = (Effect.SUBMIT_RECORDING,)
_CANCEL = (Effect.CANCEL_TURN,)
_STOP = (Effect.STOP_PLAYBACK,)
_FINISH = (Effect.STOP_PLAYBACK, Effect.REPORT_PLAYED)

# A move to LISTENING ends in IDLE while the microphone is closed.
_MOVES: dict[State, dict[Trigger, Move]] = {
    State.IDLE: {
        Trigger.MICROPHONE_OPENED: (State.LISTENING, ()),
        Trigger.ANNOUNCED: (State.SPEAKING, ()),
    },
    State.LISTENING: {
        Trigger.MICROPHONE_CLOSED: (State.IDLE, ()),
        Trigger.SPEECH_STARTED: (State.RECORDING, _START),
        Trigger.BUTTON_PRESSED: (State.RECORDING, _START),
        Trigger.ANNOUNCED: (State.SPEAKING, ()),
    },
    State.RECORDING: {
        # By the wake word or the button, in the middle of speech that was only overheard.
        Trigger.CALLED: (State.RECORDING, _CANCEL + _START),
        Trigger.SPEECH_PAUSED: (State.THINKING, _SUBMIT),
        Trigger.BUTTON_RELEASED: (State.THINKING, _SUBMIT),
        Trigger.RECORDING_FULL: (State.THINKING, _SUBMIT),
        Trigger.TIMED_OUT: (State.THINKING, _SUBMIT),
        # Home Assistant's own VAD may find the end of speech before ours does.
        Trigger.TRANSCRIBED: (State.THINKING, _SUBMIT),
        Trigger.REPLY_STARTED: (State.SPEAKING, _SUBMIT),
        Trigger.TURN_ENDED: (State.LISTENING, _SUBMIT),
        Trigger.ANNOUNCED: (State.SPEAKING, _CANCEL),
        Trigger.MICROPHONE_CLOSED: (State.IDLE, _CANCEL),
        Trigger.UNLINKED: (State.LISTENING, ()),
    },
    State.THINKING: {
        Trigger.REPLY_STARTED: (State.SPEAKING, ()),
        Trigger.TURN_ENDED: (State.LISTENING, ()),
        Trigger.NOTHING_SAID: (State.LISTENING, _CANCEL),
        Trigger.TIMED_OUT: (State.LISTENING, _CANCEL),
        Trigger.BUTTON_PRESSED: (State.RECORDING, _CANCEL + _START),
        Trigger.ANNOUNCED: (State.SPEAKING, _CANCEL),
        Trigger.UNLINKED: (State.LISTENING, ()),
    },
    State.SPEAKING: {
        Trigger.PLAYBACK_ENDED: (State.LISTENING, _FINISH),
        Trigger.INTERRUPTED: (State.LISTENING, _CANCEL + _FINISH),
        Trigger.TIMED_OUT: (State.LISTENING, _CANCEL + _FINISH),
        Trigger.BUTTON_PRESSED: (State.RECORDING, _CANCEL + _FINISH + _START),
        # No `played` for what is replaced: it would be taken as the announcement's.
        Trigger.ANNOUNCED: (State.SPEAKING, _STOP),
        Trigger.REPLY_STARTED: (State.SPEAKING, _STOP),
        Trigger.UNLINKED: (State.LISTENING, _STOP),
    },
}


def step(machine: StateMachine, trigger: Trigger) -> tuple[StateMachine, tuple[Effect, ...]]:
    """Return the machine after `trigger`, and what to do about it, in order."""
    after = replace(machine, state=machine.state, **_LEVELS.get(trigger, {}))
    move = _MOVES[machine.state].get(trigger)
    if move is None or not _allowed(machine, trigger):
        return after, ()
    state, effects = move
    if state is State.RECORDING and not (machine.linked and machine.microphone_open):
        # With the microphone closed, the button still hushes the cat.
        state, effects = State.LISTENING, tuple(each for each in effects if each not in _START)
    if state is State.LISTENING and not after.microphone_open:
        state = State.IDLE
    return replace(after, state=state), effects


def _allowed(machine: StateMachine, trigger: Trigger) -> bool:
    if trigger is Trigger.SPEECH_PAUSED:
        return not machine.button_held
    if trigger is Trigger.BUTTON_RELEASED:
        return machine.button_held
    if trigger is Trigger.ANNOUNCED:
        return machine.linked
    return True
