"""Drivers and loaders that do what their specifications allow, although the usual ones do not."""

import re
import shutil

import components
import hardware as hw
import models
import pytest
from app_builds import link
from hardware import GIB, MIB
from machine import text_of

SMALL = {"memory": 128 * MIB, "largest_allocation": 32 * MIB, "integrated": 0}
OUT_OF_HOST_MEMORY = 0x70000002


@pytest.mark.parametrize(
    ("stage", "kind"),
    [("upload", "upload-failed"), ("launch", "kernel-launch-failed"), ("read", "read-back-failed")],
)
def test_a_failure_that_only_the_event_has_is_not_wrong_results(machine, stage, kind):
    machine.add_opencl_fake(fault="late-error", at=stage, code=-49)
    report = machine.quick("--device", "opencl")
    assert report.faults == [kind]
    assert "event returned CL_INVALID_ARG_INDEX" in text_of(report.finding(kind))


def test_memory_that_is_refused_in_an_event_is_not_faulty(machine):
    machine.run_few_cases()
    machine.add_opencl_fake(
        fault="late-error", at="launch", kernel="memory_fill", code=-4, real=True, **SMALL
    )
    report = machine.report("--level", "full", "--device", "opencl")
    assert (report["verdict"], report.faults) == ("ready", [])
    assert "CL_MEM_OBJECT_ALLOCATION_FAILURE" in text_of(report.finding("memory-not-tested"))


def test_an_embedded_device_need_not_have_long_integers(machine):
    machine.run_few_cases()
    refusing = {"replace": "ulong pattern", "with": "no_such_type pattern"}
    machine.add_opencl_fake(profile="EMBEDDED_PROFILE", real=True, **refusing, **SMALL)
    report = machine.report("--level", "full", "--device", "opencl")
    assert (report["verdict"], report.faults) == ("ready", [])
    assert "64-bit integers" in text_of(report.finding("memory-not-tested"))


@pytest.mark.parametrize(
    ("limits", "faults"),
    [
        ({"code": -54, "kernel_work_group": 16}, []),
        ({"code": -5, "kernel_local_memory": 4224, "local_memory": 1024}, []),
        ({"code": -54}, ["kernel-launch-failed"]),
    ],
)
def test_a_timed_kernel_may_exceed_a_small_devices_limits(machine, limits, faults):
    machine.run_few_cases()
    machine.add_opencl_fake(
        fault="error", at="launch", kernel="matvec_f32", real=True, **limits, **SMALL
    )
    report = machine.report("--level", "full", "--device", "opencl")
    assert (report["verdict"], report.faults) == ("not-ready" if faults else "ready", faults)
    assert ("skipped" in report["facts"]["memory"]["speeds"][0]["result"]) == (not faults)


def test_a_libopencl_that_is_a_driver_has_no_table_of_functions(machine):
    header = (components.REPOSITORY / "src/probes/opencl/opencl.h").read_text()
    source = """
        #include <string.h>
        static long platform = 1;
        int clGetPlatformIDs(int room, void **ids, int *count) {
            return *ids = &platform, *count = 1, 0;
        }
        int clGetPlatformInfo(void *id, int what, long room, char *text) {
            return strcpy(text, "Plain"), 0;
        }
    """
    others = [name for name in re.findall(r"REQUIRED\((cl\w+)\)", header) if name not in source]
    source += "".join(f"int {name}(void) {{ return -1; }}" for name in others)
    link(machine.folder / "drivers/libOpenCL.so.1", source, "-shared")
    machine.env["LD_LIBRARY_PATH"] = str(machine.folder / "drivers")
    listing = machine.report("devices", "--device", "opencl")["facts"]["apis"]["opencl"]["listing"]
    assert (listing["outcome"], listing["result"]["platforms"][0]["name"]) == ("finished", "Plain")


def test_a_driver_that_is_registered_twice_is_still_one_card(machine):
    machine.register(machine.add_opencl_fake(), "again")
    report = machine.quick("--require", "gpu=2")
    assert (report.faults, len(report["cards"])) == (["requirement-unmet"], 1)


@pytest.mark.parametrize(("kind", "address"), [(1, "0000:03:00.0"), (0, None)])
def test_amds_topology_is_an_address_only_if_it_says_so(machine, kind, address):
    machine.add_opencl_fake(extensions="cl_amd_device_attribute_query", bus=3, topology_type=kind)
    assert machine.report("devices", "--device", "opencl").device("opencl:0").get("pci") == address


def test_ggmls_opencl_variables_are_read_as_ggml_reads_them(machine):
    machine.env["OCL_ICD_PLATFORM_SORT"] = "devices"
    machine.add_opencl_fake("libarc.so", platform="Arc", name="Intel A770", devices=2, bus=3)
    machine.add_opencl_fake("libcpu.so", platform="Host", name="Intel Core", type="cpu")

    def choice(**variables):
        machine.env |= {"GGML_OPENCL_PLATFORM": "", "GGML_OPENCL_DEVICE": ""}
        machine.env |= {f"GGML_OPENCL_{name}": value for name, value in variables.items()}
        found = machine.report("devices", "--device", "opencl")["ggml"]["opencl"]
        return found.get("failure") or [dropped["device"] for dropped in found["dropped"]]

    assert choice() == choice(PLATFORM="0", DEVICE="1") == ["opencl:0", "opencl:1"]
    assert choice(DEVICE="770") == ["opencl:0"]
    assert choice(DEVICE="2") == choice(PLATFORM="Host", DEVICE="Core") == ["opencl:2"]
    assert choice(DEVICE="Core") == choice(PLATFORM="0", DEVICE="2") == "selection"


