"""A Radeon that only HIP reaches: doctor's kernels through test libraries that execute their
source, and through ROCm's real compilers."""

import struct

import components
import hardware as hw
import pytest
from machine import text_of

AMD_GPU_MACHINE = 224
# As the low byte of a code object's flags names them.
PROCESSORS = {"gfx906:xnack-": 0x2F, "gfx90a:sramecc+:xnack-": 0x3F, "gfx1030": 0x36}
NEWER_PROCESSORS = {"gfx942": 0x4C, "gfx1100": 0x41, "gfx1201": 0x4E}


@pytest.fixture
def radeon(machine):
    hw.add_gpu(machine, hw.AMD, hw.RX_7900, "amdgpu")
    return machine


@pytest.mark.parametrize(("level", "cases"), [("quick", 2), ("standard", 330)])
def test_a_radeon_passes_by_hip_alone(radeon, level, cases):
    hw.install_hip(radeon, compiler={})
    report = radeon.report("--level", level, "--require", "hip", "--strict")
    assert (report["verdict"], report["cpu_only"], report.faults) == ("ready", False, [])
    assert report.device("hip:0")["cases"] == {"passed": cases, "failed": 0, "unsupported": 0}


@pytest.mark.parametrize(
    ("runtime", "compiler", "fault"),
    [
        ({}, {"replace": "quant - 8", "with": "quant - 7"}, "wrong-results"),
        ({}, {"replace": "__syncthreads()", "with": ""}, "wrong-results"),
        ({"fault": "skip", "at": "launch"}, {}, "wrong-results"),
        ({"fault": "error", "at": "launch", "code": 719}, {}, "kernel-launch-failed"),
        ({"fault": "segfault", "at": "context"}, {}, "driver-crash"),
    ],
)
def test_a_radeon_fails_by_hip_alone(radeon, runtime, compiler, fault):
    hw.install_hip(radeon, compiler, **runtime)
    report = radeon.quick()
    assert (report["verdict"], report.roots) == ("not-ready", [fault])


@pytest.mark.parametrize(
    ("compiler", "reason"),
    [
        (None, "libhiprtc.so.6"),
        ({"replace": "#line 1", "with": "#error no such target"}, "HIPRTC_ERROR_COMPILATION"),
        ({"fault": "segfault", "at": "compile"}, "SIGSEGV"),
    ],
)
def test_without_a_kernel_the_card_is_not_tested_and_no_cpu_vouches(radeon, compiler, reason):
    hw.install_hip(radeon, compiler)
    radeon.add_pocl()
    report = radeon.quick()
    assert (report["verdict"], report.faults) == ("unknown", [])
    assert reason in text_of(report.finding("gpu-not-tested"))


def test_an_untested_card_beside_one_that_passes(radeon):
    hw.install_hip(radeon)
    hw.add_gpu(radeon, hw.NVIDIA, hw.RTX_4090, "nvidia", bus=4)
    hw.install_cuda(radeon, bus=4)
    report = radeon.quick()
    assert (report["verdict"], report.faults) == ("ready", [])
    assert report.finding("gpu-not-tested")["card"] == "pci:0000:03:00.0"
    for asked in (["--require", "gpu=2"], ["--device", "hip"]):
        assert radeon.quick(*asked)["verdict"] == "unknown"


def compile_for_real(machine, libraries, architecture):
    """The processor of the code object that reaches the runtime, which cannot run it. `libraries`
    are put beside the runtime, by name."""
    folder, kept = machine.folder / "drivers", machine.folder / "kernels.hsaco"
    for name, library in libraries.items():
        if name != "libamdhip64.so.6":
            (folder / name).symlink_to(library)
    runtime = folder / "libamdhip64.so.6"
    machine.fake("vendor_runtime", runtime, bus=3, architecture0=architecture, keep=kept)
    machine.env["LD_LIBRARY_PATH"] = str(folder)
    (refusal,) = [f for f in machine.report()["findings"] if f.get("api") == "hip"]
    assert "hipModuleLoadData" in text_of(refusal)
    code = kept.read_bytes()
    for kernel in ("matmul_q4_0", "get_rows_q6_K", "softmax_f32", "copy_f16"):
        assert f"{kernel}.kd\0".encode() in code
    return struct.unpack_from("<H", code, 18)[0], code[48]


@pytest.mark.parametrize("architecture", PROCESSORS)
def test_rocm_5_compiles_the_kernels(radeon, architecture):
    compiler = components.system_library("libamdhip64.so.5").resolve()
    code_is_for = compile_for_real(radeon, {"libhiprtc.so.6": compiler}, architecture)
    assert code_is_for == (AMD_GPU_MACHINE, PROCESSORS[architecture])


@pytest.mark.parametrize(("architecture", "number"), NEWER_PROCESSORS.items())
def test_rocm_6_compiles_the_kernels(radeon, architecture, number):
    libraries = {path.name: path for path in components.from_conda("hip/lib").glob("*.so.*")}
    assert compile_for_real(radeon, libraries, architecture) == (AMD_GPU_MACHINE, number)
