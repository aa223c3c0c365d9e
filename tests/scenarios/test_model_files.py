"""Model files that are sound, damaged, or something else altogether."""

import json
import os
import struct

import components
import models
import pytest
from machine import text_of

LFS_POINTER = b"version https://git-lfs.example/spec/v1\noid sha256:%s\nsize 4368439584\n" % (
    b"a" * 64
)


def inspect(machine, path, *arguments):
    return machine.report("--no-load", "--model", path, *arguments)


def damage_of(machine, path):
    report = inspect(machine, path)
    assert (report["verdict"], report.faults) == ("not-ready", ["model-damaged"])
    return text_of(report.finding("model-damaged"))


def start(tensors, keys, rest=b""):
    return b"GGUF" + struct.pack("<IQQ", 3, tensors, keys) + rest


def key(kind, value):
    return struct.pack("<Q", 1) + b"k" + struct.pack("<I", kind) + value


STRANGERS = {
    "is a web page": b"\n<!DOCTYPE html>\n<html><head><title>Sign in</title>",
    "is a Git LFS pointer, not the model It stands for a file of 4.1 GiB": LFS_POINTER,
    "is text": b'{"error":"Entry not found"}',
    "is empty": b"",
    "starts with zeros": bytes(5000),
    "is byte-swapped": b"GGUF" + struct.pack(">IQQ", 3, 1, 1),
    "It is a GGJT file": b"tjgg" + struct.pack("<III", 3, 32000, 4096),
    "It is a GGML file": b"lmgg" + struct.pack("<III", 32000, 4096, 256),
    "It has version 1,": b"GGUF" + struct.pack("<III", 1, 1, 1),
    "It is a ZIP file": b"PK\3\4" + bytes(range(200)),
    "is neither GGUF nor safetensors": bytes(range(200)),
    "has no tensors": start(0, 0),
    "ends inside its header": start(1, 1, key(4, b"\1")),
    "an array of arrays": start(1, 1, key(9, struct.pack("<IQ", 9, 1))),
    "the key k occurs twice": start(1, 2, key(0, b"\1") * 2),
}


@pytest.mark.parametrize("message", STRANGERS)
def test_each_thing_saved_as_a_model_has_its_own_message(machine, message):
    path = machine.folder / "model.gguf"
    path.write_bytes(STRANGERS[message])
    assert message in damage_of(machine, path)


ABSURDITIES = {
    f"{1 << 62} tensors": start(1 << 62, 1),
    f"{1 << 33} keys": start(1, 1 << 33),
    f"{1 << 35} bytes in a name": start(1, 1, struct.pack("<Q", 1 << 35)),
    f"{1 << 34} elements in an array": start(1, 1, key(9, struct.pack("<IQ", 8, 1 << 34))),
    "a header of more than": start(1, 1, key(8, struct.pack("<Q", (1 << 64) - 8))),
    "in the tensor t": start(1, 0, struct.pack("<QcI2Q", 1, b"t", 2, 1 << 40, 1 << 40)),
    "a header of 256 GiB": struct.pack("<Q", 1 << 38) + b'{"',
}


@pytest.mark.parametrize("message", ABSURDITIES)
def test_an_absurd_count_is_refused_though_the_file_is_large_enough(machine, message):
    path = machine.folder / "model.gguf"
    path.write_bytes(ABSURDITIES[message])
    os.truncate(path, 1 << 39)
    said = damage_of(machine, path)
    assert "has an absurd header" in said
    assert message in said


@pytest.mark.parametrize("kind", ["q4_K", "future", "safetensors"])
def test_a_cut_off_download_says_how_much_is_missing(machine, kind):
    path = machine.folder / "model"
    if kind == "safetensors":
        models.write_safetensors(path, {"a": [8192, 8192]})
    else:
        models.write_gguf(path, *models.llama(layers=1, kind=kind))
    os.truncate(path, path.stat().st_size - (30 << 20))
    assert "is cut off It lacks 30 MiB" in damage_of(machine, path)


