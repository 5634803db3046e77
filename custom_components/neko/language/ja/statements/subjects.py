"""Whom or what a statement or a question is about."""

import re
from dataclasses import dataclass

from ....types.statements import Trait
from . import vocabulary as words

# Not the の of ひなの or きのこ.
_OF = re.compile("(?<=[^ぁ-ゖ])の(?=.)|(?<=..)の(?=[^ぁ-ゖ]|...)")
_POLITE = re.compile("^[おご](?=[一-鿿])")
_WHICH = re.compile("上|下|真ん中|一番[上下]|もう[一1ひ].{1,2}|[0-9一二三][人匹]目|義理")


@dataclass(frozen=True, slots=True)
class Subject:
    """「うちの上の娘の名前」 is the parts 上 and 娘, and the trait of a name."""

    parts: tuple[str, ...]
    trait: Trait | None = None
    ours: bool = False  # it has うちの or 私の
    own: bool = False

    @classmethod
    def of(cls, topic: str) -> Subject:
        """Read a folded topic."""
        said = _OF.split(topic.replace("、", "").replace(" ", "").replace("-", ""))
        parts = [_usual(each) for each in said if each]
        trait = words.TRAITS.get(parts[-1]) if len(parts) > 1 else None
        of_rubbish = len(parts) > 1 and parts[-1] in ("日", "曜日") and "ごみ" in parts[-2]
        parts = parts[:-1] if trait or of_rubbish else parts
        own = parts[:1] == [words.SPEAKER]
        ours = own or bool(parts and words.HOUSE.fullmatch(parts[0]))
        if ours and len(parts) > 1 and (not own or parts[1] in words.MEMBERS):
            parts, own = parts[1:], False
        return cls(tuple(parts), trait, ours, own)

    @property
    def key(self) -> str:
        """Return what is equal for two ways to say it."""
        return "/".join(self.parts)

    @property
    def is_member(self) -> bool:
        """Whether it is one of the household: 娘, 妻の母 or 息子のそら."""
        return self.has_member and (
            self.parts[-1] in words.MEMBERS
            or bool(re.fullmatch("[ぁ-ゖー]{2,4}", self.parts[-1]) and not self.is_detail)
        )

    @property
    def is_the_house(self) -> bool:
        """Whether it is うち, or うちの with nothing after it."""
        return bool(words.HOUSE.fullmatch(self.key.removesuffix("の")))

    @property
    def has_member(self) -> bool:
        """Whether it is one of the household, or something of theirs."""
        named = (each for each in self.parts if not _WHICH.fullmatch(each))
        return next(named, "") in words.MEMBERS

    @property
    def is_detail(self) -> bool:
        """Whether it is something lasting that a person has: 血液型, 好きな色."""
        return bool(self.parts and words.OF_A_MEMBER.search(self.parts[-1]))

    @property
    def may_be_a_name(self) -> bool:
        """Whether it could be what the household calls one of its own."""
        return len(self.parts) == 1 and len(self.key) <= 4 and not self.is_outsider

    @property
    def has_a_named_owner(self) -> bool:
        """Whether it is something of one whom the household calls by name: ミケのえさ."""
        return len(self.parts) == 2 and bool(re.fullmatch("[ぁ-ゖー]{2,4}", self.parts[0]))

    @property
    def is_outsider(self) -> bool:
        """Whether it is somebody else's."""
        return not self.has_member and any(map(words.OUTSIDER.fullmatch, self.parts[:1]))

    @property
    def one_of_several(self) -> bool:
        """Whether a household may have two. It has one 上の娘."""
        return bool(self.parts) and self.parts[0] in words.SEVERAL


def _usual(part: str) -> str:
    if member := words.MEMBER.fullmatch(part):
        return words.MEMBERS[member[1]]
    name = words.GIVEN_NAME.fullmatch(part)
    return name[1] if name and name[2] else _POLITE.sub("", part)
