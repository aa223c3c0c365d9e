"""Downloads a trained model and converts it to GGUF in F16. Run it with the lab's `gguf` Python.

Usage: convert.py REPOSITORY FILE
"""

import base64
import json
import struct
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

ARCH = gguf.MODEL_ARCH
TOKEN = gguf.TokenType
# Masks and tables that a program computes for itself.
NOT_WEIGHTS = (".attn.bias", ".attention.bias", ".masked_bias", ".inv_freq", ".position_ids")
# llama.cpp wants these matrices in F32.
FULL_PRECISION = ("position_embd", "token_types", "ffn_gate_inp")


def read_safetensors(path):
    contents = np.memmap(path, mode="r")
    start = 8 + struct.unpack_from("<Q", contents)[0]
    tensors = {}
    for name, entry in json.loads(bytes(contents[8:start])).items():
        if name == "__metadata__" or name.endswith(NOT_WEIGHTS):
            continue
        first, end = entry["data_offsets"]
        kind = {"F32": np.float32, "F16": np.float16, "BF16": np.uint16}[entry["dtype"]]
        values = contents[start + first : start + end].view(kind).reshape(entry["shape"])
        if entry["dtype"] == "BF16":
            values = (values.astype(np.uint32) << 16).view(np.float32).astype(np.float16)
        tensors[name] = values
    return tensors


class Conversion:
    def __init__(self, repository):
        for name in ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"):
            self.folder = Path(hf_hub_download(repository, name)).parent
        self.config = json.loads((self.folder / "config.json").read_text())
        self.tokenizer = json.loads((self.folder / "tokenizer.json").read_text())
        self.tensors = read_safetensors(self.folder / "model.safetensors")

    def begin(self, architecture, layers, context, width, inner, heads):
        self.names = gguf.get_tensor_name_map(architecture, layers)
        writer = self.writer = gguf.GGUFWriter(None, gguf.MODEL_ARCH_NAMES[architecture])
        writer.add_type(gguf.GGUFType.MODEL)
        writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
        writer.add_block_count(layers)
        writer.add_context_length(context)
        writer.add_embedding_length(width)
        writer.add_feed_forward_length(inner)
        writer.add_head_count(heads)
        return writer

    def begin_as_usual(self, architecture):
        keys = "num_hidden_layers max_position_embeddings hidden_size intermediate_size"
        sizes = [self.config[key] for key in keys.split()]
        return self.begin(architecture, *sizes, self.config["num_attention_heads"])

    def add_vocabulary(self, model, pre_tokenizer, ids, spelling=str):
        size = self.config["vocab_size"]
        tokens, types = [f"[PAD{i}]" for i in range(size)], [TOKEN.UNUSED] * size
        for text, i in ids.items():
            tokens[i], types[i] = spelling(text), TOKEN.NORMAL
        for added in self.tokenizer["added_tokens"]:
            tokens[added["id"]] = added["content"]
            types[added["id"]] = TOKEN.CONTROL if added["special"] else TOKEN.USER_DEFINED
        self.writer.add_tokenizer_model(model)
        self.writer.add_tokenizer_pre(pre_tokenizer)
        self.writer.add_token_list(tokens)
        self.writer.add_token_types(types)
        special = "bos", "eos", "unk", "sep", "pad", "mask"
        rest = gguf.SpecialVocab(self.folder, model == "gpt2", special_token_types=special)
        rest.add_to_gguf(self.writer, quiet=True)

    def add_byte_pairs(self, pre_tokenizer):
        self.add_vocabulary("gpt2", pre_tokenizer, self.tokenizer["model"]["vocab"])

    def change(self, ending, function):
        for name in self.tensors:
            if name.endswith(ending):
                self.tensors[name] = function(self.tensors[name])

    def write(self, path):
        for theirs, values in self.tensors.items():
            ours = self.names.get_name(theirs, try_suffixes=(".weight", ".bias"))
            is_half = values.ndim > 1 and not any(part in ours for part in FULL_PRECISION)
            self.writer.add_tensor(ours, np.ascontiguousarray(values, "f2" if is_half else "f4"))
        self.writer.write_header_to_file(path)
        self.writer.write_kv_data_to_file()
        self.writer.write_tensors_to_file()
        self.writer.close()


