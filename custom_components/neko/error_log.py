"""Logs an error that nobody expected, without what was being said."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from .const import LOGGER


def log_fault(what: str, error: BaseException) -> None:
    """Log where it was raised. Its message may quote speech, so that waits for debug logging."""
    place = "".join(traceback.format_tb(error.__traceback__))
    details = error if LOGGER.isEnabledFor(logging.DEBUG) else None
    LOGGER.error("%s with %s:\n%s", what, type(error).__name__, place, exc_info=details)


@contextmanager
def surviving(what: str) -> Iterator[None]:
    """Log such an error, and go on after the block."""
    try:
        yield
    except Exception as err:  # noqa: BLE001
        log_fault(what, err)
