"""A GGUF file in memory, to change and save. Unlike the `gguf` package, it checks nothing."""

import struct
from dataclasses import dataclass

SCALARS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
STRING, ARRAY = 8, 9
KINDS = {int: 4, float: 6, bool: 7, str: STRING}


@dataclass
class Tensor:
    shape: tuple  # the row first
    kind: int
    data: bytearray


def encoded(kind, value):
    """An array is the kind of its items, and a list."""
    if kind == STRING:
        return struct.pack("<Q", len(value.encode())) + value.encode()
    if kind == ARRAY:
        inner, items = value
        return struct.pack("<IQ", inner, len(items)) + b"".join(encoded(inner, i) for i in items)
    return struct.pack("<" + SCALARS[kind], value)


class GgufFile:
    def __init__(self, path):
        with path.open("rb") as self._file:
            _, self.version, tensors, keys = self._take("4sIQQ")
            self.keys = dict(self._key() for _ in range(keys))
            table = [self._entry() for _ in range(tensors)]
            self._file.read(-self._file.tell() % 32)
            data = bytearray(self._file.read())
        ends = [entry[-1] for entry in table[1:]] + [len(data)]
        self.tensors = {
            name: Tensor(shape, kind, data[start:end])
            for (name, shape, kind, start), end in zip(table, ends, strict=True)
        }

    def _take(self, layout):
        return struct.unpack("<" + layout, self._file.read(struct.calcsize("<" + layout)))

    def _value(self, kind):
        if kind == STRING:
            return self._file.read(*self._take("Q")).decode()
        if kind == ARRAY:
            inner, count = self._take("IQ")
            return inner, [self._value(inner) for _ in range(count)]
        return self._take(SCALARS[kind])[0]

    def _key(self):
        name, (kind,) = self._value(STRING), self._take("I")
        return name, (kind, self._value(kind))

    def _entry(self):
        return self._value(STRING), self._take(f"{self._take('I')[0]}Q"), *self._take("IQ")

    def set(self, key, value):
        self.keys[key] = KINDS[type(value)], value

    def items(self, key):
        """The list of an array, to change in place."""
        return self.keys[key][1][1]

    def contents(self):
        _, alignment = self.keys.get("general.alignment", (4, 32))
        header = bytearray(b"GGUF")
        header += struct.pack("<IQQ", self.version, len(self.tensors), len(self.keys))
        for key, (kind, value) in self.keys.items():
            header += encoded(STRING, key) + struct.pack("<I", kind) + encoded(kind, value)
        data = bytearray()
        for name, tensor in self.tensors.items():
            rank = len(tensor.shape)
            header += encoded(STRING, name)
            header += struct.pack(f"<I{rank}QIQ", rank, *tensor.shape, tensor.kind, len(data))
            data += tensor.data + bytes(-len(tensor.data) % alignment)
        return header + bytes(-len(header) % alignment) + data
