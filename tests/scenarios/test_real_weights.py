"""The scan of the weights on trained models, beside ggml's own check, and on poor disks."""

import ctypes
import json
import os
import pty
import random
import shutil
import signal
import subprocess

import components
import filled_models
import models
import pytest
from filled_models import noise, overwrite
from machine import text_of
from test_fake_weights import DAMAGED, MIB, damage_of, medium, scan, words

TRAINED = ["smollm2-Q4_0.gguf", "minilm-F16.gguf", "ggml-tiny-q5_1.bin"]


@pytest.mark.parametrize("name", TRAINED)
def test_a_trained_model_passes_until_it_loses_a_stretch(machine, name):
    path = shutil.copy(components.trained_model(name), machine.folder)
    assert scan(machine, path).faults == []
    # In the table of tokens. Elsewhere it could hit a header that whisper.cpp has between tensors.
    overwrite(path, (15 if "tiny" in name else 5) * MIB, bytes(64 << 10))
    assert "64 KiB of zeros" in damage_of(machine, path, "standard")


@pytest.mark.slow
def test_no_trained_model_is_flagged(machine):
    components.trained_model(TRAINED[0])
    for path in components.LAB.glob("models/*/*"):
        for level in ("quick", "full") if path.suffix in (".gguf", ".bin") else ():
            assert DAMAGED not in scan(machine, path, level).faults, path


@pytest.mark.slow
@pytest.mark.parametrize("name", ["smollm2-F16.gguf", "smollm2-Q8_0.gguf", "smollm2-Q4_K_M.gguf"])
def test_nearly_every_lost_page_is_found(machine, name):
    path = shutil.copy(components.trained_model(name), machine.folder)
    places = random.Random(1).sample(range(2 * MIB, os.path.getsize(path) - MIB, 36 << 10), 500)
    for place in places:
        overwrite(path, place, bytes(4096))
    assert 475 <= scan(machine, path)["facts"]["model"]["scan"]["zero_runs"] <= 500


def types_of(ggml):
    """As in models.TYPES, for those that the library can validate."""
    ggml.ggml_type_name.restype = ctypes.c_char_p
    known = {}
    for number in range(42):
        if length := ggml.ggml_blck_size(number):
            name = ggml.ggml_type_name(number).decode()
            known[name] = (number, length, ggml.ggml_type_size(number))
    # No model holds Q8_1, and ggml refuses all of it.
    return {name: row for name, row in known.items() if name not in ("q8_1", "f64")}


def test_the_scales_of_every_type_are_where_ggml_looks_for_them(machine, monkeypatch):
    ggml = ctypes.CDLL(components.from_conda("llama-9222/lib/libggml-base.so"))
    ggml.ggml_validate_row_data.restype = ctypes.c_bool
    monkeypatch.setattr(models, "TYPES", types_of(ggml))
    assert len(models.TYPES) > 30
    groups = {True: {}, False: {}}
    for kind, (number, length, size) in models.TYPES.items():
        for place in range(4 * size, 5 * size):
            for width in (1, 4):
                row = bytearray(noise(64 * size))
                row[place : place + width] = b"\xff" * width
                is_sound = ggml.ggml_validate_row_data(
                    number, bytes(row), ctypes.c_size_t(len(row))
                )
                groups[is_sound][f"{kind}.{place}.{width}.weight"] = (kind, (64 * length,)), row
    for is_sound, group in groups.items():
        tensors = {name: shape for name, (shape, _) in group.items()}
        path = models.write_gguf(machine.folder / "m.gguf", {}, tensors)
        for name, (start, _) in filled_models.places(path, tensors).items():
            overwrite(path, start, group[name][1])
        found = scan(machine, path)["facts"]["model"]["scan"]
        assert found.get("non_finite_tensors", 0) == (0 if is_sound else len(group)), found


def on_poor_disk(machine, **settings):
    path = machine.folder / "m.gguf"
    filled_models.write_gguf(path, *medium())
    machine.env["LD_PRELOAD"] = str(components.fake("libpoor_disk.so"))
    machine.env |= {f"DISK_{name.upper()}": str(value) for name, value in settings.items()}
    return path


def test_a_read_that_fails_is_an_error(machine):
    path = on_poor_disk(machine, bad_byte=9_000_000)
    assert "cannot be read Reading fails at byte 9000000." in damage_of(machine, path)


def test_a_sample_of_a_slow_disk_stops_says_so_and_still_finds_a_stopped_download(machine):
    path = on_poor_disk(machine, delay=20_000)
    overwrite(path, 14_000_000, bytes(path.stat().st_size - 14_000_000))
    said = words(machine, "--level", "quick", "--model", path)
    assert "of 66 tensors, until time ran out: they are damaged" in said
    assert "start at byte 14000000" in said


def test_the_deadline_stops_the_full_scan(machine):
    path = on_poor_disk(machine, delay=50_000)
    report = machine.report("--no-load", "--level", "full", "--deadline", 1.5, "--model", path)
    assert (report["verdict"], report.faults) == ("unknown", ["check-incomplete"])
    assert "scan of the weights was stopped after" in text_of(report.finding("check-incomplete"))


def test_the_full_scan_shows_progress_and_an_interruption_leaves_no_checksum(machine):
    path = on_poor_disk(machine, delay=200_000).rename(machine.folder / f"sha256-{'0' * 64}")
    outer, inner = pty.openpty()
    machine.env["TERM"] = "xterm"
    command = [machine.doctor, "--no-load", "--level", "full", "--format", "json", "--model", path]
    process = machine.start(command, stderr=inner)
    os.close(inner)
    shown = b""
    while b"reading the weights: 1." not in shown:
        shown += os.read(outer, 4096)
    process.send_signal(signal.SIGINT)
    report = json.loads(machine.finish(process).stdout)
    os.close(outer)
    found = report["facts"]["model"]["scan"]
    assert (report["verdict"], found["stopped"]) == ("unknown", "interrupted")
    assert "actual" not in found["checksums"][0]


def test_the_full_scan_leaves_the_page_cache_as_it_was(machine):
    path = machine.folder / "m.gguf"
    filled_models.write_gguf(path, *models.llama(layers=4, width=2048, inner=5632, vocabulary=2048))

    def cached_share():
        command = [components.program("fincore"), "--bytes", "--noheadings", "--output=RES", path]
        return int(subprocess.check_output(command)) / path.stat().st_size

    with path.open("rb") as file:
        os.fsync(file.fileno())
        scan(machine, path)
        assert cached_share() > 0.9
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    if cached_share() > 0.1:
        pytest.skip("this file system keeps its files in memory")
    scan(machine, path)
    assert cached_share() < 0.1
