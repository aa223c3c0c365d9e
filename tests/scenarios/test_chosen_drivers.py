"""A fix that brings up some other device is no cure."""

import json

import app_builds as builds
import components
import hardware as hw
import pytest
from machine import VULKAN_DRIVERS, text_of
from real_app import App
from test_hardship import add_gpus

BROKEN = {"fault": "segfault", "at": "enumerate"}
LISTS_NOTHING = {"fault": "error", "at": "enumerate", "code": -1}


def host_driver(machine, path, name, **settings):
    path.parent.mkdir(exist_ok=True)
    backend = components.instant_backend()
    return machine.fake("opencl", path, backend=backend, name=name, **settings)


def choose_by_vendor_folder(machine, **settings):
    add_gpus(machine, name="Other", bus=4)
    driver = host_driver(machine, machine.folder / "own/libown.so", "Wanted", **settings)
    (driver.parent / "own.icd").write_text(f"{driver}\n")
    machine.env["OCL_ICD_VENDORS"] = f"{driver.parent}/"


def choose_by_library_path(machine, **settings):
    host_driver(machine, machine.folder / "own/libone.so", "Wanted", **settings)
    host_driver(machine, machine.folder / "other/libone.so", "Other")
    machine.register("libone.so")
    machine.env["LD_LIBRARY_PATH"] = f"{machine.folder}/own:{machine.folder}/other"


def cures(report):
    return [f for each in report["findings"] for f in each["fixes"] if f.get("tried") == "worked"]


@pytest.mark.parametrize("fault", [BROKEN, LISTS_NOTHING], ids=["crash", "silence"])
@pytest.mark.parametrize("choose", [choose_by_vendor_folder, choose_by_library_path])
def test_the_cure_keeps_the_driver_that_was_chosen(machine, choose, fault):
    # Its name sorts next to the variable that chooses the driver.
    choose(machine, when_set="OCL_HARMFUL", **fault)
    machine.env["OCL_HARMFUL"] = "1"
    report = machine.quick()
    assert report.roots == ["harmful-variable"]
    (fix,) = cures(report)
    assert fix["env"] == {"OCL_HARMFUL": None}
    assert "Wanted" in fix["seen"][0]


def test_another_drivers_device_is_no_cure(machine):
    choose_by_vendor_folder(machine, **BROKEN)
    report = machine.quick()
    assert (report.roots, cures(report)) == (["driver-crash"], [])


def test_a_sound_copy_of_the_same_driver_is_one(machine):
    choose_by_library_path(machine, **BROKEN)
    (fix,) = cures(machine.quick())
    assert fix["env"] == {"LD_LIBRARY_PATH": f"{machine.folder}/other"}


def test_the_cure_keeps_the_vulkan_driver_that_was_chosen(machine):
    hw.install_vulkan(machine, "lvp_icd*")
    (manifest,) = (machine.tree / VULKAN_DRIVERS.lstrip("/")).glob("lvp_icd*")
    contents = json.loads(manifest.read_text())
    lavapipe = components.system_library("libvulkan_lvp.so")
    source = """#include <stdlib.h>
    __attribute__((constructor)) void check(void) { if (getenv("VENDOR_TUNING")) abort(); }"""
    wrapper = builds.link(
        machine.folder / "libown.so", source, "-shared", "-Wl,--no-as-needed", lavapipe
    )
    contents["ICD"]["library_path"] = str(wrapper)
    (machine.folder / "own.json").write_text(json.dumps(contents))
    machine.env |= {"VK_ICD_FILENAMES": str(machine.folder / "own.json"), "VENDOR_TUNING": "1"}
    (fix,) = cures(machine.quick("--device", "vulkan"))
    assert fix["env"] == {"VENDOR_TUNING": None}


def test_the_cure_keeps_the_level_zero_driver_that_was_chosen(machine):
    other = machine.add_level_zero_fake("libze_intel_gpu.so.1", name="Other")
    del machine.env["ZE_ENABLE_ALT_DRIVERS"]
    machine.add_level_zero_fake(name="Wanted", when_set="ZZ_TUNING", **BROKEN)
    machine.env["ZZ_TUNING"] = "1"
    assert str(other.parent) in machine.env["LD_LIBRARY_PATH"]
    (fix,) = cures(machine.report("devices", "--device", "level_zero"))
    assert fix["env"] == {"ZZ_TUNING": None}


def test_a_fault_does_not_come_and_go_because_a_namesake_passes(machine):
    app = App(machine)
    name = app.check("--device", "ggml").device("ggml:CPU")["name"]
    app.add_fake(description=name, pci="none", fault="skip", at="launch")
    assert "comes and goes" not in text_of(app.check("--device", "ggml").finding("wrong-results"))
