"""Workers under Wine, with a driver that fails in each way."""

import shutil
import signal

import pytest
from machine import PATIENCE, functions_of, text_of, wait_until
from windows_failures import built, modules_of, use_real_runtime
from wine import windows_path

ONLY_CUDA = ("devices", "--device", "cuda")


@pytest.fixture
def driver(windows):
    """Puts the driver where doctor finds it. The result lists its devices, failing as told."""
    windows.install(built("nvcuda.dll"), "windows/system32/nvcuda.dll")

    def examine(*arguments, **variables):
        windows.env |= variables
        return windows.report(*ONLY_CUDA, *arguments)

    return examine


def test_a_fault_has_its_address_module_and_stack(driver):
    finding = driver(FAIL="catch write").finding("driver-crash")
    crash = finding["crash"]
    assert (crash["kind"], crash["signal"]) == ("signal", "STATUS_ACCESS_VIOLATION")
    assert "(0xC0000005: invalid write at 0x10) in nvcuda.dll" in text_of(finding)
    assert functions_of(crash)[:3] == ["write_nowhere", "perform", "cuInit"]
    assert crash["frames"][3]["own"]


@pytest.mark.parametrize(
    ("how", "expected", "caller"),
    [
        ("overflow", {"signal": "STATUS_STACK_OVERFLOW", "message": "stack overflow"}, "recurse"),
        ("catch fast-fail", {"kind": "signal", "code": "0xC0000409"}, "cuInit"),
        ("catch exit", {"kind": "exit", "status": 7}, "cuInit"),
    ],
)
def test_each_death_is_told_with_its_caller(driver, how, expected, caller):
    crash = driver(FAIL=how).finding("driver-crash")["crash"]
    assert {key: crash.get(key) for key in expected} == expected
    assert caller in functions_of(crash)


def test_an_exception_at_a_dlls_start_is_not_swallowed(driver):
    crash = driver(FAIL_AT_START="throw").finding("driver-crash")["crash"]
    assert (crash["kind"], crash["type"]) == ("exception", "std::runtime_error")
    assert crash["message"] == "can not find preferred GPU platform"
    assert functions_of(crash)[0] == "throw_error"


@pytest.mark.parametrize("when", ["FAIL", "FAIL_AT_START"])
def test_an_exception_of_microsofts_runtime_is_read(windows, driver, when):
    windows.doctor = shutil.copy(windows.doctor, windows.folder)
    use_real_runtime(windows, windows.folder)
    crash = driver(**{when: "throw-msvc"}).finding("driver-crash")["crash"]
    assert (crash["type"], crash["message"]) == ("std::runtime_error", "no GPU")
    assert modules_of(crash)[:2] == ["msvcp140.dll", "nvcuda.dll"]
    assert functions_of(crash)[0] == "std::_Xruntime_error"


def test_what_a_driver_handles_is_no_finding_and_its_processes_end(windows, driver):
    report = driver(
        FAIL_AT_START="catch talk ask-windows",
        FAIL="catch handle talk box leave",
        CHILD=f"{windows_path(built('crash_failures.exe'))} hang",
    )
    assert not {"driver-crash", "driver-hang"} & set(report.faults)
    assert "cuInit" in str(report["facts"])
    assert 'Message box "Driver": No adapter ü' in str(report["facts"])


def test_a_flood_is_cut_to_its_end(driver):
    finding = driver(FAIL="catch flood abort").finding("driver-crash")
    assert (finding["crash"]["kind"], finding["crash"]["signal"]) == ("signal", "SIGABRT")
    output = finding["output"]
    assert "last words" in output
    assert len(output) < 10_000


def test_a_hang_has_every_threads_stack(driver):
    crash = driver("--timeout", "2", FAIL="thread hang").finding("driver-hang")["crash"]
    assert {"wait_forever", "cuInit"} <= set(functions_of(crash))
    assert sum("wait_forever" in functions_of(thread) for thread in crash["threads"]) == 2


@pytest.mark.parametrize(("work", "hangs"), [("spin", True), ("compile", False)])
def test_a_busy_driver_hangs_unless_it_compiles(driver, work, hangs):
    assert ("driver-hang" in driver("--timeout", "4", FAIL=f"thread {work}").faults) == hangs


def start_hanging(windows, *arguments):
    """Returns once a driver hangs, and a process that it started does too."""
    mark = windows.folder / "mark"
    windows.env |= {
        "FAIL": "leave hang",
        "CHILD": f"{windows_path(built('crash_failures.exe'))} mark hang",
        "MARK": windows_path(mark),
    }
    doctor = windows.start([windows.doctor, *arguments, "--timeout", str(PATIENCE)])
    wait_until(mark.exists)
    return doctor


def test_ctrl_c_gives_a_partial_report_and_leaves_nothing(windows, driver):
    doctor = start_hanging(windows, "--level", "quick", "--format", "json")
    doctor.send_signal(signal.SIGINT)  # which Wine turns into Ctrl-C
    report = windows.read_report(windows.finish(doctor))
    assert (report["verdict"], report.faults) == ("unknown", ["check-incomplete"])
    assert report["facts"]["interrupted_by"] == "Ctrl-C"


def test_workers_and_their_children_die_with_doctor(windows, driver):
    doctor = start_hanging(windows, *ONLY_CUDA)
    assert len(windows.processes()) >= 3
    doctor.kill()
    doctor.wait()
    # A killed doctor cannot remove its scratch folder.
    for folder in windows.prefix.drive.glob("users/*/**/Temp/doctor-*"):
        shutil.rmtree(folder, ignore_errors=True)
    windows.finish(doctor)
