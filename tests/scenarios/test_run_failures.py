"""What `doctor run` says about a program that fails."""

import json
import os
import shutil
import sys

import app_builds
import pytest
import sandbox
from machine import functions_of, text_of
from watched import build, endings, endings_library, watch


@pytest.fixture
def machine(machine):
    """Here stacks are named with whatever debug data the system has, unlike in other scenarios."""
    machine.reveal_debug_files()
    return machine


def crash_after(machine, *command):
    result, report = watch(machine, *command)
    assert report.faults == ["program-crash"]
    return result, report.finding("program-crash")


@pytest.mark.parametrize(
    ("steps", "status", "message", "function"),
    [
        ("segv", 139, "invalid access at 0x0", "write_nowhere()"),
        ("close-all segv", 139, "invalid access at 0x0", "write_nowhere()"),
        ("overflow", 139, "stack overflow", "recurse(int)"),
        ("thread-overflow", 139, "stack overflow", "recurse(int)"),
        ("many-threads thread-overflow", 139, "stack overflow", "recurse(int)"),
        ("wild-call", 139, "invalid access at 0x0", "end_by"),
        ("assert", 134, "Assertion `nowhere != nullptr' failed", "end_by"),
        ("handler-exits", 3, "invalid access at 0x0", "write_nowhere()"),
        ("mend-often handler-exits", 3, "invalid access at 0x0", "write_nowhere()"),
        ("jump handler-resets", 139, "invalid access at 0x0", "crash_into(void (*)(int))"),
        ("abort-handler abort", 134, "", "end_by"),
    ],
)
def test_a_signal_gets_its_stack(machine, steps, status, message, function):
    result, finding = crash_after(machine, endings(), *steps.split())
    assert result.returncode == status
    assert finding["crash"]["kind"] == "signal"
    assert message in finding["crash"].get("message", "")
    assert function in functions_of(finding["crash"])
    assert not [frame for frame in finding["crash"]["frames"] if "/proc/" in frame["module"]]


def test_the_text_names_the_thread_that_failed(machine):
    result, finding = crash_after(machine, endings(), "thread-segv")
    thread = finding["crash"]["thread"]
    assert thread["name"] == "uploader"
    assert result.stdout == ""
    assert f'In thread {thread["id"]} ("uploader") of process' in result.stderr
    assert "Program   endings: ended by SIGSEGV" in result.stderr
    assert "endings.cpp:" in result.stderr


@pytest.mark.parametrize(
    ("steps", "status", "certainty"),
    [
        ("uncaught", 134, "sure"),
        ("thread-uncaught", 134, "sure"),
        ("future", 134, "sure"),
        ("exit-in-handler", 1, "sure"),
        ("abort-in-handler", 134, "sure"),
        ("catch exit", 1, "likely"),
        ("catch abort", 134, "likely"),
    ],
)
def test_an_exception_gets_the_stack_of_its_throw(machine, steps, status, certainty):
    result, finding = crash_after(machine, endings(), *steps.split())
    crash = finding["crash"]
    assert result.returncode == status
    assert (crash["kind"], crash["type"]) == ("exception", "std::runtime_error")
    assert (crash["message"], crash["certainty"]) == ("the device is gone", certainty)
    assert functions_of(crash)[0] == "open_device()"
    assert ("does not prove" in text_of(finding)) == (certainty == "likely")


def test_a_fault_is_not_put_down_to_an_earlier_exception(machine):
    _, finding = crash_after(machine, endings(), "catch", "segv")
    assert finding["crash"]["kind"] == "signal"
    assert '"the device is gone", which may be unrelated' in text_of(finding)


def test_nor_is_an_abort_far_from_the_handler(machine):
    _, finding = crash_after(machine, endings(), "catch", "deep-abort")
    assert finding["crash"]["kind"] == "signal"
    assert "may be unrelated" in text_of(finding)


def test_an_old_exception_is_forgotten(machine):
    script = f"import ctypes, time; ctypes.CDLL('{endings_library()}').end_by(b'catch'); "
    _, finding = crash_after(machine, sys.executable, "-c", script + "time.sleep(11); exit(1)")
    assert finding["crash"]["kind"] == "exit"


def test_a_static_runtime_still_shows_the_throw(machine):
    program = build("endings-static-runtime", "endings.cpp", "-static-libstdc++")
    _, finding = crash_after(machine, program, "uncaught")
    assert "open_device()" in functions_of(finding["crash"])
    assert "Nothing caught an exception" in text_of(finding)


def test_a_crash_in_a_librarys_constructor(machine):
    program = build("links-endings", "inheritance.c", "-Wl,--no-as-needed", endings_library())
    machine.env["CRASH_EARLY"] = "1"
    _, finding = crash_after(machine, program)
    top = finding["crash"]["frames"][0]
    assert (top["function"], top["module"]) == ("write_nowhere()", str(endings_library()))


