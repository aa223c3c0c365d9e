"""The notation of the corpus, and the script that edits it."""

import json
import shutil
import subprocess
import sys

import notation
import pytest
import replay
from notation import Pieces

PIECES = {"card": {"name": "A", "link": {"width": 16, "speed": 8}}, "narrow": {"link/width": 1}}
HAND_WRITTEN = """# A heading.

the driver is not bound:
  # A remark.
  like: linux-with-rtx
  facts/apis/cuda: {like: cuda-without-loader}
  lacks: [facts/pci/gpus/0/driver]

# Another remark.
a healthy card:
  like: linux-with-test-gpu
  expect: {verdict: not-ready, findings: [], summary: Wrong.}
"""


@pytest.mark.parametrize(
    ("patch", "base", "value"),
    [
        ({"a/b": 2}, {"a": {"b": 1, "c": 1}}, {"a": {"b": 2, "c": 1}}),
        ({"a": [2]}, {"a": [1, 1]}, {"a": [2]}),
        ({"a/0": 2, "a/2": 3}, {"a": [1, 1]}, {"a": [2, 1, 3]}),
        ({"a": None, "lacks": ["b/0"]}, {"a": 1, "b": [1, 2]}, {"a": None, "b": [2]}),
        ({"like": "card", "lacks": ["link"]}, {"old": 1}, {"name": "A"}),
        ({"like": ["card", "narrow"]}, None, {"name": "A", "link": {"width": 1, "speed": 8}}),
        ([{"times": 3, "a": 1}, 2], None, [{"a": 1}, {"a": 1}, {"a": 1}, 2]),
    ],
)
def test_a_patch_expands_and_is_found_again(patch, base, value):
    pieces, untouched = Pieces(PIECES), json.dumps(base)
    pieces.offer("card")
    assert pieces.expand(patch, base) == value
    assert pieces.expand(pieces.shortest_patch(value, base), base) == value
    assert json.dumps(base) == untouched


def test_yaml_hides_no_mistake(tmp_path):
    file = tmp_path / "cases.yaml"
    file.write_text("pci: 0000:03:00.0\nseconds: 1.5\n")
    assert notation.load(file) == {"pci": "0000:03:00.0", "seconds": 1.5}
    file.write_text("a case: {}\na case: {}\n")
    with pytest.raises(ValueError, match="'a case' is there twice"):
        notation.load(file)


@pytest.fixture
def corpus(tmp_path):
    shutil.copytree(replay.CORPUS / "pieces", tmp_path / "pieces")
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases/topic.yaml").write_text(HAND_WRITTEN)
    return tmp_path


def edit(corpus, *arguments):
    command = [sys.executable, replay.CORPUS / "edit.py", "--corpus", corpus, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def cases_of(corpus):
    return replay.read_cases(replay.read_pieces(corpus), corpus)


def test_update_writes_and_mends_expectations_and_nothing_else(corpus):
    assert edit(corpus, "update").stdout.count("rewrote") == 2
    unbound, healthy = cases_of(corpus)
    details = unbound.expect["findings"][0]["error kernel-driver-missing@0000:03:00.0"]
    assert list(details) == ["title", "evidence", "fixes"]
    assert healthy.expect == {"verdict": "ready", "findings": [], "summary": "Ready."}
    lines = (corpus / "cases/topic.yaml").read_text().splitlines()
    kept = [line for line in lines if not line.startswith(("  expect:", "    "))]
    assert kept == HAND_WRITTEN.splitlines()[:-1]
    assert edit(corpus, "update").stdout == ""


def test_a_saved_report_becomes_a_short_case_with_the_same_findings(corpus):
    saved = replay.REPOSITORY / "tests/reports/schema-1/experiments.json"
    assert edit(corpus, "add", saved, "new", "a variable: hides the driver").returncode == 0
    case = cases_of(corpus)[0]
    [report] = replay.diagnose([json.loads(saved.read_text())])
    assert (case.name, case.expect) == (
        "a variable: hides the driver",
        replay.outcome(report, case.expect),
    )
    assert "unset OCL_ICD_VENDORS" in str(case.expect)
    assert "seconds" not in str(case.given)
    assert case.file.stat().st_size < saved.stat().st_size
    assert "has a case of that name" in edit(corpus, "add", saved, "new", case.name).stderr


def test_a_mistake_is_named(corpus):
    assert "no case has 'absent'" in edit(corpus, "report", "absent").stderr
    (corpus / "other.json").write_text("[]")
    assert "is not a report" in edit(corpus, "add", corpus / "other.json", "new", "name").stderr
    (corpus / "cases/topic.yaml").write_text("a case: {like: linux-with-rxt}\n")
    assert "'a case' names what is not there: 'linux-with-rxt'" in edit(corpus, "update").stderr
