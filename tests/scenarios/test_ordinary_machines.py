"""Common machines on which a card or an API is idle, and those on which that is a fault."""

import hardware as hw
import pytest
from machine import text_of
from real_app import App


def add_nvidia(machine):
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_cuda(machine)


def assert_ready(report):
    assert (report["verdict"], report["cpu_only"], report.faults) == ("ready", False, [])


@pytest.mark.parametrize(
    "integrated",
    [
        (hw.INTEL, hw.IRIS_XE, "i915"),
        (hw.INTEL, hw.IRIS_XE, None),
        (hw.AMD, hw.RADEON_780M, "amdgpu"),
    ],
)
def test_an_idle_integrated_gpu_is_a_note_unless_it_is_asked_for(machine, integrated):
    add_nvidia(machine)
    hw.add_gpu(machine, *integrated, bus=2)
    report = machine.quick("--strict")
    assert_ready(report)
    assert report.finding("gpu-unusable")["card"] == "pci:0000:02:00.0"
    assert machine.report("--no-load").faults == []
    for asked in (["--require", "gpu=2"], ["--device", "pci:0000:02:00.0"]):
        report = machine.quick(*asked)
        assert report["verdict"] == "not-ready"
        assert "caused_by" in report.finding("requirement-unmet")


def test_an_idle_card_that_is_not_integrated_is_an_error(machine):
    add_nvidia(machine)
    hw.add_gpu(machine, hw.AMD, hw.RX_7900, "amdgpu", bus=2)
    assert machine.quick().finding("gpu-unusable")["severity"] == "error"


def test_an_idle_integrated_gpu_beside_a_card_that_fails_is_an_error(machine):
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_cuda(machine, fault="skip", at="launch")
    hw.add_gpu(machine, hw.INTEL, hw.IRIS_XE, "i915", bus=2)
    assert machine.quick().finding("gpu-unusable")["severity"] == "error"


@pytest.mark.parametrize("api", ["opencl", "vulkan"])
def test_intel_without_level_zero_is_a_note(machine, api):
    hw.add_gpu(machine, hw.INTEL, hw.IRIS_XE, "i915")
    if api == "opencl":
        hw.install_opencl(machine, "intel-opencl/libigdrcl.so", hw.INTEL)
    else:
        hw.install_vulkan_gpu(machine, "libvulkan_intel.so", hw.INTEL, integrated=1)
    report = machine.quick("--strict")
    assert_ready(report)
    assert "level-zero-missing" in report.notes


def test_intel_without_level_zero_is_an_error_for_a_sycl_build(machine):
    hw.add_gpu(machine, hw.INTEL, hw.IRIS_XE, "i915")
    hw.install_opencl(machine, "intel-opencl/libigdrcl.so", hw.INTEL)
    app = App(machine)
    app.add_fake("libggml-sycl.so", name="SYCL", devices=0)
    report = app.check()
    assert (report["verdict"], report.roots) == ("not-ready", ["level-zero-missing"])


def test_a_level_zero_driver_that_is_there_and_lists_nothing_is_an_error(machine):
    hw.add_gpu(machine, hw.INTEL, hw.IRIS_XE, "i915")
    hw.install_opencl(machine, "intel-opencl/libigdrcl.so", hw.INTEL)
    machine.add_level_zero_fake("libze_intel_gpu.so.1", devices=0)
    assert machine.quick().finding("gpu-not-listed")["severity"] == "error"


def test_a_level_zero_driver_that_crashes_is_an_error_beside_opencl(machine):
    hw.add_gpu(machine, hw.INTEL, hw.IRIS_XE, "i915")
    hw.install_opencl(machine, "intel-opencl/libigdrcl.so", hw.INTEL)
    machine.add_level_zero_fake("libze_intel_gpu.so.1", fault="segfault", at="init")
    report = machine.quick()
    assert (report["verdict"], report.roots) == ("not-ready", ["driver-crash"])


def add_a100s(machine, **settings):
    for bus in (3, 4):
        hw.add_gpu(machine, hw.NVIDIA, hw.A100, "nvidia", bus=bus)
    hw.install_cuda(machine, devices=settings.pop("listed", 1))
    hw.install_cuda(machine, "libnvidia-ml.so.1", **({"cards": 2} | settings))


@pytest.mark.parametrize("in_mig_mode", ["0", "1", "0 1"])
def test_a_card_that_mig_keeps_out_is_a_note(machine, in_mig_mode):
    add_a100s(machine, mig=in_mig_mode)
    report = machine.quick("--strict")
    assert_ready(report)
    note = report.finding("gpu-not-passed")
    assert (note["card"], "MIG" in text_of(note)) == ("pci:0000:04:00.0", True)
    assert machine.quick("--require", "gpu=2").faults == ["gpu-not-passed", "requirement-unmet"]


@pytest.mark.parametrize("settings", [{"mig": ""}, {"mig": "0", "cards": 1}])
def test_mig_excuses_no_card_that_is_missing_for_another_reason(machine, settings):
    add_a100s(machine, **settings)
    assert machine.quick().finding("gpu-unusable")["severity"] == "error"


def test_mig_mode_without_any_instance_is_an_error(machine):
    add_a100s(machine, mig="0 1", listed=0)
    machine.add_pocl()
    report = machine.quick()
    assert (report["verdict"], report.roots) == ("not-ready", ["gpu-not-passed"] * 2)
    assert "nvidia-smi mig" in report["findings"][0]["fixes"][0]["text"]
