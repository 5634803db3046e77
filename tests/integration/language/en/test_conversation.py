"""English through Home Assistant, with the model never asked."""

from functools import partial

import pytest
from homeassistant.components.intent import async_register_timer_handler
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from measure.scripted import Reply


@pytest.fixture
def speak(say):
    return partial(say, room="Living Room", language="en")


async def test_orders_and_questions_need_no_model(ha, say, speak, server, changes):
    assert await speak("Neko, turn on the floor lamp, please.") == "Turned on Floor Lamp."
    async_register_timer_handler(ha, say.speakers["Living Room"], lambda *_: None)
    for said, reply in (
        ("Turn it off", "Turned off Floor Lamp."),
        ("Undo that", "Turned on Floor Lamp."),
        ("Dim the desk lamp to thirty percent", "Set Desk Lamp to 30% brightness."),
        ("Close the curtains", "Closed Living Room Curtains."),
        ("Set the temperature to 22", "Set Living Room AC to cooling at 22 degrees."),
        ("Volume up", "Set the volume of TV to 40."),
        ("Turn on the light in the tatami room", "Turned on Paper Lantern."),
        ("Activate movie night", "Activated Movie Night."),
        ("Is the front door locked?", "Front Door is locked."),
        ("What's the temperature?", "Living Room Temperature is 23.4 degrees."),
        ("Which lights are on upstairs?", "You have Office Desk Lamp on."),
        ("Add Greek yogurt to my shopping list", "Added Greek yogurt to Shopping List."),
        ("What's on the shopping list?", "Shopping List has bread and Greek yogurt."),
        ("Set a timer for five minutes", "Started a timer for 5 minutes."),
        ("Cancel the timer", "Cancelled the timer for 5 minutes."),
    ):
        assert await speak(said) == reply
    assert (await speak("What time is it?")).startswith("It's ")
    assert set(changes()) == {
        *("light.floor", "light.desk", "light.tatami", "cover.living", "climate.living"),
        *("media_player.tv", "scene.movie", "todo.shopping"),
    }
    assert not server.requests


async def test_everything_leaves_doors_curtains_and_plugs_alone(speak, server, changes):
    await speak("Turn off everything")
    assert set(changes()) == {
        *("light.living", "light.kitchen", "fan.bedroom", "climate.living"),
        *("media_player.tv", "media_player.kitchen"),
    }
    assert not server.requests


async def test_a_shared_name_is_asked_about_also_after_a_models_call(say, server, changes):
    assert (await say("Turn on the ceiling light", language="en")).endswith("Which one?")
    assert await say("The bedroom one", language="en") == "Turned on Bedroom Ceiling Light."
    assert not server.requests
    server.will(Reply(calls=[("control_device", {"name": "Curtains", "action": "open"})]))
    assert (await say("Let some sun in", language="en")).endswith("Which one?")
    assert await say("Bedroom", language="en") == "Opened Bedroom Curtains."
    assert set(changes()) == {"light.bedroom", "cover.bedroom"}
    assert len(server.requests) == 1


@pytest.mark.parametrize("options", [{"unlock_pin": "4821"}])
async def test_a_door_needs_the_pin_or_a_signed_in_yes(speak, typed, server, home, changes):
    for said in ("Open the garage door", "Unlock the front door"):
        assert (await speak(said)).endswith("What is the PIN?")
    await speak("Yes please")
    assert changes() == {}
    assert await speak("four eight two one") == "Unlocked Front Door."
    assert await speak("Lock the front door") == "Locked Front Door."
    for answer, reply in (
        ("No thanks", "All right, I'll leave it."),
        ("Go ahead", "Unlocked Front Door."),
    ):
        assert changes() == {}
        assert await typed("Unlock the front door", language="en") == "Shall I unlock Front Door?"
        assert await typed(answer, language="en") == reply
    assert not server.requests


async def test_an_unexposed_name_reaches_nothing_else(speak, server, changes):
    for said in (
        "Turn on the bedroom lamp",
        "Turn the lamp on in the bedroom",
        "Is the bedroom lamp on?",
    ):
        assert await speak(said) == 'I can\'t find a device called "bedroom lamp".'
    assert not server.requests
    server.will("I cannot.")
    await speak("Turn on the safe")
    assert changes() == {}


async def test_nor_does_it_by_a_rooms_short_name(ha, speak, changes):
    areas = ar.async_get(ha)
    areas.async_update(areas.async_get_area_by_name("Bedroom").id, name="Master Bedroom")
    for name in ("Bedroom Lamp", "Master Bedroom Lamp"):
        er.async_get(ha).async_update_entity("light.secret", name=name)
        await ha.async_block_till_done()
        assert (await speak("Turn on the bedroom lamp")).startswith("I can't find")
    assert changes() == {}
    await speak("Turn on the bedroom lights")
    assert set(changes()) == {"light.bedroom", "light.bedside"}
