"""Replays every case through the rules.

The tool also fails if the rules change the request or the facts of any case.
"""

import difflib
import re
import subprocess

import notation
import pytest
import replay

PIECES = replay.read_pieces()
CASES = replay.read_cases(PIECES)


def title(case):
    return f"{case.file.stem}: {case.name}"


@pytest.fixture(scope="module")
def reports():
    try:
        replayed = replay.diagnose([case.given for case in CASES])
    except (OSError, replay.ReplayError) as error:
        is_in_case = isinstance(error, replay.ReplayError) and error.done < len(CASES)
        problem = f"{title(CASES[error.done])}: {error}" if is_in_case else str(error)
    else:
        return dict(zip(map(title, CASES), replayed, strict=True))
    # Every case repeats this, so it has no traceback.
    pytest.fail(problem, pytrace=False)


def fail_if_different(expected, actual, heading):
    if actual != expected:
        texts = (notation.dump(side).splitlines() for side in (expected, actual))
        lines = difflib.unified_diff(*texts, "expected", "actual", n=6, lineterm="")
        pytest.fail("\n".join([heading, *lines]), pytrace=False)


@pytest.mark.parametrize("case", CASES, ids=title)
def test_case(case, reports):
    actual = replay.outcome(reports[title(case)], case.expect)
    fail_if_different(case.expect, actual, f"{case.file.name}: {case.name}")


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_order_of_the_rules_does_not_matter(seed, reports):
    shuffled = replay.diagnose([case.given for case in CASES], seed)
    for (name, report), other in zip(reports.items(), shuffled, strict=True):
        fail_if_different(report, other, f"{name}, with the rules shuffled by {seed}")


def test_every_id_that_a_rule_names_is_given_by_a_case(reports):
    """The other ids can only come from what a program prints."""
    ids = subprocess.check_output([replay.TOOL, "--ids"], text=True).split()
    rules = "".join(path.read_text() for path in replay.REPOSITORY.glob("src/diagnose/**/*.[ch]"))
    named = {word.lower().replace("_", "-") for word in re.findall(r"\b[A-Z][A-Z0-9_]+\b", rules)}
    given = {finding["id"] for report in reports.values() for finding in report["findings"]}
    assert given == named & set(ids)


def test_every_piece_is_used():
    assert PIECES.patches.keys() - PIECES.used - {"nothing"} == set()
