"""The tools that work the cat's own voice and ears."""

from .microphone import SetMicrophone
from .quiet import Hush, SetMonologue
from .speed import SetSpeed
from .stopping import StopSpeech
from .volume import SetOwnVolume

OWN_VOICE_TOOLS = (
    StopSpeech(),
    SetOwnVolume(),
    SetSpeed(),
    Hush(),
    SetMonologue(),
    SetMicrophone(),
)

__all__ = ["OWN_VOICE_TOOLS"]
