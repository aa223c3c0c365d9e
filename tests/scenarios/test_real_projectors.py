"""A projector (mmproj), alone and with a text model."""

import subprocess

import components
import pytest
from machine import text_of


@pytest.fixture(autouse=True)
def small_runs(machine):
    machine.env |= {"LLAMA_ARG_THREADS": "1", "LLAMA_ARG_CTX_SIZE": "256"}
    machine.run_few_cases()


def untrained(machine, kind, width):
    python = components.from_pypi("gguf/bin/python")
    script = components.REPOSITORY / "tests/models/convert_projector.py"
    path = machine.folder / "mmproj.gguf"
    subprocess.run([python, "-B", script, path, kind, str(width)], check=True)
    return path


def check(machine, model, release="5649"):
    server = components.from_conda(f"llama-{release}/bin/llama-server")
    return machine.report("--app", server, "--model", model)


def test_alone_it_is_not_loaded_and_as_the_main_model_it_is_unsuitable(machine):
    path = untrained(machine, "idefics3", 576)
    report = check(machine, path)
    assert "the model was not loaded" in report["summary"]
    assert "LLAMA_ARG_MMPROJ" in report.finding("model-not-loaded")["fixes"][0]["env"]
    machine.env["LLAMA_ARG_MODEL"] = str(path)
    assert check(machine, path).roots == ["model-unsuitable"]


@pytest.mark.slow
@pytest.mark.parametrize("release", ["5649", "9222"])
def test_a_real_pair_loads(machine, release):
    machine.env["LLAMA_ARG_MMPROJ"] = str(components.trained_model("smolvlm-mmproj.gguf"))
    report = check(machine, components.trained_model("smolvlm-F16.gguf"), release)
    assert report["verdict"] == "ready"
    assert report["facts"]["model"]["load"]["projector"]["run"]["result"]["accepted"]


@pytest.mark.parametrize(
    ("width", "words"),
    [
        (512, "belongs to another model"),
        pytest.param(576, "frame an image", marks=pytest.mark.slow),
    ],
)
def test_another_models_projector_is_named(machine, width, words):
    machine.env["LLAMA_ARG_MMPROJ"] = str(untrained(machine, "idefics3", width))
    report = check(machine, components.trained_model("smollm2-Q8_0.gguf"), "9222")
    assert report["verdict"] == "not-ready"
    assert words in text_of(report.finding("model-unsuitable"))
