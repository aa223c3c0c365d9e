"""ollama from 0.30 on, and the GPUs and folders that it leaves out."""

import shutil

import app_builds
import components
import hardware as hw
import pytest
from real_app import OllamaWithServer


@pytest.fixture
def ollama(machine):
    return OllamaWithServer(machine)


def add_nvidia(machine):
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_cuda(machine)


def statuses(report):
    return {
        d["driver"].split("/")[-2]: d["status"] for d in report["devices"] if d["api"] == "ggml"
    }


def test_the_kernels_of_real_backends_run(machine):
    ollama = OllamaWithServer(machine, "llama-9222/bin/llama-server")
    ollama.add_real("vulkan/libggml-vulkan.so", "vk")
    hw.install_vulkan(machine, "lvp_icd*.json")
    machine.env["GGML_VK_VISIBLE_DEVICES"] = "0"
    report = ollama.check("--device", "ggml", "--timeout", "120")
    passed = {d["id"]: d["cases"]["passed"] for d in report["devices"]}
    assert (report["verdict"], report.faults) == ("ready", [])
    assert passed == {"ggml:CPU": 2, "ggml:Vulkan0": 2}

    as_ollama = [
        f"LD_LIBRARY_PATH={ollama.folder}:{ollama.libraries}",
        f"GGML_BACKEND_PATH={ollama.folder}/vulkan/libggml-vulkan.so",
    ]
    listed = machine.execute("env", *as_ollama, ollama.server, "--list-devices").stdout
    assert f"Vulkan0: {report.device('ggml:Vulkan0')['name']}" in listed


def test_every_way_of_naming_it_finds_the_same(machine, ollama):
    ollama.add_fake("cuda_v12/libggml-cuda.so")
    for given in (ollama.program, ollama.prefix, ollama.folder, ollama.server):
        app = app_builds.layout(machine, given)
        assert (app["host"], app["ollama_program"]) == (str(ollama.server), str(ollama.program))
        assert [backend["name"] for backend in app["backends"]] == ["cpu", "cuda"]
        # LD_LIBRARY_PATH has another libggml, but ollama puts its own folder first.
        assert (app["registry"], app["hazards"]) == (f"{ollama.folder}/libggml.so.0", [])


def test_the_folder_of_an_older_release_leads_to_its_program(machine):
    real = components.from_conda("ollama").resolve()
    assert app_builds.layout(machine, real / "lib/ollama")["host"] == str(real / "bin/ollama")


def test_it_cannot_do_without_its_server_or_a_cpu_backend(machine, ollama):
    add_nvidia(machine)
    ollama.add_fake("cuda_v12/libggml-cuda.so")
    (ollama.folder / "libggml-cpu.so").unlink()
    report = ollama.check()
    assert (report["verdict"], report.faults) == ("not-ready", ["backend-skipped"])
    shutil.rmtree(ollama.folder)
    report = ollama.check()
    assert report["verdict"] == "not-ready"
    assert report["findings"][0]["title"] == "ollama's llama-server is missing"


def test_an_integrated_gpu_is_left_out_until_it_is_admitted(machine, ollama):
    hw.add_gpu(machine, hw.INTEL, hw.IRIS_XE, "i915")
    hw.install_opencl(machine, "intel-opencl/libigdrcl.so", hw.INTEL)
    ollama.add_fake("vulkan/libggml-vulkan.so", name="Vulkan", integrated=1)
    report = ollama.check()
    assert (report["verdict"], report["cpu_only"]) == ("ready", True)
    assert (report.faults, statuses(report)["vulkan"]) == (["app-runs-on-cpu"], "listed")
    assert ollama.check("--require", "gpu")["verdict"] == "not-ready"
    machine.env |= report.finding("app-runs-on-cpu")["fixes"][0]["env"]
    assert ollama.check("--require", "gpu", "--strict")["verdict"] == "ready"


