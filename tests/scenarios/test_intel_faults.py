"""The many reasons for which Intel's driver lists no GPU."""

import components
import hardware as hw
import pytest
from machine import text_of


def unlisted(machine, device, version, driver="i915", kernel="6.5.0", **card):
    """The kernel drives the card, Intel's real driver is installed, and only CPUs are listed."""
    hw.add_gpu(machine, hw.INTEL, device, driver, **card)
    hw.install_real_intel(machine, version)
    hw.set_kernel(machine, kernel)
    machine.add_pocl()


def test_an_hd_620_with_a_current_driver_leads_with_the_legacy_driver(machine):
    unlisted(machine, hw.HD_620, "25.18.33578.6", bar=256 * hw.MIB)
    hw.set_distribution(machine, "ubuntu", "24.04")
    hw.activate_oneapi(machine)
    report = machine.quick()
    assert (report["verdict"], report.roots) == ("not-ready", ["intel-legacy-gpu"])
    finding = report["findings"][0]
    assert "HD Graphics 620" in finding["title"]
    assert "apt install libze1 intel-level-zero-gpu-legacy1" in finding["fixes"][0]["command"]
    assert "can not find preferred GPU platform" in text_of(
        report.finding("ggml-backend-would-fail")
    )
    assert machine.report("--no-load").roots == ["intel-legacy-gpu"]


def test_an_hd_620_with_no_driver_leads_with_the_missing_driver(machine):
    hw.add_gpu(machine, hw.INTEL, hw.HD_620, "i915")
    hw.activate_oneapi(machine)
    report = machine.quick()
    assert report.faults == ["level-zero-missing", "gpu-unusable", "ggml-backend-would-fail"]
    assert report.roots == ["level-zero-missing"]
    assert "legacy1" in str(report["findings"][0]["fixes"])


def test_an_hd_620_with_a_driver_that_supports_it_is_not_blamed_on_age(machine):
    unlisted(machine, hw.HD_620, "23.43.27642.40")
    report = machine.quick()
    assert report.roots == ["gpu-unusable"]
    assert "ZE_RESULT_ERROR_UNINITIALIZED" in text_of(report["findings"][0])


@pytest.mark.parametrize(
    ("name", "version", "command"),
    [
        ("debian", "12", "sudo apt install libze1 intel-opencl-icd"),
        ("debian", "13", None),
        ("ubuntu", "24.04", "sudo apt install libze1 libze-intel-gpu1"),
        ("fedora", "42", "sudo dnf install oneapi-level-zero intel-level-zero"),
        ("arch", "", "sudo pacman -S level-zero-loader intel-compute-runtime"),
        ("nixos", "25.05", None),
    ],
)
def test_level_zero_missing_has_the_distributions_command(machine, name, version, command):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_A770, "i915")
    hw.install_opencl(machine, "intel-opencl/libigdrcl.so", hw.INTEL)
    hw.set_distribution(machine, name, version)
    report = machine.quick()
    assert (report["verdict"], report.faults) == ("ready", [])
    assert report.finding("level-zero-missing")["fixes"][0].get("command") == command


def test_the_loader_and_the_driver_are_told_apart(machine):
    unlisted(machine, hw.ARC_A770, None)
    machine.hide_library("libze_loader.so.1")
    assert "No Level Zero loader" in machine.quick().finding("level-zero-missing")["title"]


def test_a_loader_that_does_not_know_the_legacy_driver(machine):
    hw.add_gpu(machine, hw.INTEL, hw.HD_620, "i915")
    machine.add_level_zero_fake()
    del machine.env["ZE_ENABLE_ALT_DRIVERS"]
    hw.install(
        machine,
        "level_zero",
        "libze_intel_gpu_legacy1.so.1",
        backend=components.instant_backend(),
        vendor=hw.INTEL,
        bus=3,
    )
    if b"legacy1" in components.system_library("libze_loader.so.1").read_bytes():
        pytest.skip("needs a Level Zero loader from before 1.17.28")
    report = machine.quick()
    assert (report.roots, report["findings"][0]["fixes"][0]["tried"]) == (
        ["level-zero-loader-mismatch"],
        "worked",
    )
    assert (
        machine.after_env(machine.doctor, "--level", "quick", "--require", "level_zero").returncode
        == 0
    )


@pytest.mark.parametrize(
    ("device", "bar", "root"),
    [
        (hw.ARC_B580, 256 * hw.MIB, "small-bar"),
        (hw.ARC_B580, 16 * hw.GIB, "gpu-unusable"),
        (hw.IRIS_XE, 256 * hw.MIB, "gpu-unusable"),
    ],
)
def test_a_small_bar_hides_discrete_cards_only(machine, device, bar, root):
    unlisted(machine, device, "25.18.33578.6", "xe", "6.14.0", bar=bar)
    assert machine.quick().roots == [root]


