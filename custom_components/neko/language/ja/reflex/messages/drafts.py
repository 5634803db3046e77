"""A message as far as it is known, and the call or the question that it comes to."""

from dataclasses import dataclass

from .....types.calls import Call
from .....types.facts import Fact
from ...names.names import Names
from ..dialogue import Dialogue, Understanding
from ..meanings import Say, Use
from .addressees import Audience, Recipient
from .frames import Frame


@dataclass(frozen=True, slots=True)
class Draft:
    """It is kept while the cat waits for the words, the receiver or a yes."""

    frame: Frame
    words: str = ""
    offered: bool = False  # by the cat, so that 「うん」 accepts it, and is not its words


def proposing(names: Names, draft: Draft) -> Understanding:
    """Return its calls. They ask for what is lacking, and read it back before anything is sent."""
    frame, dialogue = draft.frame, Dialogue(subject=draft)
    text = {"text": draft.words} if draft.words else {}
    if not (frame.to or frame.aloud or frame.to_a_phone):
        return Understanding((Say(Fact("ask.message_for")),), dialogue)
    rooms = [each.name for each in frame.to if each.sort is Audience.ROOM]
    calls = [Call("announce", {"target": "、".join(rooms)})] if rooms else []
    others = [each for each in frame.to if each.sort is not Audience.ROOM]
    calls += [_to(names, frame, each) for each in (others if frame.to else [None])]
    uses = (
        Use(Call(each.tool, {**each.arguments, **text})) for each in calls[: None if text else 1]
    )
    return Understanding(tuple(uses), dialogue)


def _to(names: Names, frame: Frame, who: Recipient | None) -> Call:
    is_person = who is not None and who.sort is not Audience.EVERYBODY
    written = frame.written and not frame.aloud
    if not (is_person or written):
        return Call("announce")
    owner = who.name.removesuffix("たち") if who and is_person and not written else ""
    room = names.area(f"{owner}の部屋") if owner else None
    if room and frame.aloud:
        return Call("announce", {"target": room.names[0]})
    if frame.aloud:  # 「パパにアナウンスして」: nothing says where he is
        return Call("announce")
    details = {"target": who and who.name, "app": frame.app, "their_room": room and room.names[0]}
    return Call("send_message", {key: value for key, value in details.items() if value})
