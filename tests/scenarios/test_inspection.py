"""--sysroot, --no-load, the facts of the system, and the catalogue."""

import json
import os
import subprocess

import components
import hardware as hw
import pytest


class Tree:
    """A recorded machine, which needs no namespace."""

    def __init__(self, root):
        self.root = root

    def place(self, path):
        inside = self.root / str(path).lstrip("/")
        inside.parent.mkdir(parents=True, exist_ok=True)
        inside.unlink(missing_ok=True)
        return inside

    def write(self, path, contents=""):
        self.place(path).write_text(contents)


@pytest.fixture
def tree(tmp_path):
    return Tree(tmp_path / "recorded")


def test_no_load_loads_nothing(machine):
    machine.add_opencl_fake(fault="abort", at="load")
    report = machine.report("--no-load")
    assert (report["verdict"], report["devices"], report.faults) == ("inspected", [], [])


def test_the_system_is_read_from_the_tree(machine, tree):
    tree.write("/usr/lib/os-release", "PRETTY_NAME='Recorded Linux'\nID=recorded\n")
    tree.place("/etc/os-release").symlink_to("/usr/lib/os-release")
    hw.set_kernel(tree, "6.1.0")
    tree.write("/proc/meminfo", "MemTotal:       32000000 kB\nMemAvailable:   1000 kB\n")
    tree.write("/proc/cpuinfo", "model name\t: Old CPU\nflags\t: sse4_2 avx hypervisor\n")
    tree.write("/proc/self/cgroup", "0::/jobs/seven\n")
    tree.write("/sys/fs/cgroup/jobs/memory.max", f"{2 * hw.GIB}\n")
    tree.write("/sys/fs/cgroup/jobs/seven/memory.max", "max\n")
    system = machine.report("--sysroot", tree.root)["facts"]["system"]
    assert system["memory"] == {
        "total": 32000000 * 1024,
        "available": 1024000,
        "cgroup_limit": 2 * hw.GIB,
    }
    assert (system["cpu"]["instruction_sets"], system["virtual_machine"]) == (
        ["sse4_2", "avx"],
        True,
    )
    assert (
        "Recorded Linux, Linux 6.1.0, Old CPU (AVX), 31 GiB (limited to 2 GiB)"
        in machine.run("--sysroot", tree.root).stdout
    )


