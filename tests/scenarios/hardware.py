"""Plain-text hardware, and software that is installed for it."""

import json
import os
import shutil
from pathlib import Path

import components

INTEL, NVIDIA, AMD = 0x8086, 0x10DE, 0x1002
HD_620, IRIS_XE, ARC_A770, ARC_B580 = 0x5916, 0x9A49, 0x56A0, 0xE20B
CAPTURED_GPU = 0xFF20  # the id that Intel's driver reports in capture mode
RTX_4090, A100, RX_7900, RADEON_780M = 0x2684, 0x20B0, 0x744C, 0x15BF
MIB, GIB = 1 << 20, 1 << 30
LIBRARIES = next(folder for folder in components.LIBRARY_FOLDERS if folder.exists())


def add_gpu(machine, vendor, device, driver, bus=3, bar=16 * GIB, node=True, domain=0):
    """Returns the path of its device node."""
    address = f"{domain:04x}:{bus:02x}:00.0"
    folder = f"/sys/bus/pci/devices/{address}"
    for name, value in (("class", 0x030000), ("vendor", vendor), ("device", device)):
        machine.write(f"{folder}/{name}", f"{value:#06x}\n")
    machine.write(
        f"{folder}/resource",
        "0xa0000000 0xa0ffffff 0x140204\n0x0 0x0 0x0\n"
        f"{1 << 38:#x} {(1 << 38) + bar - 1:#x} 0x14220c\n",
    )
    if not driver:
        return None
    machine.place(f"{folder}/driver").symlink_to(f"../../../bus/pci/drivers/{driver}")
    machine.place(f"/sys/bus/pci/drivers/{driver}/{address}").symlink_to(f"../../devices/{address}")
    paths = [f"/dev/dri/renderD{128 + bus}"]
    if driver == "nvidia":
        machine.write(
            f"/proc/driver/nvidia/gpus/{address}/information", f"Device Minor: \t {bus}\n"
        )
        machine.write(
            "/proc/driver/nvidia/version",
            "NVRM version: NVIDIA UNIX x86_64 Kernel Module  580.65.06  Sun Jul 27\n",
        )
        paths = [f"/dev/nvidia{bus}", "/dev/nvidiactl", "/dev/nvidia-uvm"]
    elif driver != "vfio-pci":
        machine.write(f"{folder}/drm/{Path(paths[0]).name}/dev", "226:128\n")
    if driver == "amdgpu":
        paths.append("/dev/kfd")
    for path in paths if node else []:
        machine.write(path)
    return paths[0]


def set_kernel(machine, release):
    machine.write("/proc/sys/kernel/osrelease", release + "\n")


def set_kernel_log(machine, *lines):
    machine.write(
        "/dev/kmsg", "".join(f"3,{number},1000,-;{line}\n" for number, line in enumerate(lines))
    )


def set_distribution(machine, name, version=""):
    machine.write(
        "/etc/os-release", f'ID={name}\nVERSION_ID="{version}"\nPRETTY_NAME="{name} {version}"\n'
    )


def set_packages(machine, **versions):
    stanzas = (
        f"Package: {name.replace('_', '-')}\nStatus: install ok installed\nVersion: {version}\n"
        for name, version in versions.items()
    )
    machine.write("/var/lib/dpkg/status", "\n".join(stanzas))


def install(machine, kind, path, **settings):
    """A test driver under a real one's name."""
    path = LIBRARIES / path
    machine.fake(kind, machine.place(path), **settings)
    return path


def install_cuda(machine, path="libcuda.so.1", **settings):
    return install(machine, "vendor_runtime", path, **({"bus": 3} | settings))


def install_opencl(machine, library, vendor, registered=True, real=False, **settings):
    path = install(
        machine,
        "opencl",
        library,
        backend=components.pocl() if real else components.instant_backend(),
        vendor=vendor,
        **({"bus": 3} | settings),
    )
    if vendor == INTEL:
        machine.write(LIBRARIES / "libigc.so.2", "stands for Intel's compiler")
    if registered:
        machine.register(path)
    return path


def install_intel(machine, real=False, **settings):
    """Drivers that pass, on OpenCL and Level Zero."""
    install_opencl(machine, "intel-opencl/libigdrcl.so", INTEL, real=real, **settings)
    install(
        machine,
        "level_zero",
        "libze_intel_gpu.so.1",
        backend=components.intel_cpu_runtime() if real else components.instant_backend(),
        vendor=INTEL,
        **({"bus": 3} | settings),
    )
    machine.env |= components.level_zero_loader("recent")


def install_real_intel(machine, version=None):
    """Intel's real drivers, which find no GPU here. With `version`, they pose as that release."""
    machine.register(components.intel_gpu_opencl())
    if not version:
        machine.add_intel_level_zero()
        return
    name = f"libze_intel_gpu.so.1.3.{version.split('.')[2]}"
    machine.place(LIBRARIES / "libze_intel_gpu.so.1").symlink_to(name)
    shutil.copy(components.intel_gpu_level_zero(), machine.place(LIBRARIES / name))
    set_packages(machine, intel_opencl_icd=f"{version}-1")


def install_vulkan(machine, pattern):
    """One of Mesa's real drivers."""
    found = [
        path for path in Path("/usr/share/vulkan/icd.d").glob(pattern) if "i686" not in path.name
    ]
    manifest = found[0] if found else components.lacking(f"Mesa's Vulkan driver {pattern}")
    machine.write(manifest, manifest.read_text())


def activate_oneapi(machine, name="oneapi", with_recent_loader=True):
    folders = [components.from_conda(f"{name}/lib")] + [
        components.from_conda("level-zero/lib")
    ] * with_recent_loader
    machine.env["LD_LIBRARY_PATH"] = os.pathsep.join(map(str, folders))


def install_hip(machine, compiler=None, **settings):
    """`compiler` has the settings of a test compiler, which is left out without them."""
    install(machine, "vendor_runtime", "libamdhip64.so.6", **({"bus": 3} | settings))
    if compiler is not None:
        components.program("c++")
        install(machine, "hiprtc", "libhiprtc.so.6", **compiler)


def install_vulkan_gpu(machine, library, vendor, **settings):
    """Mesa's software renderer, presented as a GPU."""
    backend = components.system_library("libvulkan_lvp.so")
    path = machine.fake(
        "vulkan", machine.folder / "drivers" / library, backend=backend, vendor=vendor, **settings
    )
    driver = {"library_path": str(path), "api_version": "1.3.0"}
    machine.write(
        f"/usr/share/vulkan/icd.d/{library}.json",
        json.dumps({"file_format_version": "1.0.0", "ICD": driver}),
    )
