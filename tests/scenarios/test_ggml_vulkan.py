"""Vulkan devices that pass doctor's kernel, judged by what ggml's backend needs besides."""

import components
import hardware as hw
import pytest
from machine import text_of

AMDVLK, RADV, INITIALIZATION_FAILED = 2, 3, -3
UNFIT = [
    ({"storage_16_bit": 0}, "16-bit storage"),
    ({"shared_memory": 16384, "fp16": 0}, "shared memory"),
]


def add_radeon(machine, **settings):
    hw.add_gpu(machine, hw.AMD, hw.RX_7900, "amdgpu")
    hw.install_vulkan_gpu(machine, "libvulkan_radeon.so", hw.AMD, driver_id=RADV, **settings)


def test_a_device_that_has_what_ggml_needs(machine):
    add_radeon(machine, shared_memory=16384, fp16=1)
    report = machine.quick()
    assert (report["verdict"], report.faults) == ("ready", [])
    assert report["ggml"]["vulkan"] == {"devices": ["vulkan:0"]}


@pytest.mark.parametrize(("settings", "need"), UNFIT)
def test_a_device_that_ggml_dies_on_has_not_passed(machine, settings, need):
    add_radeon(machine, **settings)
    report = machine.quick()
    assert (report["verdict"], report.roots) == ("not-ready", ["ggml-backend-would-fail"])
    assert need in text_of(report["findings"][0])


def test_no_cpu_vouches_for_such_a_gpu_off_the_bus(machine):
    hw.install_vulkan_gpu(machine, "libvulkan_freedreno.so", 0x5143, storage_16_bit=0)
    machine.add_pocl()
    report = machine.quick()
    assert (report["verdict"], report.roots) == ("not-ready", ["ggml-backend-would-fail"])


def test_it_is_a_note_for_a_card_that_passes_another_way(machine):
    add_radeon(machine, storage_16_bit=0)
    hw.install_opencl(machine, "libamdocl64.so", hw.AMD)
    report = machine.quick()
    assert (report["verdict"], report.faults) == ("ready", [])
    assert "ggml-backend-would-fail" in report.notes
    assert machine.quick("--require", "vulkan").roots == ["ggml-backend-would-fail"]


@pytest.mark.parametrize(("broken", "verdict"), [(RADV, "not-ready"), (AMDVLK, "ready")])
def test_of_two_drivers_for_a_card_the_one_that_ggml_takes_counts(machine, broken, verdict):
    failing = {broken: {"fault": "error", "at": "context", "code": INITIALIZATION_FAILED}}
    add_radeon(machine, **failing.get(RADV, {}))
    hw.install_vulkan_gpu(
        machine, "amdvlk64.so", hw.AMD, driver_id=AMDVLK, **failing.get(AMDVLK, {})
    )
    report = machine.quick()
    assert (report["verdict"], report.faults) == (verdict, ["context-failed"])


def test_an_index_beyond_the_devices(machine):
    add_radeon(machine)
    machine.env["GGML_VK_VISIBLE_DEVICES"] = "0,1"
    assert machine.quick().faults == ["ggml-backend-would-fail"]


@pytest.mark.parametrize(("settings", "need"), UNFIT)
def test_the_real_backend_fails_on_these_devices(machine, settings, need):
    add_radeon(machine, **settings)
    report = machine.quick("--app", components.from_conda("llama-9222/bin/llama-cli"))
    assert report["verdict"] == "not-ready"
    assert any(need in f.get("output", "").lower() for f in report["findings"])
