"""The expression, the notice and the night's dimming. Times are seconds on a steady clock."""

from dataclasses import replace
from datetime import time

from .state_machine import AT_REST, State
from .status import Expression, Notice, NoticeKind, Status
from .trouble import Loss, Trouble

ERROR_S = 4.0
NOTICE_S = 20.0
KEEP_EXPRESSION_S = 3.0
UNUSED_EXPRESSION_S = 300.0
DOZE_AFTER_S = 30.0

_BY_STATE = {
    State.IDLE: Expression.IDLE,
    State.LISTENING: Expression.LISTENING,
    State.RECORDING: Expression.LISTENING,
    State.THINKING: Expression.THINKING,
    State.SPEAKING: Expression.TALKING,
}
_BY_NOTICE = {NoticeKind.SUCCESS: Expression.HAPPY, NoticeKind.ERROR: Expression.SAD}


class Appearance:
    """Adds the expression, the notice, any trouble and the night's dimness to a status."""

    def __init__(self, night: tuple[time, time] | None, now: float) -> None:
        self._night = night
        self._before = Status()
        self._busy_at = now
        self._error_until = 0.0
        self._chosen: Expression | None = None
        self._chosen_until = 0.0
        self._notice: Notice | None = None
        self._notice_until = 0.0
        self.trouble: Trouble | None = None
        self.speaker_fault = False

    def set_expression(self, expression: Expression, now: float) -> None:
        """Show this face through the next speech."""
        self._chosen, self._chosen_until = expression, now + UNUSED_EXPRESSION_S

    def show_notice(self, notice: Notice, now: float) -> None:
        """Show a notice in place of any other."""
        self._notice, self._notice_until = notice, now + NOTICE_S

    def note_activity(self, now: float) -> None:
        """Light up, even at night."""
        self._busy_at = now

    def apply(self, status: Status, now: float, clock: time) -> Status:
        """Return the status as it looks now, when the time of day is `clock`."""
        self._follow(status, now)
        status = replace(status, notice=self._notice, failed=now < self._error_until)
        status = replace(status, trouble=self.trouble, speaker_fault=self.speaker_fault)
        if (
            status.look not in AT_REST
            or status.rings
            or (status.expecting or status.notice or status.pairing_code)
        ):
            self.note_activity(now)
        dim = self._is_night(clock) and now - self._busy_at >= DOZE_AFTER_S
        return replace(status, dim=dim, expression=self._expression(status, dim))

    def _follow(self, status: Status, now: float) -> None:
        before, self._before = self._before, status
        if not status.connected:
            self.trouble = None
        if status.error != before.error:
            self._error_until = now + ERROR_S if status.error else 0.0
        if before.look is State.SPEAKING and status.look is not State.SPEAKING:
            self._chosen_until = now + KEEP_EXPRESSION_S
        if now >= self._chosen_until and status.look is not State.SPEAKING:
            self._chosen = None
        # A turn takes the bubble, so the notice gets its time afterwards.
        if status.look not in AT_REST:
            self._notice_until = now + NOTICE_S
        if now >= self._notice_until:
            self._notice = None

    def _is_night(self, clock: time) -> bool:
        if self._night is None:
            return False
        start, end = self._night
        return start <= clock < end if start <= end else not end <= clock < start

    def _expression(self, status: Status, dim: bool) -> Expression:
        if status.look is State.RECORDING:
            return Expression.LISTENING
        if status.failed and status.look is not State.SPEAKING:
            return Expression.SAD
        if self._chosen:
            return self._chosen
        if status.notice and status.notice.kind in _BY_NOTICE:
            return _BY_NOTICE[status.notice.kind]
        if status.look in AT_REST:
            if status.rings:
                return Expression.HAPPY
            if status.microphone_fault:
                return Expression.SAD
            if dim or status.preferences.muted:
                return Expression.SLEEPING
            if status.speaker_fault or (
                status.trouble and status.trouble.loss is not Loss.THINKING
            ):
                return Expression.SAD
        return _BY_STATE[status.look]
