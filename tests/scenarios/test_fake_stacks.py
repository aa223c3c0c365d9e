"""What a crash report holds."""

import re
import socket
import subprocess

import components
import pytest
import sandbox
from machine import functions_of

SOURCE = (components.REPOSITORY / "tests/fakes/faults.cpp").read_text().splitlines()
FAULT_LINE = next(
    number for number, line in enumerate(SOURCE, 1) if "the line of the fault" in line
)


@pytest.fixture
def machine(machine):
    """Here stacks are named with whatever debug data the system has, unlike in other scenarios."""
    machine.reveal_debug_files()
    return machine


def death(machine, fault, *arguments, **settings):
    machine.add_opencl_fake(fault=fault, at="context", **settings)
    machine.before_exec.append(sandbox.forbid_ptrace)
    machine.env["ASAN_OPTIONS"] = "detect_leaks=0"  # the leak checker itself needs ptrace
    return machine.quick(*arguments)["findings"][0]


def test_a_signal_gives_file_line_and_inlined_calls(machine):
    inner, outer = death(machine, "segfault")["crash"]["frames"][:2]
    assert "store_inlined" in inner["function"]
    assert (inner["file"].endswith("faults.cpp"), inner["line"]) == (True, FAULT_LINE)
    assert (outer["function"], outer["line"]) == ("fake::write_through_null()", FAULT_LINE + 5)


def test_module_offset_and_build_id_suit_other_tools(machine):
    frame = death(machine, "throw")["crash"]["frames"][0]
    assert frame["build_id"] in subprocess.check_output(
        ["readelf", "-n", frame["module"]], text=True
    )
    assert "throw_error" in subprocess.check_output(
        ["addr2line", "-fe", frame["module"], frame["offset"]], text=True
    )


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (
            "throw-virtual",
            {"type": "fake::DriverError", "message": "No device of requested type available"},
        ),
        ("throw-int", {"type": "int"}),
        ("catch-then-exit", {"type": "std::runtime_error", "status": 1}),
    ],
)
def test_an_exception_gives_its_type_and_message(machine, fault, expected):
    assert (expected | {"kind": "exception"}).items() <= death(machine, fault)["crash"].items()


def test_a_static_cxx_runtime_still_gives_the_exception(machine):
    crash = death(machine, "throw", kind="opencl_static_runtime")["crash"]
    assert (crash["kind"], crash["type"], crash["message"]) == (
        "exception",
        "std::runtime_error",
        "can not find preferred GPU platform",
    )
    assert functions_of(crash)[0] == "fake::throw_error()"


def test_an_exception_that_was_dealt_with_is_not_blamed(machine):
    crash = death(machine, "caught-then-abort")["crash"]
    assert (crash["kind"], "type" in crash) == ("signal", False)


@pytest.mark.parametrize(
    ("fault", "function"),
    [
        ("segfault-in-thread", "fake::write_through_null()"),
        ("overflow-in-thread", "fake::recurse(int)"),
        ("call-null", "fake::call_null()"),
        ("segfault-reported", "fake::write_through_null()"),
    ],
)
def test_the_faulting_thread_is_the_one_shown(machine, fault, function):
    assert function in functions_of(death(machine, fault)["crash"])[:2]


@pytest.mark.parametrize("fault", ["exit", "_exit", "errx"])
def test_an_exit_gives_the_caller_and_the_last_output(machine, fault):
    finding = death(machine, fault)
    assert finding["crash"]["kind"] == "exit"
    assert finding["output"].endswith("fake driver: giving up")
    assert any(name.startswith("reach(") for name in functions_of(finding["crash"]))


def test_a_hang_gives_every_thread_even_one_that_blocks_signals(machine):
    threads = death(machine, "hang", "--timeout", "2")["crash"]["threads"]
    assert len(threads) == 2
    assert "fake::spin()" in functions_of(threads[0])
    assert "fake::sleep_with_signals_blocked()" in functions_of(threads[1])


def strip(library, debug_file):
    subprocess.run(["objcopy", "--only-keep-debug", library, debug_file], check=True)
    subprocess.run(["strip", library], check=True)


def test_a_stripped_driver_gets_no_guessed_names_and_no_download(machine, tmp_path):
    strip(machine.add_opencl_fake(fault="segfault", at="context"), tmp_path / "unused")
    with socket.create_server(("127.0.0.1", 0)) as server:
        machine.env |= {
            "DEBUGINFOD_URLS": f"http://127.0.0.1:{server.getsockname()[1]}",
            "DEBUGINFOD_TIMEOUT": "1",
        }
        frame = machine.quick()["findings"][0]["crash"]["frames"][0]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert set(frame) == {"module", "offset", "build_id", "code"}


@pytest.mark.parametrize("found_by", ["debug link", "build id"])
def test_a_separate_debug_file_is_used(machine, found_by):
    library = machine.add_opencl_fake(fault="segfault", at="context")
    if found_by == "debug link":
        strip(library, f"{library}.debug")
        subprocess.run(["objcopy", f"--add-gnu-debuglink={library}.debug", library], check=True)
    else:
        build_id = re.search(
            r"Build ID: (\w+)", subprocess.check_output(["readelf", "-n", library], text=True)
        )[1]
        strip(
            library, machine.place(f"/usr/lib/debug/.build-id/{build_id[:2]}/{build_id[2:]}.debug")
        )
    assert machine.quick()["findings"][0]["crash"]["frames"][0]["line"] == FAULT_LINE
