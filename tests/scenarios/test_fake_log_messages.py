"""How `doctor explain` reasons over a log. test_knowledge.py has the samples of each message."""

import pytest
from explained import causes_of, details_of, explain, lines_of, only_finding, run

NO_FILE = ": cannot open shared object file: No such file or directory"
RUNNER = "Error: llama runner process has terminated: "
GET_ROWS = (
    "_ZTSZL19get_rows_sycl_floatIN4sycl3_V16detail9half_impl4halfEEvPKT_PfEUlNS1_7nd_itemILi3EEEE_"
)


@pytest.mark.parametrize(
    ("context", "message", "cause"),
    [
        ("SYCL_CACHE_PERSISTENT=1", "SIGSEGV", "sycl-persistent-cache"),
        ("Intel(R) Arc(TM) B580 Graphics [26.27.39122.12]", "SIGSEGV", "driver-regression"),
        ("/usr/lib/libVkLayer_x.so(+0x10)[0x7f00]", "SIGSEGV", "vulkan-implicit-layer"),
        ("Intel(R) Arc(TM) A770 Graphics", "Bus error", "small-bar"),
        ("VGA: Intel Corporation HD Graphics 620", "Number of platforms 0", "intel-legacy-gpu"),
        ("OCL_ICD_VENDORS=/x", "Number of platforms 0", "opencl-icd-hidden"),
        ("/opt/intel/oneapi/2026.0/lib", "libsycl.so.8" + NO_FILE, "oneapi-soname-mismatch"),
        ("oneapi/mkl/2024.1 oneapi/2025.0", "No kernel named x", "oneapi-mixed-install"),
        ("Faulting module name: MSVCP140.dll", "code 0xc0000005", "msvc-runtime-outdated"),
    ],
)
def test_another_line_singles_out_a_cause(context, message, cause):
    assert only_finding(message)["id"] != cause
    finding = only_finding(f"{context}\n{message}\n")
    assert (finding["id"], finding["causes"][0]["likely"]) == (cause, True)
    assert finding["causes"][0]["reasons"][0].startswith("Line 1 shows ")


@pytest.mark.parametrize(
    ("context", "message", "cause"),
    [
        ("Device 0: NVIDIA GeForce RTX 4090", "Bus error", "small-bar"),
        ("Intel(R) Iris(R) Xe Graphics", "Bus error", "small-bar"),
        ("found 1 CUDA devices", "SIGSEGV", "sycl-persistent-cache"),
        ("C:\\llama\\main.exe", "Number of platforms 0", "device-node-permission"),
    ],
)
def test_another_line_rules_a_cause_out(context, message, cause):
    finding = only_finding(f"{context}\n{message}\n")
    assert cause not in causes_of(finding)
    assert cause in [each["id"] for each in finding["ruled_out"]]


@pytest.mark.parametrize(
    ("taken", "wanted", "cause"),
    [
        (15000, 900 << 20, "model-does-not-fit"),
        (100, 10 << 20, "kernel-runtime-mismatch"),
        (5000, 5 << 30, "device-limit-exceeded"),
    ],
)
def test_the_figures_decide_why_an_allocation_failed(taken, wanted, cause):
    finding = only_finding(
        "load: using device SYCL0 (Intel(R) Arc(TM) A770 Graphics) - 15473 MiB free\n"
        f"load_tensors:  SYCL0 model buffer size = {taken},50 MiB\n"
        "load_tensors:  CPU_Mapped model buffer size = 90000.00 MiB\n"
        f"alloc_tensor_range: failed to allocate SYCL0 buffer of size {wanted}\n"
    )
    assert finding["id"] == cause
    assert "15 GiB free" in details_of(finding)


def test_founding_case_d_a_large_model_on_an_integrated_gpu():
    explanation = explain(
        "get_memory_info: [warning] ext_intel_free_memory is not supported\n"
        "load: using device SYCL0 (Intel(R) Arc(TM) Graphics) - 29469 MiB free\n"
        "could not create a memory object\n"
        "Exception caught at file:ggml-sycl.cpp, line:9, func:operator()\n"
        "SYCL error: CHECK_TRY_ERROR(op(ctx, src0)): Exception caught in this line of code.\n"
        "#0  0x00007f01 in __futex_abstimed_wait_common64 () at futex-internal.c:57\n"
        "#1  0x00005501 in server_response::recv(int) ()\n"
        "Aborted (core dumped)\n"
    )
    (finding,) = explanation["findings"]
    assert (finding["id"], lines_of(finding)) == ("model-does-not-fit", [3, 4, 5, 8])
    assert explanation["stack"]["wrong_thread"]
    assert [note["id"] for note in explanation["notes"]] == ["free-memory-not-measured"]


def test_founding_case_f_the_kernel_is_named():
    finding = only_finding(f"No kernel named {GET_ROWS} was foundException caught at file:x.cpp")
    assert finding["id"] == "sycl-device-code-not-linked"
    assert "get_rows_sycl_float<sycl::_V1::detail::half_impl::half>" in details_of(finding)


