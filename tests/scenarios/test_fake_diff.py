"""doctor diff, on real runs and on the kept reports with something changed."""

import itertools
import json

import hardware as hw
import pytest
import situations
from saved import as_saved, compare, compare_reports, doctor, kept, write

GIB = 1 << 30


def subjects(changes, part=None):
    return [change["subject"] for change in changes if part in (None, change["part"])]


def node(label=None, name="healthy", kernel=None, packages=None, **variables):
    report = kept(name, **({"label": label} if label else {}))
    report["facts"]["variables"]["values"] |= variables
    report["facts"]["packages"] |= packages or {}
    report["facts"]["system"]["kernel"] = kernel or report["facts"]["system"]["kernel"]
    return report


def replaced(report, *pairs):
    text = json.dumps(report)
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return json.loads(text)


@pytest.mark.parametrize("situation", situations.ALL, ids=lambda situation: situation.__name__)
def test_an_unchanged_machine_has_no_differences(machine, situation):
    machine.env |= {"HOME": str(machine.folder), "CUDA_HOME": f"{machine.folder}/cuda"}
    arguments = situation(machine)
    first = situations.save(machine, arguments, machine.folder / "a.json")
    second = situations.save(
        machine, arguments, machine.folder / "b.json", "--no-redact", "--seed", "7"
    )
    assert str(machine.folder) in second.read_text()
    result = machine.run("diff", first, second)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    assert result.stdout.endswith("No differences.\n")


def test_a_real_change_is_the_first_cause(machine):
    machine.add_pocl()
    hw.set_packages(machine, libvulkan1="1.3.1", pocl_opencl_icd="3.1")
    before = situations.save(machine, situations.OPENCL, machine.folder / "a.json")
    hw.set_packages(machine, libvulkan1="1.4.0", pocl_opencl_icd="3.1")
    hw.set_kernel(machine, "6.99.0")
    machine.env |= {"OCL_ICD_VENDORS": "/nonexistent", "GGML_NO_BACKTRACE": "1"}
    after = situations.save(machine, situations.OPENCL, machine.folder / "b.json")
    changes = compare(before, after)["changes"]
    assert (changes[0]["before"], changes[0]["after"]) == ("ready (CPU only)", "not-ready")
    assert changes[1]["subject"] == "Variable OCL_ICD_VENDORS"
    assert {"Kernel", "Package libvulkan1"} <= {
        c["subject"] for c in changes if "bears_on" not in c
    }
    assert [(c["before"], c["after"]) for c in changes if c["part"] == "device"] == [
        ("present", None)
    ]
    text = doctor("diff", before, after).stdout
    marks = ["Not ready", "Likely causes", "OCL_ICD_VENDORS", "6.99.0", "Findings", "Devices"]
    assert sorted(marks, key=text.index) == marks


@pytest.mark.parametrize(
    ("library", "api", "first"),
    [
        ("libpocl.so.2", "opencl", "Package pocl-opencl-icd"),
        ("libigdrcl.so", "opencl", "Package intel-opencl-icd"),
        ("libvulkan_radeon.so", "vulkan", "Package mesa-vulkan-drivers"),
    ],
)
def test_the_finding_decides_which_change_comes_first(library, api, first):
    names = ["pocl-opencl-icd", "intel-opencl-icd", "mesa-vulkan-drivers", "ocl-icd-libopencl1"]
    before = node(packages=dict.fromkeys(names, "1"))
    after = node(packages=dict.fromkeys(names, "2"), kernel="7.0.0", ZE_AFFINITY_MASK="0")
    crash = replaced(kept("crash"), ("libfaulty.so", library))["findings"][0] | {"api": api}
    after |= {"verdict": "not-ready", "findings": [crash, *after["findings"]]}
    for pair in ((before, after), (after, before)):
        causes = [c for c in compare_reports(*pair)["changes"] if c["part"] == "cause"]
        assert (causes[0]["subject"], causes[0]["bears_on"]) == (first, ["driver-crash"])
        assert len(causes) == len(names) + 2