@pytest.mark.parametrize(
    ("fault", "verdict", "faults"),
    [
        ({}, "ready", ["small-bar"]),
        (
            {"fault": "signal", "signal": 7, "at": "upload"},
            "not-ready",
            ["small-bar", "driver-crash", "driver-crash"],
        ),
    ],
)
def test_a_small_bar_on_a_listed_card(machine, fault, verdict, faults):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_A770, "i915", bar=256 * hw.MIB)
    hw.install_intel(machine, **fault)
    report = machine.quick()
    assert (report["verdict"], report.faults, report.roots) == (verdict, faults, ["small-bar"])


def test_a_driver_that_predates_the_card(machine):
    unlisted(machine, hw.ARC_B580, "23.43.27642.40", "xe", "6.14.0")
    report = machine.quick()
    assert report.roots == ["intel-driver-too-old"]
    assert "needs release 24.31" in text_of(report["findings"][0])


def test_a_driver_that_does_not_take_the_spirv(machine):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_A770, "i915")
    hw.install_intel(
        machine, fault="error", at="build", code=0x70000004, log="Unsupported SPIR-V version number"
    )
    assert machine.quick().roots == ["intel-driver-too-old"]


@pytest.mark.parametrize(
    ("version", "root"),
    [("26.27.39122.12", "driver-regression"), ("26.22.38646.4", "driver-crash")],
)
def test_a_crash_in_a_release_that_is_known_to_be_broken(machine, version, root):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_B580, "xe")
    hw.install_intel(machine, version=version, fault="segfault", at="launch")
    assert set(machine.quick().roots) == {root}


def test_a_broken_release_that_passes_is_only_a_warning(machine):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_B580, "xe")
    hw.install_intel(machine, version="26.27.39122.12")
    report = machine.quick()
    assert (report["verdict"], report.faults) == ("ready", ["driver-regression"])


def test_linux_6_8_with_an_early_runtime(machine):
    unlisted(machine, hw.ARC_A770, "24.05.28454.6", kernel="6.8.0-31-generic")
    assert machine.quick().roots == ["kernel-runtime-mismatch"]
    report = machine.report("--no-load")
    assert (report["verdict"], report.faults) == ("inspected", ["kernel-runtime-mismatch"])


def test_the_stop_gap_is_tried(machine):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_A770, "i915")
    hw.install_intel(
        machine, fault="error", at="enumerate", code=-1, unless_set="OverrideGpuAddressSpace"
    )
    report = machine.quick()
    assert report.roots == ["kernel-runtime-mismatch"]
    assert machine.after_env(machine.doctor, "--level", "quick").returncode == 0


def test_a_hang_at_the_first_kernel_is_no_watchdog(machine):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_A770, "i915")
    hw.install_opencl(machine, "intel-opencl/libigdrcl.so", hw.INTEL, fault="hang", at="launch")
    hw.set_kernel_log(machine, "Fence expiration time out i915-0000:03:00.0:doctor[77]:2!")
    assert machine.quick("--device", "opencl", "--timeout", "4").faults == [
        "kernel-runtime-mismatch",
        "driver-hang",
    ]


@pytest.mark.parametrize(
    ("free", "verdict", "faults"),
    [
        (7 * hw.GIB, "not-ready", ["kernel-runtime-mismatch", "upload-failed"]),
        (hw.MIB, "unknown", []),
    ],
)
def test_a_tiny_allocation_that_fails_is_told_from_true_exhaustion(machine, free, verdict, faults):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_B580, "xe")
    hw.install_intel(machine, fault="error", at="upload", code=0x70000003, free=free)
    report = machine.quick("--device", "level_zero")
    assert (report["verdict"], report.faults) == (verdict, faults)


@pytest.mark.parametrize("companion", ["libigc.so.1", "libigdgmm.so.12"])
def test_the_real_driver_without_a_companion(machine, companion):
    components.system_library(companion)
    unlisted(machine, hw.IRIS_XE, None)
    machine.env |= components.CAPTURE_MODE
    machine.hide_library(companion)
    machine.hide_library("libigc.so.2")
    assert machine.quick().roots == ["intel-companion-library-mismatch"]


@pytest.mark.parametrize(
    ("file", "root"),
    [
        (
            "shared/source/gmm_helper/client_context/gmm_client_context.cpp",
            "intel-companion-library-mismatch",
        ),
        ("shared/source/os_interface/linux/drm_neo.cpp", "driver-crash"),
    ],
)
def test_an_abort_is_read_by_its_file_and_not_its_line(machine, file, root):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_A770, "i915")
    hw.install_opencl(
        machine,
        "intel-opencl/libigdrcl.so",
        hw.INTEL,
        fault="abort",
        at="enumerate",
        say=f"Abort was called at 41 line in file: {file}",
    )
    assert machine.quick("--device", "opencl").roots == [root]
