"""Replays every case through the rules. tests/corpus/README.md describes the cases."""

import difflib

import notation
import pytest
import replay

PIECES = replay.read_pieces()
CASES = replay.read_cases(PIECES)


def title(case):
    return f"{case.file.stem}: {case.name}"


@pytest.fixture(scope="module")
def reports():
    return dict(zip(map(title, CASES), replay.diagnose([c.given for c in CASES]), strict=True))


def fail_if_different(expected, actual, heading):
    if actual != expected:
        texts = (notation.dump(side).splitlines() for side in (expected, actual))
        lines = difflib.unified_diff(*texts, "expected", "actual", n=6, lineterm="")
        pytest.fail("\n".join([heading, *lines]), pytrace=False)


@pytest.mark.parametrize("case", CASES, ids=title)
def test_case(case, reports):
    actual = replay.outcome(reports[title(case)], case.expect)
    fail_if_different(case.expect, actual, f"{case.file.name}: {case.name}")


def test_every_piece_is_used():
    assert PIECES.patches.keys() - PIECES.used - {"nothing"} == set()
