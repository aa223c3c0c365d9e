"""The scan of the weights, on files that are damaged and on sound ones that look it."""

import hashlib
import math
import os
import random
import struct

import filled_models
import models
import pytest
from filled_models import noise, overwrite
from machine import text_of

DAMAGED = "model-weights-damaged"
MISMATCH = "model-checksum-mismatch"
KIB, MIB = 1 << 10, 1 << 20
DOWN = "blk.3.ffn_down.weight"
# Of 1,024 values in Q4_K.
ROW = 576


def scan(machine, path, level="full"):
    return machine.report("--no-load", "--level", level, "--model", path)


def damage_of(machine, path, level="full"):
    report = scan(machine, path, level)
    assert (report["verdict"], report.roots) == ("not-ready", [DAMAGED])
    return text_of(report.finding(DAMAGED))


def words(machine, *arguments):
    return " ".join(machine.run("--no-load", *arguments).stdout.split())


def medium():
    """Of 27 MiB, of which the quick level takes only a sample."""
    return models.llama(layers=8, width=1024, inner=1024, vocabulary=1024)


@pytest.fixture
def model(machine):
    path = machine.folder / "m.gguf"
    return path, filled_models.write_gguf(path, *medium())


def test_the_report_says_how_much_was_read(machine, model):
    path, places = model
    sample = scan(machine, path, "quick")["facts"]["model"]["sample"]
    assert sample["tensors_read"] == sample["tensors"] == len(places)
    assert 4 * MIB < sample["bytes_read"] < 6 * MIB
    said = words(machine, "--level", "quick", "--model", path)
    assert "MiB of the weights, from every tensor: no damage found (--level full reads all)" in said
    facts = scan(machine, path)["facts"]["model"]
    assert facts["scan"]["bytes_read"] == facts["weights"]
    said = words(machine, "--level", "full", "--model", path)
    assert "read all of the weights: no damage found" in said


@pytest.mark.parametrize("level", ["quick", "full"])
@pytest.mark.parametrize("is_hole", [False, True])
def test_a_download_that_stopped_is_found_to_the_byte(machine, model, level, is_hole):
    path, places = model
    size, stop = path.stat().st_size, places[DOWN][0] + 100 * ROW + 201
    os.truncate(path, stop)
    if is_hole:
        os.truncate(path, size)
    else:
        overwrite(path, stop, bytes(size - stop))
    said = damage_of(machine, path, level)
    assert (
        f"start at byte {stop} and reach the file's end, in the 34 tensors from {DOWN} to" in said
    )
    assert "reserved the file's full size" in said
    assert ("has a hole" in said) == is_hole


@pytest.mark.parametrize("level", ["quick", "full"])
def test_the_missing_pieces_of_a_parallel_download_are_counted(machine, model, level):
    path, _ = model
    for piece in (2, 7, 13, 20):
        overwrite(path, piece * MIB, bytes(MIB))
    said = damage_of(machine, path, level)
    assert f"1 MiB of zeros start at byte {7 * MIB}," in said
    assert "4 such runs were found, with 4 MiB" in said
    assert "download in pieces" in said


@pytest.mark.parametrize("length", [4 * KIB, 64 * KIB])
@pytest.mark.parametrize("before_chunk", [0, 1, 2000, 4 * KIB, 100 * KIB])
def test_a_short_stretch_is_found_wherever_it_lies(machine, model, length, before_chunk):
    path, _ = model
    overwrite(path, 10 * MIB - before_chunk, bytes(length))
    said = damage_of(machine, path)
    assert f"of zeros start at byte {10 * MIB - before_chunk}," in said
    assert "faulty disk" in said


def test_a_sample_finds_a_hole_that_none_of_its_places_is_in(machine, model):
    path, _ = model
    contents = path.read_bytes()
    path.write_bytes(contents[: 9 * MIB])
    overwrite(path, 9 * MIB + 4 * KIB, contents[9 * MIB + 4 * KIB :])
    assert "has a hole" in damage_of(machine, path, "quick")


@pytest.mark.parametrize("level", ["quick", "full"])
def test_whole_tensors_count_if_they_end_the_file_or_are_vital(machine, model, level):
    path, places = model
    sound = path.read_bytes()

    def blank(first, last):
        path.write_bytes(sound)
        overwrite(path, places[first][0], bytes(places[last][1] - places[first][0]))
        return path

    said = damage_of(machine, blank("token_embd.weight", "token_embd.weight"), level)
    assert "All of token_embd.weight is zeros" in said
    assert "reach the file's end" in damage_of(machine, blank(DOWN, "output.weight"), level)
    said = damage_of(machine, blank("token_embd.weight", "output.weight"), level)
    assert f"in the {len(places)} tensors" in said
    assert scan(machine, blank(DOWN, DOWN), level).faults == []
    assert f"perhaps by design: {DOWN}" in words(machine, "--level", level, "--model", path)


