"""doctor's sums beside those that llama.cpp logs."""

import os
import re
import subprocess
from itertools import takewhile
from pathlib import Path

import components
import hardware as hw
import models
import pytest


def write_models(folder, *arguments):
    python = components.from_pypi("gguf/bin/python")
    script = Path(__file__).with_name("loadable_models.py")
    subprocess.run([python, "-B", script, folder, *arguments], check=True)
    return folder


@pytest.fixture(scope="session")
def written(tmp_path_factory):
    return write_models(tmp_path_factory.mktemp("models"))


def load(path, context, *options, env=None):
    """The sizes of llama.cpp's buffers, by purpose and then by device. It is stopped as soon as it
    has told them."""
    program = components.from_conda("llama-9222/bin/llama-bench")
    work = ["-p", str(context), "-n", "0", "-t", "1", "-fa", "1", "-v"]
    with subprocess.Popen(
        [program, "-m", path, *work, *(options or ["-dev", "none"])],
        env=os.environ | (env or {}),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        log = "".join(takewhile(lambda line: "graph splits" not in line, process.stderr))
        process.kill()
    assert "compute buffer size" in log
    sizes = {"model": {}, "KV": {}, "compute": {}}
    pattern = r"(\S+) +(model|KV|compute) buffer size = +([\d.]+) MiB"
    for device, purpose, size in re.findall(pattern, log):
        sizes[purpose][device] = sizes[purpose].get(device, 0) + float(size) * hw.MIB
    return sizes


def compare(machine, path, context):
    model = machine.report("--no-load", "--model", path, "--ctx", context)["facts"]["model"]
    logged = load(path, context)
    assert model["architecture_known"]
    assert model["weights"] == pytest.approx(logged["model"]["CPU_Mapped"], rel=0.02)
    assert model["estimate"]["cache"] == pytest.approx(logged["KV"]["CPU"], rel=0.02)
    assert 0.9 < model["estimate"]["working"] / logged["compute"]["CPU"] < 1.3
    return model


@pytest.mark.parametrize("name", ["dense", "grouped", "experts", "uneven", "windows", "latent"])
def test_the_sums_agree_with_llama_cpp(machine, written, name):
    for context in (600, 8192):
        compare(machine, written / f"{name}.gguf", context)


def test_layers_are_counted_as_llama_cpp_counts_them(machine, written):
    """The output goes first, with its own copy of a table that the input shares."""
    components.system_library("libvulkan_lvp.so")
    path = written / "uneven.gguf"
    model = machine.report("--no-load", "--model", path)["facts"]["model"]
    logged = load(path, 1024, "-ngl", "3", env={"GGML_VK_VISIBLE_DEVICES": "0"})
    last = model["layers"][-2:]
    weights = model["output"] + model["tied"] + sum(layer["weights"] for layer in last)
    cache = sum(layer["keys"] + layer["values"] for layer in last) * 1024 * 2
    assert weights == pytest.approx(logged["model"]["Vulkan0"], rel=0.02)
    assert cache == pytest.approx(logged["KV"]["Vulkan0"], rel=0.02)


def test_a_model_that_llama_cpp_split_is_the_same_from_every_part(machine, written):
    split = components.from_conda("llama-9222/bin/llama-gguf-split")
    whole = written / "dense.gguf"
    subprocess.run([split, "--split-max-tensors", "15", whole, machine.folder / "part"], check=True)
    parts = sorted(machine.folder.glob("part-*.gguf"))
    expected = machine.report("--no-load", "--model", whole)["facts"]["model"]
    assert len(parts) == 3
    del expected["sample"]["seconds"]
    for part in parts:
        found = machine.report("--no-load", "--model", part)["facts"]["model"]
        del found["sample"]["seconds"]
        assert found == expected | {"path": str(part), "files": 3}


def test_run_blames_a_program_that_cannot_load_it_on_the_damage(machine):
    path = models.write_gguf(machine.folder / "m.gguf", *models.small())
    os.truncate(path, path.stat().st_size - 100)
    bench = components.from_conda("llama-9222/bin/llama-bench")
    saved = machine.folder / "report.json"
    result = machine.run("run", "--model", path, "-o", saved, "--", bench, "-m", path)
    assert result.returncode == 1
    assert "m.gguf is cut off" in result.stderr
    assert '"caused_by": "model-damaged@m.gguf"' in saved.read_text()


@pytest.mark.slow
def test_a_real_model_before_and_after_conversion(machine):
    folder = write_models(machine.folder, "HuggingFaceTB/SmolLM2-135M-Instruct")
    converted = compare(machine, folder / "real.gguf", 8192)
    source = folder / "model.safetensors"
    original = machine.report("--no-load", "--model", source, "--ctx", 8192)["facts"]["model"]
    assert original["estimate"]["cache"] == converted["estimate"]["cache"]
    assert original["weights"] == pytest.approx(source.stat().st_size, rel=0.001)
    assert original["rows"] == [{"type": "bf16", "k": 576}, {"type": "bf16", "k": 1536}]
