"""Write a Gemma 4 in miniature: `miniature_gemma.py VOCABULARY TEMPLATE FOLDER`.

It has Gemma's architecture, sliding window, tokenizer, template and audio input, with random
weights. So llama-server caches and listens as it would for the real one, and says nonsense.
"""

import sys
from pathlib import Path

import gguf
import numpy as np

WIDTH = 32
MEL_BINS = 128
SPREAD = 0.1
RANDOM = np.random.default_rng(0)


def embeddings(token_types):
    """Return rows that score the output too, so a token with a short one is never sampled.

    Only plain text may be: llama-server answers 500 to a stray byte or control token in a reply.
    """
    spread = np.where(np.equal(token_types, gguf.TokenType.NORMAL), SPREAD, SPREAD / 100)
    return RANDOM.normal(0, spread[:, None], (len(spread), WIDTH)).astype(np.float32)


def write(writer, numbers, tensors):
    for key, value in numbers.items():
        (writer.add_float32 if isinstance(value, float) else writer.add_uint32)(key, value)
    for name, shape in tensors.items():
        weights = np.ones(shape) if len(shape) == 1 else RANDOM.normal(0, SPREAD, shape)
        writer.add_tensor(name, weights.astype(np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def write_model(file, vocabulary, template):
    writer = gguf.GGUFWriter(file, "gemma4")
    fields = gguf.GGUFReader(vocabulary).fields
    for key, field in fields.items():
        if key.startswith("tokenizer.ggml."):
            writer.add_key_value(key, field.contents(), *field.types)
    writer.add_chat_template(template.read_text())
    writer.add_array("gemma4.attention.sliding_window_pattern", [True, False])
    numbers = {
        "block_count": 2,
        "context_length": 131_072,
        "embedding_length": WIDTH,
        "embedding_length_per_layer_input": 0,
        "feed_forward_length": WIDTH,
        "attention.head_count": 1,
        "attention.head_count_kv": 1,
        "attention.key_length": WIDTH,
        "attention.key_length_swa": WIDTH,
        "attention.value_length": WIDTH,
        "attention.value_length_swa": WIDTH,
        "attention.layer_norm_rms_epsilon": 1e-6,
        "attention.sliding_window": 512,
    }
    token_types = fields["tokenizer.ggml.token_type"].contents()
    writer.add_tensor("token_embd.weight", embeddings(token_types))
    tensors = {"output_norm.weight": (WIDTH,), "rope_freqs.weight": (WIDTH // 2,)}
    for block in range(2):
        for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
            tensors[f"blk.{block}.{name}.weight"] = (WIDTH, WIDTH)
        for name in ("attn", "attn_q", "attn_k", "post_attention", "ffn", "post_ffw"):
            tensors[f"blk.{block}.{name}_norm.weight"] = (WIDTH,)
    write(writer, {f"gemma4.{key}": value for key, value in numbers.items()}, tensors)


def write_projector(file):
    writer = gguf.GGUFWriter(file, "clip")
    writer.add_bool("clip.has_audio_encoder", True)
    writer.add_string("clip.projector_type", "gemma4a")
    numbers = {
        "block_count": 1,
        "embedding_length": WIDTH,
        "feed_forward_length": WIDTH,
        "projection_dim": WIDTH,
        "num_mel_bins": MEL_BINS,
        "attention.head_count": 1,
        "attention.layer_norm_epsilon": 1e-6,
    }
    tensors = {
        "a.conv1d.0.weight": (4, 1, 3, 3),
        "a.conv1d.1.weight": (4, 4, 3, 3),
        "a.input_projection.weight": (WIDTH, MEL_BINS),
        "a.blk.0.conv_pw1.weight": (2 * WIDTH, WIDTH),
        "a.blk.0.conv_dw.weight": (WIDTH, 5),
        "mm.a.input_projection.weight": (WIDTH, WIDTH),
    }
    for name in ("attn_q", "attn_k", "attn_v", "attn_out", "attn_k_rel", "ffn_up", "ffn_down"):
        tensors[f"a.blk.0.{name}.weight"] = (WIDTH, WIDTH)
    for name in ("ffn_up_1", "ffn_down_1", "conv_pw2"):
        tensors[f"a.blk.0.{name}.weight"] = (WIDTH, WIDTH)
    for name in ("ffn_norm", "ffn_norm_1", "ffn_post_norm", "ffn_post_norm_1"):
        tensors[f"a.blk.0.{name}.weight"] = (WIDTH,)
    write(writer, {f"clip.audio.{key}": value for key, value in numbers.items()}, tensors)


if __name__ == "__main__":
    vocabulary, template, folder = map(Path, sys.argv[1:])
    folder.mkdir()
    write_model(folder / "miniature-gemma.gguf", vocabulary, template)
    write_projector(folder / "mmproj.gguf")
