"""Timers and alarms together, since they share the bell and whatever stops it."""

from dataclasses import replace

from .alarms.alarm_clock import AlarmClock
from .audio.player import Peal, Player
from .link import commands
from .state_machine import AT_REST, State
from .status import Status
from .timers import Timers


class Bells:
    """What is due, and what is ringing."""

    def __init__(self, alarms: AlarmClock, player: Player) -> None:
        self.alarms = alarms
        self.timers = Timers()
        self._player = player

    def handle_command(self, command: commands.BellCommand, now: float) -> None:
        """Act on a word from Home Assistant."""
        match command:
            case commands.SetRinging(True):
                self.timers.ringing = ""
            case commands.SetRinging(False):
                self.stop()
            case commands.SetAlarms(home_time, alarms):
                self.alarms.set(home_time, alarms)
            case commands.SetTimer(key, name, seconds, running):
                self.timers.set(key, name, seconds, running, now)
            case commands.EndTimer(key, finished):
                (self.timers.finish if finished else self.timers.cancel)(key)

    def stop(self) -> None:
        """Stop whatever is ringing."""
        self.timers.ringing = None
        self.alarms.stop()

    def takes_button(self, pressed: bool, look: State, *, held_for_turn: bool) -> bool:
        """Return whether the button stops the bell, and does nothing else."""
        if not held_for_turn and self.alarms.takes_button(pressed):
            return True
        if pressed and self.timers.ringing is not None:
            self.timers.ringing = None
            return look in AT_REST
        return False

    def apply(self, status: Status, now: float) -> Status:
        """Return the status with the timers and alarms in it, and ring or fall silent to match."""
        timers = self.timers.count_down(now)
        status = replace(
            status, timers=timers, ringing=self.timers.ringing, alarms=self.alarms.status
        )
        self._player.set_bell(
            Peal.ALARM if status.alarms.ringing else Peal.TIMER if status.rings else None,
            listening=status.state not in AT_REST,
            quiet=status.state is State.SPEAKING or self.alarms.held,
        )
        return status
