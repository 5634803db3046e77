"""Chooses the words for a device's settings, and for the options that they have."""

from ..types.catalog import Kind
from ..types.commands import Action, Setting
from ..types.facts import Fact, Listed, Value
from ..types.results import Outcome, Status
from .ja.names.options import spoken_option

MAX_OFFERED = 6

_NAMED_BY_KIND = {
    (Kind.FAN.value, Setting.SWING): "oscillation",
    (Kind.FAN.value, Setting.SWING_SIDEWAYS): "sideways_oscillation",
    (Kind.VACUUM.value, Setting.FAN_SPEED): "suction",
}
# These options speak for themselves: 「照明を常夜灯にした」.
_UNNAMED = (None, Setting.OPTION, Setting.EFFECT)


def setting_word(kind: str, setting: Setting) -> Fact:
    """Return what a setting is called on a kind of device."""
    return Fact(f"setting.{_NAMED_BY_KIND.get((kind, setting), setting)}")


def option_word(kind: str, setting: Setting | None, option: str) -> Fact:
    """Return an option as it is said, in either language."""
    if (kind, setting) in _NAMED_BY_KIND and option in ("on", "off"):
        setting = Setting.OPTION  # a fan's 首振り is オン, where a vane is スイング
    return Fact("option", word=spoken_option(option, setting), name=option.replace("_", " "))


def chosen(kind: str, setting: Setting, option: str) -> Fact:
    """Return the part of a sentence that tells which option a setting has."""
    said = option_word(kind, setting, option)
    return Fact("option_chosen", setting=setting_word(kind, setting), option=said)


def choosing(outcome: Outcome, devices: Value) -> Fact:
    """Return the deed of choosing an option, or of a step that has not yet led to one."""
    kind, command = outcome.device.kind, outcome.command
    option = option_word(kind, command.setting, command.option or "")
    if command.setting is None or command.setting in _UNNAMED:
        return Fact("deed.select", devices=devices, option=option)
    setting = setting_word(kind, command.setting)
    if not command.option:
        return Fact("deed.change", devices=devices, setting=setting)
    return Fact("deed.choose", devices=devices, setting=setting, option=option)


def option_news(outcome: Outcome, devices: Value) -> Fact | None:
    """Return why a setting was left as it was, if that is what came of a command."""
    selects = outcome.command.action is Action.SELECT
    match outcome.status:
        case Status.ALREADY if selects:
            return _already_chosen(outcome, devices)
        case Status.OUT_OF_RANGE if selects and outcome.command.step:
            return _at_an_end(outcome, devices)
        case Status.NEEDS_VALUE if outcome.offered:
            setting = outcome.command.setting
            name = setting_word(outcome.device.kind, setting or Setting.OPTION)
            return Fact(
                "ask.option", devices=devices, setting=name, offered=_offered(outcome, setting)
            )
        case Status.UNSUPPORTED:
            return _refusal(outcome, devices)
    return None


def _already_chosen(outcome: Outcome, devices: Value) -> Fact:
    """Return that a setting has the option that was asked for."""
    kind, setting = outcome.device.kind, outcome.command.setting or Setting.OPTION
    option = option_word(kind, setting, outcome.command.option or "")
    return Fact(
        "already.option", devices=devices, setting=setting_word(kind, setting), option=option
    )


def _refusal(outcome: Outcome, devices: Value) -> Fact | None:
    """Return what a device lacks, and what it has, if the command was about a setting."""
    kind, command = outcome.device.kind, outcome.command
    implied = {Action.SPEED: Setting.FAN_SPEED, Action.TILT: Setting.SLATS}
    setting = command.setting or implied.get(command.action)
    option = option_word(kind, setting, command.option or "")
    if outcome.offered:
        name, offered = setting_word(kind, setting or Setting.OPTION), _offered(outcome, setting)
        if not command.option:
            return Fact("device.only_options", devices=devices, setting=name, offered=offered)
        return Fact(
            "device.other_options", devices=devices, setting=name, option=option, offered=offered
        )
    if setting and not (command.option and setting in _UNNAMED):
        return Fact("device.no_setting", devices=devices, setting=setting_word(kind, setting))
    return Fact("device.no_such_option", devices=devices, option=option) if command.option else None


def _offered(outcome: Outcome, setting: Setting | None) -> Listed:
    words = [option_word(outcome.device.kind, setting, each) for each in outcome.offered]
    return Listed(words, MAX_OFFERED, with_and=False)


def _at_an_end(outcome: Outcome, devices: Value) -> Fact:
    """Return that a step has no further option to go to."""
    command = outcome.command
    setting = setting_word(outcome.device.kind, command.setting or Setting.OPTION)
    key = "range.highest_option" if (command.step or 0) > 0 else "range.lowest_option"
    return Fact(key, devices=devices, setting=setting)
