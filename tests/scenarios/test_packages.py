"""The packages and a fresh clone, each on a minimal Debian and away from the checkout."""

import fcntl
import json
import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import components
import pytest
from test_slow import PASSED_ON

pytestmark = pytest.mark.slow
INSTALL = "apt-get install -y -qq --no-install-recommends"
POCL = "pocl-opencl-icd ocl-icd-libopencl1"
ENTER = """mount -t overlay overlay -o "lowerdir=$1,upperdir=$2/upper,workdir=$2/work" "$2/root"
    for part in proc sys dev; do mount --rbind /$part "$2/root/$part"; done
    mount --bind "$2/given" "$2/root/mnt"
    exec chroot "$2/root" sh -ec "$3" """


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """Fills a folder once for all of xdist's workers."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared

    def make(name, fill):
        with open(shared / f"{name}.lock", "a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (shared / f"{name}.done").exists():
                fill(shared / name)
                (shared / f"{name}.done").touch()
        return shared / name

    return make


@pytest.fixture(scope="session")
def packages(once):
    components.program("dpkg")
    script = components.REPOSITORY / "scripts/package"
    folder = once("packages", lambda folder: subprocess.run([script, folder], check=True))
    subprocess.run(["sha256sum", "--check", "SHA256SUMS"], cwd=folder, check=True)
    (deb,), (tarball,) = folder.glob("*.deb"), folder.glob("*.tar.gz")
    return {"deb": deb, "tarball": tarball}


def bootstrap(root):
    release = re.search(r"VERSION_CODENAME=(\w+)", Path("/etc/os-release").read_text())[1]
    command = [components.program("debootstrap"), "--variant=minbase", release, root]
    subprocess.run(command, check=True)
    for name in ("etc/hosts", "etc/resolv.conf"):
        (root / name).write_text(Path("/", name).read_text())


class Debian:
    """A minimal root whose changes go to a layer of this test's own. `given` is its /mnt."""

    def __init__(self, base, folder):
        self.base, self.folder, self.given = base, folder, folder / "given"
        for name in ("upper", "work", "root", "given"):
            (folder / name).mkdir()

    def run(self, script, status=0):
        env = {
            "PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
            "HOME": "/root",
            "DEBIAN_FRONTEND": "noninteractive",
        } | {name: os.environ[name] for name in PASSED_ON if name in os.environ}
        command = ["unshare", "--mount", "sh", "-ec", ENTER, "sh", self.base, self.folder, script]
        result = subprocess.run(command, env=env, capture_output=True, text=True)
        assert result.returncode == status, result.stdout[-4000:] + result.stderr[-4000:]
        return result

    def does_the_main_job(self, doctor):
        report = json.loads(self.run(f"{doctor} --device opencl:cpu --format json").stdout)
        (device,) = report["devices"]
        assert (report["verdict"], device["status"], device["level"]) == ("ready", "ok", "standard")
        assert device["cases"]["passed"] > 100

        crashing = "perl -e 'unpack q(p), pack q(Q), 8'"
        result = self.run(f"{doctor} run --format json -- {crashing}", status=139)
        crash = json.loads(result.stderr)["findings"][0]["crash"]
        assert crash["signal"] == "SIGSEGV"
        assert "Perl_unpackstring" in [frame.get("function") for frame in crash["frames"]]


@pytest.fixture
def debian(once, tmp_path):
    if os.getuid() != 0:
        components.lacking("root, for debootstrap")
    return Debian(once("debian", bootstrap), tmp_path)


def test_lintian_accepts_the_deb(packages):
    command = [components.program("lintian"), "--show-overrides", packages["deb"]]
    result = subprocess.run(command, capture_output=True, text=True)
    # docs/reference/building.md gives the reasons for these two.
    assert result.stdout.splitlines() == [
        "W: gpu-doctor: hardening-no-pie [usr/bin/doctor]",
        "W: gpu-doctor: uses-dpkg-database-directly [usr/bin/doctor]",
    ]
    assert result.returncode == 0


