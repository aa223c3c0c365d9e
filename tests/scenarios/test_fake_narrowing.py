"""A verdict that options narrowed does not pass for a whole one in any format."""

import pytest
import saved
from consumers import FORMATS, show, words_of

OPTIONS = [
    ("--op", "ops", ["matmul"]),
    ("--type", "types", ["f32"]),
    ("--case", "case", "matmul:f32"),
    ("--device", "devices", ["opencl"]),
    ("--ignore", "ignore", ["wrong-results"]),
]


def assert_narrowed(machine, report, option, value):
    seen = {form: show(machine, report, form) for form in FORMATS}
    words = f"Narrowed by {option} {value}."
    assert seen["text"].count("Narrowed by") == 1
    assert words in seen["text"]
    assert words in words_of(seen["markdown"][0])
    assert words in seen["github"][-1].message
    assert words in seen["line"]
    assert ("narrowed", "Skipped", words) in [case[1:] for case in seen["junit"]]
    assert seen["prometheus"]["gpu_doctor_narrowed"] == 1
    assert seen["prometheus"][f'gpu_doctor_narrowed_by{{option="{option}",value="{value}"}}'] == 1


def test_a_waived_fault_shows_in_every_format(machine):
    machine.add_opencl_fake("libsound.so")
    machine.add_opencl_fake(fault="skip", at="launch")
    report = machine.quick("--ignore", "wrong-results")
    assert report["summary"] == "Ready. Narrowed by --ignore wrong-results."
    assert_narrowed(machine, report, "--ignore", "wrong-results")


@pytest.mark.parametrize(("option", "member", "given"), OPTIONS)
def test_a_report_of_the_first_release_shows_it_too(machine, option, member, given):
    report = saved.kept("healthy")
    report.pop("label", None)
    report["request"][member] = given
    value = given if member == "case" else given[0]
    # That release named these three in its summary.
    if option in ("--op", "--type", "--case"):
        report["summary"] += f" Narrowed by {option} {value}."
    assert_narrowed(machine, report, option, value)


def test_a_whole_verdict_is_not_called_narrowed(machine):
    report = saved.kept("healthy")
    report.pop("label", None)
    assert show(machine, report, "prometheus")["gpu_doctor_narrowed"] == 0
    for form in set(FORMATS) - {"prometheus"}:
        assert "narrowed" not in str(show(machine, report, form)).lower()


@pytest.mark.parametrize("name", ["healthy", "crash"])
def test_a_line_without_room_for_the_options_still_says_so(machine, name):
    report = saved.kept(name, label="node7")
    report["request"]["ignore"] = [f"wrong-results@opencl:{i}" for i in range(500)]
    assert "(narrowed)" in show(machine, report, "line")
    assert "@opencl:3 (and 496 more)." in show(machine, report, "github")[-1].message


def test_a_fleet_counts_its_narrowed_verdicts():
    report = saved.kept("healthy")
    report["request"]["ops"] = ["matmul"]
    assert saved.compare_reports(report, report, saved.kept("healthy"))["narrowed"] == 2
    shown = saved.doctor("diff", "-", stdin=saved.as_saved(report).encode() * 3).stdout
    assert "3 ready. Options narrowed 3 verdicts." in shown
