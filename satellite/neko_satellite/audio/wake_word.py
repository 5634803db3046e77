"""Wake words, by microWakeWord."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from pymicro_wakeword import MicroWakeWord, MicroWakeWordFeatures

from ..errors import StartupError
from ..preferences import Preferences

LOWEST_CUTOFF = 0.3


@dataclass(frozen=True)
class WakeWord:
    """A model that can be loaded."""

    phrase: str
    manifest: Path


def find_wake_words(own: Iterable[Path], preferences: Preferences) -> dict[str, WakeWord]:
    """Return the bundled models and the owner's, by the name of each one's manifest."""
    bundled = sorted(Path(str(files("pymicro_wakeword"))).glob("models/*.json"))
    known = {path.stem: _checked(path) for path in (*bundled, *own)}
    if preferences.wake_word not in known:
        raise StartupError(f"wake_word: expected one of {', '.join(known)}")
    return known


def _checked(path: Path) -> WakeWord:
    try:
        match json.loads(path.read_bytes()):
            case {
                "wake_word": str(phrase),
                "model": str(model),
                "micro": {"probability_cutoff": float(), "sliding_window_size": int(window)},
            } if window > 0:
                # TensorFlow Lite crashes the process on a file that is not a model.
                if (path.parent / model).read_bytes()[4:8] == b"TFL3":
                    return WakeWord(phrase, path)
                problem = f"{model} is not a TensorFlow Lite model"
            case _:
                problem = "expected microWakeWord's JSON manifest, version 2"
    except OSError as err:
        problem = str(err)
    except ValueError:
        problem = "expected the model's JSON manifest"
    raise StartupError(f"wake_word_models: {path}: {problem}")


class WakeWordDetector:
    """Listens for one wake word."""

    def __init__(self, word: WakeWord, sensitivity: int) -> None:
        self.phrase = word.phrase
        self._features = MicroWakeWordFeatures()
        self._model = MicroWakeWord.from_config(word.manifest)
        # Each 50 points quadruples the doubt that is tolerated.
        doubt = (1 - self._model.probability_cutoff) * 4 ** (sensitivity / 50 - 1)
        self._model.probability_cutoff = max(LOWEST_CUTOFF, 1 - doubt)

    def hears(self, pcm: bytes) -> bool:
        """Return whether the wake word ends in this sound."""
        frames = list(self._features.process_streaming(pcm))
        if not any(self._model.process_streaming(frame) for frame in frames):
            return False
        self.reset()
        return True

    def reset(self) -> None:
        """Forget earlier speech. It is not given the silence between, and would join the two."""
        self._features.reset()
        self._model.reset()
