"""Usage errors, and how the text looks."""

import json
import os
import pty
import subprocess
from contextlib import suppress

import components
import pytest


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--levle", "quick"], "did you mean '--level'?"),
        (["--json"], "did you mean '--format json'?"),
        (["--quick"], "did you mean '--level quick'?"),
        (["--level", "quik"], "did you mean 'quick'?"),
        (["--level"], "--level needs a value"),
        (["--device", "opncl"], "did you mean 'opencl'?"),
        (["--device", "level-zero:0"], "did you mean 'level_zero'?"),
        (["--device", "gpu=2"], "only --require takes a count"),
        (["--require", "gpus"], "did you mean 'gpu'?"),
        (["--require", "gpu=two"], "whole number"),
        (["--require", "sycl"], "has no kernels for SYCL"),
        (["--require", "pci:nowhere"], "pci:0000:03:00.0"),
        (["--timeout", "0"], "number of seconds"),
        (["--deadline=nan"], "number of seconds"),
        (["--seed", "-1"], "whole number"),
        (["--format", "jsn"], "did you mean 'json'?"),
        (["-o", "report.doc"], ".txt .json"),
        (["-o", "/no/such/folder/report.json"], "No such file or directory"),
        (["devcies"], "did you mean 'devices'?"),
        (["devices", "--require", "gpu"], "no kernel runs"),
    ],
)
def test_a_mistake_gives_two_and_says_what_was_meant(machine, arguments, words):
    result = machine.run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr


def test_help_and_version(machine):
    assert "--require SEL[=N]" in machine.run("--help").stdout
    assert machine.run("--version").stdout.startswith("doctor 0.")


def test_the_seed_and_label_are_reported_and_the_seed_matters(machine):
    machine.add_opencl_fake(fault="nudge", at="read")
    reports = [machine.quick("--seed", seed, "--label", "node 7") for seed in (5, 5, 6)]
    examples = [report["findings"][0]["evidence"][-1] for report in reports]
    assert examples[0] == examples[1] != examples[2]
    assert (reports[0]["request"]["seed"], reports[0]["label"]) == (5, "node 7")


def on_terminal(machine, *arguments):
    outer, inner = pty.openpty()
    process = machine.start([machine.doctor, *arguments], stdout=inner, stderr=inner)
    os.close(inner)
    screen = b""
    with suppress(OSError):
        while chunk := os.read(outer, 4096):
            screen += chunk
    os.close(outer)
    machine.finish(process)
    return screen.decode()


def test_colour_and_progress_appear_on_a_terminal_only(machine):
    machine.add_opencl_fake(fault="slow", at="build", milliseconds=1500)
    screen = on_terminal(machine, "--level", "quick")
    assert "\033[32m✓" in screen
    assert "opencl:0: build" in screen
    piped = machine.run("--level", "quick")
    assert "\033" not in piped.stdout
    assert piped.stderr == ""
    machine.env["NO_COLOR"] = "1"
    assert "\033[32m" not in on_terminal(machine, "--level", "quick")


def test_text_is_ascii_outside_utf8_locales(machine):
    machine.add_opencl_fake(name="Grafikkärtchen™")
    assert "Grafikkärtchen™" in machine.run("--level", "quick").stdout
    machine.env["LC_ALL"] = "C"
    assert machine.run("--level", "quick", "-v").stdout.isascii()


def test_a_pass_on_cpus_alone_says_so(machine):
    machine.add_pocl()
    assert "Ready (CPU only)" in machine.run("--level", "quick").stdout


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_drivers_text_is_only_data(machine, form):
    hostile = "::error::x \033[2J\r##[error]y \udcff\u202e"
    machine.add_opencl_fake(name=hostile, platform=hostile, say=hostile, fault="abort", at="build")
    output = machine.run("--level", "quick", "-v", "--format", form).stdout
    assert "error::x" in output
    assert not any(bad in output for bad in ("\033", "\r", "##[", "\u202e"))
    assert not any(line.lstrip().startswith("::") for line in output.splitlines())


def test_reports_go_to_files_too(machine, tmp_path):
    machine.add_pocl()
    result = machine.run("--level", "quick", "-o", tmp_path / "a.json", "-o", tmp_path / "a.txt")
    assert result.returncode == 0
    assert json.loads((tmp_path / "a.json").read_text())["verdict"] == "ready"
    assert "Ready (CPU only)" in (tmp_path / "a.txt").read_text()


def test_a_report_that_cannot_be_delivered_is_not_a_pass(machine):
    machine.add_pocl()
    with open("/dev/full", "w") as full:
        result = machine.run("--level", "quick", stdout=full)
    assert result.returncode == 2
    assert "No space left" in result.stderr


@pytest.mark.slow
def test_the_portable_build_needs_only_libc(machine, tmp_path):
    components.system_library("libdw.a")
    machine.doctor = components.build_variant(tmp_path, "-DDOCTOR_PORTABLE=ON") / "doctor"
    dynamic = subprocess.check_output(["readelf", "-d", machine.doctor], text=True)
    assert [
        line.split()[-1]
        for line in dynamic.splitlines()
        if "NEEDED" in line and "ld-linux" not in line
    ] == ["[libc.so.6]"]
    assert "_Unwind_" not in subprocess.check_output(
        ["nm", "-D", "--defined-only", machine.doctor], text=True
    )
    machine.add_opencl_fake(fault="throw", at="launch")
    assert machine.quick()["findings"][0]["crash"]["frames"][0]["function"] == "fake::throw_error()"