@pytest.mark.parametrize("level", ["quick", "full"])
def test_padding_and_pruning_are_no_damage(machine, level):
    settings, tensors = medium()
    for part in ("gate", "up", "down"):
        tensors[f"blk.7.ffn_{part}_exps.weight"] = ("q4_K", (1024, 256, 8))
    path = machine.folder / "m.gguf"
    places = filled_models.write_gguf(path, settings, tensors)

    def clear(name, row, rows):
        overwrite(path, places[name][0] + row * ROW, bytes(rows * ROW))

    clear("token_embd.weight", 700, 324)
    overwrite(path, places["blk.0.attn_norm.weight"][0], bytes(4096))
    clear("blk.0.attn_q.weight", 0, 64)
    clear("output.weight", 700, 324)
    for row in random.Random(1).sample(range(1024), 800):
        clear(DOWN, row, 1)
    for part in ("gate", "up", "down"):
        for expert in (0, 1, 4, 6, 7):
            clear(f"blk.7.ffn_{part}_exps.weight", 256 * expert, 256)
    assert scan(machine, path, level).faults == []


def test_a_sample_does_not_take_weights_that_it_leapt_over_for_zeros(machine):
    """Between the experts, which are nearly all pruned, lie small matrices of three kinds."""
    tensors = {}
    for layer in range(4):
        tensors[f"blk.{layer}.ffn_up_exps.weight"] = ("q4_K", (1024, 256, 37))
        tensors |= {f"blk.{layer}.attn_{part}.weight": ("q4_K", (256, 8)) for part in "qkv"}
    tensors["blk.4.ffn_up_exps.weight"] = ("q4_K", (1024, 256, 37))
    path = machine.folder / "m.gguf"
    for name, (start, end) in filled_models.write_gguf(path, {}, tensors).items():
        if "exps" in name:
            kept = 256 * ROW if name.startswith("blk.0") else 0
            overwrite(path, start + kept, bytes(end - start - kept))
    assert scan(machine, path, "quick").faults == []


def floats(*values):
    return struct.pack(f"<{len(values)}f", *values)


