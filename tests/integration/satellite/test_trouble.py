"""A trouble reaches the real satellite's LCD."""

import pytest
from homeassistant.exceptions import HomeAssistantError

from tests.integration.waiting import next_poll


async def test_the_lcd_tells_of_a_trouble_until_it_ends(ha, cat, engine, network, room):
    engine.parts["stt"]["state"] = "missing"
    await next_poll(ha)
    await room.async_reach(bubble="今は声を聞き取れぬ。")
    network.drop()
    await room.async_reach(connected=False)
    await room.async_reach(connected=True, bubble="今は声を聞き取れぬ。")
    engine.parts["stt"]["state"] = "ready"
    await next_poll(ha)
    await room.async_reach(bubble="声を待っておる")


async def test_a_closed_page_is_not_a_dead_speaker(cat, room, act):
    await room.async_leave()
    with pytest.raises(HomeAssistantError):
        await act("speak", text="ご飯である。")
    await cat.mode("button")  # so that any report from before has come
    assert not cat.satellite.report.speaker_fault
