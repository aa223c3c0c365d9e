"""Real illegal instructions, against what the CPU says that it has."""

import json
import os
import subprocess
import sys
from pathlib import Path

import components
import pytest
from machine import Report, text_of

pytestmark = pytest.mark.skipif(os.uname().machine != "x86_64", reason="the instructions are x86's")

# No processor has both FMA4 and any of the others.
CANDIDATES = [
    ("avx512f", "AVX-512", "vpdpbusd %zmm0, %zmm1, %zmm2"),
    ("avx_vnni", "AVX-VNNI", "{vex} vpdpbusd %ymm0, %ymm1, %ymm2"),
    ("amx_tile", "AMX", "tilerelease"),
    ("fma4", "FMA4", "vfmaddps %xmm0, %xmm1, %xmm2, %xmm3"),
]


def add_driver(machine, instruction):
    path = machine.folder / "drivers/libillegal.so"
    source = components.REPOSITORY / "tests/apps/illegal/driver.c"
    definition = f'-DINSTRUCTION="{instruction}"'
    subprocess.run(["cc", "-g", "-shared", "-fPIC", definition, source, "-o", path], check=True)
    machine.register(path)
    return path


def lacked():
    flags = Path("/proc/cpuinfo").read_text().split()
    return [candidate for candidate in CANDIDATES if candidate[0] not in flags]


def set_flags(machine, flags):
    machine.write("/proc/cpuinfo", f"model name\t: Some CPU\nflags\t\t: fpu {flags}\n")


@pytest.mark.parametrize(("flag", "title", "instruction"), lacked()[:3])
def test_an_instruction_that_this_cpu_lacks(machine, flag, title, instruction):
    add_driver(machine, instruction)
    report = machine.quick("--device", "opencl")
    finding = report.finding("cpu-isa-missing")
    assert finding["title"] == f"libillegal.so uses {title} instructions that this CPU lacks"
    assert (finding["severity"], "in start_driver" in text_of(finding)) == ("error", True)
    assert report.finding("driver-crash")["caused_by"] == finding["key"]
    assert flag not in report["facts"]["system"]["cpu"]["instruction_sets"]


def test_a_trap_is_not_held_against_even_an_old_cpu(machine):
    set_flags(machine, "sse4_2 hypervisor")
    add_driver(machine, "ud2")
    report = machine.quick("--device", "opencl")
    assert "cpu-isa-missing" not in report.faults
    assert report.finding("driver-crash")["crash"]["frames"][0]["code"].startswith("0f0b")
    assert "is a trap" in text_of(report.finding("driver-crash"))


def test_a_cpu_that_reports_the_extension_is_not_blamed(machine):
    set_flags(machine, "avx512f avx512_vnni avx_vnni amx_tile fma4")
    add_driver(machine, lacked()[0][2])
    report = machine.quick("--device", "opencl")
    assert "cpu-isa-missing" not in report.faults
    assert "reports all that the instruction needs" in text_of(report.finding("driver-crash"))


def test_a_program_under_watch(machine):
    _, title, instruction = lacked()[0]
    library, saved = add_driver(machine, instruction), machine.folder / "report.json"
    program = [sys.executable, "-c", f"import ctypes; ctypes.CDLL('{library}')"]
    machine.run("run", "-o", saved, "--", *program)
    report = Report(json.loads(saved.read_text()))
    finding = report.finding("cpu-isa-missing")
    assert f"libillegal.so uses {title}" in finding["title"]
    assert report.finding("program-crash")["caused_by"] == finding["key"]
