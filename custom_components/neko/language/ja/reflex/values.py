"""What a clause sets a number or a water heater to."""

from ....types.commands import Action, Command
from .clause import LIGHT_VERBS, Clause
from .words import Part

_SIGNS = {
    **dict.fromkeys(("up", "louder", "stronger", "extend", "add"), 1),
    **dict.fromkeys(("down", "drop", "quieter", "weaker", "shorten"), -1),
}
_OF_HEAT = {"warmer": 1, "cooler": -1}
_LARGEST_STEP_IN_DEGREES = 10  # 「42度上げて」 has dropped its に


def value_for(clause: Clause, unit: str) -> Command | None:
    """Return the command for an amount in a device's own unit, or for more or less of it."""
    in_degrees = unit.startswith("°")
    of_heat = in_degrees or not unit
    if clause.attributes - {"setting", "state", *(("temperature",) if of_heat else ())}:
        return None
    sign = (_SIGNS | (_OF_HEAT if in_degrees else {})).get(clause.verb, 0)
    if clause.slots.keys() & {Part.COLOR, Part.MODE, Part.JOB} or not (
        sign or clause.verb in (*LIGHT_VERBS, "back")
    ):
        return None
    if (amount := clause.slots.get(Part.AMOUNT)) is None:
        size = {"most": 0, "large": 2}.get(clause.label(Part.DEGREE), 1)
        return Command(Action.SET, step=sign * size) if sign * size else None
    fits = {
        "": True,
        "degree": of_heat,
        "percent": unit in ("%", ""),
        "notch": not in_degrees or bool(sign),
    }
    if not fits.get(amount.label):
        return None
    if not sign or clause.absolute or (in_degrees and amount.value > _LARGEST_STEP_IN_DEGREES):
        return Command(Action.SET, amount.value)
    return Command(Action.SET, step=sign * amount.value) if amount.value > 0 else None