def test_the_deb_brings_what_it_needs_and_leaves_nothing(debian, packages):
    shutil.copy(packages["deb"], debian.given)
    debian.run(f"apt-get update -qq; {INSTALL} /mnt/*.deb")
    assert "no-device" in debian.run("doctor", status=1).stdout
    debian.run("ls /usr/share/man/man1/doctor.1.gz /usr/share/zsh/vendor-completions/_doctor")
    debian.run(f"{INSTALL} {POCL}")
    debian.does_the_main_job("doctor")
    debian.run("dpkg --purge gpu-doctor")
    assert debian.run("find /usr /etc -name '*doctor*'").stdout == ""


def test_the_tarball_runs_where_it_is_unpacked(debian, packages):
    shutil.copy(packages["tarball"], debian.given)
    debian.run("tar -xf /mnt/*.tar.gz -C /opt")
    assert "no-device" in debian.run("/opt/gpu-doctor-*/bin/doctor", status=1).stdout
    debian.run(f"apt-get update -qq; {INSTALL} {POCL}")
    debian.does_the_main_job("/opt/gpu-doctor-*/bin/doctor")


def test_a_clone_builds_installs_and_outlives_its_checkout(debian):
    clone = [components.program("git"), "clone", "--bare", "--no-local", components.REPOSITORY]
    subprocess.run([*clone, debian.given / "doctor.git"], check=True)
    debian.run(f"""apt-get update -qq; {INSTALL} git {POCL}
        git clone file:///mnt/doctor.git /checkout
        /checkout/scripts/run --version
        cmake --install /checkout/build
        rm -r /checkout""")
    debian.does_the_main_job("doctor")


def test_the_tarball_has_every_licence_and_what_relinking_needs(packages, tmp_path):
    with tarfile.open(packages["tarball"]) as archive:
        archive.extractall(tmp_path)
    (documents,) = tmp_path.glob("*/share/doc/gpu-doctor")
    notice = (documents / "copyright").read_text()
    licences = dict(re.findall(r"^  (\S+), from .*: (licences/.*)", notice, re.MULTILINE))
    linked = ("jansson", "dw", "elf", "unwind", "z", "lzma", "bz2", "zstd", "supc++", "gcc")
    linked += ("nettle",)
    assert {f"lib{name}.a" for name in linked} <= set(licences)
    assert all("opyright" in (documents / path).read_text() for path in licences.values())
    for name in ("LGPL-3", "GPL-3"):
        assert "Version 3" in (documents / "licences/common-licenses" / name).read_text()

    with tarfile.open(documents / "source.tar.gz") as archive:
        archive.extractall(tmp_path / "source")
    options = ["-DDOCTOR_PORTABLE=ON", "-DCMAKE_BUILD_TYPE=None"]
    build = components.build_variant(tmp_path, *options, source=tmp_path / "source")
    assert "Usage" in subprocess.check_output([build / "doctor", "--help"], text=True)


def test_no_package_is_made_without_a_licence(tmp_path):
    # Without dpkg, nothing says which package holds the C++ runtime's archive.
    command = ["cmake", "-S", components.REPOSITORY, "-B", tmp_path, "-DDOCTOR_DPKG_QUERY="]
    subprocess.run([*command, *components.inherited_options()], check=True)
    result = subprocess.run(["cpack"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode != 0
    assert "No licence file was found for: libsupc++.a" in result.stderr
    assert not list(tmp_path.glob("*.deb"))


def test_the_stripped_program_still_names_a_drivers_throw(machine, packages, tmp_path):
    subprocess.run(["dpkg", "-x", packages["deb"], tmp_path / "deb"], check=True)
    machine.doctor = tmp_path / "deb/usr/bin/doctor"
    machine.add_opencl_fake(fault="throw", at="launch")
    assert machine.quick()["findings"][0]["crash"]["frames"][0]["function"] == "fake::throw_error()"
