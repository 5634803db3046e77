"""Constants for Neko."""

import logging
from typing import Final

DOMAIN: Final = "neko"
LOGGER = logging.getLogger(__package__)
# A repair's "Learn more" link, which `scripts/set-project` writes.
REPAIRS_URL = None

LANGUAGE: Final = "ja"
ENTRY_TITLE: Final = "Neko Hub"  # not the cat's or a satellite's, since deleting it deletes them
PIPELINE_NAME: Final = "Neko"
SUBENTRY_SATELLITE: Final = "satellite"
SIGNAL_SPEECH_ADDED: Final = "neko_speech_added"
EVENT_CRY: Final = "neko_cry"
EVENT_HEARD: Final = "neko_heard"
EVENT_REPLIED: Final = "neko_replied"
EVENT_LATE_ANSWER: Final = "neko_late_answer"
EVENT_MONOLOGUE: Final = "neko_monologue"

PIN_LENGTHS: Final = range(4, 13)
MAX_NAME_LENGTH: Final = 40
MAX_PERSONA_LENGTH: Final = 2000
MAX_UTTERANCE_LENGTH: Final = 4000
