"""Small builds with the files, names and symbols of real ones, for checks that load nothing."""

import fcntl
import os
import subprocess

import components

PROCESSOR_OFFSET = 18  # of e_machine
FOREIGN = {"x86_64": (183, "64-bit ARM"), "aarch64": (62, "x86-64")}[os.uname().machine]
LINKER_KINDS = [
    "linux-library-missing",
    "oneapi-runtime-not-found",
    "oneapi-soname-mismatch",
    "oneapi-mixed-install",
    "libstdcxx-too-old",
    "glibc-too-old",
    "library-symbol-missing",
    "opencl-wrong-loader",
    "level-zero-loader-mismatch",
    "wrong-architecture",
    "library-damaged",
    "dll-shadowing",
]


def make_once(path, source, make):
    """`make` writes the file that it is given. A file that another of xdist's workers may be
    running must not be replaced."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{path}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists() or path.stat().st_mtime < source.stat().st_mtime:
            make(draft := path.with_name(f"draft-{path.name}"))
            draft.replace(path)
    return path


def link(path, source, *options):
    path.parent.mkdir(parents=True, exist_ok=True)
    command = [components.program("gcc"), "-w", "-fPIC", "-o", path, "-x", "c", "-", "-x", "none"]
    subprocess.run([*command, "-Wl,--no-as-needed", *options], input=source, text=True, check=True)
    return path


def functions(defines="", calls=""):
    """`calls` are made by a function that nothing calls."""
    declared = "".join(f"void {name}(void);" for name in calls.split())
    called = "".join(f"{name}();" for name in calls.split())
    defined = "".join(f"void {name}(void) {{}}" for name in defines.split())
    return f"{declared}{defined} __attribute__((used)) static void unused(void) {{{called}}}"


def library(path, *options, defines="", calls="", soname=None, version=None):
    if version:
        path.parent.mkdir(parents=True, exist_ok=True)
        script = path.with_name("versions.map")
        script.write_text(f"{version} {{ global: *; }};")
        options = (*options, f"-Wl,--version-script={script}")
    return link(
        path, functions(defines, calls), "-shared", f"-Wl,-soname,{soname or path.name}", *options
    )


def program(path, *options, defines="", calls=""):
    source = functions(defines, calls) + "int main(void) { return 0; }"
    return link(path, source, "-Wl,--allow-shlib-undefined", *options)


def runpath(folders="$ORIGIN"):
    return f"-Wl,--enable-new-dtags,-rpath,{folders}"


def rpath(folders="$ORIGIN"):
    return f"-Wl,--disable-new-dtags,-rpath,{folders}"


def plugin(folder, name, *options, calls=""):
    return library(
        folder / f"libggml-{name}.so",
        runpath(),
        folder / "libggml-base.so",
        *options,
        defines="ggml_backend_init",
        calls=f"ggml_init {calls}",
    )


def ggml(folder, linked=False, extra=""):
    """Returns its program. `extra` are further functions of libggml-base."""
    base = library(folder / "libggml-base.so", defines=f"ggml_init {extra}")
    if linked:
        backends = [
            library(folder / "libggml-cpu.so", runpath(), base, defines="ggml_backend_cpu_reg")
        ]
    else:
        backends = []
        plugin(folder, "cpu")
    registry = library(
        folder / "libggml.so",
        runpath(),
        *backends,
        base,
        defines="ggml_backend_dev_count",
        calls=extra,
    )
    return program(folder / "llama-cli", runpath(), registry, calls="ggml_backend_dev_count")


def make_foreign(path):
    contents = bytearray(path.read_bytes())
    contents[PROCESSOR_OFFSET] = FOREIGN[0]
    path.write_bytes(contents)


def inspect(machine, app):
    return machine.report("--no-load", "--app", app)


def layout(machine, app):
    return inspect(machine, app)["facts"]["app"]


def backends_of(app):
    return [(backend["name"], os.path.basename(backend["path"])) for backend in app["backends"]]


def linker_findings(report):
    return [f for f in report["findings"] if f["id"] in LINKER_KINDS and f["link"] == "app"]


def only_finding(machine, app, kind):
    (finding,) = linker_findings(inspect(machine, app))
    assert (finding["id"], finding["api"]) == (kind, "ggml")
    return finding
