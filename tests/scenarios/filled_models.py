"""Model files with weights in them, and ways to spoil those.

Usage: filled_models.py FILE TYPE MEBIBYTES, for one of about that size.
"""

import json
import random
import struct
import sys
from pathlib import Path

import models

# No byte of these is part of an exponent that is all ones, in any type.
_FINITE = bytes(1 + byte % 63 for byte in range(256))


def noise(size, seed=0):
    return random.Random(seed).randbytes(size).translate(_FINITE)


def places(path, tensors):
    """Where each tensor of a file by models.write_gguf() starts and ends."""
    found, size = {}, 0
    for name, (kind, shape) in tensors.items():
        start = size + -size % 32
        size = start + models.size_of(kind, shape)
        found[name] = (start, size)
    header = Path(path).stat().st_size - size
    return {name: (header + start, header + end) for name, (start, end) in found.items()}


def overwrite(path, start, contents):
    with Path(path).open("r+b") as file:
        file.seek(start)
        file.write(contents)


def write_gguf(path, settings, tensors):
    """Returns the places."""
    found = places(models.write_gguf(path, settings, tensors), tensors)
    piece = noise(min(1 << 20, Path(path).stat().st_size))
    for start, end in found.values():
        for at in range(start, end, len(piece)):
            overwrite(path, at, piece[: end - at])
    return found


def write_safetensors(path, tensors):
    """`tensors` maps names to a type, a shape with the row last, and the bytes."""
    table, size = {}, 0
    for name, (kind, shape, contents) in tensors.items():
        table[name] = {"dtype": kind, "shape": shape, "data_offsets": [size, size + len(contents)]}
        size += len(contents)
    text = json.dumps(table).encode()
    data = b"".join(contents for _, _, contents in tensors.values())
    Path(path).write_bytes(struct.pack("<Q", len(text)) + text + data)
    return Path(path)


if __name__ == "__main__":
    kind, size = sys.argv[2], int(sys.argv[3]) << 20
    layers = size // models.size_of(kind, (2048, 2048 * 5 // 2 + 3 * 5632))
    write_gguf(sys.argv[1], *models.llama(layers, 2048, 5632, 2048, kind))