def test_the_gravest_finding_is_explained_among_many():
    before, after = node(packages={"pocl-opencl-icd": "1"}), node(packages={"pocl-opencl-icd": "2"})
    notes = [{"id": f"a-note-{i}", "severity": "info", "api": "opencl"} for i in range(500)]
    crash = kept("crash")["findings"][0]
    after |= {"verdict": "not-ready", "findings": [*notes, crash, *after["findings"]]}
    (cause,) = [c for c in compare_reports(before, after)["changes"] if c["part"] == "cause"]
    assert cause["bears_on"][0] == "driver-crash"
    assert len(cause["bears_on"]) == 100


@pytest.mark.parametrize("is_marked", [True, False])
def test_the_last_report_is_redacted_though_it_differs_in_one_text(is_marked):
    usual = node() | {"redacted": is_marked}
    secret = "https://ann:hunter2hunter2@example.org/"
    in_summary = usual | {"summary": f"{usual['summary']} {secret}"}
    in_value = node(kernel=secret) | {"redacted": is_marked}
    for reports in ([usual, in_summary], [usual, usual, in_value]):
        shown = json.dumps(compare_reports(*reports))
        assert "example.org" in shown
        assert "hunter2" not in shown


def test_order_indices_addresses_and_free_memory_are_no_difference():
    def job(index, uuid, scratch):
        report = node(
            name="crash",
            CUDA_VISIBLE_DEVICES=index,
            NVIDIA_VISIBLE_DEVICES=f"GPU-{uuid * 8}-1111-2222-3333-{uuid * 12}",
            CUDA_CACHE_PATH=f"/tmp/job-{index}",
            LD_LIBRARY_PATH=f"/tmp/tmp.{scratch}/lib",
        )
        report["facts"]["variables"]["scheduler"] = "Slurm"
        return report

    before = job("0", "a", "q8Zr01LmNp")
    after = replaced(job("3", "b", "Xy7Tt2Ka9c"), ("opencl:0", "opencl:5"), ("card:0", "card:4"))
    after["devices"].reverse()
    after["facts"]["apis"]["opencl"]["drivers"].reverse()
    after["facts"]["system"]["memory"]["total"] -= 1 << 27
    after["devices"][0] |= {"memory_total": GIB, "memory_free": 1}
    assert compare_reports(before, after, options=["--no-redact"])["changes"] == []
    masked = [node(CUDA_VISIBLE_DEVICES=f"GPU-{c * 8}-1111-2222-3333-{c * 12}") for c in "abc"]
    masked[0]["devices"][0]["uuid"] = "dddddddd-1111-2222-3333-dddddddddddd"
    assert compare_reports(*masked)["same"]
    one = masked[1]["facts"]["variables"]["values"]["CUDA_VISIBLE_DEVICES"]
    two = node(CUDA_VISIBLE_DEVICES=f"{one},{one}")
    assert not compare_reports(masked[1] | {"redacted": True}, two)["same"]
    moved = replaced(node(), ("0000:03:00.0", "0000:c1:00.0"), ("nvidia3", "nvidia0"))
    assert compare_reports(node(), moved, node())["same"]
    after["facts"]["system"]["memory"]["total"] //= 2
    after["facts"]["variables"]["values"]["CUDA_VISIBLE_DEVICES"] = "2,3"
    assert subjects(compare_reports(before, after)["changes"]) == [
        "Variable CUDA_VISIBLE_DEVICES",
        "Memory",
    ]


@pytest.mark.parametrize(
    ("plain", "same"),
    [("/home/zoe/lib:/opt", True), ("/usr/lib:/opt", False), ("/home/zoe/lib:/srv", False)],
)
@pytest.mark.parametrize("options", [[], ["--no-redact"]])
def test_redaction_elsewhere_is_no_difference_and_hides_none(plain, same, options):
    redacted = node(LD_LIBRARY_PATH="${HOME}/lib:/opt") | {"redacted": True}
    assert compare_reports(redacted, node(LD_LIBRARY_PATH=plain), options=options)["same"] == same


def test_one_card_of_two_is_missed():
    both = node()
    both["cards"].append(both["cards"][0] | {"key": "pci:0000:04:00.0", "pci": "0000:04:00.0"})
    both["devices"].append(both["devices"][-1] | {"id": "cuda:1"})
    changes = compare_reports(both, node())["changes"]
    assert [(c["kind"], c["before"], c["after"]) for c in changes] == [
        ("card", "2 present", "present"),
        ("device", "2 present", "present"),
    ]


