"""Timing at the full level. The kernels really run; the rules get rates that are written here."""

import copy
import json
import subprocess

import components
import hardware as hw
import models
import pytest
from hardware import GIB, MIB
from machine import Report, text_of

FULL = ("--level", "full", "--device", "opencl")
GIGA = 10**9
PORT, CARD = "/sys/devices/pci0000:00/0000:00:01.0", "0000:03:00.0"
SMALL = {"memory": 128 * MIB, "largest_allocation": 32 * MIB, "integrated": 0, "bus": 3}


def add_card_behind_a_port(machine, width):
    hw.add_gpu(machine, hw.AMD, hw.RX_7900, "amdgpu")
    entry = machine.tree / "sys/bus/pci/devices" / CARD
    entry.rename(machine.place(f"{PORT}/{CARD}"))
    entry.symlink_to(f"{PORT}/{CARD}")
    machine.write(f"{PORT}/max_link_width", "16\n")
    values = {"max_link_width": 16, "current_link_width": width, "current_link_speed": "8.0 GT/s"}
    for name, value in values.items():
        machine.write(f"{PORT}/{CARD}/{name}", f"{value}\n")


def with_two_cards(report, *rates):
    """The facts of two idle, healthy cards like the report's, with (GB/s, GFLOP/s, upload) each."""
    report = copy.deepcopy(report)
    facts = report["facts"]
    (device,), (run,) = facts["apis"]["opencl"]["devices"], facts["memory"]["speeds"]
    run["result"]["links"][0]["width"] = 16
    facts["pci"]["gpus"].append(facts["pci"]["gpus"][0] | {"pci": "0000:04:00.0"})
    second = {"id": "opencl:1", "pci": "0000:04:00.0", "uuid": "another"}
    facts["apis"]["opencl"]["devices"].append(device | second)
    facts["memory"]["speeds"].append(copy.deepcopy(run) | {"device": "opencl:1"})
    for run, figures in zip(facts["memory"]["speeds"], rates, strict=True):
        names = ("bandwidth", "fp32", "upload", "host_copy")
        for name, rate in zip(names, (*figures, 10), strict=True):
            run["result"][name] = {"rate": int(rate * GIGA), "steady": True, "bytes": GIB}
    return report


def diagnosed(report):
    tool = components.built("tests/rediagnose")
    return Report(json.loads(subprocess.check_output([tool], input=json.dumps(report), text=True)))


def check_siblings_and_uploads(report):
    healthy = (900, 60000, 8)
    assert diagnosed(with_two_cards(report, healthy, (800, 50000, 3))).faults == []
    slow = with_two_cards(report, healthy, (880, 20000, 8))
    finding = diagnosed(slow).finding("gpu-slower-than-siblings")
    assert (finding["device"], finding["severity"]) == ("opencl:1", "warning")
    assert finding["evidence"] == ["Its FP32 rate is 20000 GFLOP/s, and that of opencl:0 is 60000."]
    for member, change in (("fp32", {"steady": False}), ("bandwidth", {"bytes": 32 * MIB})):
        doubtful = copy.deepcopy(slow)
        doubtful["facts"]["memory"]["speeds"][1]["result"][member] |= change
        assert diagnosed(doubtful).faults == []

    crawling = with_two_cards(report, (900, 60000, 0.7), healthy)
    assert "0.70 GB/s. 16 lanes at 8 GT/s carry 15.8" in text_of(
        diagnosed(crawling).finding("upload-slow")
    )
    crawling["facts"]["memory"]["speeds"][0]["result"]["links"][0] |= {"width": 1, "port_width": 1}
    assert diagnosed(crawling).faults == []


def check_diff_and_ceiling(machine, report):
    for name, bandwidth in (("before", 900), ("alike", 830), ("after", 400)):
        saved = diagnosed(with_two_cards(report, *[(bandwidth, 60000, 8)] * 2))
        (machine.folder / f"cwd/{name}.json").write_text(json.dumps(saved))
    assert machine.run("diff", "before.json", "alike.json").returncode == 0
    changed = machine.run("diff", "before.json", "after.json")
    assert (changed.returncode, "in GB/s: 900 -> 400" in changed.stdout) == (1, True)

    roomy = with_two_cards(report, *[(900, 60000, 8)] * 2)
    for device in roomy["facts"]["apis"]["opencl"]["devices"]:
        device["memory_total"] = 8 * GIB
    model = diagnosed(roomy)["facts"]["model"]
    read = sum(models.size_of(*t) for name, t in models.small()[1].items() if "embd" not in name)
    assert model["estimate"]["most_tokens_per_second"] == pytest.approx(900 * GIGA / read)


def test_a_card_is_timed_and_its_figures_are_judged(machine):
    machine.run_few_cases()
    add_card_behind_a_port(machine, width=4)
    machine.add_opencl_fake(vendor=hw.AMD, real=True, **SMALL)
    model = models.write_gguf(machine.folder / "m.gguf", *models.small())
    report = machine.report(*FULL, "--model", model, "--ctx", "256", "-o", "report.txt")
    result = report["facts"]["memory"]["speeds"][0]["result"]
    for name in ("bandwidth", "fp32", "f16", "q8_0", "q4_0", "upload"):
        assert result[name]["rate"] > 0
    assert "4 lanes, where the port has 16" in text_of(report.finding("pcie-link-narrow"))
    assert "! Speed     opencl:0  memory " in (machine.folder / "cwd/report.txt").read_text()
    check_siblings_and_uploads(report)
    check_diff_and_ceiling(machine, report)


@pytest.mark.parametrize(
    ("right", "wrong", "kernel"),
    [
        ("pair[5 + i], x + 8 + i", "pair[5 + i] ^ (row == 200), x + 8 + i", "q4_0"),
        ("done += 64 * one", "done += 128 * one", "fp32"),
    ],
)
def test_a_timed_kernel_that_is_wrong_is_not_ready(machine, right, wrong, kernel):
    machine.run_few_cases()
    machine.add_opencl_fake(replace=right, real=True, **{"with": wrong}, **SMALL)
    report = machine.report(*FULL)
    assert (report["verdict"], report.faults) == ("not-ready", ["wrong-results"])
    (evidence,) = report.finding("wrong-results")["evidence"]
    assert evidence.startswith(f"The timed kernel for {kernel}: ")
    assert "rate" not in report["facts"]["memory"]["speeds"][0]["result"][kernel]


def test_a_token_reads_only_the_experts_that_it_uses(machine):
    settings, tensors = models.small(expert_count=8, expert_used_count=2)
    dense = sum(models.size_of(*tensor) for name, tensor in tensors.items() if "embd" not in name)
    tensors["blk.0.ffn_up_exps.weight"] = ("q4_K", (256, 512, 8))
    path = models.write_gguf(machine.folder / "m.gguf", settings, tensors)
    model = machine.report("--no-load", "--model", path)["facts"]["model"]
    assert model["read_per_token"] == dense + models.size_of("q4_K", (256, 512, 2))
