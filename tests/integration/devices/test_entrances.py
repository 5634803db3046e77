"""Whatever opens the house is asked about, however it is wired."""

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.setup import async_setup_component

from demo.home import Home
from tests.integration.calling import ask, spoken

pytestmark = pytest.mark.usefixtures("entry")


async def asks_first(hass, entity_id):
    async_expose_entity(hass, "conversation", entity_id, True)
    return "確認が要る" in spoken(await ask(hass, "NekoControlDevice", name=entity_id, action="on"))


@pytest.mark.parametrize(
    ("fields", "guarded"),
    [
        ({"id": "cover.a", "name": "車庫のシャッター", "position": 0}, True),
        ({"id": "cover.a", "name": "シャッター", "area": "ガレージ", "position": 0}, True),
        ({"id": "switch.a", "name": "Garage Door", "state": "off"}, True),
        ({"id": "button.a", "name": "オートロック解錠", "fired": 0}, True),
        ({"id": "cover.a", "name": "窓のシャッター", "position": 0}, False),
        ({"id": "switch.a", "name": "換気扇", "area": "ガレージ", "state": "off"}, False),
    ],
)
async def test_an_entrance_with_no_class_is_known_by_its_name(ha, fields, guarded):
    added = await Home.async_install(ha, {"areas": [{"name": "ガレージ"}], "entities": [fields]})
    before = added.snapshot()
    assert await asks_first(ha, fields["id"]) == guarded
    assert bool(added.changed_since(before)) != guarded


async def test_a_group_that_holds_the_garage(ha, changes):
    members = ["cover.curtain", "cover.garage"]
    ha.states.async_set("cover.all", "closed", {"entity_id": members, "supported_features": 3})
    assert await asks_first(ha, "cover.all")


async def test_a_script_that_names_the_garage_by_its_registry_id(ha, entity_registry, changes):
    target = {"entity_id": entity_registry.async_get("cover.garage").id}
    sequence = [{"action": "cover.open_cover", "target": target}]
    assert await async_setup_component(ha, "script", {"script": {"leave": {"sequence": sequence}}})
    assert await asks_first(ha, "script.leave")
    assert changes() == {}


@pytest.mark.parametrize("kind", ["area_id", "floor_id", "label_id"])
@pytest.mark.parametrize("member", ["cover.garage", "cover.curtain"])
async def test_a_script_that_aims_at_a_place_or_label(
    ha, entity_registry, area_registry, floor_registry, label_registry, kind, member
):
    floor = floor_registry.async_create("outside")
    area = area_registry.async_create("outside", floor_id=floor.floor_id)
    label = label_registry.async_create("outside")
    entity_registry.async_update_entity(member, area_id=area.id, labels={label.label_id})
    sequence = [{"action": "cover.open_cover", "target": {kind: "outside"}}]
    assert await async_setup_component(ha, "script", {"script": {"leave": {"sequence": sequence}}})
    assert await asks_first(ha, "script.leave") == (member == "cover.garage")
