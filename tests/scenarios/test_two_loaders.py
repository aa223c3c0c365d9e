"""CUDA's OpenCL loader, which is Khronos's, in front of the distribution's ocl-icd."""

import components
import hardware as hw
import pytest
from machine import text_of
from real_app import App

DRIVER = "libnvidia-opencl.so.1"


@pytest.fixture
def container(machine):
    """As NVIDIA's images are: no vendor file for the GPU, and a variable that names its driver."""
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_cuda(machine)
    hw.install_opencl(machine, DRIVER, hw.NVIDIA, registered=False)
    machine.add_pocl()
    folder = components.from_conda("cuda-opencl/targets/x86_64-linux/lib")
    machine.env |= {"LD_LIBRARY_PATH": str(folder), "OCL_ICD_FILENAMES": f"libpocl.so.2:{DRIVER}"}
    return machine


def test_a_gpu_that_only_one_loader_sees(container):
    hw.install_opencl(container, DRIVER, hw.NVIDIA, registered=False, real=True)
    report = container.quick("--require", "opencl:gpu")
    assert (report["verdict"], report.faults, len(report["cards"])) == (
        "ready",
        ["opencl-icd-missing"],
        1,
    )
    assert "There are two loaders" in text_of(report["findings"][0])
    fix = report["findings"][0]["fixes"][0]
    assert (fix["tried"], fix["seen"]) == ("worked", ["OpenCL then lists Test GPU."])
    fix = container.report("--op", "get_rows", "--type", "f16")["findings"][0]["fixes"][0]
    assert fix["seen"] == ["OpenCL then computes right results on Test GPU."]
    container.register(DRIVER)
    report = container.quick("--strict")
    assert (report["verdict"], report["facts"]["experiments"]) == ("ready", [])


def test_the_other_loader_is_no_concern_of_a_cuda_build(container):
    app = App(container)
    app.add_fake()
    report = app.check("--strict")
    assert (report["verdict"], report.faults) == ("ready", [])
    assert "There are two loaders" in text_of(report.finding("opencl-icd-missing"))


def test_the_quick_level_looks_under_the_other_loader_once_and_during_the_checks(container):
    checks, looks, journal = (container.folder / name for name in ("checks", "looks", "journal"))
    meet = {"fault": "meet", "milliseconds": 25000}
    hw.install_cuda(container, at="context", mine=checks, theirs=looks, **meet)
    meet |= {"when_loaded": components.system_library("libOpenCL.so.1"), "journal": journal}
    hw.install_opencl(
        container, DRIVER, hw.NVIDIA, False, at="load", mine=looks, theirs=checks, **meet
    )
    assert container.quick().faults == ["opencl-icd-missing"]
    assert (checks.exists(), looks.exists(), journal.read_text()) == (True, True, "meet load\n")


def test_under_ocl_icd_the_vendor_file_is_what_is_missing(container):
    del container.env["LD_LIBRARY_PATH"]
    report = container.quick()
    assert report.faults == ["opencl-icd-missing"]
    assert "ocl-icd, which ignores it" in text_of(report["findings"][0])
    assert "Test GPU" in container.after_env(components.program("clinfo"), "-l").stdout


def test_this_loader_needs_a_slash_after_the_folder(container):
    container.write("/opt/vendors/nvidia.icd", DRIVER)
    del container.env["OCL_ICD_FILENAMES"]
    container.env["OCL_ICD_VENDORS"] = "/opt/vendors"
    report = container.quick()
    assert report.faults == ["opencl-icd-hidden"]
    assert report["findings"][0]["fixes"][0]["env"] == {"OCL_ICD_VENDORS": "/opt/vendors/"}


def test_drivers_run_alone_under_this_loader_too(container):
    container.register(DRIVER)
    container.add_opencl_fake(fault="abort", at="load")
    report = container.quick()
    assert (report.roots, report.device("Portable")["status"]) == (["driver-crash"], "ok")
    assert (
        container.after_env(
            container.doctor, "--level", "quick", "--require", "opencl=2"
        ).returncode
        == 0
    )
