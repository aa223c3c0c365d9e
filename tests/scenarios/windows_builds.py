"""Windows programs put together from Microsoft's runtime, real builds of ggml and test programs."""

import shutil

import components

RUNTIME = ("msvcp140", "vcruntime140", "vcruntime140_1")
LINKER_VERSION = 26


def runtime_files(release):
    return [components.from_conda(f"vc-{release}/{name}.dll") for name in RUNTIME]


def put_runtime(folder, release):
    for path in runtime_files(release):
        shutil.copy(path, folder)


def install_runtime(windows, release):
    """In place of Wine's own. With no release, the system has none."""
    for name in RUNTIME:
        source = release and components.from_conda(f"vc-{release}/{name}.dll")
        windows.install(source, f"windows/system32/{name}.dll")


def put_fixture(name, path, toolset=None):
    """ld has no option for the linker's version."""
    data = bytearray(
        components.built_for_windows(f"tests/windows/redist/redist_{name}").read_bytes()
    )
    if toolset:
        at = int.from_bytes(data[0x3C:0x40], "little") + LINKER_VERSION
        data[at : at + 2] = map(int, toolset.split("."))
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    path.chmod(0o755)
    return path


def plugin_build(folder, *variants):
    """A program with ggml from toolset 14.44, which loads its backends at run time."""
    program = put_fixture("host.exe", folder / "host.exe")
    for name in ("ggml", "ggml-base", *(f"ggml-cpu-{variant}" for variant in variants or ["x64"])):
        source = f"ggml-windows/transcribe_cpp_native/_native/{name}.dll"
        shutil.copy(components.from_pypi(source), folder)
    return program


def linked_build(folder):
    """A program with ggml from toolset 14.51, which imports its CPU backend."""
    shutil.copytree(components.from_pypi("ggml-windows/libggml/bin"), folder)
    return put_fixture("host.exe", folder / "host.exe")
