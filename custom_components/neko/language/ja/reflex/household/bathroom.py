"""Reads 「お風呂の換気して」, for a dryer's other modes, and 「お湯あとどれくらい？」."""

import re

from .....types.catalog import Kind
from .....types.commands import Action, Command, Setting
from .....types.facts import Fact
from ...names.bath import BATH, BathRole, bath_role, shows_the_tank
from ...names.options import matching_option
from ..clause import LIGHT_VERBS, Clause
from ..dialogue import Understanding
from ..picking import is_plain_order
from ..readers import Sentence
from ..words import Part
from .bath import STARTING, STOPPING, with_role
from .common import asks, found, giving, of_kinds, reading, refusing, worked_by_grammar

_ROOM = f"(?:浴室|よくしつ|{BATH}場?)(?:(?:暖房|換気)*乾燥[機器]?)?[のを]?"
_MODES = {
    "ventilation": re.compile(f"{_ROOM}(?:換気扇?|かんき(?:せん)?)"),
    "heating": re.compile(f"{_ROOM}(?:暖房|だんぼう)"),
    "cool_air": re.compile(f"{_ROOM}(?:涼風|りょうふう)"),
}
_TANK = {
    "water": re.compile(
        "(?:(?:えこきゅと|給湯[器機]|たんく)の?)?(?:お湯|おゆ|残り?湯量|残湯)|えこきゅと"
    ),
    "left": re.compile("残量|残り|のこり|(?:残|のこ)って(?:い?る|ます)"),
}


def read_dryer_mode(sentence: Sentence) -> Understanding | None:
    """Return an order for a bathroom dryer to air or to warm the room."""
    scope = sentence.scope
    for clause in sentence.clauses(found(sentence.text.letters, _MODES)):
        if len(clause.own) > 1 or clause.targets or clause.attributes - {"mode"}:
            continue
        selects = with_role(scope, BathRole.DRY, Kind.SELECT)
        dryers = selects or with_role(scope, BathRole.DRY, Kind.SWITCH, Kind.FAN)
        if not dryers or any(bath_role(d) is not BathRole.DRY for d in worked_by_grammar(sentence)):
            return None  # the room may have a fan or a heater of its own
        if asks(clause) and clause.state == "lit":
            return reading(selects) if selects else None
        if not _only_switches(clause):
            continue
        (mode,) = clause.own
        job = Fact(f"bath.{mode}")
        options = scope.situation.options(dryers[0].entity_id).get(Setting.OPTION, ())
        if (option := matching_option(mode, Setting.OPTION, options)) is None:
            return refusing(Fact("bath.cannot", job=job))
        if clause.verb in STOPPING:
            if scope.state(dryers[0]) in set(options) - {option} and not clause.is_for_later:
                return refusing(Fact("already.bath.off", job=job))  # and it goes on drying
            option = "stop"
        return giving(clause, dryers, Command(Action.SELECT, option=option, setting=Setting.OPTION))
    return None


def _only_switches(clause: Clause) -> bool:
    if clause.has_setting or not clause.verb:
        return False
    return is_plain_order(clause) and clause.verb in (*STARTING, *STOPPING, *LIGHT_VERBS)


def read_tank(sentence: Sentence) -> Understanding | None:
    """Return a question about how much hot water is left."""
    letters = sentence.text.letters
    if not _TANK["water"].search(letters):
        return None
    if not (gauges := list(filter(shows_the_tank, of_kinds(sentence.scope, Kind.SENSOR)))):
        return None
    for clause in sentence.clauses(found(letters, _TANK)):
        other = clause.targets or clause.has_setting or clause.attributes or "分" in letters
        left = "left" in clause.own or clause.label(Part.WH) in ("left", "amount")
        if "water" in clause.own and left and asks(clause) and not other:
            return reading(gauges)
    return None
