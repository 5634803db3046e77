"""Putting a streamed reply back together."""

import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neko_engine.chat.whole_reply import assemble
from neko_engine.status import ApiError

END = {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}


def delta(**fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": None}]}


async def stream(*chunks):
    for chunk in chunks:
        yield b":\n"
        yield b"data: " + json.dumps(chunk, ensure_ascii=False).encode() + b"\r\n"
        yield b"\n"
    yield b"data: [DONE]\n"


@given(st.lists(st.text()), st.lists(st.lists(st.text(), min_size=1), min_size=1, max_size=3))
def test_the_reply_does_not_depend_on_how_it_was_cut(words, calls):
    chunks = [delta(role="assistant", content=None), *(delta(content=word) for word in words)]
    expected = []
    for index, fragments in enumerate(calls):
        call = {"id": f"call{index}", "type": "function"}
        chunks.append(delta(tool_calls=[call | {"index": index, "function": {"name": "observe"}}]))
        chunks += [
            delta(tool_calls=[{"index": index, "function": {"arguments": fragment}}])
            for fragment in fragments
        ]
        expected.append(call | {"function": {"name": "observe", "arguments": "".join(fragments)}})

    status, reply = asyncio.run(assemble(stream(*chunks, END)))

    message = {"role": "assistant", "content": "".join(words), "tool_calls": expected}
    assert status == 200
    assert reply["choices"] == [{"index": 0, "finish_reason": "stop", "message": message}]


@pytest.mark.parametrize(("code", "status"), [(500, 500), ("overloaded", 502), (200, 502)])
async def test_a_late_error_becomes_the_reply(code, status):
    error = {"error": {"code": code, "message": "Failed to parse"}}
    assert await assemble(stream(delta(content="吾"), error)) == (status, error)


@pytest.mark.parametrize("chunks", [[], [delta(content="吾")], [3, END], [{"choices": [3]}, END]])
async def test_a_broken_stream_is_not_taken_for_a_reply(chunks):
    with pytest.raises(ApiError, match=r"cut short|cannot be read"):
        await assemble(stream(*chunks))