def test_a_tree_of_hardware_alone_says_nothing_about_software(machine, tree):
    hw.add_gpu(tree, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.add_gpu(tree, hw.AMD, hw.RX_7900, "amdgpu", bus=4)
    tree.write("/sys/bus/pci/devices/0000:04:00.0/current_link_width", "4\n")
    report = machine.report("--sysroot", tree.root)
    assert (report["verdict"], report.faults) == ("inspected", [])
    assert (report["cards"][1]["largest_bar"], report["cards"][1]["link"]) == (
        16 * hw.GIB,
        {"width": "4"},
    )


def test_a_recorded_hd_620_with_only_a_cpu_platform(machine, tree):
    hw.add_gpu(tree, hw.INTEL, hw.HD_620, "i915")
    tree.write("/etc/OpenCL/vendors/intel64.icd", "libintelocl.so\n")
    report = machine.report("--sysroot", tree.root)
    assert (report["verdict"], report.roots) == ("not-ready", ["level-zero-missing"])


def test_odd_files_in_a_tree_do_no_harm(machine, tree):
    hw.add_gpu(tree, hw.INTEL, hw.ARC_A770, "i915")
    os.mkfifo(tree.place("/etc/OpenCL/vendors/pipe.icd"))
    os.mkfifo(tree.place("/dev/kmsg"))
    tree.place("/etc/OpenCL/vendors/loop.icd").symlink_to("loop.icd")
    tree.place("/etc/os-release").symlink_to("../../../../../../../../etc/os-release")
    tree.place("/usr/lib/libOpenCL.so.1").write_bytes(components.pocl().read_bytes()[:3000])
    tree.write("/etc/ld.so.cache", "glibc-ld.so.cache1.1" + "\x7f" * 100)
    tree.write("/usr/share/vulkan/icd.d/x.json", "[" * 5000)
    report = machine.report("--sysroot", tree.root)
    assert report["facts"]["system"]["distribution"] == {}
    assert "it is cut short" in str(report.finding("loader-unusable"))


def test_packages_from_dpkg_and_pacman(machine, tree):
    tree.write(
        "/var/lib/dpkg/status",
        "Package: libze1\nStatus: install ok installed\nVersion: 1.8.12-1\n\n"
        "Package: pocl-opencl-icd\nStatus: deinstall ok config-files\nVersion: 3\n\n"
        "Package: vim\nStatus: install ok installed\nVersion: 9\n",
    )
    tree.write("/var/lib/pacman/local/intel-compute-runtime-25.18.33578.6-1/desc")
    hw.set_kernel(tree, "6.1")
    assert machine.report("--sysroot", tree.root)["facts"]["packages"] == {
        "libze1": "1.8.12-1",
        "intel-compute-runtime": "25.18.33578.6-1",
    }


def test_packages_from_rpm(machine, tree, tmp_path):
    spec = tmp_path / "a.spec"
    spec.write_text(
        "Name: intel-level-zero\nVersion: 25.18.33578.6\nRelease: 1\n"
        "Summary: s\nLicense: MIT\nBuildArch: noarch\n%description\n%files\n"
    )
    subprocess.run(
        [components.program("rpmbuild"), "-bb", "--define", f"_topdir {tmp_path}", spec], check=True
    )
    database = tree.place("/var/lib/rpm")
    subprocess.run(
        ["rpm", "--dbpath", database, "-i", "--justdb", "--nodeps", *tmp_path.glob("RPMS/*/*.rpm")],
        check=True,
    )
    hw.set_kernel(tree, "6.1")
    assert machine.report("--sysroot", tree.root)["facts"]["packages"] == {
        "intel-level-zero": "25.18.33578.6-1"
    }


def test_the_winning_loader_is_the_one_that_is_loaded(machine):
    machine.env["LD_LIBRARY_PATH"] = str(components.from_conda("oneapi/lib"))
    for api in machine.report("devices")["facts"]["apis"].values():
        assert api["loader"].get("path") == api["listing"]["result"]["loader"].get("path")


def test_only_relevant_variables_are_recorded(machine):
    machine.env |= {"ZE_FLAT_DEVICE_HIERARCHY": "FLAT", "API_TOKEN": "hunter2"}
    report = machine.report("--no-load")
    assert report["facts"]["variables"]["values"]["ZE_FLAT_DEVICE_HIERARCHY"] == "FLAT"
    assert "hunter2" not in str(report)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--sysroot", "/no/such"], "No such file"),
        (["--sysroot", "/usr/bin"], "no sys, proc, etc or usr"),
        (["--ignore", "smal-bar"], "did you mean 'small-bar'?"),
        (["--ignore", "small-bar@gpus"], "did you mean 'gpu'?"),
        (["--ignore", "requirement-unmet"], "ask for less"),
        (["--no-load", "--require", "gpu"], "no kernel runs"),
        (["env", "--no-load"], "loads drivers"),
        (["explain"], "needs a log file"),
        (["explain", "level-zero-mising"], "'level-zero-missing'"),
        (["--require", "sycl"], "has no kernels for SYCL"),
    ],
)
def test_a_mistake_is_named(machine, arguments, words):
    result = machine.run(*arguments)
    assert (result.returncode, words in result.stderr) == (2, True)


def test_the_page_of_findings_is_the_catalogue(machine):
    page = (components.REPOSITORY / "docs/reference/findings.md").read_text()
    assert machine.run("explain", "all").stdout == page
    assert "Resizable BAR" in machine.run("explain", "small-bar").stdout


def test_the_catalogue_comes_in_the_format_that_was_asked_for(machine):
    saved = machine.folder / "entry.md"
    result = machine.run("explain", "small-bar", "--format", "json", "-o", saved)
    [entry] = json.loads(result.stdout)["catalogue"]
    assert (entry["id"], entry["title"]) == ("small-bar", "<card> lacks Resizable BAR")
    assert saved.read_text() in (components.REPOSITORY / "docs/reference/findings.md").read_text()
    assert saved.read_text().startswith("## small-bar\n")
    in_ci = machine.run("explain", "small-bar", "--format", "junit")
    assert (in_ci.returncode, in_ci.stdout) == (0, machine.run("explain", "small-bar").stdout)
