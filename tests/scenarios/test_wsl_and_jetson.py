"""Platforms whose GPU is not on the PCI bus, and whose driver no distribution may replace."""

import os
import re
import shutil

import components
import hardware as hw
import pytest
import sandbox

VIDEO, RENDER = 44, 104
WINDOWS_DRIVERS = {
    hw.AMD: "u0407196.inf_amd64_5f1c0a7e2b9d4c63/amdkmdag.sys",
    hw.INTEL: "iigd_dch.inf_amd64_0b7d41c2e6a3f958/igdkmdn64.sys",
}
HARMFUL = re.compile(
    r"ubuntu-drivers|nvidia-driver|nvidia-\w+-icd|nvidia_uvm|modprobe|udevadm|reboot|/dev/kfd"
    r"|(install|update) (the|this|your|NVIDIA's) (card's |GPU's )?driver",
    re.IGNORECASE,
)


def advice_in(findings):
    return " ".join(
        f"{fix['text']} {fix.get('command', '')}" for f in findings for fix in f["fixes"]
    )


def assert_healthy(report):
    assert (report["verdict"], report["cpu_only"], report.faults) == ("ready", False, [])
    assert not HARMFUL.search(advice_in(report["findings"]))


def assert_fails(report, root, advice):
    assert (report["verdict"], report.roots) == ("not-ready", [root])
    assert advice in advice_in(report["findings"][:1])
    assert not HARMFUL.search(advice_in(report["findings"]))


@pytest.fixture
def wsl(machine):
    hw.set_kernel(machine, "6.6.87.2-microsoft-standard-WSL2")
    hw.set_distribution(machine, "ubuntu", "24.04")
    hw.add_gpu(machine, 0x1414, 0x008E, "dxgkrnl", bus=9, node=False)
    machine.write("/dev/dxg")
    machine.add_pocl()
    return machine


def share_driver(machine, vendor):
    machine.write(f"/usr/lib/wsl/drivers/{WINDOWS_DRIVERS[vendor]}")


def lend_cuda(machine, **settings):
    machine.write("/usr/lib/wsl/lib/libcuda.so.1")
    hw.install_cuda(machine, **settings)


def test_nvidia_under_wsl2_beside_software_for_other_gpus(wsl):
    lend_cuda(wsl)
    share_driver(wsl, hw.INTEL)
    share_driver(wsl, hw.AMD)
    hw.install_hip(wsl, devices=0)
    assert_healthy(wsl.quick())


def test_amd_under_wsl2(wsl):
    share_driver(wsl, hw.AMD)
    hw.install_hip(wsl, compiler={})
    assert_healthy(wsl.quick())


def test_intel_under_wsl2(wsl):
    share_driver(wsl, hw.INTEL)
    hw.install_opencl(wsl, "intel-opencl/libigdrcl.so", hw.INTEL)
    assert_healthy(wsl.quick())


def test_wsl2_without_a_sign_of_a_gpu(wsl):
    report = wsl.quick()
    assert (report["verdict"], report["cpu_only"], report.faults) == ("ready", True, [])


@pytest.mark.parametrize("windows_tells", [True, False])
def test_hip_without_a_device_under_wsl2(wsl, windows_tells):
    if windows_tells:
        share_driver(wsl, hw.AMD)
    hw.install_hip(wsl, devices=0)
    hw.install_vulkan(wsl, "radeon_icd*")
    assert_fails(wsl.quick(), "gpu-unusable", "driver in Windows")


def test_intels_real_driver_without_a_device_under_wsl2(wsl):
    hw.install_real_intel(wsl)
    assert_fails(wsl.quick(), "gpu-unusable", "driver in Windows")


def test_intel_without_its_runtime_under_wsl2(wsl):
    share_driver(wsl, hw.INTEL)
    hw.install_vulkan(wsl, "intel_icd*")
    assert_fails(wsl.quick(), "level-zero-missing", "apt install libze1")


@pytest.mark.parametrize(
    ("stage", "code", "root"),
    [
        ("init", 999, "gpu-unusable"),
        ("init", 803, "cuda-driver-mismatch"),
        ("context", 719, "context-failed"),
    ],
)
def test_cuda_fails_under_wsl2(wsl, stage, code, root):
    lend_cuda(wsl, fault="error", at=stage, code=code)
    assert_fails(wsl.quick(), root, "driver in Windows")


def test_a_linux_driver_displaces_the_one_from_windows(wsl):
    lend_cuda(wsl, devices=0)
    hw.install_cuda(wsl, "libcuda.so.535.183.01")
    wsl.place(hw.LIBRARIES / "libcuda.so.1").symlink_to("libcuda.so.535.183.01")
    assert_fails(wsl.quick(), "cuda-driver-mismatch", "Remove the packages")


@pytest.fixture
def jetson(machine):
    hw.set_distribution(machine, "ubuntu", "22.04")
    machine.write("/etc/nv_tegra_release", "# R36 (release), REVISION: 4.3\n")
    for node in ("nvmap", "nvgpu/igpu0/ctrl", "dri/renderD128"):
        machine.write(f"/dev/{node}")
    machine.add_pocl()
    return machine


def test_a_healthy_jetson(jetson):
    hw.install_cuda(jetson, bus=0, integrated=1)
    report = jetson.quick("--require", "gpu")
    assert_healthy(report)
    assert [card["driver"] for card in report["cards"]] == ["nvgpu"]


def test_cuda_fails_on_a_jetson(jetson):
    hw.install_cuda(jetson, fault="error", at="init", code=999)
    assert_fails(jetson.quick(), "gpu-unusable", "nvidia-l4t")


def test_a_jetson_without_cuda(jetson):
    assert_fails(jetson.quick(), "cuda-driver-missing", "nvidia-l4t-cuda")


def test_a_jetsons_user_outside_its_groups(jetson):
    if os.getuid():
        components.lacking("root, to become another user")
    hw.install_cuda(jetson, fault="error", at="init", code=999)
    jetson.write("/etc/group", f"root:x:0:\nvideo:x:{VIDEO}:\nrender:x:{RENDER}:\n")
    for node, group in (("nvmap", VIDEO), ("nvgpu/igpu0/ctrl", VIDEO), ("dri/renderD128", RENDER)):
        os.chown(jetson.tree / "dev" / node, 0, group)
        (jetson.tree / "dev" / node).chmod(0o660)
    shutil.copy(jetson.doctor, jetson.place("/usr/local/bin/doctor"))
    jetson.doctor = "/usr/local/bin/doctor"
    jetson.before_exec.append(sandbox.become_nobody)
    report = jetson.quick("--device", "cuda")
    assert [fix["command"] for fix in report.finding("device-node-permission")["fixes"]] == [
        f'sudo usermod -aG {group} "$USER"' for group in ("render", "video")
    ]


def test_a_container_on_a_jetson_that_was_not_given_the_gpu(machine):
    machine.write("/.dockerenv")
    machine.write("/sys/module/nvgpu/refcnt")
    assert_fails(machine.quick("--require", "gpu"), "gpu-not-passed", "--runtime nvidia")
