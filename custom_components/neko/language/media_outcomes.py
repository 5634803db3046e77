"""The phrases for what became of a command that only a player or a remote takes."""

from datetime import timedelta

from ..types.catalog import Kind
from ..types.commands import Action, Setting
from ..types.facts import Fact, Value
from ..types.results import Outcome, Status
from .ja.names.media import NEXT_INPUT

_PLAYERS = (Kind.MEDIA_PLAYER, "remote")
_BY_KEY = (Action.CHANNEL, Action.VOLUME, Action.NEXT, Action.PREVIOUS)
_MODES = (Setting.SHUFFLE, Setting.REPEAT)


def media_deed(outcome: Outcome, devices: Value) -> Fact | None:
    """Return what was done, unless the usual phrase says it."""
    command = outcome.command
    value, step, option = command.value, command.step or 0, command.option
    match command.action:
        case Action.PRESS if outcome.device.kind in _PLAYERS:
            return Fact("deed.power_key", devices=devices)
        case Action.SEARCH:
            return Fact("deed.search", devices=devices, title=option or "")
        case Action.CHANNEL if option:
            return Fact("deed.select", devices=devices, option=option)
        case Action.CHANNEL if value is None:
            return Fact("deed.channel_down" if step < 0 else "deed.channel_up", devices=devices)
        case Action.NEXT | Action.PREVIOUS if command.presses:
            key = "deed.tracks_on" if command.action is Action.NEXT else "deed.tracks_back"
            return Fact(key, devices=devices, count=command.presses)
        case Action.SEEK if step:
            key = "deed.seek_back" if step < 0 else "deed.seek_on"
            return Fact(key, devices=devices, length=timedelta(seconds=abs(step)))
        case Action.SEEK if value:
            return Fact("deed.seek", devices=devices, length=timedelta(seconds=value))
        case Action.SEEK:
            return Fact("deed.restart", devices=devices)
        case Action.SELECT if command.setting in _MODES:
            return Fact(f"deed.player_{option}", devices=devices)
        case Action.SELECT if option == NEXT_INPUT:
            return Fact("deed.next_input", devices=devices)
    return None


def media_news(outcome: Outcome, devices: Value) -> Fact | None:
    """Return why it was not done, or is not yet, unless the usual phrase says it."""
    command = outcome.command
    match command.action, outcome.status:
        case Action.SEARCH, Status.UNDERWAY:
            return Fact("player.starting", devices=devices, title=command.option or "")
        case Action.SEARCH, Status.NOT_FOUND:
            return Fact("player.nothing_found", devices=devices, title=command.option or "")
        case Action.SEARCH, Status.UNSUPPORTED:
            return Fact("player.cannot_search", devices=devices)
        case Action.SEEK, Status.NO_BASELINE:
            return Fact("player.no_position", devices=devices)
        case Action.SEEK, Status.OUT_OF_RANGE:
            return Fact("player.past_the_end", devices=devices)
        case Action.CHANNEL | Action.SELECT, Status.NO_BASELINE if outcome.device.kind in _PLAYERS:
            return Fact("player.is_off", devices=devices)
        case action, Status.OUT_OF_RANGE if action in _BY_KEY and not outcome.limits:
            return Fact("player.too_many_presses", devices=devices)
        case Action.CHANNEL | Action.SELECT, Status.UNSUPPORTED if (
            command.setting in _MODES
            or command.option == NEXT_INPUT
            or (command.setting is Setting.SOURCE and Action.SELECT not in outcome.device.actions)
            or (command.action is Action.CHANNEL and Action.CHANNEL not in outcome.device.actions)
        ):
            return Fact("device.unsupported", devices=devices)
        case Action.SELECT, Status.UNSUPPORTED if (
            command.setting is Setting.SOURCE and command.option
        ):
            return Fact("device.no_such_option", devices=devices, option=command.option)
    return None