@pytest.mark.parametrize(
    ("vendor", "device", "name", "setting", "status"),
    [
        (hw.NVIDIA, hw.RTX_4090, "CUDA", "", "ok"),
        (hw.NVIDIA, hw.RTX_4090, "CUDA", "'false'", "listed"),
        (hw.AMD, 0x1586, "ROCm", "", "ok"),
        (hw.AMD, 0x15BF, "ROCm", "", "listed"),
    ],
)
def test_the_integrated_gpus_that_it_takes_unasked(
    machine, ollama, vendor, device, name, setting, status
):
    hw.add_gpu(machine, vendor, device, "nvidia" if name == "CUDA" else "amdgpu")
    file = "libggml-cuda.so" if name == "CUDA" else "libggml-hip.so"
    ollama.add_fake(f"gpu/{file}", name=name, integrated=1)
    machine.env["OLLAMA_IGPU_ENABLE"] = setting
    assert statuses(ollama.check())["gpu"] == status


def test_only_the_backend_that_it_prefers_for_a_card_counts(machine, ollama):
    add_nvidia(machine)
    wrong = {"fault": "skip", "at": "launch"}
    ollama.add_fake("cuda_v12/libggml-cuda.so", **wrong)
    ollama.add_fake("cuda_v13/libggml-cuda.so")
    ollama.add_fake("vulkan/libggml-vulkan.so", name="Vulkan", **wrong)
    report = ollama.check("--strict", "--require", "gpu")
    assert report["verdict"] == "ready"
    assert statuses(report) == {
        "ollama": "ok",
        "cuda_v12": "listed",
        "cuda_v13": "ok",
        "vulkan": "listed",
    }
    ollama.add_fake("cuda_v12/libggml-cuda.so")
    ollama.add_fake("cuda_v13/libggml-cuda.so", **wrong)
    ollama.add_fake("vulkan/libggml-vulkan.so", name="Vulkan")
    assert ollama.check().faults == ["wrong-results"]


def test_a_folder_that_an_older_release_left_behind(machine, ollama):
    add_nvidia(machine)
    ollama.add_fake("cuda_v11/libggml-cuda.so", api_version=1)
    report = ollama.check()
    assert (report["verdict"], report["cpu_only"]) == ("ready", True)
    assert report.faults == ["ggml-libraries-mixed", "app-runs-on-cpu"]


FOLDERS = {"cuda_jetpack5", "cuda_jetpack6", "cuda_v13", "vulkan"}


def folders_in_use(machine, ollama):
    for folder in FOLDERS:
        ollama.add_fake(f"{folder}/libggml-{folder.split('_')[0]}.so")
    backends = app_builds.layout(machine, ollama.program)["backends"]
    return {backend["path"].split("/")[-2] for backend in backends} & FOLDERS


@pytest.mark.parametrize(
    ("variables", "folders"),
    [
        ({}, {"cuda_v13", "vulkan"}),
        ({"OLLAMA_VULKAN": "0"}, {"cuda_v13"}),
        ({"OLLAMA_LLM_LIBRARY": '"vulkan"'}, {"vulkan"}),
        ({"OLLAMA_LLM_LIBRARY": "mlx_cuda_v13"}, {"cuda_v13", "vulkan"}),
    ],
)
def test_the_folders_that_its_variables_leave(machine, ollama, variables, folders):
    machine.env |= variables
    assert folders_in_use(machine, ollama) == folders


def test_a_jetson_uses_only_its_jetpacks_folder_if_that_is_installed(machine, ollama):
    machine.write("/etc/nv_tegra_release", "# R36 (release), REVISION: 4.3\n")
    if app_builds.FOREIGN[1] == "64-bit ARM":
        assert folders_in_use(machine, ollama) == {"cuda_v13", "vulkan"}
        app_builds.make_foreign(ollama.server)
    assert folders_in_use(machine, ollama) == {"cuda_jetpack6"}
    machine.env["JETSON_JETPACK"] = "7.0"
    assert folders_in_use(machine, ollama) == {"cuda_v13", "vulkan"}
