"""Miniatures of ReazonSpeech and SenseVoice, for the real sherpa-onnx to run.

They have the real models' files, inputs, outputs and metadata. In place of weights each has a
script, and says the line whose length of speech is nearest to what it is given.
"""

from dataclasses import dataclass

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from neko_engine import audio
from neko_engine.stt import silence
from neko_engine.stt.reazonspeech import ReazonSpeech

FLOAT, INT32, INT64 = TensorProto.FLOAT, TensorProto.INT32, TensorProto.INT64
SURE, NEARLY = 30.0, 29.5
TAGS = ("<|ja|>", "<|NEUTRAL|>", "<|Speech|>", "<|withitn|>")
JAPANESE, WITH_ITN = 11, 14
LONGEST_FRAMES = 520


@dataclass(frozen=True)
class Line:
    """What a miniature hears in a recording, token by token, and what it nearly hears."""

    wav: bytes
    tokens: str | tuple[str, ...]
    runner_up: str = ""

    @property
    def seconds(self):
        return len(silence.trim(audio.decode(self.wav, audio.HEARING_RATE))) / audio.HEARING_RATE


def reazonspeech(folder, lines):
    """Write a transducer whose encoder gives the logits, to which the decoder adds nothing."""
    tokens = _write_tokens(folder, lines)
    size, length = len(tokens), max(len(line.tokens) for line in lines) + 1
    encoder, decoder, joiner, _ = (folder / name for name in ReazonSpeech.download.patterns)
    script = np.stack([_logits(line.tokens, line.runner_up, tokens, length) for line in lines])
    # 100 frames a second, with the silence that the real model needs at both ends.
    nodes, constants = _choose_line([100 * (line.seconds + 2 * 0.9) for line in lines], script)
    _write_model(
        encoder,
        [*nodes, helper.make_node("Identity", ["length"], ["line_length"])],
        {"x": (FLOAT, ["N", "T", 80]), "x_length": (INT64, ["N"])},
        {"line": (FLOAT, ["N", length, size]), "line_length": (INT64, [1])},
        constants | {"length": np.array([length])},
        {"model_type": "zipformer2"},
    )
    _write_model(
        decoder,
        [
            helper.make_node("Cast", ["y"], ["context"], to=FLOAT),
            helper.make_node("MatMul", ["context", "zeros"], ["decoder_out"]),
        ],
        {"y": (INT64, ["N", 2])},
        {"decoder_out": (FLOAT, ["N", size])},
        {"zeros": np.zeros((2, size), np.float32)},
        {"context_size": 2, "vocab_size": size},
    )
    _write_model(
        joiner,
        [helper.make_node("Add", ["encoder_out", "decoder_out"], ["logit"])],
        dict.fromkeys(("encoder_out", "decoder_out"), (FLOAT, ["N", size])),
        {"logit": (FLOAT, ["N", size])},
        {},
        {"joiner_dim": size},
    )
    return folder


def sensevoice(folder, lines):
    """Write a CTC model, which is silent unless it is asked for Japanese with digits."""
    tokens = _write_tokens(folder, lines)
    script = np.stack([_logits(_for_ctc(line), "", tokens, LONGEST_FRAMES) for line in lines])
    nodes, constants = _choose_line([line.seconds / 0.06 for line in lines], script)
    nodes += [
        helper.make_node("Add", ["x_length", "tags"], ["end"]),
        helper.make_node("Slice", ["line", "zero", "end", "one"], ["cut"]),
        helper.make_node("Equal", ["language", "japanese"], ["is_japanese"]),
        helper.make_node("Equal", ["text_norm", "with_itn"], ["is_with_itn"]),
        helper.make_node("And", ["is_japanese", "is_with_itn"], ["is_asked"]),
        helper.make_node("Cast", ["is_asked"], ["gain"], to=FLOAT),
        helper.make_node("Mul", ["cut", "gain"], ["logits"]),
    ]
    numbers = {"tags": len(TAGS), "zero": 0, "one": 1, "japanese": JAPANESE, "with_itn": WITH_ITN}
    languages = {"auto": 0, "zh": 3, "en": 4, "yue": 7, "ja": JAPANESE, "ko": 12}
    _write_model(
        folder / "model.int8.onnx",
        nodes,
        {"x": (FLOAT, ["N", "T", 560])}
        | dict.fromkeys(("x_length", "language", "text_norm"), (INT32, [1])),
        {"logits": (FLOAT, ["N", "frames", len(tokens)])},
        constants | {name: np.array([value], np.int32) for name, value in numbers.items()},
        {
            "model_type": "sense_voice_ctc",
            "vocab_size": len(tokens),
            "lfr_window_size": 7,
            "lfr_window_shift": 6,
            "normalize_samples": 0,
            "neg_mean": ",".join("0" * 560),
            "inv_stddev": ",".join("1" * 560),
            "with_itn": WITH_ITN,
            "without_itn": 15,
            **{f"lang_{name}": number for name, number in languages.items()},
        },
    )
    return folder


def _for_ctc(line):
    """The tags come first, and a blank keeps two of the same token apart."""
    frames = list(TAGS)
    for token in line.tokens:
        frames += ["<blk>", token] if token == frames[-1] else [token]
    return frames


def _write_tokens(folder, lines):
    written = (token for line in lines for token in (*line.tokens, *line.runner_up))
    tokens = list(dict.fromkeys(("<blk>", *TAGS, *written)))
    folder.mkdir(exist_ok=True)
    (folder / "tokens.txt").write_text("".join(f"{t} {i}\n" for i, t in enumerate(tokens)))
    return tokens


def _logits(first, second, tokens, length):
    logits = np.zeros((length, len(tokens)), np.float32)
    logits[len(first) :, 0] = SURE
    for text, value in ((second, NEARLY), (first, SURE)):
        for frame, token in enumerate(text):
            logits[frame, tokens.index(token)] = value
    return logits


def _choose_line(frames, script):
    nodes = [
        helper.make_node("Cast", ["x_length"], ["given"], to=FLOAT),
        helper.make_node("Sub", ["frames", "given"], ["difference"]),
        helper.make_node("Abs", ["difference"], ["distance"]),
        helper.make_node("ArgMin", ["distance"], ["nearest"]),
        helper.make_node("Gather", ["script", "nearest"], ["line"]),
    ]
    return nodes, {"frames": np.array(frames, np.float32), "script": script}


def _write_model(file, nodes, inputs, outputs, constants, metadata):
    ends = (
        [helper.make_tensor_value_info(name, *form) for name, form in end.items()]
        for end in (inputs, outputs)
    )
    values = [numpy_helper.from_array(value, name) for name, value in constants.items()]
    graph = helper.make_graph(nodes, file.stem, *ends, values)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})
    onnx.save(model, file)
