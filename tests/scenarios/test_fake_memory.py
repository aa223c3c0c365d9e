"""The pattern test of device memory, and copies between cards.

The real kernels run on PoCL and, as SPIR-V, on Intel's CPU runtime. The CUDA test driver computes
on the host, and has 32 MiB to test unless a test gives it more.
"""

import signal
import time

import components
import hardware as hw
import pytest
from hardware import GIB, MIB
from machine import text_of

HEADROOM = 512 * MIB
FULL = ("--level", "full")


def outcomes_of(report):
    return {test["device"]: test for test in report["facts"]["memory"]["tests"]}


def round_of(report, device):
    return outcomes_of(report)[device]["result"]["round"]


def copies_of(report):
    return {
        (pair["device"], pair["peer"]): [(c["back"], c["direct"]) for c in pair["result"]["copies"]]
        for pair in report["facts"]["memory"]["copies"]
    }


def add_cuda(machine, cards=1, **settings):
    machine.run_few_cases()
    for bus in range(3, 3 + cards):
        hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia", bus=bus)
    hw.install_cuda(machine, devices=cards, **settings)


def add_opencl(machine, **settings):
    """A card whose free memory is unknown, so that 64 MiB are tested."""
    machine.run_few_cases()
    defaults = {"memory": 256 * MIB, "largest_allocation": 48 * MIB, "integrated": 0}
    machine.add_opencl_fake(real=True, **(defaults | settings))


def add_level_zero(machine, **settings):
    machine.run_few_cases()
    machine.add_level_zero_fake(
        bus=3, memory=640 * MIB, free=HEADROOM + 32 * MIB, real=True, **settings
    )


def set_available(machine, size):
    machine.write("/proc/meminfo", f"MemTotal: 33554432 kB\nMemAvailable: {size // 1024} kB\n")


def test_a_cpu_device_gets_a_short_test_with_the_real_kernels(machine):
    machine.add_pocl()
    result = machine.run(*FULL, "-o", machine.folder / "report.json")
    assert result.returncode == 0
    assert "Memory    opencl:0  256 MiB of" in result.stdout
    assert '"complete": true' in (machine.folder / "report.json").read_text()


def test_the_spirv_kernels_and_copies_within_one_context(machine):
    add_level_zero(machine, devices=2)
    machine.env |= components.level_zero_loader("recent")
    report = machine.report(*FULL)
    assert (report["verdict"], report.faults) == ("ready", [])
    # Sysman knows only the first, so the second gives a quarter of its memory.
    tested = [round_of(report, f"level_zero:{i}")["tested"] for i in (0, 1)]
    assert tested == [32 * MIB, 160 * MIB]
    assert copies_of(report) == {("level_zero:0", "level_zero:1"): [(False, True), (True, True)]}


@pytest.mark.parametrize("arguments", [[], ["devices", *FULL], [*FULL, "--op", "matmul"]])
def test_only_a_whole_full_check_tests_memory(machine, arguments):
    add_cuda(machine)
    report = machine.read_report(machine.run(*arguments, "--format", "json"))
    assert "memory" not in report["facts"]


def test_a_card_is_tested_once_and_a_cpu_beside_it_only_if_selected(machine):
    add_cuda(machine)
    add_opencl(machine, bus=3, vendor=hw.NVIDIA)
    machine.add_pocl()
    assert list(outcomes_of(machine.report(*FULL))) == ["cuda:0"]
    report = machine.report(*FULL, "--device", "cpu")
    assert [report.device(name)["type"] for name in outcomes_of(report)] == ["cpu"]


def test_the_largest_cases_through_cuda_come_before_the_memory(machine):
    add_cuda(machine)
    few = machine.report(*FULL).device("cuda:0")["cases"]["passed"]
    machine.doctor = components.built("doctor")
    report = machine.report(*FULL)
    assert (report["verdict"], report.faults) == ("ready", [])
    assert report.device("cuda:0")["cases"]["passed"] > few
    assert round_of(report, "cuda:0")["complete"]


def test_one_stuck_bit(machine):
    add_cuda(machine, cards=2, fault="stuck", at="fill", where=0x123458)
    report = machine.report(*FULL)
    assert (report["verdict"], report.faults) == ("not-ready", ["device-memory-faulty"])
    finding = report.finding("device-memory-faulty")
    assert finding["device"] == "cuda:0"
    assert "1 64-bit word came back wrong" in text_of(finding)
    first = round_of(report, "cuda:0")["faults"]["first"]
    assert "offset 0x123458 of buffer 1" in text_of(finding)
    assert int(first["found"], 16) ^ int(first["expected"], 16) == 1 << 17
    assert "has not passed" in report["facts"]["memory"]["copies"][0]["skipped"]
    assert [device["status"] for device in report["devices"]] == ["failed", "ok"]
    assert not [trial for trial in report["facts"]["experiments"] if trial["api"] == "cuda"]


