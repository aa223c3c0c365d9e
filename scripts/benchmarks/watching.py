"""What `doctor run` adds to the time of a program."""

import shutil
from collections.abc import Iterator

from .loading import generating, tokens_per_second, trained_models
from .measuring import ROOT, Bench, Command, Row, Unmeasured, medians, run


def watched(bench: Bench, command: Command, rounds: int) -> tuple[str, str, float, float]:
    """Both medians in words, and what is added in milliseconds and in per cent."""
    alone, under = medians([command, [bench.doctor, "run", "--", *command]], rounds)
    added = under - alone
    figure, beside = f"{under * 1000:.1f} ms", f"alone: {alone * 1000:.1f} ms"
    return figure, beside, added * 1000, 100 * added / alone


def start_up(bench: Bench) -> Iterator[Row]:
    figure, beside, milliseconds, _ = watched(bench, ["true"], 101)
    yield Row("run: ms added to start-up", figure, beside, milliseconds, 50)


def llama_bench(bench: Bench) -> Iterator[Row]:
    """Whatever else the machine does can only slow a run, so the best of each counts."""
    for model in trained_models(bench):
        command = generating(bench, model)
        pair = command, [bench.doctor, "run", "--", *command]
        rates = [[tokens_per_second(one) for one in pair] for _ in range(bench.options.rounds)]
        alone, under = map(max, zip(*rates, strict=True))
        figures = f"{under:.1f} tokens/s", f"alone: {alone:.1f}"
        yield Row(f"run: % taken from {model.name}", *figures, 100 * (1 - under / alone), 1)


def throws_and_threads(bench: Bench) -> Iterator[Row]:
    """The two things that the preloaded library makes dearer. They have no target."""
    if not shutil.which("c++"):
        raise Unmeasured("there is no C++ compiler")
    program = str(bench.scratch / "endings")
    run(["c++", "-O2", "-pthread", str(ROOT / "tests/apps/endings.cpp"), "-o", program])
    for what, action in (("throws", "catch-often"), ("threads", "many-threads")):
        figure, beside, _, per_cent = watched(bench, [program, *[action] * 10], 21)
        yield Row(f"run: % added to {what}", figure, beside, per_cent, None)
