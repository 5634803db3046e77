"""Constants for Neko."""

import logging
from typing import Final

from .language import ja

DOMAIN: Final = "neko"
LOGGER = logging.getLogger(__package__)

CONF_PERSONA: Final = "persona"
CONF_ALLOW_UNLOCK: Final = "allow_unlock"
CONF_UNLOCK_PIN: Final = "unlock_pin"
CONF_SAFE_ENTITIES: Final = "safe_entities"
CONF_GUARDED_ENTITIES: Final = "guarded_entities"
CONF_RETENTION_DAYS: Final = "retention_days"
CONF_CAMERA: Final = "camera"
CONF_CAMERA_CLOUD: Final = "camera_cloud"
CONF_CAMERA_TURNS: Final = {way: f"camera_{way}" for way in ("left", "right", "up", "down")}
CONF_ALEXA_ROUTINES: Final = "alexa_routines"
CONF_BLUESKY_HANDLE: Final = "bluesky_handle"
CONF_BLUESKY_PASSWORD: Final = "bluesky_password"
CONF_BLUESKY_SERVER: Final = "bluesky_server"
CONF_MOLTBOOK_KEY: Final = "moltbook_key"
CONF_MOLTBOOK_SUBMOLT: Final = "moltbook_submolt"
CONF_DAILY_POSTS: Final = "daily_posts"
CONF_PERSONAL_POSTS: Final = "personal_posts"
CONF_WEB_SEARCH: Final = "web_search"
CONF_TAVILY_KEY: Final = "tavily_key"
CONF_BRAVE_KEY: Final = "brave_key"
CONF_DEEP_ROUTE: Final = "deep_route"
CONF_DEEP_AGENT: Final = "deep_agent"
CONF_FIRST_TOKEN: Final = "first_token_seconds"
CONF_EXTRA_APIS: Final = "extra_apis"
CONF_EXTRA_SCRIPTS: Final = "extra_scripts"
CONF_EXTRAS_LOCAL: Final = "extras_local"
CONF_PRESENCE: Final = "presence"
CONF_MCP_MEMORY: Final = "mcp_memory"
CONF_MCP_POSTING: Final = "mcp_posting"

DEFAULT_NAME: Final = ja.DEFAULT_NAME
DEFAULT_PERSONA: Final = ja.FIRST_PERSONA
DEFAULT_DAILY_POSTS: Final = 5
DEFAULT_FIRST_TOKEN_S: Final = 5

LANGUAGE: Final = "ja"
PIPELINE_NAME: Final = "Neko"
SUBENTRY_SATELLITE: Final = "satellite"
SIGNAL_SPEECH_ADDED: Final = "neko_speech_added"
EVENT_HEARD: Final = "neko_heard"
EVENT_REPLIED: Final = "neko_replied"
EVENT_LATE_ANSWER: Final = "neko_late_answer"
EVENT_MONOLOGUE: Final = "neko_monologue"

PIN_LENGTHS: Final = range(4, 13)
MAX_NAME_LENGTH: Final = 40
MAX_PERSONA_LENGTH: Final = 2000
MAX_UTTERANCE_LENGTH: Final = 4000
