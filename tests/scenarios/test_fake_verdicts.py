"""Selection, requirements, deadlines and interrupts."""

import signal
from glob import glob

import pytest
from machine import text_of, wait_until


def test_a_cpu_gets_a_quick_check_beside_a_gpu_unless_selected(machine):
    machine.run_few_cases()
    machine.add_pocl()
    machine.add_opencl_fake(real=True)
    assert {d["type"]: d["level"] for d in machine.report()["devices"]} == {
        "gpu": "standard",
        "cpu": "quick",
    }
    report = machine.report("--device", "cpu")
    assert report.device("Portable")["level"] == "standard"
    assert (report.device("Test GPU")["status"], report.device("Test GPU")["skipped"]) == (
        "listed",
        "not selected",
    )
    assert report["cpu_only"]


def test_device_leaves_other_apis_unloaded(machine):
    machine.add_pocl()
    machine.add_level_zero_fake(fault="abort", at="load")
    report = machine.quick("--device", "opencl")
    assert (report["verdict"], list(report["facts"]["apis"])) == ("ready", ["opencl"])


@pytest.mark.parametrize(
    "arguments",
    [("--require", "gpu"), ("--device", "gpu"), ("--device", "opencl:7"), ("--require", "cpu=2")],
)
def test_a_cpu_never_vouches_for_anything_else(machine, arguments):
    machine.add_pocl()
    report = machine.quick(*arguments)
    assert (report["verdict"], report.faults) == ("not-ready", ["requirement-unmet"])


def test_a_software_renderer_is_a_cpu_whatever_it_claims(machine):
    machine.add_opencl_fake(name="llvmpipe (LLVM 15)", type="gpu")
    assert machine.quick("--require", "gpu").faults == ["requirement-unmet"]


@pytest.mark.parametrize("bus", [3, 0], ids=["with addresses", "without"])
def test_one_card_through_two_apis_is_one_gpu(machine, bus):
    machine.add_opencl_fake(bus=bus)
    machine.add_level_zero_fake(bus=bus)
    assert (
        machine.quick("--require", "gpu", "--require", "opencl:gpu", "--require", "level_zero")[
            "verdict"
        ]
        == "ready"
    )
    assert machine.quick("--require", "gpu=2").faults == ["requirement-unmet"]


def test_every_device_of_a_driver_is_checked(machine):
    machine.add_opencl_fake(devices=3, bus=3)
    report = machine.quick("--require", "gpu=3", "--require", "pci:04:00.0")
    assert (report["verdict"], len(report["cards"])) == ("ready", 3)


def test_a_device_that_was_only_listed_meets_no_requirement(machine):
    machine.add_opencl_fake(devices=2, bus=3)
    report = machine.quick("--device", "opencl:0", "--require", "gpu=2")
    assert "opencl:1 was only listed" in text_of(report.finding("requirement-unmet"))


def test_devices_runs_no_kernel_and_exits_with_zero(machine):
    machine.add_opencl_fake(fault="abort", at="context")
    result = machine.run("devices")
    assert result.returncode == 0
    assert "opencl:0  Test GPU" in result.stdout
    assert "8 GiB of memory, free memory unknown, 2 GiB at most" in result.stdout
    assert machine.report("devices").device("opencl:0")["status"] == "listed"


def test_slow_progress_is_no_hang(machine):
    machine.add_opencl_fake(fault="slow", at="upload", milliseconds=900)
    assert machine.quick("--timeout", "5")["verdict"] == "ready"


def test_the_deadline_gives_unknown_and_blames_no_driver(machine):
    machine.add_opencl_fake(fault="hang", at="context")
    report = machine.quick("--deadline", "8", "--require", "gpu")
    assert (report["verdict"], report.faults) == ("unknown", ["check-incomplete"])
    assert report.device("Test GPU")["skipped"] == "cut short: deadline"


def test_an_error_before_the_deadline_is_still_not_ready(machine):
    machine.add_opencl_fake("libslow.so", fault="hang", at="context")
    machine.add_opencl_fake("libbad.so", fault="abort", at="enumerate")
    assert machine.quick("--deadline", "8")["verdict"] == "not-ready"


def start_hanging(machine):
    def has_a_hung_worker():
        # Unlike a listing, a glob puts up with a process that has just ended.
        return any(len(glob(f"/proc/{pid}/task/*")) > 1 for pid in machine.processes())

    machine.add_opencl_fake(fault="hang", at="context")
    machine.before_exec.append(lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    process = machine.start([machine.doctor, "--format", "json", "--device", "opencl"])
    wait_until(has_a_hung_worker)
    return process


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_gives_a_partial_report(machine, number):
    process = start_hanging(machine)
    process.send_signal(number)
    report = machine.read_report(machine.finish(process))
    assert (report["verdict"], report.faults) == ("unknown", ["check-incomplete"])


def test_workers_die_with_doctor(machine):
    process = start_hanging(machine)
    process.kill()
    process.communicate()
    wait_until(lambda: not machine.processes())


def test_an_ignored_sigchld_does_no_harm(machine):
    machine.add_opencl_fake(fault="exit", at="build")
    machine.before_exec.append(lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert machine.quick().faults == ["driver-crash"]


def test_a_child_that_the_shell_handed_over_is_spared(machine):
    machine.add_opencl_fake(fault="child", at="build")
    process = machine.start(
        ["bash", "-c", 'exec "$0" --level quick > >(exec setsid tail -n 1)', machine.doctor]
    )
    assert process.communicate()[0].startswith("Ready")
    # tail outlives doctor by design, and closes its output a moment before it ends.
    wait_until(lambda: not machine.processes())


def test_relative_paths_in_variables_still_work_in_the_scratch_folder(machine):
    (machine.folder / "cwd/vendors").mkdir()
    (machine.folder / "cwd/vendors/x.icd").write_text("libfake.so")
    machine.add_opencl_fake()
    machine.env |= {"OCL_ICD_VENDORS": "vendors", "LD_LIBRARY_PATH": "../drivers"}
    assert machine.quick()["verdict"] == "ready"
