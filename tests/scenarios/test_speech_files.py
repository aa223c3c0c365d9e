"""The header of whisper.cpp's own format."""

import os

import components
import models
import pytest
import speech_files
from machine import text_of
from speech_files import STARTS, whisper_start, words

TENSORS = {f"t{index}": ("q8_0", (64, 64)) for index in range(11)}


def inspect(machine, path):
    return machine.report("--no-load", "--model", path)


@pytest.mark.parametrize("architecture", STARTS)
def test_each_family_is_read_to_its_last_byte(machine, architecture):
    path = speech_files.write(machine.folder / "m.bin", STARTS[architecture], TENSORS)
    model = inspect(machine, path)["facts"]["model"]
    assert (model["format"], model["architecture"]) == ("whisper", architecture)
    assert model["weights"] == 11 * 128 * 34
    os.truncate(path, path.stat().st_size - 1)
    assert "inside the tensor t10" in text_of(inspect(machine, path).finding("model-damaged"))


DAMAGE = {
    "ends inside its header": whisper_start()[:-3],
    "has no tensors": whisper_start(),
    "only zeros where tensor 1 should start": whisper_start() + bytes(1000),
    "It has 1 of the 167": whisper_start(layers=4) + words(1, 1, 0, 1) + b"t1234",
    "the tensor t has the unknown type 200": whisper_start() + words(1, 1, 200, 32) + b"t",
    "4294967295 dimensions": whisper_start() + words(-1, 1, 0),
    f"{1 << 30} as its audio_layers": whisper_start(layers=1 << 30),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_damage_is_named(machine, message):
    path = machine.folder / "m.bin"
    path.write_bytes(DAMAGE[message])
    assert message in text_of(inspect(machine, path).finding("model-damaged"))


def test_a_model_that_does_not_fit_gets_none_of_llamas_flags(machine):
    models.set_memory(machine, 1000, 100)
    finding = inspect(machine, components.trained_model("ggml-tiny.bin")).finding(
        "model-does-not-fit"
    )
    assert finding["severity"] == "error"
    assert "74 MiB of weights, 32 MiB of KV cache and" in text_of(finding)
    assert "context" not in text_of(finding)
