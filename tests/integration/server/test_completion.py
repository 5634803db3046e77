"""Streams that a model server should not send, or sends only at the end."""

import pytest

from custom_components.neko.server.completion import MAX_CALLS, MAX_CHARACTERS, Completion
from custom_components.neko.server.errors import ServerError, ServerFailure


def test_a_last_event_with_no_choices_still_gives_its_timings():
    completion = Completion()
    assert completion.add({"choices": [], "timings": {"cache_n": 7}}) == ""
    assert completion.timings == {"cache_n": 7}


@pytest.mark.parametrize(
    "delta",
    [
        {"content": "猫" * (MAX_CHARACTERS + 1)},
        {"tool_calls": [{"index": number} for number in range(MAX_CALLS + 1)]},
    ],
)
def test_a_flood_is_cut_off(delta):
    with pytest.raises(ServerError) as failure:
        Completion().add({"choices": [{"delta": delta}]})
    assert failure.value.reason is ServerFailure.OVERFLOW