def test_the_real_kernel_counts_and_locates_wrong_words(machine):
    add_opencl(
        machine,
        replace="block[word] = pattern(",
        **{"with": "block[word] = (first_block + group == 700 && word % 4000 == 77) ^ pattern("},
    )
    report = machine.report(*FULL)
    assert report.faults == ["device-memory-faulty"]
    faults = round_of(report, "opencl:0")["faults"]
    assert (faults["wrong_words"], faults["first"]["offset"]) == (6, 700 * 65536 + 77 * 8)


def test_buffers_that_share_memory(machine):
    add_cuda(machine, fault="alias", at="fill", refuses_over=16 * MIB)
    report = machine.report(*FULL)
    assert "offset 0x0 of buffer 1" in text_of(report.finding("device-memory-faulty"))


@pytest.mark.parametrize(
    ("stage", "kind", "text"),
    [
        ("fill", "device-memory-faulty", "point to the driver"),
        ("verify", "wrong-results", "leaves answers unwritten"),
    ],
)
def test_a_kernel_that_does_nothing_cannot_pass(machine, stage, kind, text):
    add_cuda(machine, fault="skip", at=stage)
    report = machine.report(*FULL)
    assert (report["verdict"], report.faults) == ("not-ready", [kind])
    assert text in text_of(report.finding(kind))


@pytest.mark.parametrize(
    ("right", "wrong", "kind", "text"),
    [
        ("(ulong)block *", "(ulong)(block % 256) *", "device-memory-faulty", "came back wrong"),
        ("mixed >> 32", "mixed >> 31", "device-memory-faulty", "the host read back"),
        ("if (block[word] !=", "if (0 && block[word] !=", "wrong-results", "known to be wrong"),
    ],
)
def test_kernels_that_are_compiled_wrongly(machine, right, wrong, kind, text):
    add_opencl(machine, replace=right, **{"with": wrong})
    report = machine.report(*FULL)
    assert report.faults == [kind]
    assert text in text_of(report.finding(kind))


def test_an_advertised_size_that_is_refused(machine):
    add_opencl(machine, refuses_over=40 * MIB)
    report = machine.report(*FULL)
    assert (report["verdict"], report.faults) == ("ready", ["device-limit-exceeded"])
    assert "twice refused 48 MiB" in text_of(report.finding("device-limit-exceeded"))
    assert round_of(report, "opencl:0")["tested"] == 64 * MIB


def test_memory_that_others_took_is_no_fault(machine):
    add_cuda(machine, free_in_context=HEADROOM + 128 * MIB, room=40 * MIB)
    report = machine.report(*FULL)
    assert (report["verdict"], report.faults) == ("ready", [])
    outcome = round_of(report, "cuda:0")
    assert (outcome["tested"], outcome["stopped"]) == (32 * MIB, "the driver gave no more")


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"free_in_context": HEADROOM}, "too little"),
        ({"free_in_context": HEADROOM + 200 * MIB, "room": 20 * MIB}, "no memory to give"),
    ],
)
def test_a_card_without_room_gets_a_note(machine, settings, reason):
    add_cuda(machine, **settings)
    report = machine.report(*FULL)
    assert (report["verdict"], report.faults) == ("ready", [])
    assert reason in text_of(report.finding("memory-not-tested"))


def test_a_card_that_others_use_is_left_alone(machine):
    add_cuda(machine, cards=2, fault="segfault", at="fill")
    hw.install_cuda(machine, "libnvidia-ml.so.1", free=2 * GIB)
    report = machine.report(*FULL)
    assert (report["verdict"], report.notes.count("memory-not-tested")) == ("ready", 2)
    assert "in use" in outcomes_of(report)["cuda:0"]["skipped"]
    assert "others are using" in report["facts"]["memory"]["copies"][0]["skipped"]


@pytest.mark.parametrize(("available", "is_spared"), [(20 * GIB, False), (100 * MIB, True)])
def test_the_page_cache_is_no_other_user_of_an_integrated_gpu(machine, available, is_spared):
    machine.add_level_zero_fake(integrated=1, memory=640 * MIB, free=64 * MIB, real=True)
    set_available(machine, available)
    report = machine.report(*FULL, "--device", "level_zero", "--op", "get_rows", "--type", "f32")
    assert ("spared" in report.device("level_zero:0")) == is_spared


