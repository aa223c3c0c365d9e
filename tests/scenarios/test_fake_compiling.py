"""A silent driver that uses the processor is compiling, or spins while it waits for its GPU."""

import pytest
from machine import functions_of, text_of

TIMEOUT = 5


def check(machine, timeout=TIMEOUT, at="launch", **settings):
    machine.add_opencl_fake(at=at, **settings)
    return machine.quick("--device", "opencl", "--op", "matmul", "--timeout", timeout)


@pytest.mark.parametrize("fault", ["compile", "work-unnamed"])
def test_compiling_for_longer_than_the_timeout_is_no_hang(machine, fault):
    report = check(machine, fault=fault, milliseconds=(TIMEOUT + 2) * 1000)
    (device,) = report["facts"]["apis"]["opencl"]["devices"]
    assert device["checks"][0]["seconds"] > TIMEOUT + 1
    assert (report["verdict"], report.faults) == ("ready", [])


def hang_of(machine, **settings):
    """It happens once, so that the experiments keep no core busy."""
    return check(machine, at="context", once=machine.folder / "hung", **settings).finding(
        "driver-hang"
    )


def test_spinning_is_a_hang_after_one_timeout(machine):
    finding = hang_of(machine, fault="spin")
    assert finding["crash"]["message"] == f"no progress for {TIMEOUT} s"
    assert "fake::work(void (*)())" in functions_of(finding["crash"])


def test_a_compiler_that_never_ends_is_a_hang_at_last(machine):
    finding = hang_of(machine, timeout=2, fault="compile")
    assert "no progress for 40 s of compiling" in text_of(finding)
