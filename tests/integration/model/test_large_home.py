"""A home with too many entities to list."""

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import callback
from homeassistant.helpers import area_registry as ar

from custom_components.neko.model.prompt import MAX_LISTED_CHARACTERS
from custom_components.neko.tools.readings import MAX_TOLD
from measure.scripted import Reply


async def test_the_prompt_stays_small_and_the_unlisted_are_reached(
    ha, entity_registry, say, server
):
    server.will("うむ。")
    await say("退屈だなあ")
    for room in range(100):
        area = ar.async_get(ha).async_create(f"客室{room}")
        for number, name in enumerate(("足元灯", "読書灯", "換気扇", "ポット", f"飾り{room}")):
            entity = entity_registry.async_get_or_create("switch", "inn", f"{room}_{number}")
            entity_registry.async_update_entity(entity.entity_id, area_id=area.id)
            ha.states.async_set(entity.entity_id, "off", {"friendly_name": name})
            async_expose_entity(ha, "conversation", entity.entity_id, True)
    turned_on = []

    @callback
    def turn_on(call):
        turned_on.append(call)
        state = ha.states.get(call.data["entity_id"])
        ha.states.async_set(state.entity_id, "on", state.attributes)

    ha.services.async_register("switch", "turn_on", turn_on)
    server.will(
        Reply(calls=[("observe", {"target": "devices"})]),
        Reply(calls=[("control_device", {"name": "客室99の読書灯", "action": "on"})]),
    )
    assert (await say("本を読みたいな")).startswith("客室99の読書灯をつけた")
    assert [call.data["entity_id"] for call in turned_on] == ["switch.inn_99_1"]

    small, large = (server.requests[each]["messages"][0]["content"] for each in (0, 1))
    assert len(large) < len(small) + MAX_LISTED_CHARACTERS
    assert "読書灯" in large
    assert "客室99" not in large
    listed = server.requests[2]["messages"][-1]["content"]
    assert listed.count("。") - listed.count("。設定") == MAX_TOLD + 1
    assert "こたつはついておる" in listed
