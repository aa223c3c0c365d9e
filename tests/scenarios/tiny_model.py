"""Writes a llama model that is just large enough to run. Usage: tiny_model.py FILE [WIDTH]"""

import struct
import sys
from math import prod
from pathlib import Path

VOCABULARY = 256


def _string(text):
    return struct.pack("<Q", len(text)) + text.encode()


def _value(value):
    if isinstance(value, str):
        return struct.pack("<I", 8) + _string(value)
    return (
        struct.pack("<If", 6, value) if isinstance(value, float) else struct.pack("<II", 4, value)
    )


def write(path, width=64, without=None):
    settings = {
        "general.architecture": "llama",
        "tokenizer.ggml.model": "no_vocab",
        "llama.vocab_size": VOCABULARY,
        "llama.context_length": 512,
        "llama.embedding_length": width,
        "llama.feed_forward_length": width,
        "llama.block_count": 1,
        "llama.attention.head_count": width // 64,
        "llama.attention.layer_norm_rms_epsilon": 1e-5,
    }
    shapes = {"token_embd": (width, VOCABULARY), "output_norm": (width,)}
    shapes |= {f"blk.0.{name}_norm": (width,) for name in ("attn", "ffn")}
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        shapes[f"blk.0.{name}"] = (width, width)
    shapes.pop(without, None)
    header = b"GGUF" + struct.pack("<IQQ", 3, len(shapes), len(settings))
    header += b"".join(_string(key) + _value(value) for key, value in settings.items())
    size = 0
    for name, shape in shapes.items():
        header += _string(f"{name}.weight")
        header += struct.pack(f"<I{len(shape)}QIQ", len(shape), *shape, 0, size)
        size += 4 * prod(shape)
    Path(path).write_bytes(
        header + bytes(-len(header) % 32) + struct.pack("<f", 0.01) * (size // 4)
    )
    return path


if __name__ == "__main__":
    write(sys.argv[1], *map(int, sys.argv[2:]))
