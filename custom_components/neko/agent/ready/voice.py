"""What the cat sounds like just now."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from homeassistant.components.assist_pipeline import async_get_pipelines
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ...const import DOMAIN
from ...server.status import ServerStatus

SLOWEST, FASTEST = 0.5, 2.0  # that the engine takes


def speed_to_ask(status: ServerStatus | None, factor: float) -> float | None:
    """Return what to ask of the engine, or `None` for its own setting."""
    if factor == 1 or not (status and status.is_engine):
        return None
    return round(min(max(status.speed * factor, SLOWEST), FASTEST), 2)


@dataclass(frozen=True, slots=True)
class ChosenVoice:
    """All that decides the sound of a text."""

    maker: str
    default: str | None
    speed: float | None
    ids: tuple[str | None, ...]  # of the voices in the cat's pipelines
    # Whether to make more than the stock phrases. Another server may charge for each sentence.
    rehearses: bool

    @classmethod
    def of(
        cls, hass: HomeAssistant, status: ServerStatus | None, factor: float, alias: str
    ) -> Self | None:
        """Return it, unless the server cannot speak or another voice speaks for it.

        Only the engine says what its voice is. Another server's is known by `alias`.
        """
        if not (status and status.tts and status.tts.ready) or status.tts.fallback:
            return None
        default, registry = status.default_voice, er.async_get(hass)

        def is_nekos(entity_id: str | None) -> bool:
            entity = registry.async_get(entity_id or "")
            return entity is not None and entity.platform == DOMAIN

        ids = dict.fromkeys(
            each.tts_voice or default
            for each in async_get_pipelines(hass)
            if is_nekos(each.conversation_engine) and is_nekos(each.tts_engine)
            if not (each.tts_voice and status.voices) or each.tts_voice in status.voices
        )
        voices = (*ids,) or (default,)
        if not status.is_engine:
            return cls(alias, default, None, voices, rehearses=False)
        # The voice and the speed are always asked for: its own may have changed since the poll.
        speed = speed_to_ask(status, factor) or status.speed
        return cls(str(status.tts.credit), default, speed, voices, rehearses=bool(ids))

    def file_name(self, piece: str, voice_id: str | None) -> str:
        """Return a name that no other text, voice or speed has."""
        sound = (self.maker, voice_id or self.default, self.speed, piece)
        return sha256(ascii(sound).encode()).hexdigest()[:32]
