"""A model under the app's own library, beside the programs of the same build of llama.cpp."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from .measuring import Bench, Command, Row, Unmeasured, medians, run


def trained_models(bench: Bench) -> list[Path]:
    if not bench.options.model:
        raise Unmeasured("give a trained model with --model")
    return list(bench.options.model)


def beside_llama_bench(bench: Bench, name: str) -> str:
    path = shutil.which(Path(bench.peer("llama-bench")).with_name(name))
    if not path:
        raise Unmeasured(f"there is no {name} beside llama-bench")
    return str(path)


def generating(bench: Bench, model: Path) -> Command:
    """As many tokens, after as long a prompt, as doctor generates."""
    sizes = ["-p", "0", "-d", "84", "-n", "32"]
    return [bench.peer("llama-bench"), "-m", str(model), *sizes, "-r", "5", "-o", "json"]


def tokens_per_second(llama_bench: Command) -> float:
    return float(max(json.loads(run(llama_bench)[1])[0]["samples_ts"]))


def quick(bench: Bench) -> Iterator[Row]:
    app = beside_llama_bench(bench, "llama-completion")
    tokenize = beside_llama_bench(bench, "llama-tokenize")
    for model in trained_models(bench):
        # The tokenizer starts the backends too, which its refusal of an empty file shows alone.
        commands = [
            [*bench.quick, "--app", app, "--model", str(model)],
            [app, "--list-devices"],
            [tokenize, "-m", str(model), "-p", "a"],
            ["sh", "-c", '! "$0" -m /dev/null -p a', tokenize],
        ]
        ours, listing, tokenizing, starting = medians(commands, bench.options.rounds)
        vocabulary = tokenizing - starting
        beside = f"--list-devices: {listing:.2f} s, vocabulary: {vocabulary:.2f} s"
        ratio = ours / (1.5 * listing + vocabulary)
        yield Row(f"quick with {model.name}", f"{ours:.2f} s", beside, ratio, 1)


def speed(bench: Bench) -> Iterator[Row]:
    app = beside_llama_bench(bench, "llama-completion")
    for model in trained_models(bench):
        command = [bench.doctor, "--app", app, "--model", str(model), "--ctx", "256"]
        report = json.loads(run([*command, "--device", "ggml", "--format", "json"])[1])
        ours = report["facts"]["model"]["load"]["run"]["result"]["speed"]["generation"]
        theirs = tokens_per_second(generating(bench, model))
        figures = f"{ours:.1f} tokens/s", f"llama-bench: {theirs:.1f}"
        yield Row(
            f"% between the speeds of {model.name}", *figures, 100 * abs(ours / theirs - 1), 15
        )
