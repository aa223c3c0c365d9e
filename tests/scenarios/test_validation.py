"""The reference, the judge and the plans, against other decoders and planted faults."""

import ctypes
import json
import subprocess

import components
import pytest
from real_app import App


@pytest.fixture(scope="module")
def samples():
    lines = subprocess.check_output([components.built("tests/random_blocks")], text=True)
    assert len(lines.splitlines()) == 16
    return lines


def test_the_decoders_agree_with_libggml(samples):
    base = components.from_conda("whisper/lib/libggml-base.so")
    names = {"f16": "ggml_fp16_to_fp32_row", "bf16": "ggml_bf16_to_fp32_row"}
    library = ctypes.CDLL(str(base))
    for sample in map(json.loads, samples.splitlines()[1:]):
        values = (ctypes.c_float * len(sample["values"]))()
        decode = library[names.get(sample["name"], f"dequantize_row_{sample['name']}")]
        decode(bytes.fromhex(sample["bytes"]), values, ctypes.c_int64(len(values)))
        assert list(values) == sample["values"], sample["name"]


def test_the_decoders_agree_with_the_gguf_package(samples):
    script = """import gguf, json, numpy, sys
for sample in map(json.loads, sys.stdin):
    blocks = numpy.frombuffer(bytes.fromhex(sample["bytes"]), numpy.uint8)
    values = gguf.dequantize(blocks, gguf.GGMLQuantizationType(sample["id"]))
    print(values.tolist() == sample["values"])"""
    python = components.from_pypi("gguf/bin/python")
    assert (
        subprocess.check_output([python, "-c", script], input=samples, text=True) == "True\n" * 16
    )


def test_every_planted_fault_is_caught_at_the_level_that_the_manual_states():
    control, *rows = subprocess.check_output(
        [components.built("tests/mutations")], text=True
    ).splitlines()
    assert control.endswith("| never | no |")
    assert len(rows) >= 25
    assert [row for row in rows if "| never |" in row] == []
    manual = (components.REPOSITORY / "docs/internals/validation.md").read_text()
    assert "\n".join(rows) in manual
    assert f"all {len(rows)}" in manual
    assert f"would catch {sum(row.endswith('| yes |') for row in rows)}" in manual


@pytest.mark.parametrize(("backend", "part", "shapes"), [("BLAS", 0.001, 3), ("CUDA", 0.05, 9)])
def test_one_slightly_wrong_element_of_ggmls_real_kernels(machine, backend, part, shapes):
    """The test backend computes on the CPU, and its name decides the precision allowed."""
    app = App(machine)
    app.add_fake(
        f"libggml-{backend.lower()}.so", name=backend, fault="nudge", at="launch", part=part
    )
    selection = ["--device", f"ggml:{backend}0", "--op", "matmul"]
    report = machine.report("--app", app.program, *selection)
    (device,) = [d for d in report["facts"]["apis"]["ggml"]["devices"] if "checks" in d]
    assert report.faults == ["wrong-results"]
    # It nudges the cases of each type that have 48 rows of 256.
    assert report.device(device["id"])["cases"]["failed"] == shapes * 25
    assert {faults["inexact"] for faults in device["checks"][-1]["result"]["wrong"]} == {1}


def test_another_seed_raises_no_false_alarm_in_any_op_or_type(machine):
    machine.add_pocl()
    report = machine.report("--app", components.from_conda("whisper"), "--seed", 2)
    assert (report["verdict"], report.faults) == ("ready", [])
    assert len(report.device("ggml:CPU")["ops"]) == 19
    assert len(report.device("ggml:CPU")["ops"]["matmul_id"]) == 25


def test_a_build_is_asked_only_for_the_types_that_it_knows(machine):
    def types(build):
        report = machine.report(
            "devices", "--app", components.from_conda(build), "--device", "ggml"
        )
        return set(report["facts"]["apis"]["ggml"]["listing"]["result"]["types"])

    assert types("llama-9222") - types("llama-5649") == {"mxfp4", "nvfp4", "q1_0"}
    assert {"iq2_xxs", "tq1_0", "q6_K"} <= types("llama-5649")


def test_the_full_level_on_ggmls_cpu_backend(machine):
    report = machine.report(
        "--app", components.from_conda("llama-9222"), "--device", "ggml", "--level", "full"
    )
    assert (report["verdict"], report.faults) == ("ready", [])
