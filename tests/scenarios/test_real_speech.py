"""doctor's verdict on a speech model, beside what whisper.cpp's own program does with it."""

import math
import random
import struct
import wave

import components
import pytest
import speech_files
from machine import text_of

MORE = ["tiny", "tiny-q8_0", "tiny-q4_0", "base", "base-q5_0", "base-q4_k"]


def whisper():
    return components.from_conda("whisper/bin/whisper-cli")


def check(machine, path, *arguments):
    machine.run_few_cases()
    return machine.report("--app", whisper(), "--model", path, *arguments)


def program_loads(machine, path):
    with wave.open(str(machine.folder / "silence.wav"), "wb") as sound:
        sound.setparams((1, 2, 16000, 0, "NONE", ""))
        sound.writeframes(bytes(32000))
    machine.env["GGML_NO_BACKTRACE"] = "1"
    options = "-f", machine.folder / "silence.wav", "-ac", "256", "-nf", "-bs", "1", "-t", "1"
    result = machine.execute(whisper(), "-m", path, *options, errors="replace")
    del machine.env["GGML_NO_BACKTRACE"]
    return result.returncode == 0


def spoilt(machine, change):
    contents = bytearray(components.trained_model("ggml-tiny.bin").read_bytes())
    change(contents, speech_files.places(contents))
    path = machine.folder / "spoilt.bin"
    path.write_bytes(contents)
    return path


@pytest.mark.parametrize(
    "name", ["tiny-q5_1", *(pytest.param(name, marks=pytest.mark.slow) for name in MORE)]
)
def test_a_healthy_model_listens_to_a_sound(machine, name):
    report = check(machine, components.trained_model(f"ggml-{name}.bin"))
    assert (report["summary"].startswith("Ready"), report.faults) == (True, [])
    assert report["facts"]["model"]["load"]["run"]["result"]["outputs"]["sense"]["makes_sense"]


def test_a_tensor_of_another_name_is_refused_at_the_quick_level(machine):
    def rename(contents, places):
        contents[places["decoder.blocks.1.mlp.0.weight"][1] - 1] = ord("x")

    path = spoilt(machine, rename)
    assert not program_loads(machine, path)
    report = check(machine, path, "--level", "quick")
    assert report["verdict"] == "not-ready"
    assert "decoder.blocks.1.mlp.0.weighx" in text_of(report.finding("model-refused"))


def test_a_decoder_of_shuffled_weights_gives_nonsense(machine):
    def shuffle(contents, places):
        _, start, end = places["decoder.token_embedding.weight"]
        rows = [contents[at : at + 768] for at in range(start, end, 768)]
        random.Random(1).shuffle(rows)
        contents[start:end] = b"".join(rows)

    assert check(machine, spoilt(machine, shuffle)).roots == ["model-output-collapsed"]


@pytest.mark.slow
def test_one_number_that_the_sample_misses_is_found_by_its_effect(machine):
    def poison(contents, places):
        at = places["decoder.blocks.2.mlp.2.weight"][1] + 700_000
        struct.pack_into("<e", contents, at, math.nan)

    report = check(machine, spoilt(machine, poison))
    assert report.roots == ["model-weights-damaged"]
    assert "decoder.blocks.2.mlp.2.weight" in text_of(report.finding("model-weights-damaged"))


def test_a_language_model_is_unsuitable(machine):
    path = components.trained_model("smollm2-Q4_0.gguf")
    assert not program_loads(machine, path)
    assert check(machine, path, "--level", "quick").roots == ["model-unsuitable"]
