"""The shipped SPIR-V, through the real loaders and a test driver that really executes it."""

import subprocess

import components
import pytest
from machine import text_of

GIB = 1 << 30
loaders = pytest.mark.parametrize("loader", ["system", "recent"])


@loaders
def test_the_shipped_spirv_computes_every_case(machine, loader):
    machine.add_level_zero_fake(bus=3, real=True)
    machine.env |= components.level_zero_loader(loader) | {
        "ZE_ENABLE_VALIDATION_LAYER": "1",
        "ZE_ENABLE_PARAMETER_VALIDATION": "1",
    }
    report = machine.report("--require", "level_zero:gpu")
    assert (report["verdict"], report["cpu_only"], report.faults) == ("ready", False, [])
    device = report.device("level_zero:0")
    assert device["cases"] == {"passed": 330, "failed": 0, "unsupported": 0}
    assert (device["pci"], device["driver_version"], device["sub_group_sizes"]) == (
        "0000:03:00.0",
        "1.3.30000",
        [16],
    )
    assert (device["memory_total"], device["memory_free"], device["memory_free_measured"]) == (
        8 * GIB,
        6 * GIB,
        True,
    )


def test_the_small_spirv_of_a_quick_check_computes(machine):
    machine.add_level_zero_fake(real=True)
    report = machine.quick("--require", "level_zero:gpu")
    assert (report["verdict"], report.device("level_zero:0")["cases"]["passed"]) == ("ready", 2)


@pytest.mark.parametrize(
    ("variables", "mode"), [({}, "zesInit"), ({"ZES_ENABLE_SYSMAN": "1"}, "legacy")]
)
def test_sysman_modes_are_not_mixed(machine, variables, mode):
    machine.add_level_zero_fake()
    machine.env |= components.level_zero_loader("recent") | variables
    report = machine.report("devices")
    assert report["facts"]["apis"]["level_zero"]["measuring"]["result"]["sysman"] == mode
    assert report.device("level_zero:0")["memory_free"] == 6 * GIB


def test_free_equal_to_total_is_no_measurement(machine):
    machine.add_level_zero_fake(free=8 * GIB)
    machine.env |= components.level_zero_loader("system")
    assert machine.report("devices").device("level_zero:0")["memory_free_measured"] is False
    assert "not a measurement" in machine.run("devices").stdout


def test_a_driver_that_only_ze_init_drivers_finds_is_listed(machine):
    machine.add_level_zero_fake(only_init_drivers=1)
    machine.env |= components.level_zero_loader("recent")
    assert machine.quick().device("level_zero:0")["status"] == "ok"


@loaders
def test_a_crashing_driver_is_told_from_a_healthy_one(machine, loader):
    machine.add_level_zero_fake("libze_good.so", name="Good GPU")
    bad = machine.add_level_zero_fake("libze_bad.so", fault="segfault", at="init")
    machine.env |= components.level_zero_loader(loader)
    report = machine.quick()
    assert report.faults == ["driver-crash", "driver-conflict"]
    assert report.finding("driver-crash")["library"] == str(bad)
    assert report.device("Good GPU")["status"] == "ok"


def test_the_build_log_is_kept(machine):
    machine.add_level_zero_fake(
        fault="error", at="build", code=0x70000004, log="error: no such target"
    )
    machine.env |= components.level_zero_loader("system")
    text = text_of(machine.quick().finding("kernel-build-failed"))
    assert "ZE_RESULT_ERROR_MODULE_BUILD_FAILURE (0x70000004)" in text
    assert "error: no such target" in text


def test_an_npu_is_listed_and_left_alone(machine):
    machine.add_pocl()
    machine.add_level_zero_fake(type="npu", fault="abort", at="context")
    machine.env |= components.level_zero_loader("system")
    report = machine.quick()
    assert (report["verdict"], report["cpu_only"], report.faults) == ("ready", True, [])
    assert "NPU" in report.device("level_zero:0")["skipped"]


@pytest.mark.parametrize("module", ["tensor_ops", "fresh", "all_ops"])
@pytest.mark.parametrize("generation", ["tgllp", "dg2"])
def test_the_spirv_compiles_for_real_gpus(tmp_path, module, generation):
    spirv = components.built(f"kernels/{module}.spv")
    command = [
        components.program("ocloc"),
        "compile",
        "-spirv_input",
        "-file",
        spirv,
        "-device",
        generation,
    ]
    subprocess.run(command, cwd=tmp_path, check=True)
    (binary,) = tmp_path.glob("*.bin")
    assert (b"fresh" if module == "fresh" else b"matmul_q4_0") in binary.read_bytes()


def test_a_crash_in_sysman_costs_only_the_free_memory_figure(machine):
    machine.add_level_zero_fake(fault="segfault", at="sysman")
    report = machine.quick()
    assert (report["verdict"], report.faults) == ("ready", ["free-memory-query-failed"])
    assert "memory_free" not in report.device("level_zero:0")


@pytest.mark.parametrize("module", ["tensor_ops", "fresh", "all_ops", "memory", "speed"])
def test_the_spirv_is_valid(module):
    spirv = components.built(f"kernels/{module}.spv")
    subprocess.run([components.program("spirv-val"), "--target-env", "spv1.2", spirv], check=True)


@loaders
def test_intels_extension_gets_the_drivers_own_handle_beside_a_second_driver(machine, loader):
    machine.add_level_zero_fake(version_string="1.3.30049+10")
    machine.add_level_zero_fake("libze_npu.so", type="npu", name="Test NPU", uuid=7)
    machine.env |= components.level_zero_loader(loader)
    report = machine.report("devices")
    assert (report.faults, report.device("Test GPU")["driver_version"]) == ([], "1.3.30049+10")
