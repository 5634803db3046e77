"""Synthesise sentences: `speak.py JOBS.json`, run in the engine's Python.

The file holds `{"kokoro": FOLDER, "jobs": [{"text", "voice", "room", "path"}]}`. Each job becomes
16 kHz mono PCM that begins and ends with the words, after and before `MARGIN_S` of the room alone.
"""

import json
import sys
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import av
import numpy as np
import numpy.typing as npt
import onnxruntime
import pyopenjtalk

Wave = npt.NDArray[np.float64]

RATE = 16_000
MARGIN_S = 0.5
PEAK = 16_000
ECHO_S = 0.4  # to die away by 60 dB
ECHO_BELOW_VOICE_DB = 3
NOISE_BELOW_VOICE_DB = 15
# Open JTalk's one voice, by speed and semitones.
_MEI = {"mei": (1.0, 0), "mei-low": (1.1, -5)}
_AUDIBLE = 0.02  # of the peak
# Open JTalk's phonemes as Kokoro's Japanese voices were taught them, where they differ.
_IPA = {
    "g": "ɡ", "z": "ʣ", "sh": "ɕ", "j": "ʥ", "ch": "ʨ", "ts": "ʦ", "f": "ɸ", "y": "j", "r": "ɾ",
    "w": "β", "u": "ɯ", "cl": "ʔ", "ny": "ɲ", "hy": "ç", "ky": "kʲ", "gy": "ɡʲ", "by": "bʲ",
    "py": "pʲ", "my": "mʲ", "ry": "ɾʲ", "ty": "tʲ", "dy": "dʲ", "N": "ɴ", "pau": ", ",
    "sp": " ", "unk": "",
}  # fmt: skip
_NASAL_BEFORE = {"m": ("m", "p", "b"), "ŋ": ("k", "g"), "n": ("n", "t", "d", "r", "z", "ch", "j")}


def _ipa(phonemes: list[str]) -> str:
    sounds = [each.lower() if each in "AIUEO" else each for each in phonemes]
    written = ""
    for before, sound, after in zip(["", *sounds], sounds, [*sounds[1:], ""], strict=False):
        if sound == "N":
            written += next((n for n, of in _NASAL_BEFORE.items() if after.startswith(of)), "ɴ")
        elif sound == before and sound in "aiueo":
            written += "ː"
        elif sound == "u" and (before in ("s", "z", "ts", "sh", "ch", "j") or before[1:] == "y"):
            written += "ɨ"
        else:
            palatal = after == "i" and f"{sound}y" in _IPA and sound not in ("t", "d")
            written += _IPA.get(f"{sound}y" if palatal else sound, sound)
    return written


@cache
def _kokoro_model(folder: Path) -> tuple[onnxruntime.InferenceSession, dict[str, int]]:
    vocabulary = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    return onnxruntime.InferenceSession(folder / "onnx/model.onnx"), vocabulary


def _kokoro(text: str, voice: str, folder: Path) -> Wave:
    model, vocabulary = _kokoro_model(folder)
    phrases: list[list[str]] = [[]]
    for word in pyopenjtalk.g2p_mapping(text):
        if word["chain_flag"] != 1:  # it begins an accent phrase
            phrases.append([])
        phrases[-1] += word["phonemes"]
    spoken = " ".join(map(_ipa, phrases)).replace(" ,", ",").strip(", ")
    spoken += "?" if text[-1] in "?？" else "."
    tokens = [vocabulary[letter] for letter in " ".join(spoken.split()) if letter in vocabulary]
    styles = np.fromfile(folder / f"voices/{voice}.bin", np.float32).reshape(-1, 1, 256)
    inputs = {
        "input_ids": np.array([[0, *tokens, 0]]),
        "style": styles[len(tokens)],
        "speed": np.ones(1, np.float32),
    }
    return _resampled(np.asarray(model.run(None, inputs)[0])[0], 24_000)


def _resampled(wave: Any, rate: int) -> Wave:
    frame = av.AudioFrame.from_ndarray(np.float32(wave)[None], "flt", "mono")
    frame.sample_rate = rate
    resampler = av.AudioResampler("dbl", "mono", RATE)
    frames = [*resampler.resample(frame), *resampler.resample(None)]
    return np.concatenate([each.to_ndarray()[0] for each in frames], dtype=np.float64)


@cache
def _words(text: str, voice: str, kokoro: Path) -> Wave:
    if voice in _MEI:
        speed, semitones = _MEI[voice]
        wave = _resampled(*pyopenjtalk.tts(text, speed=speed, half_tone=semitones))
    else:
        wave = _kokoro(text, voice, kokoro)
    loud = np.flatnonzero(np.abs(wave) > _AUDIBLE * np.abs(wave).max())
    return wave[loud[0] : loud[-1]]


def _in_a_room(wave: Wave, seed: int) -> Wave:
    """Add a diffuse echo and pink noise."""
    random = np.random.default_rng(seed)
    length = round(ECHO_S * RATE)
    echo = random.standard_normal(length) * np.logspace(0, -3, length)
    echo *= 10 ** (-ECHO_BELOW_VOICE_DB / 20) / np.linalg.norm(echo)
    echo[0] = 1
    heard = np.fft.irfft(np.fft.rfft(wave) * np.fft.rfft(echo, len(wave)), len(wave))
    spectrum = np.fft.rfft(random.standard_normal(len(wave)))
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE)
    noise = np.fft.irfft(spectrum / np.sqrt(np.maximum(hertz, 20)), len(wave))
    margin = round(MARGIN_S * RATE)
    level = heard[margin:-margin].std() * 10 ** (-NOISE_BELOW_VOICE_DB / 20)
    return np.asarray(heard + noise * level / noise.std())


def _record(kokoro: Path, text: str, voice: str, room: str, path: str) -> None:
    wave = np.pad(_words(text, voice, kokoro), round(MARGIN_S * RATE))
    if room == "room":
        wave = _in_a_room(wave, zlib.crc32(text.encode()))
    partial = Path(f"{path}.partial")
    (wave * PEAK / np.abs(wave).max()).astype("<i2").tofile(partial)
    partial.rename(path)


if __name__ == "__main__":
    order = json.loads(Path(sys.argv[1]).read_bytes())
    for job in order["jobs"]:
        _record(Path(order["kokoro"]), **job)
