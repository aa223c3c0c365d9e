"""Converts one of OpenAI's Whisper models for whisper.cpp. Run it with a Python that has numpy.

Usage: convert_whisper.py REPOSITORY FILE
"""

import json
import struct
import sys
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scenarios"))
from speech_files import MAGIC, tensor_start, vocabulary, words

# From the names of transformers to those of whisper.cpp, in this order.
RENAMINGS = [
    ("model.", ""),
    (".layers.", ".blocks."),
    ("encoder.layer_norm", "encoder.ln_post"),
    ("decoder.layer_norm", "decoder.ln"),
    ("embed_positions.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
    ("final_layer_norm", "mlp_ln"),
    ("_layer_norm", "_ln"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
]
SETTINGS = [
    "vocab_size",
    *("max_source_positions", "d_model", "encoder_attention_heads", "encoder_layers"),
    *("max_target_positions", "d_model", "decoder_attention_heads", "decoder_layers"),
    "num_mel_bins",
]
MOSTLY_F16 = 1


def tokens_as_bytes(numbers):
    """The tokenizer spells a byte that is not printable as a character from 256 on."""
    printable = [byte for byte in range(256) if chr(byte).isprintable() and byte != ord(" ")]
    others = [byte for byte in range(256) if byte not in printable]
    byte_of = {chr(byte): byte for byte in printable}
    byte_of |= {chr(256 + index): byte for index, byte in enumerate(others)}
    return [bytes(byte_of[letter] for letter in text) for text in sorted(numbers, key=numbers.get)]


def tensors_in(path):
    contents = Path(path).read_bytes()
    start = 8 + struct.unpack_from("<Q", contents)[0]
    for name, entry in json.loads(contents[8:start]).items():
        if name.startswith("model."):
            assert entry["dtype"] == "F32"
            first, end = entry["data_offsets"]
            values = np.frombuffer(contents[start + first : start + end], np.float32)
            yield name, values.reshape(entry["shape"])


def encode(name, values):
    for theirs, ours in RENAMINGS:
        name = name.replace(theirs, ours)
    is_half = values.ndim > 1 and "positional" not in name
    if ".conv" in name and name.endswith(".bias"):
        values = values.reshape(-1, 1)
    data = values.astype(np.float16 if is_half else np.float32).tobytes()
    return tensor_start(name, "f16" if is_half else "f32", values.shape[::-1]) + data


def convert(repository, path):
    def download(name):
        return Path(hf_hub_download(repository, name))

    config = json.loads(download("config.json").read_bytes())
    filters = json.loads(download("preprocessor_config.json").read_bytes())["mel_filters"]
    with Path(path).open("wb") as file:
        file.write(MAGIC + words(*(config[key] for key in SETTINGS), MOSTLY_F16))
        file.write(words(len(filters), len(filters[0])) + np.array(filters, np.float32).tobytes())
        file.write(vocabulary(tokens_as_bytes(json.loads(download("vocab.json").read_bytes()))))
        for name, values in tensors_in(download("model.safetensors")):
            file.write(encode(name, values))


if __name__ == "__main__":
    convert(*sys.argv[1:])
