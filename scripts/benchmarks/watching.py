"""What `doctor run` adds to the time of a program."""

import shutil
from collections.abc import Iterator

from .measuring import ROOT, Bench, Command, Row, Unmeasured, medians, run, write_input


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
    program, model = bench.peer("llama-bench"), bench.scratch / "model.gguf"
    write_input("tiny_model.py", model, "1024")
    command = [program, "-m", str(model), "-p", "256", "-n", "256", "-r", "3", "-t", "1"]
    figure, beside, _, per_cent = watched(bench, command, 15)
    yield Row("run: % added to llama-bench", figure, beside, per_cent, 2)


def throws_and_threads(bench: Bench) -> Iterator[Row]:
    """The two things that the preloaded library makes dearer. They have no target."""
    if not shutil.which("c++"):
        raise Unmeasured("there is no C++ compiler")
    program = str(bench.scratch / "endings")
    run(["c++", "-O2", "-pthread", str(ROOT / "tests/apps/endings.cpp"), "-o", program])
    for what, action in (("throws", "catch-often"), ("threads", "many-threads")):
        figure, beside, _, per_cent = watched(bench, [program, *[action] * 10], 21)
        yield Row(f"run: % added to {what}", figure, beside, per_cent, None)
