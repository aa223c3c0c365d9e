"""The real drivers and programs that tests use. A missing one skips a test, and fails it in CI."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DOCTOR_BUILD", REPOSITORY / "build")).resolve()
# Test drivers and programs are never sanitized, so the builds can share them.
TEST_DRIVERS = Path(os.environ.get("DOCTOR_TEST_DRIVERS", BUILD)).resolve()
WINDOWS_BUILD = REPOSITORY / "build-windows"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
LAB = Path(os.environ.get("DOCTOR_LAB") or CACHE / "gpu-doctor")
LIBRARY_FOLDERS = [
    Path(f"/usr/lib/{os.uname().machine}-linux-gnu"),
    Path("/usr/lib64"),
    Path("/usr/lib"),
]

# Intel's GPU driver lists a GPU, compiles, accepts every launch and computes nothing.
CAPTURE_MODE = {
    "NEOReadDebugKeys": "1",
    "SetCommandStreamReceiver": "1",
    "ProductFamilyOverride": "tgllp",
}


def lacking(what):
    message = f"needs {what}"
    pytest.fail(message) if os.environ.get("CI") else pytest.skip(message)


def program(name):
    return shutil.which(name) or lacking(f"the program {name}")


def system_library(pattern):
    for folder in LIBRARY_FOLDERS:
        for path in sorted(folder.glob(pattern)):
            return path
    return lacking(f"the library {pattern}")


def from_conda(path):
    return (
        LAB / path
        if (LAB / path).exists()
        else lacking(f"{path} from conda-forge; install micromamba and rerun scripts/test")
    )


def from_pypi(path):
    return LAB / path if (LAB / path).exists() else lacking(f"{path} from PyPI; rerun scripts/test")


def trained_model(name):
    """A file that scripts/models.sh installs, such as "smollm2-Q4_0.gguf". Never change it."""
    return next(LAB.glob(f"models/*/{name}"), None) or lacking(f"{name}; rerun scripts/test")


def llama_cpp(release):
    """The program that continues a text, in release "5649", "9222" or, for slow tests, "newest"."""
    path = LAB / f"llama-{release}/bin" / ("llama-cli" if release == "5649" else "llama-completion")
    return path if path.exists() else lacking(f"llama.cpp {release}; rerun scripts/test")


def built(name):
    return BUILD / name if (BUILD / name).exists() else lacking(f"a build that has {name}")


def fake(name):
    path = TEST_DRIVERS / "tests" / name
    return path if path.exists() else lacking(f"a build that has tests/{name}")


def built_for_windows(name):
    path = WINDOWS_BUILD / name
    return path if path.exists() else lacking(f"{name} from scripts/windows -DDOCTOR_TESTS=ON")


def configured(name):
    """A setting of the build under test."""
    found = re.search(rf"^{name}:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
    return found[1] if found else ""


def inherited_options():
    """What the build under test was told about this machine."""
    return [f"-D{name}={configured(name)}" for name in ("DOCTOR_LEVEL_ZERO", "CMAKE_PREFIX_PATH")]


def build_variant(parent, *options, source=REPOSITORY):
    """Builds doctor again with other options, and returns the build folder."""
    subprocess.run(
        ["cmake", "-S", source, "-B", parent / "build", *inherited_options(), *options], check=True
    )
    subprocess.run(["cmake", "--build", parent / "build", "-j2"], check=True)
    return parent / "build"


def pocl():
    return system_library("libpocl.so.2")


def instant_backend():
    """What a test driver computes on where no compiler is needed. It knows only a quick check."""
    return fake("storm/libhost_opencl.so")


def intel_cpu_runtime():
    return from_conda("oneapi/lib/intel-ocl-cpu/libintelocl.so")


def intel_gpu_opencl():
    return system_library("intel-opencl/libigdrcl.so")


def intel_gpu_level_zero():
    return system_library("libze_intel_gpu.so.1")


def level_zero_loader(release):
    """The environment that selects the distribution's loader ("system") or a recent one."""
    built("kernels/tensor_ops.spv")
    if release == "system":
        system_library("libze_loader.so.1")
        return {}
    return {"LD_LIBRARY_PATH": str(from_conda("level-zero/lib"))}
