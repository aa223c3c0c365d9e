"""Models that llama.cpp loads, written by the `gguf` package. Run it with the Python that has that.

Usage: loadable_models.py FOLDER               writes NAME.gguf for each of MODELS
       loadable_models.py FOLDER REPOSITORY    downloads a llama model and converts it to real.gguf
"""

import json
import struct
import sys
from pathlib import Path

import gguf
import numpy as np

BASE = {
    "name": "llama",
    "layers": 4,
    "width": 512,
    "inner": 1536,
    "heads": 8,
    "kv_heads": 2,
    "head": 64,
    "vocabulary": 4000,
}
MODELS = {
    "dense": {"kv_heads": 8},
    "grouped": {"name": "qwen3", "head": 128, "vocabulary": 32000},
    "experts": {"experts": 8},
    "uneven": {"name": "deci", "kv_heads": [8, 4, 2, 1]},
    "windows": {"name": "gemma3", "layers": 7, "window": 512},
    "latent": {"name": "deepseek2", "kv_heads": 1},
    "recurrent": {"name": "mamba"},
    "hybrid": {"name": "lfm2", "kv_heads": [0, 2, 0, 2]},
}


def latent_attention(writer, width, heads):
    rank, rotated, plain = 256, 32, 64
    writer.add_kv_lora_rank(rank)
    writer.add_q_lora_rank(0)
    writer.add_key_length(rank + rotated)
    writer.add_value_length(rank)
    writer.add_key_length_mla(plain + rotated)
    writer.add_value_length_mla(plain)
    writer.add_rope_dimension_count(rotated)
    writer.add_leading_dense_block_count(BASE["layers"])
    writer.add_expert_feed_forward_length(256)
    writer.add_expert_shared_count(1)
    return {
        "attn_q": (heads * (plain + rotated), width),
        "attn_kv_a_norm": (rank,),
        "attn_kv_a_mqa": (rank + rotated, width),
        "attn_k_b": (heads, rank, plain),
        "attn_v_b": (heads, plain, rank),
        "attn_output": (width, heads * plain),
    }


def attention(model, layer):
    width, head, kv_heads = model["width"], model["head"], model["kv_heads"]
    cached = head * (kv_heads[layer] if isinstance(kv_heads, list) else kv_heads)
    if not cached:
        return {
            "shortconv.conv": (width, 3),
            "shortconv.in_proj": (3 * width, width),
            "shortconv.out_proj": (width, width),
        }
    shapes = {"attn_k": (cached, width), "attn_v": (cached, width)}
    shapes["attn_q"] = (head * model["heads"], width)
    shapes["attn_output"] = (width, head * model["heads"])
    if model["name"] in ("qwen3", "gemma3", "lfm2"):
        shapes |= {"attn_q_norm": (head,), "attn_k_norm": (head,)}
    if model["name"] == "gemma3":
        shapes |= {"post_attention_norm": (width,), "post_ffw_norm": (width,)}
    return shapes


def state_space(writer, width):
    inner, state, kernel, rank = 2 * width, 16, 4, 32
    writer.add_ssm_inner_size(inner)
    writer.add_ssm_state_size(state)
    writer.add_ssm_conv_kernel(kernel)
    writer.add_ssm_time_step_rank(rank)
    return {
        "attn_norm": (width,),
        "ssm_in": (2 * inner, width),
        "ssm_conv1d": (inner, kernel),
        "ssm_conv1d.bias": (inner,),
        "ssm_x": (rank + 2 * state, inner),
        "ssm_dt": (inner, rank),
        "ssm_dt.bias": (inner,),
        "ssm_a": (inner, state),
        "ssm_d": (inner,),
        "ssm_out": (width, inner),
    }


def feed_forward(model):
    width, inner, experts = model["width"], model["inner"], model.get("experts")
    shapes = {"ffn_gate": (inner, width), "ffn_up": (inner, width), "ffn_down": (width, inner)}
    if experts:
        shapes = {f"{name}_exps": (experts, *shape) for name, shape in shapes.items()}
        shapes["ffn_gate_inp"] = (experts, width)
    return shapes | {"attn_norm": (width,), "ffn_norm": (width,)}


def begin(path, model):
    writer = gguf.GGUFWriter(path, model["name"])
    writer.add_tokenizer_model("no_vocab")
    writer.add_vocab_size(model["vocabulary"])
    writer.add_context_length(32768)
    writer.add_block_count(model["layers"])
    writer.add_embedding_length(model["width"])
    writer.add_feed_forward_length(model["inner"])
    writer.add_head_count(model["heads"])
    writer.add_head_count_kv(model["kv_heads"])
    writer.add_layer_norm_rms_eps(1e-5)
    return writer


def add(writer, name, values):
    kind = gguf.GGMLQuantizationType["Q8_0" if values.ndim > 1 and values.shape[-1] > 16 else "F32"]
    writer.add_tensor(name, gguf.quantize(values, kind), raw_dtype=kind)


def finish(writer):
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def write(path, model):
    writer = begin(path, model)
    latent = None
    if model["name"] == "deepseek2":
        latent = latent_attention(writer, model["width"], model["heads"])
    else:
        writer.add_key_length(model["head"])
        writer.add_value_length(model["head"])
    if "experts" in model:
        writer.add_expert_count(model["experts"])
        writer.add_expert_used_count(2)
    if "window" in model:
        writer.add_sliding_window(model["window"])
    last_norm = "output_norm"
    if model["name"] == "lfm2":
        writer.add_shortconv_l_cache(3)
        last_norm = "token_embd_norm"
    recurrent = state_space(writer, model["width"]) if model["name"] == "mamba" else None
    shapes = {"token_embd": (model["vocabulary"], model["width"]), last_norm: (model["width"],)}
    for layer in range(model["layers"]):
        parts = recurrent or (latent or attention(model, layer)) | feed_forward(model)
        shapes |= {f"blk.{layer}.{name}": shape for name, shape in parts.items()}
    for name, shape in shapes.items():
        ending = "" if name.endswith((".bias", "ssm_a", "ssm_d")) else ".weight"
        add(writer, name + ending, np.full(shape, 0.01, np.float32))
    finish(writer)


def convert(folder, repository):
    """Without its tokenizer, and with Q and K as they come: only the sizes matter."""
    from huggingface_hub import hf_hub_download

    for name in ("config.json", "model.safetensors"):
        (folder / name).symlink_to(hf_hub_download(repository, name))
    config = json.loads((folder / "config.json").read_text())
    keys = {
        "layers": "num_hidden_layers",
        "width": "hidden_size",
        "inner": "intermediate_size",
        "heads": "num_attention_heads",
        "kv_heads": "num_key_value_heads",
        "vocabulary": "vocab_size",
    }
    model = BASE | {ours: config[theirs] for ours, theirs in keys.items()}
    writer = begin(folder / "real.gguf", model)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, model["layers"])
    contents = (folder / "model.safetensors").read_bytes()
    start = 8 + struct.unpack_from("<Q", contents)[0]
    for name, entry in json.loads(contents[8:start]).items():
        if name != "__metadata__":
            assert entry["dtype"] == "BF16"
            first, end = entry["data_offsets"]
            halves = np.frombuffer(contents[start + first : start + end], np.uint16)
            values = (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])
            add(writer, names.get_name(name, try_suffixes=(".weight",)), values)
    finish(writer)


if __name__ == "__main__":
    if len(sys.argv) > 2:
        convert(Path(sys.argv[1]), sys.argv[2])
    else:
        for label, changes in MODELS.items():
            write(Path(sys.argv[1]) / f"{label}.gguf", BASE | changes)
