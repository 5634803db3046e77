"""Keeps the last thing that the cat said in each talk, and says it again."""

from time import monotonic

from ..devices.entrances.ways_in import Reach
from ..language.statements import names_a_secret
from ..tools import ToolContext
from ..types.facts import Fact
from ..types.own_voice import Voicing
from ..types.parse import Situation
from .session import FOLLOW_UP_S, LastSaid, Session
from .turn import Turn, room_owner

JUST_SPOKE_S = 45  # from when its words were ready, so it includes saying them


def keep(turn: Turn, session: Session, text: str | None = None) -> None:
    """Note a reply, or the `text` that was spoken for it."""
    reply = turn.reply
    fillers = reply.language.stock(["filler"])
    sentences = [text] if text else [e for e in reply.sentences if e.strip() not in fillers]
    asked = reply.question is not None
    # The question that asks for a PIN holds none.
    secret = not asked and names_a_secret("".join(sentences))
    secret |= bool(turn.recalled) and names_a_secret(turn.utterance.text)
    private = turn.private or secret
    session.last_said = LastSaid(tuple(sentences), monotonic(), private, turn.recalled, asked)


def voicing(context: ToolContext, session: Session, device_id: str | None) -> Voicing:
    """Return what the cat's voice is doing at a device."""
    last = _last(context, session, device_id)
    return Voicing(
        has_speaker=device_id is not None,
        just_spoke=last is not None and monotonic() - last.at <= JUST_SPOKE_S,
        announcing=bool(context.announcer.just_announced(device_id)),
        hushed=bool(context.voice.hushed_until),
    )


def say_again(context: ToolContext, turn: Turn, session: Session, situation: Situation) -> None:
    """Say it, and do nothing. Whatever could be answered or undone still can."""
    reply, last = turn.reply, _last(context, session, turn.utterance.device_id)
    turn.repeats = True
    # An announcement ends any question.
    still_open = situation if last is session.last_said else situation.unasked()
    if last is None or monotonic() - last.at > FOLLOW_UP_S:
        reply.tell(Fact("again.nothing"))
    # A smart speaker would obey an announcement a second time.
    elif last.private or (
        last is not session.last_said
        and context.reach_finder.speech_reach("".join(last.sentences)) is not Reach.NOTHING
    ):
        reply.tell(Fact("again.withheld"))
    else:
        for sentence in last.sentences:
            reply.say(sentence)
        if last.asked and not still_open.pending.question:
            reply.tell(Fact("again.lapsed"))
    if not turn.utterance.overheard:
        reply.question = still_open.pending.question
        session.keep_open(turn, still_open)


def _last(context: ToolContext, session: Session, device_id: str | None) -> LastSaid | None:
    """An announcement was for the room, and not for a user who names its satellite."""
    own = session.last_said
    if not (device_id and session.owner == room_owner(device_id)):
        return own
    told = context.announcer.last_on(device_id)
    if not told or (own and (own.at > told.began or own.sentences == (told.text,))):
        return own
    return LastSaid((told.text,), told.ended or monotonic(), private=not told.text)
