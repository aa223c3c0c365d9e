"""Each step of running a kernel has its own finding, and wrong results say how they are wrong."""

import pytest
from machine import text_of


@pytest.mark.parametrize(
    ("stage", "code", "kind", "words"),
    [
        ("context", -33, "context-failed", "clCreateContext returned CL_INVALID_DEVICE (-33)"),
        ("build", -11, "kernel-build-failed", "the compiler's own words"),
        ("kernel", -46, "kernel-unavailable", "matmul_q4_0"),
        ("upload", -4, "upload-failed", "clCreateBuffer"),
        ("launch", -9999, "kernel-launch-failed", "clEnqueueNDRangeKernel returned -9999"),
        ("read", -5, "read-back-failed", "CL_OUT_OF_RESOURCES"),
    ],
)
def test_a_failing_step_is_named(machine, stage, code, kind, words):
    machine.add_pocl()
    machine.add_opencl_fake(fault="error", at=stage, code=code, log="the compiler's own words")
    report = machine.quick()
    assert (report["verdict"], report.faults) == ("not-ready", [kind])
    assert words in text_of(report.finding(kind))
    assert report.finding(kind)["device"] == report.device("Test GPU")["id"]


def test_one_missing_kernel_costs_only_its_cases(machine):
    machine.add_opencl_fake(fault="error", at="kernel", code=-46, kernel="get_rows_q8_0", real=True)
    report = machine.report("--op", "matmul,get_rows", "--type", "q8_0")
    assert "the kernel get_rows_q8_0" in report.finding("kernel-unavailable")["title"]
    device = report.device("Test GPU")
    assert device["ops"]["get_rows"]["q8_0"] == {"failed": device["cases"]["failed"]}
    assert list(device["ops"]["matmul"]["q8_0"]) == ["passed"]


def test_a_refusal_is_a_warning_when_the_card_works_another_way(machine):
    machine.add_opencl_fake("libgood.so", bus=3)
    machine.add_opencl_fake(
        "libbad.so", bus=3, platform="Other", fault="error", at="build", code=-11
    )
    report = machine.quick()
    assert (report["verdict"], report.finding("kernel-build-failed")["severity"]) == (
        "ready",
        "warning",
    )
    assert machine.quick("--device", "opencl:other")["verdict"] == "not-ready"


@pytest.mark.parametrize(
    ("stage", "fault", "words"),
    [
        ("launch", "skip", "99 of 99 results never written"),
        ("read", "nan", "1 of 99 results NaN or infinite"),
        ("read", "nudge", "1 of 99 results off, the worst in row 2, column 32"),
        ("read", "stray", "1 word written out of bounds, the first at index 99 of 99"),
    ],
)
def test_wrong_results_say_how(machine, stage, fault, words):
    machine.add_opencl_fake(fault=fault, at=stage, kernel="matmul_q4_0")
    report = machine.quick()
    assert report.faults == ["wrong-results"]
    assert words in text_of(report.finding("wrong-results"))
    assert report.device("Test GPU")["cases"] == {"passed": 1, "failed": 1, "unsupported": 0}


@pytest.mark.parametrize(
    ("original", "miscompiled", "failing"),
    [
        ("(i % 32 / 16 * 4)", "(4 - i % 32 / 16 * 4)", {"matmul q4_0", "get_rows q4_0"}),
        ("(char)block", "(uchar)block", {"matmul q8_0", "get_rows q8_0"}),
        ("uint i = lane; i < k;", "uint i = lane; i < k / 32 * 32;", {"matmul f32", "matmul f16"}),
        ("if (i < k)", "if (i < k || pick == n - 1)", {"get_rows f32", "get_rows f16"}),
    ],
)
def test_a_miscompiled_kernel_is_caught(machine, original, miscompiled, failing):
    machine.add_opencl_fake(real=True, **{"replace": original, "with": miscompiled})
    report = machine.report("--op", "matmul,get_rows", "--type", "f32,f16,q4_0,q8_0")
    assert report.faults == ["wrong-results"]
    ops = report.device("Test GPU")["ops"]
    assert {
        f"{op} {name}" for op in ops for name in ops[op] if "failed" in ops[op][name]
    } == failing


def test_a_stale_compiler_cache_is_caught_from_the_standard_level(machine):
    machine.run_few_cases()
    machine.add_opencl_fake(stale_cache=1, real=True)
    assert machine.quick()["verdict"] == "ready"
    assert "a newly compiled kernel" in text_of(machine.report().finding("wrong-results"))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"claims_non_uniform": 1}, "CL_INVALID_WORK_GROUP_SIZE"),
        (
            {"claims_non_uniform": 1, "fault": "round-up", "at": "launch"},
            "27 words written out of bounds",
        ),
        ({"alignment_bits": 256}, "CL_MISALIGNED_SUB_BUFFER_OFFSET"),
    ],
)
def test_a_claimed_feature_that_fails_is_an_error(machine, settings, words):
    machine.run_few_cases()
    machine.add_opencl_fake(real=True, **settings)
    report = machine.report()
    assert (report["verdict"], report.faults) == ("not-ready", ["opencl-feature-broken"])
    assert words in text_of(report.finding("opencl-feature-broken"))


@pytest.mark.parametrize(
    ("fault", "words"), [("round-down", "computes wrongly"), ("segfault", "dies of")]
)
def test_failing_what_was_never_claimed_is_a_note(machine, fault, words):
    machine.run_few_cases()
    machine.add_opencl_fake(fault=fault, at="sub-buffer", real=True)
    report = machine.report()
    assert (report["verdict"], report.faults) == ("ready", [])
    assert words in text_of(report.finding("opencl-feature-missing"))


def test_a_driver_that_cannot_list_its_devices(machine):
    machine.add_pocl()
    machine.add_opencl_fake(fault="error", at="enumerate", code=-6)
    report = machine.quick()
    assert (report["verdict"], report.faults) == ("ready", ["enumeration-failed"])
    assert "CL_OUT_OF_HOST_MEMORY" in text_of(report["findings"][0])