def test_a_name_that_would_explode_is_not_expanded():
    doubling = "".join(f"S_IS{digit}_S{digit}_E" for digit in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXY")
    finding = only_finding(f"undefined symbol: _Z4bomb1AIiiE{doubling}")
    assert finding["details"] == ["The symbol is bomb."]


def test_an_unknown_exception_is_quoted_from_the_line_before():
    finding = only_finding("the queue is not ready\nException caught at file:x.cpp\nSYCL error\n")
    assert finding["evidence"][0] == {"line": 1, "text": "the queue is not ready"}


def test_the_file_that_intels_driver_names_decides():
    abort = "Abort was called at 54 line in file:\n./shared/source/"
    assert only_finding(abort + "gmm_helper/a.cpp")["id"] == "intel-companion-library-mismatch"
    assert only_finding(abort + "os_interface/windows/wddm/b.cpp")["id"] == "intel-driver-too-old"


def test_a_later_run_is_no_consequence_of_an_earlier_one():
    explanation = explain("CUDA error: out of memory\nstarting runner\nSegmentation fault\n")
    assert [lines_of(finding) for finding in explanation["findings"]] == [[1], [3]]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("web exited with code 139", "139 is SIGSEGV"),
        ("Exited (137) 2 minutes ago", "137 is SIGKILL"),
        ("Main process exited, code=dumped, status=4/ILL", "4 is SIGILL"),
        ("returned non-zero exit status -6.", "-6 is SIGABRT"),
        (RUNNER + "exit status 127", "was not found"),
        (RUNNER + "exit status 0xc0000409", "0xC0000409 is STATUS_STACK_BUFFER_OVERRUN"),
        ("exit code 3221225781", "(0xC0000135) is STATUS_DLL_NOT_FOUND"),
        ("-1073741795", "(0xC000001D) is STATUS_ILLEGAL_INSTRUCTION"),
        ("OSError: [WinError 1114]", "1114 is ERROR_DLL_INIT_FAILED"),
        ("ggml_opencl: err error -5 at x.cpp:1", "-5 is CL_OUT_OF_RESOURCES"),
        ("Native API failed. Native API returns: 20", "20 is UR_RESULT_ERROR_DEVICE_LOST"),
        ("Native API failed. Native API returns: -30", "-30 is CL_INVALID_VALUE"),
        ("CUDA error 700 at x.cu:1", "700 is CUDA_ERROR_ILLEGAL_ADDRESS"),
        ("vkQueueSubmit returned -4", "-4 is VK_ERROR_DEVICE_LOST"),
    ],
)
def test_a_code_is_decoded(line, name):
    assert name in details_of(only_finding(line))


@pytest.mark.parametrize(
    "frames",
    [
        "#0  0x01 in raise (sig=6) at raise.c:1\n#1  0x02 in op (x=1) from /l/libg.so",
        "/l/libc.so.6(abort+0x1) [0x01]\n/l/libg.so(op+0x2)[0x02]",
        "  * frame #0: 0x01 libc.so`abort + 1\n    frame #1: 0x02 libg.so`op + 2",
        "#0  0x01 abort (libc.so.6 + 0x1)\n#1  0x02 op (libg.so + 0x2)",
    ],
    ids=["gdb", "glibc", "lldb", "systemd-coredump"],
)
def test_a_stack_is_read(frames):
    explanation = explain(frames)
    assert explanation["stack"]["frames"][1] == {"function": "op", "module": "libg.so"}
    assert [finding["id"] for finding in explanation["findings"]] == ["program-crash"]


def test_of_all_threads_the_failing_one_is_taken():
    idle = "#0  0x01 in poll () from /l/libc.so\n#1  0x02 in serve () at s.c:1\n"
    failing = "#0  0x01 in wait4 () from /l/libc.so\n#1  0x02 in ggml_abort () at g.c:1\n"
    stack = explain("x.c:1: GGML_ASSERT(n) failed\n" + idle + failing + idle)["stack"]
    assert (stack["line"], stack["wrong_thread"]) == (4, False)


def test_a_failure_that_doctor_does_not_know_is_said_to_be_one():
    log = "all well\n[ERROR] model.cpp:12 - the frobnicator jammed\n"
    assert (only_finding(log)["id"], lines_of(only_finding(log))) == ("unrecognised-failure", [2])
    assert "No sign of a failure" not in run("-", log=log)[1]


def test_look_alikes_are_no_findings():
    log = f"""\
load_backend: failed to find ggml_backend_init in /opt/libggml-cpu.so
ZE_LOADER_DEBUG_TRACE:Load Library of libze_intel_npu.so.1 failed with libze_intel_npu.so.1{NO_FILE}
<LOADER>[INFO]: failed to load adapter 'libur_adapter_cuda.so.0' with error: x{NO_FILE}
ggml_cuda_host_malloc: failed to allocate 512.00 MiB of pinned memory: out of memory
Number of platforms                               10
Platform #0: Intel(R) OpenCL Graphics
goroutine 1 gp=0xc0000061c0 m=nil
time=2026-01-02T03:04:05Z level=DEBUG source=server.go:1 msg="stopped" error="signal: killed"
data: {{"choices":[{{"delta":{{"content":"CUDA error: out of memory"}}}}]}}
[00:00:01.000 --> 00:00:04.000]  Segmentation fault
A SIGSEGV is raised when a program reads a null pointer.
[    0.512345] ACPI Error: AE_NOT_FOUND, During name lookup/catalog
[    4.012345] Bluetooth: hci0: Failed to read MSFT supported features (-56)
[    4.112345] cfg80211: failed to load regulatory.db
web exited with code 0
web exited with code 143
"""
    assert explain(log)["findings"] == []


def test_a_models_own_text_counts_only_if_the_run_did_not_end_well():
    log = "generate: n_ctx = 4096\nCUDA error: out of memory\nSegmentation fault (core dumped)\n"
    assert only_finding(log)["id"] == "model-does-not-fit"
    assert explain(log + "llama_perf_context_print: eval time = 9 ms\n")["findings"] == []


def test_no_gpu_is_a_fault_only_where_the_log_shows_one():
    log = "ggml_vulkan: No devices found.\nllama_perf_context_print: eval time = 9 ms\n"
    assert (explain(log)["findings"], len(explain(log)["notes"])) == ([], 1)
    assert only_finding("VGA: NVIDIA GeForce RTX 4090\n" + log)["severity"] == "warning"
