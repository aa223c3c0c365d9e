"""Cost grows no faster than the job. Valgrind counts it, whatever the machine's load."""

import re
import shutil

import components
import pytest
import workloads
from test_limits import run


def valgrind(machine, workload, size, *options):
    """Valgrind's log of the main process."""
    tool = shutil.which("valgrind") or components.lacking("valgrind")
    arguments, variables = workload(size, machine.folder / "drivers")
    machine.env |= variables
    log = machine.folder / "log"
    options = [*options, f"--log-file={log}", "--child-silent-after-fork=yes", "--vgdb=no"]
    result = machine.execute(tool, *options, machine.doctor, *arguments)
    assert (result.returncode, result.stderr) in ((0, ""), (1, ""))
    return log.read_text()


def instructions(machine, workload, size):
    options = ["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]
    log = valgrind(machine, workload, size, *options)
    return int(re.search(r"I +refs: +([\d,]+)", log)[1].replace(",", ""))


@pytest.mark.parametrize(
    ("workload", "size"),
    [
        (workloads.variables, 500),
        (workloads.library_folders, 100),
        (workloads.requirements, 50),
        # Past the size at which Markdown starts to cut, which is a step in its cost.
        (workloads.chain, 800),
    ],
)
def test_twice_the_job_adds_twice_the_instructions(machine, workload, size):
    small, middle, large = (instructions(machine, workload, size * n) for n in (1, 2, 4))
    # It is 2 for a line, and 4 for a square.
    assert (large - middle) / (middle - small) < 2.3


def test_a_library_folder_costs_a_few_system_calls(machine):
    options = ["--tool=none", "--trace-syscalls=yes"]
    few, many = (
        valgrind(machine, workloads.library_folders, size, *options).count("SYSCALL[")
        for size in (50, 150)
    )
    # Most are the dynamic linker's own, as it starts doctor.
    assert 0 < (many - few) / 100 < 100


def test_diff_of_4000_machines_that_all_differ_fits_in_64_mib(machine):
    arguments, _ = workloads.unlike_reports(4000, machine.folder)
    result = run(machine, *arguments, mebibytes=64)
    assert (result.returncode, result.stderr) == (1, "")
    assert "4000 differ from the majority" in result.stdout


def test_a_library_is_found_among_many_folders(machine):
    _, variables = workloads.library_folders(40, machine.folder / "drivers")
    machine.env |= variables
    machine.fake("opencl", machine.folder / "drivers/20/libOwn.so")
    machine.fake("opencl", machine.folder / "drivers/30/libOwn.so")
    machine.register("libOwn.so")
    (driver,) = machine.report("--no-load")["facts"]["apis"]["opencl"]["drivers"]
    assert driver["path"].endswith("/drivers/20/libOwn.so")
