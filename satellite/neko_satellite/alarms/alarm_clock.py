"""Decides when an alarm rings, and what the button does to it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..audio.player import LONGEST_HUSH_S
from ..state_machine import AT_REST, State
from ..status import AlarmStatus, Notice, NoticeKind
from .file import AlarmFile
from .home_time import TOLERANCE_S, HomeTime, Machine
from .times import MAX_ALARMS, AlarmTime

GRACE_S = 30 * 60
RING_S = 10 * 60
SNOOZE_S = 5 * 60
LONG_PRESS_S = 2.0
SHOWN_AHEAD_S = 24 * 3600


class AlarmClock:
    """Lengths of time go by the machine's uptime, and times of day by the home's clock."""

    def __init__(self, folder: Path, machine: Machine, tell: Callable[[Notice], None]) -> None:
        self.ringing: AlarmTime | None = None
        self._machine = machine
        self._tell = tell
        self._file = AlarmFile(folder)
        self._time = HomeTime(machine, self._file.reading)
        self._next: AlarmTime | None = None
        self._ring_until = 0.0
        self._snooze_until: float | None = None
        self._pressed_at: float | None = None

    @property
    def held(self) -> bool:
        """Whether the button is down for an alarm."""
        return self._pressed_at is not None

    @property
    def status(self) -> AlarmStatus:
        """What to show and report."""
        kept = self._file.kept
        # Home Assistant would take over a time that was only a guess.
        snooze = kept.snooze if self._time.is_known else None
        return AlarmStatus(self.ringing, self._next, kept.rung, snooze)

    def set(self, now: float, alarms: tuple[AlarmTime, ...]) -> None:
        """Take Home Assistant's time and list. One that is ringing goes on."""
        self._time.set(now)
        snooze = self._file.kept.snooze
        taken_over = snooze and any(each.key == snooze.key for each in alarms)
        self._keep(alarms=alarms, snooze=None if taken_over else snooze)
        self._review(now)

    def stop(self) -> None:
        """Stop the one that is ringing, for good."""
        self.ringing = None

    def takes_button(self, pressed: bool) -> bool:
        """Return whether this is part of a press that began while an alarm rang."""
        if self._pressed_at is None:
            if pressed and self.ringing:
                self._pressed_at = self._machine.uptime()
            return self.held
        if not pressed:
            self._stop_if_over()
            self._pressed_at = None
            self._snooze()
        return True

    async def look(self, state: State) -> None:
        """Begin or end the ringing, if it is time to."""
        self._stop_if_over()
        if (now := self._time.now()) is None:
            return
        due = self._review(now)
        # Until it can be heard it has not rung, so a 「止めて」 for a timer cannot end it.
        if not due or state is State.SPEAKING or self.held:
            return
        if state in AT_REST or now - due[0].at >= LONGEST_HUSH_S:
            self._note_rung(due)
            await self._file.written()
            self.ringing, self._ring_until = due[-1], self._machine.uptime() + RING_S
            self._review(now)

    def _review(self, now: float) -> list[AlarmTime]:
        """Bring the snooze and the next alarm up to date, and return those that are due."""
        snooze = self._file.kept.snooze
        if snooze and self._snooze_until is not None:
            # Five minutes stay five minutes when the clock is put right.
            until = now + self._snooze_until - self._machine.uptime()
            if abs(until - snooze.at) > TOLERANCE_S:
                snooze = replace(snooze.put_off(round(until)), key=snooze.key)
        self._keep(snooze=snooze if snooze and now - snooze.at <= GRACE_S else None)
        kept = self._file.kept
        near = (each for each in kept.times if -SHOWN_AHEAD_S <= now - each.at <= GRACE_S)
        waiting = sorted((e for e in near if e.key not in kept.rung), key=lambda each: each.at)
        self._next = waiting[0] if waiting else None
        return [each for each in waiting if each.at <= now]

    def _note_rung(self, due: list[AlarmTime]) -> None:
        kept = self._file.kept
        rung = list(dict.fromkeys((*kept.rung, *(each.key for each in due))))
        listed = {each.key for each in kept.alarms}
        # A key that is still in the list would ring again if it were forgotten.
        for key in [each for each in rung if each not in listed][: max(0, len(rung) - MAX_ALARMS)]:
            rung.remove(key)
        self._keep(rung=tuple(rung), snooze=None if kept.snooze in due else kept.snooze)

    def _stop_if_over(self) -> None:
        if not self.ringing:
            return
        uptime = self._machine.uptime()
        if self._pressed_at is None:
            if uptime >= self._ring_until:
                self.stop()
        elif uptime - self._pressed_at >= LONG_PRESS_S:
            self.stop()
            self._tell(Notice(NoticeKind.INFO, "アラームを止めたぞ", led=False))

    def _snooze(self) -> None:
        if self.ringing and (now := self._time.now()) is not None:
            snooze = self.ringing.put_off(round(now + SNOOZE_S))
            self._snooze_until = self._machine.uptime() + SNOOZE_S
            self._keep(snooze=snooze)
            self._review(now)
            self.stop()
            self._tell(Notice(NoticeKind.INFO, f"{snooze.clock} にまた鳴らすぞ", led=False))

    def _keep(self, **changes: Any) -> None:
        self._file.keep(replace(self._file.kept, **changes), self._time.reading())