def llama(model, architecture=ARCH.LLAMA, pre_tokenizer="smollm"):
    config, writer = model.config, model.begin_as_usual(architecture)
    head = config["hidden_size"] // config["num_attention_heads"]
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(head)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    model.add_byte_pairs(pre_tokenizer)
    # ggml rotates neighbours, where the source pairs the first half of a head with the second.
    model.change(
        ("q_proj.weight", "k_proj.weight"),
        lambda rows: (
            rows.reshape(-1, 2, head // 2, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)
        ),
    )


def granite_with_experts(model):
    llama(model, ARCH.GRANITE_MOE, "refact")
    config, writer = model.config, model.writer
    writer.add_expert_count(config["num_local_experts"])
    writer.add_expert_used_count(config["num_experts_per_tok"])
    writer.add_attention_scale(config["attention_multiplier"])
    writer.add_embedding_scale(config["embedding_multiplier"])
    writer.add_residual_scale(config["residual_multiplier"])
    writer.add_logit_scale(config["logits_scaling"])
    for layer in range(config["num_hidden_layers"]):
        both = model.tensors.pop(f"model.layers.{layer}.block_sparse_moe.input_linear.weight")
        for part, half in zip(("gate", "up"), np.split(both, 2, axis=1), strict=True):
            model.tensors[f"blk.{layer}.ffn_{part}_exps.weight"] = half


def gpt_neox(model):
    config, writer = model.config, model.begin_as_usual(ARCH.GPTNEOX)
    heads = config["num_attention_heads"]
    head = config["hidden_size"] // heads
    writer.add_rope_dimension_count(int(head * config["rotary_pct"]))
    writer.add_parallel_residual(config["use_parallel_residual"])
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    model.add_byte_pairs("olmo")
    # The source keeps each head's Q, K and V together, and ggml wants every Q first.
    model.change(
        ("query_key_value.weight", "query_key_value.bias"),
        lambda rows: rows.reshape(heads, 3, -1).swapaxes(0, 1).reshape(rows.shape),
    )


def gpt2(model):
    layers, context, width, heads = map(model.config.get, ("n_layer", "n_ctx", "n_embd", "n_head"))
    writer = model.begin(ARCH.GPT2, layers, context, width, 4 * width, heads)
    writer.add_layer_norm_eps(model.config["layer_norm_epsilon"])
    model.add_byte_pairs("gpt-2")
    model.change(("c_attn.weight", "c_proj.weight", "c_fc.weight"), np.transpose)


def bert(model):
    writer = model.begin_as_usual(ARCH.BERT)
    writer.add_layer_norm_eps(model.config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_token_type_count(model.config["type_vocab_size"])
    ids = model.tokenizer["model"]["vocab"]
    model.add_vocabulary("bert", "bert-bge", ids, lambda t: t[2:] if t[:2] == "##" else "▁" + t)
    model.tensors = {name.removeprefix("bert."): values for name, values in model.tensors.items()}
    pooler = {part: model.tensors.pop(f"pooler.dense.{part}") for part in ("weight", "bias")}
    if "classifier.weight" not in model.tensors:
        writer.add_pooling_type(gguf.PoolingType.MEAN)
        return
    writer.add_pooling_type(gguf.PoolingType.RANK)
    for part, values in pooler.items():
        model.tensors[f"cls.output.{part}"] = model.tensors.pop(f"classifier.{part}")
        model.tensors[f"cls.{part}"] = values


def t5(model):
    config = model.config
    sizes = map(config.get, ("num_layers", "n_positions", "d_model", "d_ff", "num_heads"))
    writer = model.begin(ARCH.T5, *sizes)
    writer.add_key_length(config["d_kv"])
    writer.add_value_length(config["d_kv"])
    writer.add_layer_norm_rms_eps(config["layer_norm_epsilon"])
    writer.add_relative_attn_buckets_count(config["relative_attention_num_buckets"])
    writer.add_decoder_start_token_id(config["decoder_start_token_id"])
    pieces = model.tokenizer["model"]["vocab"]
    model.add_vocabulary("t5", "default", {text: i for i, (text, _) in enumerate(pieces)})
    padding = [-10000.0] * (config["vocab_size"] - len(pieces))
    writer.add_token_scores([float(score) for _, score in pieces] + padding)
    writer.add_add_space_prefix(True)
    normalizer = model.tokenizer["normalizer"]["normalizers"][0]
    writer.add_precompiled_charsmap(base64.b64decode(normalizer["precompiled_charsmap"]))


CONVERTERS = {
    "llama": llama,
    "granitemoe": granite_with_experts,
    "gpt_neox": gpt_neox,
    "gpt2": gpt2,
    "bert": bert,
    "t5": t5,
}

if __name__ == "__main__":
    conversion = Conversion(sys.argv[1])
    CONVERTERS[conversion.config["model_type"]](conversion)
    conversion.writer.add_name(sys.argv[1].split("/")[1])
    conversion.write(Path(sys.argv[2]))
