"""whisper.cpp's own format, written and taken apart without numpy."""

import struct
from math import prod
from pathlib import Path

MAGIC = b"lmgg"
# Each type's number, and the elements and bytes of a block.
TYPES = {"f32": (0, 1, 4), "f16": (1, 1, 2), "q5_0": (6, 32, 22), "q8_0": (8, 32, 34)}


def words(*numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers)


def vocabulary(tokens):
    return words(len(tokens)) + b"".join(words(len(token)) + token for token in tokens)


def whisper_start(width=384, layers=0):
    """What precedes the tensors. Each layer of both halves calls for 39 of them, beyond 11."""
    half = (width, width // 64, layers)
    settings = words(51865, 1500, *half, 448, *half, 80, 1)
    return MAGIC + settings + words(80, 1) + bytes(320) + vocabulary([b"a", b""])


STARTS = {
    "whisper": whisper_start(),
    "silero": MAGIC + words(10) + b"silero-16k" + words(6, 2, 0, 512, 64, 1, 129, 128, 3, *[1] * 4),
    "parakeet": MAGIC
    + words(8192, 5000, 1024, 8, 24, 128, 1, 512, 8, 256, 9, 640, 2, 2, 10, 128, 1)
    + bytes(512)
    + words(1, 0, 0, 1)
    + vocabulary([b"a"]),
}


def tensor_start(name, kind, shape):
    """The shape has the row first."""
    return words(len(shape), len(name), TYPES[kind][0], *shape) + name.encode()


def write(path, start, tensors):
    """`tensors` maps names to a type and a shape. The weights are holes."""
    with Path(path).open("wb") as file:
        file.write(start)
        for name, (kind, shape) in tensors.items():
            file.write(tensor_start(name, kind, shape))
            file.seek(prod(shape) // TYPES[kind][1] * TYPES[kind][2], 1)
        file.truncate()
    return Path(path)


def places(contents):
    """Where each tensor of a Whisper model starts, where its data does, and where that ends."""
    at = 56 + 4 * prod(struct.unpack_from("<2i", contents, 48))
    tokens, at = struct.unpack_from("<i", contents, at)[0], at + 4
    for _ in range(tokens):
        at += 4 + struct.unpack_from("<i", contents, at)[0]
    blocks = {number: (length, size) for number, length, size in TYPES.values()}
    found = {}
    while at < len(contents):
        dimensions, name_length, kind = struct.unpack_from("<3i", contents, at)
        elements = prod(struct.unpack_from(f"<{dimensions}i", contents, at + 12))
        data = at + 12 + 4 * dimensions + name_length
        end = data + elements // blocks[kind][0] * blocks[kind][1]
        found[bytes(contents[data - name_length : data]).decode()], at = (at, data, end), end
    return found
