"""The catalog follows the registries, and reads again only what has changed."""

import asyncio

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.neko.devices import catalog
from custom_components.neko.devices.catalog import LiveCatalog


@pytest.fixture
async def live(hass):
    await async_setup_component(hass, "homeassistant", {})
    live = LiveCatalog(hass)
    stops = live.async_start(lambda: None)
    yield live
    for stop in stops:
        stop()


def show(hass, entity_id, name, **attributes):
    hass.states.async_set(entity_id, "off", {"friendly_name": name, **attributes})
    async_expose_entity(hass, "conversation", entity_id, True)


async def test_each_change_gives_what_a_new_reading_would(
    hass, live, area_registry, floor_registry, device_registry, entity_registry
):
    (entry := MockConfigEntry()).add_to_hass(hass)
    relay = device_registry.async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={("test", "relay")}, name="リレー"
    )

    def part(domain):
        return entity_registry.async_get_or_create(
            domain, "test", "a", device_id=relay.id
        ).entity_id

    study, floor = area_registry.async_create("書斎"), floor_registry.async_create("2階")
    lamp, meter = part("light"), part("sensor")
    show(hass, lamp, "スタンド")
    show(hass, meter, "温度", device_class="temperature")
    show(hass, "light.all", "全部の照明")
    show(hass, "switch.aircon", "エアコン")
    show(hass, "scene.other", "おやすみ")
    hass.states.async_set("light.all", "off", {"entity_id": ["light.inner"]})
    changes = [
        lambda: hass.states.async_set("light.inner", "off", {"entity_id": [lamp]}),
        lambda: device_registry.async_update_device(relay.id, area_id=study.id),
        lambda: device_registry.async_update_device(relay.id, name_by_user="プラグ"),
        lambda: entity_registry.async_update_entity(lamp, aliases=["読書灯"]),
        lambda: part("switch"),  # so the thermometer is a relay's
        lambda: entity_registry.async_remove(part("switch")),
        lambda: area_registry.async_update(study.id, floor_id=floor.floor_id),
        lambda: floor_registry.async_update(floor.floor_id, name="上の階"),
        lambda: show(hass, "climate.aircon", "エアコン"),  # so the switch is its twin
        lambda: async_expose_entity(hass, "conversation", "climate.aircon", False),
        lambda: async_expose_entity(hass, "conversation", lamp, False),
        lambda: hass.states.async_remove(meter),
    ]
    before = await live.async_get()
    other = next(device for device in before.devices if device.entity_id == "scene.other")
    for number, change in enumerate(changes):
        change()
        await hass.async_block_till_done()
        after = await live.async_get()
        assert before != after == await LiveCatalog(hass).async_get(), number
        assert any(device is other for device in after.devices)
        before = after

    hass.states.async_set("scene.other", "on", {"friendly_name": "おやすみ"})
    entity_registry.async_update_entity(lamp, icon="mdi:cat")
    area_registry.async_update(study.id, icon="mdi:cat")
    assert await live.async_get() is before


async def test_a_cancelled_reading_is_taken_up_by_those_who_wait(hass, live, monkeypatch):
    monkeypatch.setattr(catalog, "_SLICE_S", -1)
    for number in range(9):
        show(hass, f"light.lamp_{number}", "照明")
    first, *others = [asyncio.create_task(live.async_get()) for _ in range(3)]
    for _ in range(3):
        await asyncio.sleep(0)
    assert first.cancel()
    for number in range(9):
        show(hass, f"light.lamp_{number}", "スタンド")

    second, third = await asyncio.gather(*others)
    assert second is third
    assert [device.names for device in second.devices] == [("スタンド",)] * 9