def test_a_failure_in_another_op_is_a_difference():
    before, after = kept("wrong-results"), kept("wrong-results")
    after["findings"][0]["case"] = before["findings"][0]["case"].replace("matmul", "rope")
    (change,) = compare_reports(before, after)["changes"]
    assert (change["before"], change["after"]) == ("error, in matmul", "error, in rope")


def test_a_report_that_is_cut_anywhere_spares_the_next():
    text = as_saved(node())
    cuts = [text[:length] for length in range(50, len(text) - 9, 97)]
    comparison = compare("-", stdin="".join(cut + text for cut in cuts).encode())
    assert comparison["compared"] == len(comparison["unreadable"]) == len(cuts)
    assert all(m["problem"].startswith("is cut short") for m in comparison["unreadable"])
    assert comparison["groups"] == comparison["no_majority"] == []


def test_an_app_that_moved_is_one_change():
    before = kept("app-and-model")
    after = replaced(before, ("/srv/test/app", "/srv/new"), ('"0.9.5"', '"0.9.6"'))
    assert subjects(compare_reports(before, after)["changes"], "cause") == ["App", "ggml version"]


def test_a_backend_that_was_built_for_other_cards():
    def built_for(*targets):
        report = kept("app-and-model")
        report["facts"]["app"]["backends"][0]["device_code"] = {"targets": list(targets)}
        return report

    old, new, portable = {"target": "sm_75"}, {"target": "sm_89"}, {"format": "PTX"}
    assert compare_reports(built_for(old, new), built_for(new, old))["same"]
    [change] = compare_reports(built_for(old, new), built_for(new | portable))["changes"]
    assert (change["before"], change["after"]) == ("sm_75, sm_89", "sm_89 (PTX)")


def test_what_was_not_examined_is_not_missing():
    narrow = node()
    narrow["request"] |= {"devices": ["cuda"], "level": "full"}
    narrow["facts"]["apis"] = {"cuda": narrow["facts"]["apis"]["cuda"]}
    narrow["devices"] = [device for device in narrow["devices"] if device["api"] == "cuda"]
    comparison = compare_reports(node(), narrow)
    assert (comparison["same"], subjects(comparison["changes"])) == (True, ["--level", "--device"])


def test_the_odd_machines_of_a_fleet_fit_on_a_screen(tmp_path):
    fleet = [node(f"n{i}", packages={"nvidia-driver": "570"} if i < 20 else {}) for i in range(90)]
    fleet[50] = node("n50", "crash")
    for i in range(60, 90):
        fleet[i] = node(f"n{i}", kernel=f"6.{i}")
    paths = [write(tmp_path / f"{i}.json", report) for i, report in enumerate(fleet)]
    comparison = compare(*paths)
    assert (comparison["compared"], comparison["differing"]) == (90, 51)
    assert comparison["groups"][0]["machines"] == ["n50"]
    (old,) = [group for group in comparison["groups"] if "n0" in group["machines"]]
    assert old["machines"] == [f"n{i}" for i in range(20)]
    assert [(d["subject"], d["value"], d["majority"]) for d in old["differences"]] == [
        ("Package nvidia-driver", "570", "580.65.06-1")
    ]
    brief = doctor("diff", *paths).stdout
    assert len(brief.splitlines()) <= 40
    assert "driver-crash" in brief
    assert "6.89" not in brief
    assert "6.89" in doctor("diff", "-v", *paths).stdout


def test_a_tie_has_no_majority():
    fleet = [node(f"n{i}", kernel=f"6.{i % 2}") for i in range(4)]
    comparison = compare_reports(*fleet)
    assert (comparison["same"], comparison["groups"]) == (False, [])
    assert comparison["no_majority"][0]["values"] == [
        {"value": "6.0", "machines": ["n0", "n2"]},
        {"value": "6.1", "machines": ["n1", "n3"]},
    ]
    assert "no majority" in doctor("diff", "-", stdin=json.dumps(fleet).encode()).stdout