def test_ggml_exits_on_an_empty_first_platform(machine):
    machine.env["OCL_ICD_PLATFORM_SORT"] = "none"
    both = [machine.add_opencl_fake(f"lib{name}.so", platform=name, type="cpu") for name in "ab"]
    listing = machine.report("devices", "--device", "opencl")["facts"]["apis"]["opencl"]["listing"]
    first = both["ab".index(listing["result"]["platforms"][0]["name"])]
    machine.fake("opencl", first, devices=0)
    report = machine.report("devices", "--device", "opencl")
    assert report.faults == []
    assert "first platform is empty" in text_of(report.finding("ggml-backend-would-fail"))


def test_level_zero_lists_that_grow_and_a_uuid_in_its_newer_place(machine):
    machine.add_level_zero_fake(late_devices=3, only_extended_uuid=1)
    machine.env |= components.level_zero_loader("recent")
    report = machine.report("devices", "--device", "level_zero")
    assert report.faults == []
    assert [device["memory_free"] for device in report["devices"]] == [6 * GIB]


def test_a_level_zero_accelerator_need_not_take_spirv(machine):
    machine.add_pocl()
    machine.add_level_zero_fake(type="fpga", fault="error", at="build", code=0x78000003)
    report = machine.quick()
    assert (report["verdict"], report.faults) == ("ready", [])
    assert report.device("level_zero:0")["skipped"] == "it takes no SPIR-V"


def test_a_full_integrated_gpu_is_busy_when_the_host_is_what_runs_out(machine):
    machine.add_level_zero_fake(
        integrated=1, free=64 * MIB, fault="error", at="context", code=OUT_OF_HOST_MEMORY
    )
    models.set_memory(machine, 32768, 64)
    assert machine.quick("--device", "level_zero").device("level_zero:0")["status"] == "busy"


def free_memory_on_level_zero(machine):
    (device,) = machine.report("devices", "--device", "level_zero")["devices"]
    return device["memory_free"], device["memory_free_measured"]


def test_the_page_cache_does_not_fill_an_integrated_gpu(machine):
    machine.add_level_zero_fake(integrated=1, free=64 * MIB)
    models.set_memory(machine, 32768, 5120)
    assert free_memory_on_level_zero(machine) == (5 * GIB, True)


@pytest.mark.parametrize(("used", "is_measured"), [(20 * MIB, True), (0, False)])
def test_sysman_counts_the_memory_that_the_driver_reserves(machine, used, is_measured):
    whole = 8 * GIB + 400 * MIB
    machine.add_level_zero_fake(memory=8 * GIB, sysman_size=whole, free=whole - used)
    assert free_memory_on_level_zero(machine) == (8 * GIB, is_measured)


def test_a_recent_level_zero_loader_finds_no_driver_through_its_run_path(machine):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_A770, "i915")
    prefix = machine.add_level_zero_fake(
        "libze_intel_gpu.so.1", real=True, vendor=hw.INTEL, bus=3
    ).parent
    del machine.env["ZE_ENABLE_ALT_DRIVERS"], machine.env["LD_LIBRARY_PATH"]
    loader = shutil.copy(components.from_conda("level-zero/lib/libze_loader.so.1"), prefix)
    app = link(machine.folder / "app/main", "int main() {}", loader, f"-Wl,-rpath,{prefix}")
    report = machine.report("devices", "--app", app)
    assert not report["devices"]
    assert "through a run path" in text_of(report.finding("level-zero-loader-mismatch"))


def test_a_mig_instance_does_not_get_its_cards_free_memory(machine):
    hw.install_cuda(machine)
    hw.install(machine, "vendor_runtime", "libnvidia-ml.so.1", card_memory=80 * GIB, free=70 * GIB)
    device = machine.report("devices", "--device", "cuda").device("cuda:0")
    assert (device["memory_total"], device.get("memory_free")) == (8 * GIB, None)


def test_vulkan_need_not_list_promoted_extensions_or_clear_what_failed(machine):
    source = """
        int vkEnumerateDeviceExtensionProperties(void *device, char *layer, int *count) {
            return *count = 0;
        }
        int vkCreateBuffer(void *device, void *info, void *allocator, long *buffer) {
            return *buffer = 8, -1;
        }
    """
    hw.install_vulkan(machine, "lvp_icd*")
    machine.env["LD_PRELOAD"] = str(link(machine.folder / "drivers/libodd.so", source, "-shared"))
    report = machine.quick("--device", "vulkan")
    assert report.faults == ["harmful-variable", "upload-failed"]
    assert report.device("vulkan:0")["platform"] == "llvmpipe"
