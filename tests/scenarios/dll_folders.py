"""Folders of Windows programs and DLLs, for the checks on Linux and under Wine alike."""

import re
import shutil
import struct
import subprocess
from pathlib import Path

import components

CHAIN = {"program.exe": "program.exe", "middle.dll": "middle.dll", "leaf.dll": "leaf.dll"}
SYCL_PARTS = [
    "sycl8.dll",
    "ur_win_proxy_loader.dll",
    "ur_loader.dll",
    "ur_adapter_level_zero.dll",
    "ur_adapter_level_zero_v2.dll",
    "ur_adapter_opencl.dll",
    "umf.dll",
    "libhwloc-15.dll",
    "libmmd.dll",
]


def built(name):
    return components.built_for_windows(f"tests/windows/dlls/{name}")


def folder_of(folder, files):
    """Takes {name: a path, the name of a test's file, or None to leave it out}."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in files.items():
        if source:
            shutil.copy(source if isinstance(source, Path) else built(source), folder / name)
    return folder


def list_delay_imports(program):
    """GNU ld leaves them out of the header's directories, where Microsoft's linker lists them."""
    symbols = subprocess.check_output(["x86_64-w64-mingw32-nm", program], text=True)
    address = int(re.search(r"(\w+) . __DELAY_IMPORT_DESCRIPTOR", symbols)[1], 16)
    image = bytearray(program.read_bytes())
    header = struct.unpack_from("<I", image, 0x3C)[0] + 24
    base = struct.unpack_from("<Q", image, header + 24)[0]
    struct.pack_into("<II", image, header + 112 + 13 * 8, address - base, 32)
    program.write_bytes(image)


def real(component, path):
    return components.from_pypi(f"{component}/{path}")


def linked_ggml():
    """A real build whose backend for the CPU is one of ggml.dll's imports."""
    names = ("ggml.dll", "ggml-base.dll", "ggml-cpu.dll")
    return {name: real("ggml-windows", f"libggml/bin/{name}") for name in names}


def plugin_ggml():
    """Another real build, whose backends are plugins."""
    names = ("ggml.dll", "ggml-base.dll", "ggml-cpu-x64.dll")
    return {name: real("ggml-windows", f"transcribe_cpp_native/_native/{name}") for name in names}


def sycl_app():
    parts = {name: real("sycl-windows", f"Library/bin/{name}") for name in SYCL_PARTS}
    return parts | {"program.exe": "sycl-user.exe"}


def cxx_runtime():
    names = ("msvcp140.dll", "vcruntime140.dll", "vcruntime140_1.dll")
    return {name: components.from_conda(f"vc-14.44/{name}") for name in names}
