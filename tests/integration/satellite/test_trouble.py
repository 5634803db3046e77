"""A trouble reaches the real satellite's LCD."""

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
