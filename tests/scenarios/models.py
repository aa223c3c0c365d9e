"""Model files whose weights are mostly holes, so that any size costs little more than its header.

Each tensor starts with a few numbers, and the rest passes for padding.

Usage: models.py FILE, for one of 400 GB with 250,000 tokens.
"""

import json
import struct
import sys
from math import prod
from pathlib import Path

# Each type's number, and the elements and bytes of a block. ggml does not have the last.
TYPES = {
    "f32": (0, 1, 4),
    "f16": (1, 1, 2),
    "q4_0": (2, 32, 18),
    "q8_0": (8, 32, 34),
    "q4_K": (12, 256, 144),
    "mxfp4": (39, 32, 17),
    "future": (200, 32, 20),
}


def _string(text):
    return struct.pack("<Q", len(text.encode())) + text.encode()


def _typed(value):
    """Bytes stand for an array."""
    if isinstance(value, bytes):
        return 9, value
    return (8, _string(value)) if isinstance(value, str) else (4, struct.pack("<I", value))


def size_of(kind, shape):
    return prod(shape) // TYPES[kind][1] * TYPES[kind][2]


def _with_holes(path, header, starts, size):
    with Path(path).open("wb") as file:
        file.write(header)
        for start in starts:
            file.seek(len(header) + start)
            file.write(b"\1" * 32)
        file.truncate(len(header) + size)
    return Path(path)


def write_gguf(path, settings, tensors):
    """`tensors` maps names to a type and a shape, row first."""
    header = bytearray(b"GGUF") + struct.pack("<IQQ", 3, len(tensors), len(settings))
    for key, value in settings.items():
        kind, body = _typed(value)
        header += _string(key) + struct.pack("<I", kind) + body
    starts, size = [], 0
    for name, (kind, shape) in tensors.items():
        size += -size % 32
        starts.append(size)
        header += _string(name)
        header += struct.pack(f"<I{len(shape)}QIQ", len(shape), *shape, TYPES[kind][0], size)
        size += size_of(kind, shape)
    return _with_holes(path, header + bytes(-len(header) % 32), starts, size)


def llama(layers=32, width=4096, inner=14336, vocabulary=32000, kind="q4_K", name="llama", **more):
    """The settings and tensors of a grouped-query model, by default of 7B parameters."""
    own = {
        "block_count": layers,
        "context_length": 131072,
        "embedding_length": width,
        "feed_forward_length": inner,
        "attention.head_count": width // 64,
        "attention.head_count_kv": width // 256,
    }
    settings = {"general.architecture": name}
    settings |= {f"{name}.{key}": value for key, value in (own | more).items()}
    tensors = {"token_embd.weight": (kind, (width, vocabulary))}
    for layer in range(layers):
        shapes = {"attn_q": (width, width), "attn_output": (width, width)}
        shapes |= {"attn_k": (width, width // 4), "attn_v": (width, width // 4)}
        shapes |= {"ffn_gate": (width, inner), "ffn_up": (width, inner), "ffn_down": (inner, width)}
        tensors[f"blk.{layer}.attn_norm.weight"] = ("f32", (width,))
        tensors |= {f"blk.{layer}.{part}.weight": (kind, shape) for part, shape in shapes.items()}
    tensors["output.weight"] = (kind, (width, vocabulary))
    return settings, tensors


def small(**changes):
    return llama(**({"layers": 2, "width": 256, "inner": 512, "vocabulary": 256} | changes))


def write_huge(path):
    settings, tensors = llama(126, 16384, 50176, 250_000, "q8_0")
    tokens = struct.pack("<IQ", 8, 250_000) + _string("a long token") * 250_000
    settings["tokenizer.ggml.tokens"] = settings["tokenizer.ggml.merges"] = tokens
    settings["tokenizer.ggml.token_type"] = struct.pack("<IQ", 5, 250_000) + bytes(4 * 250_000)
    return write_gguf(path, settings, tensors)


def write_safetensors(path, tensors):
    """`tensors` maps names to shapes, row last. All are BF16."""
    table, size = {"__metadata__": {"format": "pt"}}, 0
    for name, shape in tensors.items():
        end = size + 2 * prod(shape)
        table[name], size = {"dtype": "BF16", "shape": shape, "data_offsets": [size, end]}, end
    text = json.dumps(table).encode()
    starts = [table[name]["data_offsets"][0] for name in tensors]
    return _with_holes(path, struct.pack("<Q", len(text)) + text, starts, size)


def set_memory(machine, total_mib, available_mib):
    machine.write(
        "/proc/meminfo", f"MemTotal: {total_mib << 10} kB\nMemAvailable: {available_mib << 10} kB\n"
    )


if __name__ == "__main__":
    write_huge(sys.argv[1])
