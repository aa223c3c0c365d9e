"""Writes a projector (mmproj) for libmtmd. Run it with the lab's `gguf` Python.

Usage: convert_projector.py STEM REPOSITORY   a SmolVLM model, as STEM-mmproj.gguf and STEM-F16.gguf
       convert_projector.py FILE KIND WIDTH   a small untrained one, gemma3 or idefics3
"""

import sys
from pathlib import Path

import gguf
import numpy as np
from convert import Conversion, llama

SMALL = {
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_attention_heads": 1,
    "num_hidden_layers": 1,
    "image_size": 64,
    "patch_size": 16,
}
# Each side of an image shrinks by this factor on its way to the text model.
SHRINKING = 4


def write(path, kind, vision, width, tensors):
    writer = gguf.GGUFWriter(path, "clip")
    writer.add_type(gguf.GGUFType.MMPROJ)
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type(kind)
    writer.add_vision_projection_dim(width)
    writer.add_vision_projector_scale_factor(SHRINKING)
    writer.add_vision_image_size(vision["image_size"])
    writer.add_vision_preproc_image_size(vision["image_size"])
    writer.add_vision_patch_size(vision["patch_size"])
    writer.add_vision_embedding_length(vision["hidden_size"])
    writer.add_vision_feed_forward_length(vision["intermediate_size"])
    writer.add_vision_block_count(vision["num_hidden_layers"])
    writer.add_vision_head_count(vision["num_attention_heads"])
    writer.add_vision_attention_layernorm_eps(1e-6)
    writer.add_vision_image_mean([0.5] * 3)
    writer.add_vision_image_std([0.5] * 3)
    writer.add_vision_use_gelu(True)
    for name, values in tensors.items():
        is_half = values.ndim > 1 and "_embd" not in name
        writer.add_tensor(name, np.ascontiguousarray(values, "f2" if is_half else "f4"))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def convert(stem, repository):
    model = Conversion(repository)
    vision, model.config = model.config["vision_config"], model.config["text_config"]
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.MMPROJ, vision["num_hidden_layers"])
    tensors = {
        names.get_name(name, try_suffixes=(".weight", ".bias")): model.tensors.pop(name)
        for name in list(model.tensors)
        if "vision_model" in name or "connector" in name
    }
    write(f"{stem}-mmproj.gguf", "idefics3", vision, model.config["hidden_size"], tensors)
    model.tensors = {name.replace("text_model.", ""): rows for name, rows in model.tensors.items()}
    llama(model)
    model.write(Path(f"{stem}-F16.gguf"))


def make_up(path, kind, width):
    own, inner, patch = SMALL["hidden_size"], SMALL["intermediate_size"], SMALL["patch_size"]
    layer = {f"attn_{part}": (own, own) for part in ("q", "k", "v", "out")}
    layer |= {"ln1": (own,), "ln2": (own,), "ffn_up": (inner, own), "ffn_down": (own, inner)}
    parts = {"v.patch_embd": (own, 3, patch, patch), "v.post_ln": (own,)}
    parts |= {f"v.blk.0.{name}": shape for name, shape in layer.items()}
    shapes = {f"{name}.weight": shape for name, shape in parts.items()}
    shapes |= {f"{name}.bias": shape[:1] for name, shape in parts.items()}
    shapes["v.position_embd.weight"] = ((SMALL["image_size"] // patch) ** 2, own)
    shapes |= {
        "idefics3": {"mm.model.fc.weight": (int(width), own * SHRINKING**2)},
        "gemma3": {
            "mm.input_projection.weight": (own, int(width)),
            "mm.soft_emb_norm.weight": (own,),
        },
    }[kind]
    random = np.random.default_rng(1)
    tensors = {name: random.normal(0, 0.1, size) for name, size in shapes.items()}
    write(path, kind, SMALL, int(width), tensors)


if __name__ == "__main__":
    (convert if len(sys.argv) == 3 else make_up)(*sys.argv[1:])
