"""A driver fails in every way at every stage, beside a healthy PoCL."""

import pytest
from machine import functions_of, text_of

STAGES = ["load", "enumerate", "build", "launch"]
TIMEOUT = ["--timeout", "6"]
CRASHES = {
    "throw": (
        {
            "kind": "exception",
            "type": "std::runtime_error",
            "message": "can not find preferred GPU platform",
        },
        "fake::throw_error()",
    ),
    "segfault": ({"kind": "signal", "signal": "SIGSEGV"}, "fake::write_through_null()"),
    "overflow": (
        {"kind": "signal", "signal": "SIGSEGV", "message": "stack overflow"},
        "fake::recurse(int)",
    ),
    "abort": ({"kind": "signal", "signal": "SIGABRT"}, "abort"),
    "exit": ({"kind": "exit", "status": 0}, "fake::give_up(void (*)(int))"),
    "hang": ({"kind": "hang"}, "fake::spin()"),
    "flood-for-ever": ({"kind": "hang"}, "fake::flood(bool)"),
}


def run_beside_pocl(machine, fault, stage, *arguments):
    machine.add_pocl()
    # A flood without a rest keeps a core busy until the timeout, so only one stage has that.
    rest = 20 if fault == "flood-for-ever" and stage != "launch" else 0
    library = machine.add_opencl_fake("libfaulty.so", fault=fault, at=stage, milliseconds=rest)
    report = machine.quick("--device", "opencl", *arguments)
    pocl = report.device("Portable Computing Language")
    assert (pocl["status"], pocl["cases"]["passed"]) == ("ok", 2)
    return report, str(library)


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("fault", CRASHES)
def test_a_dying_driver_is_named(machine, fault, stage):
    expected, function = CRASHES[fault]
    hangs = expected["kind"] == "hang"
    report, library = run_beside_pocl(machine, fault, stage, *(TIMEOUT if hangs else []))
    assert (report["verdict"], report.roots) == (
        "not-ready",
        ["driver-hang" if hangs else "driver-crash"],
    )
    finding = report["findings"][0]
    assert finding["library"] == library
    assert "libfaulty.so" in finding["title"]
    assert expected.items() <= finding["crash"].items()
    assert any(name.endswith(function) for name in functions_of(finding["crash"]))
    assert all("build_id" in frame for frame in finding["crash"]["frames"])
    if stage in ("load", "enumerate"):
        assert report.finding("opencl-icd-conflict")["caused_by"] == finding["key"]
    assert report.device("Portable Computing Language")["as_given"] == (
        stage in ("build", "launch")
    )


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize(
    ("fault", "note"), [("flood", "driver-noisy"), ("child", "driver-left-process")]
)
def test_a_rude_driver_is_named_and_still_checked(machine, fault, note, stage):
    report, library = run_beside_pocl(machine, fault, stage)
    assert (report["verdict"], report.faults) == ("ready", [])
    assert report.finding(note)["library"] == library
    assert report.device("Test GPU")["status"] == "ok"


@pytest.mark.parametrize("fault", ["throw-caught", "segfault-handled"])
def test_what_a_driver_handles_itself_is_no_finding(machine, fault):
    report, _ = run_beside_pocl(machine, fault, "launch")
    assert (report["verdict"], report.faults) == ("ready", [])


def test_a_device_that_works_only_alone_meets_no_requirement(machine):
    report, _ = run_beside_pocl(machine, "abort", "load", "--require", "cpu")
    assert report.finding("requirement-unmet")["caused_by"] == report.finding("driver-crash")["key"]
    assert "only when its driver is alone" in text_of(report.finding("requirement-unmet"))


def test_drivers_that_die_only_in_company_are_a_conflict(machine):
    machine.add_opencl_fake("libone.so", name="One")
    machine.add_opencl_fake(
        "libtwo.so",
        name="Two",
        fault="abort",
        at="enumerate",
        when_loaded=machine.folder / "drivers/libone.so",
        say="LLVM ERROR: inconsistency in registered CommandLine options",
    )
    report = machine.quick()
    assert report.roots == ["opencl-icd-conflict"]
    assert "LLVM ERROR" in text_of(report["findings"][0])
    assert report["findings"][0]["crash"]["signal"] == "SIGABRT"
    assert [device["status"] for device in report["devices"]] == ["ok", "ok"]


def test_wrong_results_only_in_company_are_not_ready(machine):
    machine.add_opencl_fake("libone.so", devices=0)
    machine.add_opencl_fake(
        "libtwo.so",
        fault="nan",
        at="read",
        kernel="matmul_q8_0",
        when_loaded=machine.folder / "drivers/libone.so",
        real=True,
    )
    report = machine.report()
    assert report.faults == ["opencl-icd-conflict", "wrong-results"]
    assert report.device("Test GPU")["status"] == "failed"


@pytest.mark.parametrize("choice", [("--level", "quick"), ("--op", "matmul", "--type", "f32")])
def test_a_failure_as_given_is_repeated_alone_and_cured(machine, choice):
    other = machine.add_opencl_fake("libone.so", devices=0)
    machine.add_opencl_fake("libtwo.so", fault="nan", at="read", when_loaded=other, real=True)
    report = machine.report(*choice)
    assert report.faults == ["opencl-icd-conflict", "wrong-results"]
    assert report["findings"][0]["fixes"][0]["tried"] == "worked"


def test_a_fault_that_only_the_deeper_level_finds_is_no_conflict(machine):
    machine.run_few_cases()
    machine.add_opencl_fake("libone.so", devices=0)
    # A quick check compiles no fresh kernel.
    machine.add_opencl_fake("libtwo.so", fault="nan", at="read", kernel="fresh", real=True)
    assert machine.report().faults == ["wrong-results"]
