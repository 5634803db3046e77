"""Picking a sound device."""

import pytest

from neko_satellite.audio.sound_cards import choose_device


@pytest.mark.parametrize(
    ("cards", "chosen"),
    [
        (["vc4-hdmi-0: (hw:0,0)", "Whisplay Sound: i2s (hw:1,0)", "whisplaysound", "default"], 2),
        (["USB Audio (hw:0,0)", "wm8960-soundcard: i2s-wm8960-hifi (hw:1,0)", "default"], 1),
        (["USB Audio (hw:0,0)", "default"], None),
    ],
)
def test_either_name_of_the_sound_card_is_found(cards, chosen):
    devices = [{"index": n, "name": name, "max_input_channels": 2} for n, name in enumerate(cards)]
    assert choose_device(devices, "input", None, whisplay=True) == chosen
    assert choose_device(devices, "input", None, whisplay=False) is None
