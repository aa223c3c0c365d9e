"""Which shapes and layouts an app's backends get, and what a failure among them means."""

import shutil

import app_builds
import components
import models
import pytest
from machine import text_of
from real_app import App

Q4_K = ["--op", "matmul", "--type", "q4_K"]


def check_with_assertion(machine, backend, *arguments):
    app = App(machine)
    app.add_fake(
        f"libggml-{backend.lower()}.so", name=backend, fault="assert-whole-groups", at="launch"
    )
    return machine.report("--app", app.program, "--device", f"ggml:{backend}0", *arguments)


def model(machine, vocabulary=256, without="", **more):
    settings, tensors = models.small(vocabulary=vocabulary)
    tensors.pop(without, None)
    return ["--model", models.write_gguf(machine.folder / "m.gguf", settings, tensors | more)]


def test_a_known_fault_at_a_rare_shape_is_a_note(machine):
    report = check_with_assertion(machine, "SYCL", *Q4_K, "--strict")
    assert (report["verdict"], report.faults) == ("ready", [])
    note = report.finding("rare-shape-fails")
    assert "GGML_ASSERT(whole_groups)" in text_of(note)
    assert note["case"] == "matmul q4_K m=67 n=1 k=256"
    again = machine.report(
        "--app", report["request"]["app"], "--device", "ggml:SYCL0", "--case", note["case"]
    )
    assert again.roots == ["driver-crash"]


def test_the_same_fault_in_a_backend_that_is_not_known_for_it_is_an_error(machine):
    assert check_with_assertion(machine, "CUDA", *Q4_K).roots == ["driver-crash"]


NORM = {"output_norm.weight": ("f32", (256,))}


@pytest.mark.parametrize("level", ["quick", "standard"])
@pytest.mark.parametrize(
    ("changes", "roots"),
    [
        ({}, []),
        ({"vocabulary": 257}, ["driver-crash"]),
        ({"vocabulary": 257, "without": "output.weight"} | NORM, ["driver-crash"]),
        ({"vocabulary": 257, "without": "output.weight"}, []),
    ],
    ids=["usual", "odd output", "odd tied output", "odd table of an encoder"],
)
def test_no_shape_of_the_given_model_is_rare(machine, level, changes, roots):
    arguments = [*Q4_K, "--level", level, *model(machine, **changes)]
    assert check_with_assertion(machine, "SYCL", *arguments).roots == roots


def test_a_models_norm_of_an_odd_length_gets_a_case_that_counts(machine):
    odd_norm = {"blk.0.attn_q_norm.weight": ("f32", (72,))}
    arguments = ["--op", "rms_norm", "--level", "quick", *model(machine, **odd_norm)]
    report = check_with_assertion(machine, "SYCL", *arguments)
    assert report.device("ggml:SYCL0")["ops"] == {"rms_norm": {"f32": {"passed": 1}}}


@pytest.mark.parametrize("level", ["quick", "standard"])
def test_the_cpu_kernels_for_repacked_weights_run(machine, level):
    """conda-forge's programs are built to repack nothing."""
    libraries = components.from_pypi("ggml-x86-64/transcribe_cpp_native/_native")
    app = machine.folder / "app"
    app.mkdir()
    for name in ("libggml.so", "libggml-base.so", "libggml-cpu-haswell.so"):
        shutil.copy(libraries / name, app)
    arguments = ["--app", app, "--level", level, "--type", "q4_0,q4_K"]
    assert machine.report(*arguments)["verdict"] == "ready"
    # The library hides its kernels, but tells the log just before it repacks.
    source = """#include <stdlib.h>
        #include <string.h>
        void ggml_log_internal(int level, char *text) { if (strstr(text, "repack")) abort(); }"""
    fault = app_builds.link(machine.folder / "fault.so", source, "-shared")
    machine.env |= {"LD_PRELOAD": str(fault), "ASAN_OPTIONS": "verify_asan_link_order=0"}
    assert machine.report(*arguments).finding("driver-crash")["case"].endswith(" repacked")