def test_a_card_that_a_mask_hides_is_left_alone(machine):
    machine.run_few_cases()
    for bus in (3, 4):
        hw.add_gpu(machine, hw.AMD, hw.RX_7900, "amdgpu", bus=bus)
    hw.install_opencl(machine, "libamdocl64.so", hw.AMD, memory=128 * MIB, real=True)
    hw.install_opencl(
        machine, "libRusticlOpenCL.so.9", hw.AMD, bus=4, platform="rusticl", real=True
    )
    machine.env["ROCR_VISIBLE_DEVICES"] = "0"
    report = machine.report(*FULL)
    tests = {report.device(name)["pci"]: test for name, test in outcomes_of(report).items()}
    assert tests["0000:04:00.0"]["skipped"] == "ROCR_VISIBLE_DEVICES hides this card"
    assert tests["0000:03:00.0"]["result"]["round"]["complete"]


def test_vulkan_alone_cannot_test_memory(machine):
    hw.install_vulkan(machine, "lvp_icd*")
    report = machine.report(*FULL)
    assert "none of CUDA, Level Zero and OpenCL" in text_of(report.finding("memory-not-tested"))


def test_an_integrated_gpu_takes_half_of_what_the_host_can_spare(machine):
    add_cuda(machine, integrated=1, free_in_context=7 * GIB)
    set_available(machine, HEADROOM + 40 * MIB)
    assert round_of(machine.report(*FULL), "cuda:0")["tested"] == 20 * MIB


def test_a_control_group_binds_with_its_limit_less_its_usage(machine):
    add_cuda(machine, integrated=1, free_in_context=7 * GIB)
    # The root of a hierarchy is above every group, whichever version this kernel uses.
    for folder, limit, usage, cache in (
        ("/sys/fs/cgroup", "max", "current", "inactive_file"),
        ("/sys/fs/cgroup/memory", "limit_in_bytes", "usage_in_bytes", "total_inactive_file"),
    ):
        machine.write(f"{folder}/memory.{limit}", f"{4 * GIB}\n")
        machine.write(f"{folder}/memory.{usage}", f"{4 * GIB - HEADROOM}\n")
        machine.write(f"{folder}/memory.stat", f"anon 5\n{cache} {48 * MIB}\n")
    assert round_of(machine.report(*FULL), "cuda:0")["tested"] == 24 * MIB


def test_the_host_is_watched_while_memory_is_taken(machine):
    add_cuda(machine, integrated=1, free_in_context=7 * GIB, fault="squeeze", at="fill")
    set_available(machine, 4 * GIB)
    report = machine.report(*FULL)
    outcome = round_of(report, "cuda:0")
    assert (outcome["tested"], outcome["stopped"]) == (128 * MIB, "the host ran short of memory")
    assert report.faults == []


def test_the_worker_offers_itself_to_the_out_of_memory_killer(machine):
    score = machine.folder / "score"
    add_cuda(machine, fault="tell-score", at="fill", score_file=score)
    machine.report(*FULL)
    assert score.read_text() == "1000\n"


@pytest.mark.parametrize(
    ("settings", "verdict", "kind"),
    [
        ({"fault": "segfault"}, "not-ready", "driver-crash"),
        ({"fault": "error", "code": 214}, "not-ready", "kernel-launch-failed"),
        ({"fault": "error", "code": 2}, "unknown", "check-incomplete"),
        ({"fault": "signal", "signal": int(signal.SIGKILL)}, "unknown", "check-incomplete"),
    ],
)
def test_a_test_that_ends_early(machine, settings, verdict, kind):
    add_cuda(machine, at="verify", **settings)
    report = machine.report(*FULL)
    assert (report["verdict"], report.faults) == (verdict, [kind])
    assert "memory test" in text_of(report.finding(kind))


def test_a_hang(machine):
    add_cuda(machine, fault="hang", at="verify")
    report = machine.report(*FULL, "--timeout", "10")
    assert "memory test" in text_of(report.finding("driver-hang"))


def test_an_interrupted_test_is_incomplete(machine):
    witness = machine.folder / "reached"
    add_cuda(machine, fault="hang", at="fill", once=witness)
    process = machine.start([machine.doctor, *FULL, "--format", "json"])
    while process.poll() is None and not witness.is_symlink():
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    report = machine.read_report(machine.finish(process))
    assert report["verdict"] == "unknown"
    assert any("memory test of cuda:0 was stopped" in text_of(f) for f in report["findings"])