def write_parts(folder, count=3):
    settings, tensors = models.small()
    paths = [folder / f"m-{i + 1:05}-of-{count:05}.gguf" for i in range(count)]
    for i, path in enumerate(paths):
        split = {"split.no": i, "split.count": count, "split.tensors.count": len(tensors)}
        own = dict(list(tensors.items())[i::count])
        models.write_gguf(path, split | ({} if i else settings), own)
    return paths


def test_parts_that_are_missing_swapped_or_renamed(machine):
    first, second, third = write_parts(machine.folder)
    assert inspect(machine, third).faults == []
    stray = second.rename(machine.folder / "m.gguf")
    assert f"lacks 1 of its 3 parts {second.name} is missing" in damage_of(machine, third)
    assert "under another name" in damage_of(machine, stray)
    second.symlink_to(third)
    assert f"{second.name} is not the part that its name says" in damage_of(machine, first)
    second.unlink()
    second.write_bytes(LFS_POINTER)
    assert f"{second.name} is a Git LFS pointer" in damage_of(machine, first)


def test_what_cannot_be_opened_ends_the_run_before_it_starts(machine):
    os.mkfifo(machine.folder / "pipe")
    causes = {"absent": "No such file", "cwd": "folder", "pipe": "regular"}
    for name, cause in causes.items():
        result = machine.run("--model", machine.folder / name)
        assert (result.returncode, result.stdout) == (2, "")
        assert cause in result.stderr
    result = machine.run("run", "--model", "absent", "--", "echo", "started")
    assert (result.returncode, result.stdout) == (125, "")


def test_rows_are_distinct_bounded_and_heaviest_first(machine):
    settings, tensors = models.small()
    tensors["experts"] = ("q8_0", (1024, 64, 64))
    tensors["kernel"] = ("f16", (3, 3, 64, 64))
    path = models.write_gguf(machine.folder / "m.gguf", settings, tensors)
    rows = inspect(machine, path)["facts"]["model"]["rows"]
    assert [(row["type"], row["k"]) for row in rows] == [
        ("q8_0", 1024),
        ("q4_K", 256),
        ("q4_K", 512),
    ]
    models.write_gguf(path, {}, {f"t{k}": ("f16", (k, 2)) for k in range(1, 500)})
    rows = inspect(machine, path)["facts"]["model"]["rows"]
    assert [row["k"] for row in rows] == list(range(499, 475, -1))


def test_a_huge_model_is_read_without_mapping_it(machine):
    path = models.write_huge(machine.folder / "huge.gguf")
    is_sanitized = components.configured("DOCTOR_SANITIZE") == "ON"
    script = 'exec "$@"' if is_sanitized else 'ulimit -v 51200; exec "$@"'
    arguments = ["--no-load", "--format", "json", "--model", path]
    result = machine.execute("sh", "-c", script, "sh", machine.doctor, *arguments)
    model = machine.read_report(result)["facts"]["model"]
    assert model["weights"] > 400e9
    assert model["widths"]["vocabulary"] == 250_000


def test_a_type_newer_than_doctor_is_no_error_and_is_sized_by_its_offsets(machine):
    settings, tensors = models.small(kind="future")
    report = inspect(machine, models.write_gguf(machine.folder / "m.gguf", settings, tensors))
    model = report["facts"]["model"]
    assert (report.faults, model["rows"], model["types"][0]["type"]) == ([], [], "type 200")
    assert model["weights"] == sum(models.size_of(*tensor) for tensor in tensors.values())


@pytest.mark.parametrize(
    ("release", "kind", "named"),
    [
        ("5649", "mxfp4", "does not know the model's mxfp4"),
        ("9222", "future", "may not know the model's type 200"),
        ("9222", "mxfp4", None),
    ],
)
def test_a_type_newer_than_the_app(machine, release, kind, named):
    path = models.write_gguf(machine.folder / "m.gguf", *models.small(kind=kind))
    app = components.from_conda(f"llama-{release}/bin/llama-bench")
    report = machine.report("devices", "--app", app, "--model", path)
    assert report.faults == (["model-type-unknown"] if named else [])
    assert not named or named in report.finding("model-type-unknown")["title"]
    assert inspect(machine, path, "--app", app).faults == []


