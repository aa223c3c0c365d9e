"""doctor's verdict on a model, beside what llama.cpp's own program does with it."""

import re
import shutil

import components
import pytest
from machine import text_of
from spoilt_models import CASES

RELEASES = ("5649", "9222", "newest")
# doctor has a model copy a text, so the truth comes from other tasks.
COUNTING = "one, two, three, four, five, six, seven,", "eight, nine, ten"
TRANSLATING = "translate English to German: The house is small.", "Haus"
TEXT_MODELS = {
    "smollm2": ("F16", "BF16", "Q8_0", "Q5_1", "Q4_0", "Q4_K_M", "IQ4_XS", "Q2_K"),
    "distilgpt2": ("F16", "Q6_K", "Q3_K_S", "Q2_K"),
    "pythia": ("F16", "Q8_0", "Q4_K_M"),
    "granite": ("Q4_0", "Q2_K"),
    "flan-t5": ("F16", "Q8_0"),
}
EMBEDDING_MODELS = ("minilm-F16", "minilm-Q8_0", "minilm-Q4_0")
BY_DEFAULT = {
    ("smollm2-Q4_0", "9222"),
    ("minilm-F16", "9222"),
    ("unknown_pre_tokenizer", "5649"),
    ("missing_tensor", "9222"),
    ("second_half_zeroed", "9222"),
    ("swapped_tensors", "5649"),
}


def on_each_release(names):
    return pytest.mark.parametrize(
        ("name", "release"),
        [
            pytest.param(*pair, marks=() if pair in BY_DEFAULT else pytest.mark.slow)
            for pair in ((name, release) for name in names for release in RELEASES)
        ],
    )


@pytest.fixture
def scratch(machine):
    """pytest keeps its folders, and these files would come to many gigabytes."""
    folder = machine.folder / "models"
    folder.mkdir()
    yield folder
    shutil.rmtree(folder)


def program_works(machine, release, path, task=COUNTING):
    prompt, answer = task
    machine.env["GGML_NO_BACKTRACE"] = "1"
    options = "-n 8 --temp 0 -c 256 -t 1 --no-warmup -no-cnv --no-display-prompt".split()
    program = components.llama_cpp(release)
    result = machine.execute(program, "-m", path, "-p", prompt, *options, errors="replace")
    del machine.env["GGML_NO_BACKTRACE"]
    return result.returncode == 0 and answer in result.stdout


def check(machine, release, path):
    machine.run_few_cases()
    return machine.report("--app", components.llama_cpp(release), "--model", path)


def assert_ran_well(report):
    assert (report["verdict"], report.faults) == ("ready", [])


@on_each_release(CASES)
def test_the_verdict_on_a_spoilt_or_odd_file_is_the_programs(machine, scratch, name, release):
    case = CASES[name]
    path = case.make(scratch / "m.gguf")
    works = program_works(machine, release, path)
    report = check(machine, release, path)
    if works:
        assert_ran_well(report)
    else:
        assert (report["verdict"], report.roots) == ("not-ready", [case.finding])
        assert re.search(case.words, text_of(report.finding(case.finding)))


@on_each_release(f"{model}-{kind}" for model, kinds in TEXT_MODELS.items() for kind in kinds)
def test_a_healthy_model_is_not_flagged(machine, name, release):
    path = components.trained_model(f"{name}.gguf")
    assert program_works(machine, release, path, TRANSLATING if "t5" in name else COUNTING)
    assert_ran_well(check(machine, release, path))