def test_copies_that_are_right_clear_the_variable(machine):
    add_cuda(machine, cards=3)
    machine.env["GGML_CUDA_P2P"] = "1"
    report = machine.report(*FULL)
    assert (report["verdict"], report.faults) == ("ready", [])
    ways = [(False, False), (True, False), (False, True), (True, True)]
    pairs = [("cuda:0", "cuda:1"), ("cuda:0", "cuda:2"), ("cuda:1", "cuda:2")]
    assert copies_of(report) == dict.fromkeys(pairs, ways)


def test_copies_that_were_not_made_leave_the_warning(machine):
    add_cuda(machine, cards=2)
    machine.env["GGML_CUDA_P2P"] = "1"
    finding = machine.report(*FULL, "--device", "cuda:0").finding("multi-gpu-peer-copy")
    assert "GGML_CUDA_P2P is set" in finding["title"]


@pytest.mark.parametrize(
    ("stage", "fault", "variables", "severity", "text"),
    [
        ("peer", "tail", {}, "warning", "1 wrong word, the first at offset 0x100010"),
        ("peer", "skip", {"GGML_CUDA_P2P": "0"}, "error", "with peer access, a copy of 4 KiB"),
        ("copy", "skip", {}, "error", "nothing arrives"),
        ("copy", "error", {}, "error", "cuMemcpyPeer returned"),
    ],
)
def test_copies_that_go_wrong(machine, stage, fault, variables, severity, text):
    add_cuda(machine, cards=2, fault=fault, at=stage, **{"from": 1})
    machine.env |= variables
    report = machine.report(*FULL)
    assert report.faults == ["multi-gpu-peer-copy"]
    finding = report.finding("multi-gpu-peer-copy")
    assert finding["severity"] == severity
    assert text in text_of(finding)
    assert "From cuda:1 to cuda:0" in text_of(finding)
    assert "From cuda:0" not in text_of(finding)
    assert finding["fixes"][0].get("env") == ({"GGML_CUDA_P2P": None} if variables else None)


def test_peer_access_that_is_not_offered_is_not_tried(machine):
    add_cuda(machine, cards=2, peer_access=0)
    report = machine.report(*FULL)
    assert report.faults == []
    assert copies_of(report) == {("cuda:0", "cuda:1"): [(False, False), (True, False)]}


def test_a_crash_in_one_pair_spares_the_others(machine):
    add_cuda(machine, cards=3, fault="segfault", at="copy", once=machine.folder / "crashed")
    report = machine.report(*FULL)
    assert "copying between cards" in text_of(report.finding("driver-crash"))
    outcomes = [pair["outcome"] for pair in report["facts"]["memory"]["copies"]]
    assert outcomes == ["died", "finished", "finished"]


@pytest.mark.parametrize(("peer_access", "faults"), [(1, ["multi-gpu-peer-copy"]), (0, [])])
def test_level_zero_copies_that_do_nothing(machine, peer_access, faults):
    add_level_zero(machine, devices=2, fault="skip", at="peer", peer_access=peer_access)
    report = machine.report(*FULL)
    assert (report["verdict"], report.faults) == ("not-ready" if faults else "ready", faults)


@pytest.mark.slow
@pytest.mark.parametrize("wraps", [False, True])
def test_the_real_kernels_past_4_gib(machine, wraps):
    """Each needs more free memory than a runner has to spare beside the other tests."""
    size = 4 * GIB + 256 * MIB
    machine.add_pocl()
    pocl = machine.report("devices")
    if (
        pocl.device("opencl:0")["largest_allocation"] < size
        or pocl["facts"]["system"]["memory"]["available"] < 2 * size
    ):
        pytest.skip("PoCL gives no buffer over 4 GiB on this machine")
    narrowing = {"replace": "(ulong)block *", "with": "(ulong)(ushort)block *"} if wraps else {}
    add_opencl(machine, memory=4 * size, largest_allocation=size, **narrowing)
    report = machine.report(*FULL, "--timeout", "120")
    outcome = round_of(report, report.device("Test GPU")["id"])
    assert (outcome["largest"], outcome["complete"]) == (size, True)
    assert report.faults == (["device-limit-exceeded"] if wraps else [])
    assert report["verdict"] == ("not-ready" if wraps else "ready")
