"""What the name and the description of another API's tool say that it does."""

import re

_CONTROLS_DEVICES = re.compile(
    r"(?<![a-z])(?:hass|home.?assistant|smart.?home|devices?|entit(?:y|ies)|turns?.?o(?:n|ff)"
    r"|(?:un)?locks?|doors?|gates?|garage|switch(?:bot)?|scenes?|scripts?|routines?|automations?"
    r"|call.?service|shell|commands?|webhook|mqtt)(?![a-z])|家電|機器|デバイス|操作|[鍵錠扉]|ドア"
)


def may_control_devices(name: str, description: str) -> bool:
    """Return whether they speak of devices, or of something that could control one."""
    words = f"{re.sub('(?=[A-Z])', ' ', name)} {description}".lower()
    return bool(_CONTROLS_DEVICES.search(words))