@pytest.mark.parametrize("step", ["uncaught", "segv"])
def test_a_library_under_python_and_its_fault_handler(machine, step):
    script = f"import ctypes; ctypes.CDLL('{endings_library()}').end_by(b'{step}')"
    result, finding = crash_after(machine, sys.executable, "-X", "faulthandler", "-c", script)
    assert "Fatal Python error" in result.stderr
    assert functions_of(finding["crash"])[0] in ("open_device()", "write_nowhere()")
    assert finding["crash"]["kind"] == ("signal" if step == "segv" else "exception")


def test_a_child_that_crashes_under_a_healthy_parent(machine):
    script = f"import subprocess as s; [s.run(['{endings()}', 'segv']) for _ in range(3)]"
    result, finding = crash_after(machine, sys.executable, "-c", script)
    assert result.returncode == 0
    assert finding["title"] == "endings dies of SIGSEGV"
    assert "3 processes ended like this" in text_of(finding)
    assert "3 of its children failed" in result.stderr


def test_a_forked_child_that_crashes(machine):
    script = "import ctypes, os; os.wait() if os.fork() else ctypes.string_at(0)"
    result, finding = crash_after(machine, sys.executable, "-c", script)
    assert (result.returncode, finding["crash"]["signal"]) == (0, "SIGSEGV")


def test_a_wrapper_script_is_seen_through(machine):
    noise = f"for i in $(seq 140); do {endings()} catch exit; done"
    script = f"{noise}; {endings()} exit-in-handler; exit $?"
    _, finding = crash_after(machine, "sh", "-c", script)
    assert finding["title"] == "endings exits with status 1 after an exception"
    assert finding["crash"]["certainty"] == "sure"


def test_sigkill_points_at_memory(machine):
    result, finding = crash_after(machine, endings(), "kill")
    assert result.returncode == 137
    assert "out-of-memory killer" in finding["fixes"][0]["text"]


def test_a_plain_failure_costs_one_line(machine):
    machine.add_pocl()
    result = machine.run("run", endings(), "exit")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith("doctor: endings exits with status 1;")
    assert "libstdc++.so" in machine.run("run", "-v", "--no-load", endings(), "exit").stderr
    as_json = machine.run("run", "--format", "json", "--no-load", endings(), "exit")
    assert json.loads(as_json.stderr)["verdict"] == "not-ready"


def test_unless_the_diagnosis_finds_an_error(machine):
    machine.add_opencl_fake(fault="segfault", at="context")
    assert "driver-crash" in machine.run("run", endings(), "exit").stderr


def test_a_static_program_is_beyond_it(machine):
    program = build("endings-static", "endings.cpp", "-static")
    assert machine.run("run", program, "catch").stderr == ""
    result, report = watch(machine, program, "segv")
    assert result.returncode == 139
    assert "linked statically" in text_of(report.finding("program-not-watched"))
    assert "program-not-watched" in machine.run("run", "--no-load", program, "exit").stderr


def test_so_is_a_setuid_one(machine, tmp_path):
    if os.getuid() or os.statvfs(tmp_path).f_flag & os.ST_NOSUID:
        pytest.skip("needs root, and a folder that allows setuid")
    program = shutil.copy(endings(), tmp_path)
    os.chown(program, sandbox.NOBODY, sandbox.NOBODY)
    os.chmod(program, 0o4755)
    result, report = watch(machine, program, "segv")
    assert "LD_PRELOAD" not in result.stderr
    assert "privileges" in text_of(report.finding("program-not-watched"))


@pytest.mark.parametrize("wrapper", [[], ["sh", "-c", '"$0"; exit $?']])
def test_a_program_that_the_linker_refuses(machine, tmp_path, wrapper):
    library = build("gone/libgone.so", "opens_library.c", "-shared", "-fPIC")
    program = build(
        "needs-gone", "inheritance.c", "-Wl,--no-as-needed", f"-L{library.parent}", "-lgone"
    )
    result, report = watch(machine, *wrapper, shutil.copy(program, tmp_path))
    crash = report.finding("program-crash")
    assert (result.returncode, crash["title"]) == (127, "needs-gone cannot start")
    (cause,) = [f for f in report["findings"] if f["key"] == crash.get("caused_by")]
    assert "libgone.so" in text_of(cause)


def test_the_diagnosis_has_the_wrappers_library_path(machine):
    _, report = watch(machine, "env", "LD_LIBRARY_PATH=/opt/own", endings(), "segv")
    assert report["facts"]["variables"]["values"]["LD_LIBRARY_PATH"] == "/opt/own"


def test_a_backend_that_would_not_load(machine, tmp_path):
    library = app_builds.library(tmp_path / "gone/libgone.so")
    plugin = app_builds.library(tmp_path / "libggml-cuda.so", library)
    program = build("opens-library", "opens_library.c")
    result, report = watch(machine, program, plugin)
    assert result.stdout == machine.execute(program, plugin).stdout
    assert "could not load libggml-cuda.so: libgone.so" in text_of(report.finding("program-crash"))