def matrix(rows):
    rows = list(rows)
    return "F32", [len(rows), len(rows[0]) // 4], b"".join(rows)


def dense(seed=0):
    return noise(8192, seed)


def zeros(*shape):
    return "F32", shape, bytes(4 * math.prod(shape))


def half_pruned(seed):
    chance = random.Random(seed)
    return floats(*(chance.choice([0, chance.random()]) for _ in range(2048)))


SOUND = {
    "a causal mask": {
        "attn.bias": matrix(floats(1) * row + bytes(4 * (2048 - row)) for row in range(1, 40))
    },
    "sines of position 0": {
        "positions.weight": matrix([dense(), dense(1)[:2048] + bytes(4096) + floats(1) * 512] * 2)
    },
    "padded columns and dead rows": {
        "down.weight": matrix(
            bytes(8192) if row % 3 == 1 else dense(row)[:7000] + bytes(1192) for row in range(9)
        )
    },
    "blocks on the diagonal": {
        "gate.weight": matrix(
            bytes(row // 4 * 2048) + dense(row)[:2048] + bytes((3 - row // 4) * 2048)
            for row in range(16)
        )
    },
    "sparse rows and dead ones": {
        "up.weight": matrix(bytes(8192) if row % 2 else half_pruned(row) for row in range(60))
    },
    "a fused bias without its keys": {"qkv.bias": ("F32", [6144], dense() + bytes(8192) + dense())},
    "a gate that starts as zeros in each layer": {
        f"layers.{layer}.gate.weight": zeros(8, 512) for layer in range(6)
    },
    "an adapter that starts as zeros": {f"{part}.lora_B.weight": zeros(512, 8) for part in "qkvo"},
    "a pruned expert": {
        f"experts.7.{part}.weight": zeros(8, 512) for part in ("up", "gate", "down")
    },
    "a ragged table": {
        "ids": ("I32", [3, 2048], dense() + dense(1)[:400] + bytes(7792) + dense(2))
    },
    "infinite masks and bounds": {
        "attn.mask": matrix([floats(0, -math.inf)] * 64),
        "router.bias": ("F32", [2], floats(1, -math.inf)),
        "input_max": ("F32", [], floats(math.inf)),
    },
    "integers and packed bytes": {
        "q.qweight": ("I32", [8, 8], b"\xff" * 256),
        "k.weight": ("BF16", [128, 1], b"\xff" * 256),
    },
}


@pytest.mark.parametrize("what", SOUND)
def test_what_sound_models_hold_is_no_damage(machine, what):
    tensors = {"first.weight": matrix([dense(), dense(1)])} | SOUND[what]
    report = scan(machine, filled_models.write_safetensors(machine.folder / "m", tensors))
    assert report.faults == []
    assert report["facts"]["model"]["scan"]["tensors_read"] == len(tensors)


def test_rows_so_faint_that_the_quantiser_cleared_some_blocks_are_no_damage(machine):
    path, tensors = machine.folder / "m.gguf", {"up.weight": ("q4_K", (4096, 16))}
    ((start, _),) = filled_models.write_gguf(path, {}, tensors).values()
    overwrite(path, start + (4 * 16 + 5) * 144, bytes((11 + 2 * 16) * 144))
    assert scan(machine, path).faults == [DAMAGED]
    overwrite(path, start + (4 * 16 + 4) * 144, bytes(4))
    assert scan(machine, path).faults == []


NOT_FINITE = {
    "F64": struct.pack("<d", math.nan),
    "F32": floats(-math.inf),
    "F16": struct.pack("<e", math.inf),
    "BF16": b"\xc0\x7f",
    "F8_E4M3": b"\xff",
    "F8_E5M2": b"\x7c",
}


@pytest.mark.parametrize("kind", NOT_FINITE)
def test_one_value_that_is_not_finite_is_found_at_any_place(machine, kind):
    """The tensors are not aligned, so values lie across the edges of what is read at once."""
    value, count = NOT_FINITE[kind], 70001
    size = len(value) * count
    tensors = {"odd": ("U8", [1], b"\1")}
    tensors |= {f"{index}.weight": (kind, [count], noise(size)) for index in range(8)}
    path = filled_models.write_safetensors(machine.folder / "m", tensors)
    assert scan(machine, path).faults == []
    starts = [path.stat().st_size - (8 - index) * size for index in range(8)]
    crossing = next(start for start in starts[2:] if -start % (256 * KIB) < size)
    across = crossing + -crossing % (256 * KIB) // len(value) * len(value)
    places = [starts[0], starts[2] - len(value), across]
    for place in places:
        overwrite(path, place, value)
    report = scan(machine, path)
    assert [entry["byte"] for entry in report["facts"]["model"]["scan"]["non_finite"]] == places
    said = text_of(report.finding(DAMAGED))
    assert f"0.weight ({kind.lower()}) has a value that is NaN or infinite" in said


def write_parts(folder):
    settings, tensors = medium()
    paths = [folder / f"m-{i + 1:05}-of-00003.gguf" for i in range(3)]
    for i, path in enumerate(paths):
        split = {"split.no": i, "split.count": 3, "split.tensors.count": len(tensors)}
        own = dict(list(tensors.items())[i - 1 :: 2]) if i else {}
        filled_models.write_gguf(path, split | ({} if i else settings), own)
    return paths


@pytest.mark.parametrize("level", ["quick", "full"])
def test_the_damaged_part_of_a_split_model_is_named(machine, level):
    first, _, third = write_parts(machine.folder)
    assert scan(machine, first, level).faults == []
    overwrite(third, 3 * MIB, bytes(MIB))
    assert f"byte {3 * MIB} of {third.name}" in damage_of(machine, first, level)


def store(path, pattern):
    """Moves the file to where a cache would keep it, and leaves a relative link."""
    name = pattern.format(hashlib.sha256(path.read_bytes()).hexdigest())
    (path.parent / name).parent.mkdir(exist_ok=True)
    blob = path.rename(path.parent / name)
    path.symlink_to(name)
    return blob


@pytest.mark.parametrize("pattern", ["store/sha256-{}", "blobs/{}", "sha256/{}"])
def test_the_full_level_checks_the_sha256_in_a_caches_name(machine, model, pattern):
    link, _ = model
    blob = store(link, pattern)
    assert "the SHA-256 matches" in words(machine, "--level", "full", "--model", link)
    overwrite(blob, 10 * MIB + 1, b"\0")
    assert "and checks the SHA-256)" in words(machine, "--level", "quick", "--model", link)
    for path in (link, blob):
        report = scan(machine, path)
        assert report.faults == [MISMATCH]
        assert hashlib.sha256(blob.read_bytes()).hexdigest() in text_of(report.finding(MISMATCH))
    overwrite(blob, 10 * MIB, bytes(MIB))
    report = scan(machine, link)
    assert (report.roots, report.faults) == ([DAMAGED], [DAMAGED, MISMATCH])


def test_each_part_has_its_own_sha256_even_without_tensors(machine):
    paths = write_parts(machine.folder)
    blobs = [store(path, "blobs/{}") for path in paths]
    assert scan(machine, paths[0]).faults == []
    blobs[0].write_bytes(blobs[0].read_bytes() + b"\0")
    assert paths[0].name in scan(machine, paths[1]).finding(MISMATCH)["title"]


def test_a_name_that_may_be_another_hash_gives_only_a_note(machine, model):
    report = scan(machine, model[0].rename(machine.folder / ("a" * 64)))
    assert (report.faults, MISMATCH in report.notes) == ([], True)


def test_damage_under_a_matching_sha256_is_not_blamed_on_the_download(machine, model):
    path, places = model
    overwrite(path, places[DOWN][0] + 144 * 999, b"\xff\x7f")
    store(path, "blobs/{}")
    finding = scan(machine, path).finding(DAMAGED)
    assert f"{DOWN} (q4_K) has a scale that is NaN" in text_of(finding)
    assert "another conversion" in finding["fixes"][0]["text"]