def test_safetensors_in_parts_with_a_configuration(machine):
    parts = [machine.folder / f"model-0000{i}-of-00002.safetensors" for i in (1, 2)]
    names = [f"model.layers.{i}.self_attn.k_proj.weight" for i in (0, 1)]
    for part, name in zip(parts, names, strict=True):
        models.write_safetensors(part, {name: [128, 512]})
    index = machine.folder / "model.safetensors.index.json"
    places = {name: part.name for part, name in zip(parts, names, strict=True)}
    index.write_text(json.dumps({"weight_map": places}))
    config = {"model_type": "llama", "architectures": ["LlamaForCausalLM"], "hidden_size": 512}
    config |= {"num_hidden_layers": 2, "num_attention_heads": 8, "num_key_value_heads": 2}
    (machine.folder / "config.json").write_text(json.dumps(config))
    for path in (index, *parts):
        model = inspect(machine, path, "--ctx", 1024)["facts"]["model"]
        assert (model["weights"], model["rows"]) == (
            2 * 128 * 512 * 2,
            [{"type": "bf16", "k": 512}],
        )
        assert model["estimate"]["cache"] == 2 * 2 * 128 * 1024 * 2
    index.write_text(json.dumps({"weight_map": places | {"lost": parts[0].name}}))
    assert "the tensor lost is not in" in damage_of(machine, index)
    parts[0].unlink()
    for path in (index, parts[1]):
        assert "lacks 1 of its 2 parts" in damage_of(machine, path)


CONFIG = {"model_type": "llama", "architectures": ["LlamaForCausalLM"], "hidden_size": 512}
CONFIG |= {"num_hidden_layers": 2, "num_attention_heads": 8}


@pytest.mark.parametrize(
    "extra",
    [
        [0.0, float("inf")],
        {"a": float("-inf"), "b": float("nan")},
        10**30,
        'NaN \\" \\u0000 \0 \ud800 \U0001f600 \udc00',
    ],
    ids=["infinity", "nan", "huge", "escapes"],
)
def test_a_configuration_may_hold_all_that_python_writes(machine, extra):
    tensors = {f"model.layers.{i}.self_attn.k_proj.weight": [512, 512] for i in (0, 1)}
    part = models.write_safetensors(machine.folder / "m.safetensors", tensors)
    places = dict.fromkeys(tensors, part.name)
    index = machine.folder / "m.safetensors.index.json"
    results = []
    for more in ({}, {"time_step_limit": extra}):
        (machine.folder / "config.json").write_text(json.dumps(more | CONFIG))
        index.write_text(json.dumps({"metadata": more, "weight_map": places}))
        for path in (part, index):
            report = inspect(machine, path, "--ctx", 1024)
            results.append((report.faults, report["facts"]["model"]["estimate"]["cache"]))
    assert results == [([], 2 * 2 * 512 * 1024 * 2)] * 4


@pytest.mark.parametrize(
    ("words", "spoil"),
    [
        ("near end of file", lambda path: path.write_text(json.dumps(CONFIG)[:-1])),
        ("in line 1", lambda path: path.write_text("")),
        ("in line 2, invalid token", lambda path: path.write_text('{"a":\nInfinite}')),
        ("a list, not an object", lambda path: path.write_text("[]")),
        ("Is a directory", lambda path: path.mkdir()),
        ("No such file", lambda path: path.symlink_to("../blobs/lost")),
    ],
)
def test_a_configuration_that_cannot_be_read_is_named(machine, words, spoil):
    path = models.write_safetensors(machine.folder / "m.safetensors", {"a": [128, 512]})
    assert inspect(machine, path).faults == []
    spoil(machine.folder / "config.json")
    damage = damage_of(machine, path)
    assert damage.startswith("config.json ")
    assert words in damage