def test_equal_names_are_told_apart(tmp_path):
    labels = {"a/r.json": None, "b/r.json": None, "c.json": "n1", "d.json": "n1", "e.json": "n2"}
    for number, (name, label) in enumerate(labels.items()):
        write(tmp_path / name, node(label, kernel=str(number)))
    (split,) = compare(*labels, "e.json", cwd=tmp_path)["no_majority"]
    assert sorted(name for value in split["values"] for name in value["machines"]) == [
        *("a/r.json", "b/r.json", "n1 (c.json)", "n1 (d.json)"),
        *("n2 (e.json #5)", "n2 (e.json #6)"),
    ]


def test_a_node_that_died_costs_only_itself(tmp_path):
    paths = [write(tmp_path / f"{i}.json", node(kernel="6.1" if i else "6.2")) for i in range(5)]
    paths[2].write_text("")
    comparison = compare(*paths)
    assert [(m["name"], m["problem"]) for m in comparison["unreadable"]] == [("2.json", "is empty")]
    assert [group["machines"] for group in comparison["groups"]] == [["0.json"]]
    assert "2.json is empty" in doctor("diff", *paths).stdout
    pair = doctor("diff", paths[1], paths[2])
    assert (pair.returncode, pair.stdout) == (2, "")
    assert "2.json is empty" in pair.stderr


def test_a_sweep_whose_lines_are_mixed():
    reports = [{"schema": 1, "label": f"n{i}"} | node(kernel=f"6.{i == 10}") for i in range(12)]
    outputs = [as_saved(report).splitlines() for report in reports]
    outputs[3], outputs[4], outputs[11] = outputs[3][:99], [], ["doctor: not found"]
    lines = [
        f"{task:2}: {line}\n" + "srun: error: n3: task 3: Killed\n" * (row == 120 and not task)
        for row, each in enumerate(itertools.zip_longest(*outputs))
        for task, line in enumerate(each)
        if line
    ]
    comparison = compare("-", stdin="".join(lines).encode())
    assert (comparison["compared"], comparison["groups"][0]["machines"]) == (9, ["n10"])
    assert [(m["name"], m["problem"].split(":")[0]) for m in comparison["unreadable"]] == [
        ("n3", "is cut short"),
        ("task 4", "printed no report"),
        ("task 11", "printed no report"),
    ]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("name", ["text", "json", "markdown"])
def test_the_output_is_redacted_and_harmless(tmp_path, name, count):
    hostile = "\x1b[2J\n::error::x\n```\n##[group]"
    odd = node(hostile, kernel=hostile, LD_LIBRARY_PATH="/home/mallory/lib", GGML_API_KEY="hunter2")
    reports = [node()] * (count - 1) + [odd]
    paths = [write(tmp_path / f"{i}/mallory/r.json", each) for i, each in enumerate(reports)]
    environment = {"HOME": "/home/mallory", "USER": "mallory"}
    result = doctor("diff", "--format", name, *paths, env=environment)
    assert result.returncode == 1
    assert "${HOME}/lib" in result.stdout
    assert not [bad for bad in ("mallory", "hunter2", "\x1b", "##[") if bad in result.stdout]
    lines = [line.strip() for line in result.stdout.splitlines()]
    assert not [line for line in lines if line.startswith("::")]
    assert name != "markdown" or [line for line in lines if line][-1].startswith("````")


def test_files_are_written_and_misuse_is_trouble(tmp_path):
    for name in ("healthy", "crash"):
        write(tmp_path / f"{name}.json", kept(name))
    pair = ["healthy.json", "crash.json"]
    assert doctor("diff", *pair, "-o", "d.md", "-o", "d.json", cwd=tmp_path).returncode == 1
    assert json.loads((tmp_path / "d.json").read_text()) == compare(*pair, cwd=tmp_path)
    assert "driver-crash" in (tmp_path / "d.md").read_text()
    for arguments, cause in (
        ([*pair, "--format", "junit"], "choose text, json or markdown"),
        ([*pair, "-o", "d.prom"], ".txt, .json or .md"),
        ([*pair, "-o", "./crash.json"], "would replace"),
        ([*pair, "-o", "absent/d.txt"], "cannot write"),
        (["healthy.json", "d.json"], "not a report"),
        (["healthy.json"], "two reports or more"),
        (["-", "-"], "only once"),
    ):
        result = doctor("diff", *arguments, cwd=tmp_path)
        assert (result.returncode, result.stdout) == (2, "")
        assert cause in result.stderr
    assert json.loads((tmp_path / "crash.json").read_text()) == kept("crash")
