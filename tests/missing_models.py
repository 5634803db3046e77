"""Skips a test whose model the hub does not serve today, and says so at the end of the run."""

from collections import Counter

import pytest

from devkit.models import ModelMissingError

MARK = "Model missing: "


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.excinfo and call.excinfo.errisinstance(ModelMissingError):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1] + 1, f"{MARK}{call.excinfo.value}")
    return report


def pytest_terminal_summary(terminalreporter):
    reasons = Counter(report.longrepr[-1] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.items():
        if reason.startswith(MARK):
            terminalreporter.section(f"{count} NOT RUN", sep="!", red=True, bold=True)
            terminalreporter.line(reason)
