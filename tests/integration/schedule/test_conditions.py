"""Items that wait for something to happen."""

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity

WARM = {"entity_ids": ["sensor.living_temperature"], "change": "above", "limit": 28}
DOOR = {"entity_ids": ["binary_sensor.door"], "change": "opens"}


def exposed(ha, entity_id, state, **attributes):
    """Return a function that gives it a new state."""
    ha.states.async_set(entity_id, state, attributes)
    async_expose_entity(ha, "conversation", entity_id, True)
    return lambda new: ha.states.async_set(entity_id, new, attributes)


async def test_a_figure_counts_once_and_an_outage_of_the_sensor_does_not(house, home):
    await house.order(WARM)
    for state, calls in ("unavailable", 0), ("27.9", 0), ("28.2", 1), ("27", 1), ("29", 1):
        home.devices["sensor.living_temperature"].change(state=state)
        await house.at(10)
        assert len(house.calls) == calls
    await house.order(WARM, "light.bedroom")  # it is so already
    assert len(house.calls) == 2

    await house.order(WARM | {"limit": 35}, "light.study", "off")
    await house.at(24 * 3600 + 1)
    assert "取り下げた" in "".join(house.phone.messages)
    assert not house.items


async def test_a_washer_has_finished_when_its_meter_stays_low(ha, house):
    watts = exposed(
        ha, "sensor.washer", "0.4", device_class="power", unit_of_measurement="W",
        friendly_name="洗濯機",
    )  # fmt: skip
    await house.remind({"entity_ids": ["sensor.washer"], "change": "finishes"}, "")
    for state, seconds in ("0.5", 600), ("300", 600), ("1", 170), ("250", 600), ("0.5", 100):
        watts(state)
        await house.at(0, seconds)
    watts("0.6")
    await house.at(0)
    assert not house.phone.messages
    await house.at(80, 600)
    [message] = house.phone.messages
    assert "洗濯機が止まった" in message


async def test_an_arrival_is_of_somebody_who_was_out(ha, house):
    exposed(ha, "person.hanako", "home", friendly_name="花子")
    taro = exposed(ha, "person.taro", "not_home", friendly_name="太郎")
    await house.remind({"person": "", "change": "arrives"}, "")
    await house.restart(60)
    assert not house.phone.messages
    taro("home")
    await house.at(0, 60)
    [message] = house.phone.messages
    assert "太郎が帰ってきた" in message


async def test_a_door_counts_if_shut_at_once_but_not_if_it_opened_unseen(ha, house, entry):
    door = exposed(ha, "binary_sensor.door", "off", device_class="door", friendly_name="ドア")
    await house.order(DOOR)
    door("on")
    door("off")
    await house.at(0)
    assert house.calls == ["light.turn_on"]

    await house.order(DOOR, "light.bedroom")
    await ha.config_entries.async_unload(entry.entry_id)
    door("on")
    await house.restart(3600)
    assert house.calls == ["light.turn_on"]
    assert "間に合わなかった" in "".join(house.phone.messages)
