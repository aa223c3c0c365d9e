"""The scan of a model's weights, beside reading the file and doing nothing with it."""

import hashlib
import json
import os
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from .measuring import Bench, Command, Row, cost_of, run, write_input

MEBIBYTES = 4096
ROUNDS = 5
# Every value of the first is checked, and the second has the most scales for its size.
TYPES = ("f16", "q4_0")


def evict(path: Path) -> None:
    with path.open("rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def reading(path: Path) -> Command:
    return ["dd", f"if={path}", "of=/dev/null", "bs=256K", "status=none"]


def scanning(bench: Bench, path: Path, level: str) -> Command:
    options = ["--no-load", "--ignore", "model-does-not-fit", "--format", "json"]
    return [bench.doctor, *options, "--level", level, "--model", str(path)]


def speeds(path: Path, commands: list[Command], is_cached: bool) -> list[float]:
    """In GB/s, of whole programs that take turns."""

    def seconds(command: Command) -> float:
        if is_cached:
            run(reading(path))
        else:
            evict(path)
        return run(command)[0]

    times = [[seconds(command) for command in commands] for _ in range(ROUNDS)]
    return [path.stat().st_size / 1e9 / statistics.median(t) for t in zip(*times, strict=True)]


def beside_reading(bench: Bench, what: str, path: Path, is_cached: bool) -> Row:
    ours, plain = speeds(path, [scanning(bench, path, "full"), reading(path)], is_cached)
    what = f"{what}, {'cached' if is_cached else 'from the disk'}"
    return Row(what, f"{ours:.2f} GB/s", f"dd: {plain:.2f} GB/s", ours / plain, 0.8, is_floor=True)


def samples(bench: Bench, path: Path) -> Iterator[Row]:
    for level, limit in (("quick", 1), ("standard", 3)):
        evict(path)
        cold, warm = (
            json.loads(run(scanning(bench, path, level))[1])["facts"]["model"]["sample"]["seconds"]
            for _ in range(2)
        )
        figures = f"{cold * 1000:.0f} ms", f"cached: {warm * 1000:.0f} ms"
        yield Row(f"the {level} sample, from the disk", *figures, cold, limit)


def with_checksum(bench: Bench, path: Path) -> Iterator[Row]:
    """SHA-256 cannot be shared among cores, so it sets the pace of a cached file."""
    run(reading(path))
    digest, started = hashlib.sha256(), time.perf_counter()
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(256 << 10):
            digest.update(chunk)
    hashing = path.stat().st_size / 1e9 / (time.perf_counter() - started)
    path = path.rename(path.with_name(f"sha256-{digest.hexdigest()}"))
    command = scanning(bench, path, "full")
    (ours,) = speeds(path, [command], is_cached=True)
    figures = f"{ours:.2f} GB/s", f"reading and OpenSSL's SHA-256: {hashing:.2f} GB/s"
    yield Row("full scan with SHA-256, cached", *figures, ours / hashing, 0.8, is_floor=True)
    yield beside_reading(bench, "full scan with SHA-256", path, is_cached=False)
    megabytes = cost_of(command).megabytes
    yield Row("its memory", f"{megabytes:.1f} MB", "", megabytes, 50)


def scans(bench: Bench) -> Iterator[Row]:
    path = bench.scratch / "model.gguf"
    for kind in TYPES:
        write_input("filled_models.py", path, kind, str(MEBIBYTES))
        for is_cached in (False, True):
            yield beside_reading(bench, f"full scan of 4 GiB of {kind}", path, is_cached)
    yield from samples(bench, path)
    yield from with_checksum(bench, path)
