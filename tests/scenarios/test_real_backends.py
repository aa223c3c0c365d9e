"""ggml's real OpenCL and SYCL backends, on Intel's CPU runtime in the disguise of a GPU."""

import signal
import sys

import app_builds
import components
import machine as machines
import models
import pytest
from machine import text_of

pytestmark = pytest.mark.slow


class Backend:
    def __init__(self, machine, name):
        self.machine, self.prefix = machine, components.from_pypi(f"ggml-{name}")
        self.disguise = machine.folder / "drivers/libdisguise.so"
        self.plant()
        machine.register(self.disguise)
        machine.env["OCL_ICD_VENDORS"] = machines.VENDORS
        machine.env["XDG_CACHE_HOME"] = str(machine.folder / "cache")
        machine.env["GGML_OPENCL_KERNEL_CACHE_DIR"] = str(machine.folder / "cache")
        machine.env["LD_LIBRARY_PATH"] = str(components.from_conda("dpcpp/lib"))
        if name == "sycl":
            machine.env["LD_LIBRARY_PATH"] += f":{components.from_pypi('onemkl/lib')}"
            machine.env["LD_PRELOAD"] = str(components.fake("libcpu_for_onemkl.so"))

    def plant(self, **fault):
        runtime = components.from_conda("dpcpp/lib/intel-ocl-cpu/libintelocl.so")
        self.machine.fake("gpu_disguise", self.disguise, backend=runtime, **fault)

    def check(self, *arguments):
        return self.machine.report("--app", self.prefix / "bin", *arguments)

    def without_doctor(self, *arguments):
        program = [sys.executable, components.REPOSITORY / "tests/apps/one_op.py"]
        libraries = self.prefix / "bin"
        return self.machine.execute("env", "GGML_NO_BACKTRACE=1", *program, libraries, *arguments)


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """A first compilation takes minutes."""
    monkeypatch.setattr(machines, "PATIENCE", 1800)


def failed_kernels(device):
    ops = device["ops"].items()
    return {(op, kind) for op, kinds in ops for kind, counts in kinds.items() if "failed" in counts}


def test_opencl_is_ready_with_cold_caches_and_not_with_a_faulty_driver(machine):
    opencl = Backend(machine, "opencl")
    report = opencl.check()
    assert (report["verdict"], report.faults, report["cpu_only"]) == ("ready", [], False)
    ops = report.device("ggml:GPUOpenCL")["ops"]
    assert all(ops[op]["f16"]["passed"] for op in ("matmul", "flash_attention", "block"))

    opencl.plant(fault="lose-group", at="launch", kernel="rms_norm")
    report = opencl.check()
    assert (report["verdict"], report.faults) == ("not-ready", ["wrong-results"])
    assert ("rms_norm", "f32") in failed_kernels(report.device("ggml:GPUOpenCL"))


def test_sycl_fails_only_where_ggml_lacks_a_barrier(machine):
    sycl = Backend(machine, "sycl")
    report = sycl.check()
    device = report.device("ggml:SYCL0")
    assert (report.faults, failed_kernels(device)) == (["wrong-results"], {("group_norm", "f32")})
    assert "left_out" not in device["cases"]
    # Groups of 1,024 values and more are summed twice through the same local memory.
    assert sycl.without_doctor("group_norm", 16).stdout == "0 wrong\n"
    assert int(sycl.without_doctor("group_norm", 32).stdout.split()[0]) > 0


def test_sycl_with_a_faulty_driver(machine):
    sycl = Backend(machine, "sycl")
    sycl.plant(fault="lose-group", at="launch", kernel="mul_mat_vec_q4_0")
    report = sycl.check()
    assert (report["verdict"], report.faults) == ("not-ready", ["wrong-results"])
    assert ("matmul", "q4_0") in failed_kernels(report.device("ggml:SYCL0"))


def test_sycl_aborts_on_odd_row_counts_which_matters_only_to_such_a_model(machine):
    sycl = Backend(machine, "sycl")
    assert sycl.without_doctor("matmul", 64).stdout == "0 wrong\n"
    assert sycl.without_doctor("matmul", 67).returncode == -signal.SIGABRT

    def check(vocabulary):
        path = models.write_gguf(machine.folder / "m.gguf", *models.small(vocabulary=vocabulary))
        return sycl.check("--model", path, "--op", "matmul", "--type", "q4_K")

    usual = check(256)
    assert (usual["verdict"], usual.faults) == ("ready", [])
    assert "block_num_y % num_subgroups" in text_of(usual.finding("rare-shape-fails"))
    odd = check(257)
    assert (odd["verdict"], odd.roots) == ("not-ready", ["driver-crash"])
    assert odd.finding("driver-crash")["case"] == "matmul q4_K m=17 n=1 k=256"


def test_the_newest_type_of_weights_is_checked(machine):
    app = components.from_pypi("ggml-opencl/bin")
    report = machine.report("--app", app, "--device", "ggml:CPU", "--type", "f8_e4m3")
    assert (report["verdict"], report.faults) == ("ready", [])
    ops = report.device("ggml:CPU")["ops"]
    assert all(ops[op]["f8_e4m3"]["passed"] for op in ("matmul", "get_rows", "matmul_id"))


def test_a_wrong_kernel_for_repacked_weights_is_caught(machine):
    idle = app_builds.library(machine.folder / "idle.so", defines="ggml_gemm_q4_0_8x8_q8_0")
    machine.env["LD_PRELOAD"] = str(idle)
    report = machine.quick("--app", components.from_pypi("ggml-opencl/bin"))
    assert report.finding("wrong-results")["case"].endswith(" repacked")
