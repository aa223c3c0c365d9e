"""Every format tells the same truth, whatever a driver says and however much."""

import copy
import json
import subprocess

import components
import consumers
import hardware as hw
import pytest
import tiny_model
import watched
from consumers import FORMATS, folds_of, show, table_of, words_of

HOSTILE = (
    "\033[2J\033]0;title\007 ``` ` | a\\|b </details></code></pre> <img src=x> <!-- ]]> &amp; \r"
    "\n```\n~~~\n</details>\n\n::error::planted\n\u00a0::error::planted\n\u200b::error::planted"
    "\n# h\n- [x] 1. **b** _i_ ~~s~~ $x$ [l](http://example.invalid) ![i](x) www.example.invalid"
    " www., a@example.invalid @someone #12 GH-12 deadbeef0 :smile: `@someone`x ` @someone `[^1]"
    ' ##[error]planted %0A::error::planted "} 1 \\ \u202e\uffff END'
)


def test_a_hostile_driver_corrupts_no_format(machine):
    said = (HOSTILE + " \udcff\udcc3").replace("\n", "\n\t")
    machine.add_opencl_fake(
        name=said, platform=said, version=said, say=said, fault="abort", at="build"
    )
    summary = machine.folder / "summary"
    machine.env["GITHUB_STEP_SUMMARY"] = str(summary)
    seen = {}
    for form in FORMATS:
        with open(machine.folder / "out", "w+b") as out:
            arguments = ["--level", "quick", "-v", "--no-redact", "--label", HOSTILE]
            assert machine.run(*arguments, "--format", form, stdout=out).returncode == 1
        seen[form] = consumers.read(form, (machine.folder / "out").read_bytes().decode())
    assert "\n::error::planted\n" in seen["json"]["devices"][0]["name"]
    assert "\n::error::planted\n" in seen["json"]["findings"][0]["output"]
    assert "error::planted" in seen["text"]
    for page in (seen["markdown"], consumers.markdown(summary.read_text())):
        assert "\n</details>\n" in folds_of(page)["Output"]
        assert "<img src=x>" in dict(table_of(page))["Driver"]
        assert dict(table_of(page))["Machine"].endswith("END")
    assert [case.outcome for case in seen["junit"]] == ["Failure"] * 3
    assert "]]> &amp;" in seen["junit"][-1].name
    assert [note.title.split()[0] for note in seen["github"]] == ["driver-crash", "gpu-doctor"]
    assert {series.split("{")[0][:11] for series in seen["prometheus"]} == {"gpu_doctor_"}
    assert seen["line"].startswith("driver-crash: ")


def poisoned(value, poison, spared):
    if isinstance(value, dict):
        return {
            key: item if key in spared else poisoned(item, poison, spared)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [poisoned(item, poison, spared) for item in value]
    return poison if isinstance(value, str) else value


@pytest.fixture
def crashed(machine):
    machine.add_opencl_fake(fault="throw", at="launch")
    return machine.quick("--require", "gpu", "--label", "node7")


def test_hostile_text_in_every_string_of_a_report_corrupts_no_format(machine, crashed):
    crashed["findings"][0] |= {"output": "", "fixes": [{"text": "", "command": "", "seen": [""]}]}
    crashed["facts"]["packages"] = crashed["facts"]["variables"]["values"] = {HOSTILE: ""}
    crashed["devices"][0]["ops"] = {HOSTILE: {HOSTILE: {"passed": 1}}}
    for poison, spared in (
        (HOSTILE, {"verdict"}),
        (HOSTILE, {"verdict", "severity", "status", "key", "caused_by"}),
        ("::error::planted", {"verdict", "severity"}),
        ("1. " + "`" * 300 + "\n" + "`" * 300 + " @someone", {"verdict", "severity"}),
        ("é|" * 3000, {"verdict", "severity"}),
        ("", {"verdict", "severity"}),
    ):
        report = poisoned(crashed, poison, spared)
        seen = {form: show(machine, report, form) for form in FORMATS if form != "json"}
        assert words_of(seen["markdown"][0]) == "Not ready."
        assert seen["junit"][0].outcome == "Failure"
        assert seen["github"][-1].message == "Not ready."
        assert "planted" not in [note.message for note in seen["github"]]


def test_a_bug_report_starts_with_the_root_cause_and_has_what_maintainers_ask_for(machine):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_A770, "i915")
    hw.set_kernel(machine, "6.8.0-31-generic")
    hw.set_packages(machine, libze1="1.8.12-1")
    hw.install_opencl(machine, "libigdrcl.so", hw.INTEL, fault="throw", at="launch")
    machine.env["GGML_SYCL_DEBUG"] = "1"
    report = machine.quick("--device", "opencl", "--op", "matmul", "-o", "report.md")
    page = consumers.markdown((machine.folder / "cwd/report.md").read_text())
    assert [words_of(element) for element in page[:3]] == [
        report["summary"],
        report["findings"][0]["title"],
        "Finding driver-crash: error.",
    ]
    table, folds = dict(table_of(page)), folds_of(page)
    assert "Linux 6.8.0-31-generic" in table["System"]
    assert "(8086:56a0), kernel driver i915, at 0000:03:00.0" in table["GPU"]
    assert report["devices"][0]["driver_version"] in table["Driver"]
    assert "--device=opencl --op=matmul" in table["Checked by"]
    assert "fake::throw_error()" in folds["Stack"]
    assert "opencl:0" in folds["Devices and drivers"]
    assert "libze1 1.8.12-1" in folds["Packages"]
    assert "GGML_SYCL_DEBUG=1" in folds["Variables"]
    assert "Cut to fit" not in words_of(page)
    assert "add -o report.md." in machine.run("--level", "quick", "--device", "opencl").stdout


def test_a_huge_report_is_cut_to_the_limits_and_says_what_went(machine, crashed):
    finding, device = crashed["findings"][0], crashed["devices"][0]
    finding["output"] = "".join(f"line {n} {'é' * 40}\n" for n in range(3000))
    finding["evidence"] += [f"Evidence {n} {'100% ' * 50}" for n in range(100)]
    finding["fixes"] = [{"text": "Run it:", "command": "rm -r " + "folder/" * 1000}]
    crashed["findings"] = [finding] + [
        finding
        | {"key": f"k{n}", "title": f"Fault {n}", "output": "x" * 3000, "evidence": ["Seen."]}
        | {"severity": "error" if n < 200 else "warning", "fixes": []}
        for n in range(400)
    ]
    crashed["devices"] = [device | {"id": f"opencl:{n}"} for n in range(300)]
    crashed["cards"] = [{"key": f"card:{n}", "name": f"Card {n}"} for n in range(300)]
    crashed["facts"]["packages"] = {"libze1": "1.8.12-1"}

    page = show(machine, crashed, "markdown")
    titles = [words_of(heading) for heading in page.iter("h3")]
    assert len(titles) > 20
    assert titles == [each["title"] for each in crashed["findings"][: len(titles)]]
    folds = folds_of(page)
    assert "fake::throw_error()" in folds["Stack"]
    assert all(part in folds["Output"] for part in ("line 0 ", "of 3000 lines cut]", "line 2999 "))
    assert "libze1" in folds["Packages"]
    assert "opencl:0" in folds["Devices and drivers"]
    assert "rm -r" not in words_of(page)
    cuts = words_of(page[-1])
    assert f"Cut to fit an issue: {401 - len(titles)} of 401 findings" in cuts
    assert "lines from device lists" in cuts
    assert "all tables of cases" in cuts

    annotations = show(machine, crashed, "github")
    assert annotations[0].message.startswith(finding["title"])
    assert f"{401 - (len(annotations) - 1)} more findings" in annotations[-1].message
    assert show(machine, crashed, "line").endswith("(+200 more)")
    failed = [n for s, n in show(machine, crashed, "prometheus").items() if 'status="failed"' in s]
    assert failed == [300]
    assert len(show(machine, crashed, "junit")) == 1 + 401 + 300


def busy(machine):
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_cuda(machine, fault="error", at="context", code=46)
    hw.install(machine, "vendor_runtime", "libnvidia-ml.so.1", mode=3, processes=1)
    machine.add_pocl()


def wrong(machine):
    machine.add_opencl_fake(fault="nudge", at="read", name="A very long name " * 5)
    machine.add_pocl()


def warned(machine):
    machine.add_opencl_fake()
    machine.register("/nowhere/libgone.so")


@pytest.mark.parametrize(
    ("prepare", "arguments", "verdict", "line", "levels"),
    [
        (warned, [], "ready", "Ready: 1 warning.", "warning notice"),
        (warned, ["--strict"], "not-ready", " (--strict)", "error error"),
        (warned, ["--no-load"], "inspected", "Inspected: no error", "warning notice"),
        (wrong, [], "not-ready", "wrong-results: opencl:0 computes wrong results", "error error"),
        (wrong, ["--ignore", "wrong-results"], "ready", "(1 waived)", "notice notice"),
        (busy, [], "unknown", " is busy (unknown)", "notice error"),
        (wrong, ["--deadline", "0.001"], "unknown", "check-incomplete: ", "warning error"),
    ],
)
def test_every_format_gives_the_same_verdict(machine, prepare, arguments, verdict, line, levels):  # noqa: PLR0913
    prepare(machine)
    report = machine.quick("--label", "n7", *arguments)
    assert report["verdict"] == verdict
    seen = {form: show(machine, report, form) for form in FORMATS}
    outcomes = {case.outcome for case in seen["junit"]}
    assert ("Failure" in outcomes) == (verdict == "not-ready")
    assert ("Error" in outcomes) == (verdict == "unknown")
    assert (seen["junit"][0].outcome == "Pass") == (verdict == "ready")
    assert seen["prometheus"]['gpu_doctor_ready{machine="n7"}'] == (verdict == "ready")
    assert seen["prometheus"][f'gpu_doctor_verdict{{machine="n7",verdict="{verdict}"}}'] == 1
    assert line in seen["line"]
    assert " ".join(note.level for note in seen["github"]) == levels
    assert seen["github"][-1][1:] == ("gpu-doctor on n7", report["summary"])
    assert words_of(seen["markdown"][0]) == report["summary"]
    assert table_of(seen["markdown"])[0] == ("Machine", "n7")
    assert seen["junit"][0].group == "gpu-doctor.n7.machine"
    assert "Machine   n7" in seen["text"]
    weight = {"--strict": "fails under --strict", "--ignore": "error, waived"}
    for words in (weight[word] for word in arguments if word in weight):
        assert words in words_of(seen["markdown"])
        assert words in seen["junit"][2 if "waived" in words else 1].message
        assert words in seen["github"][0].title


def test_a_pass_on_cpus_alone_says_so_in_every_format(machine):
    machine.add_pocl()
    report = machine.quick()
    bare = copy.deepcopy(report)
    del bare["summary"], bare["cpu_only"]
    for saved, forms in ((report, FORMATS), (bare, set(FORMATS) - {"json"})):
        (machine.folder / "saved.json").write_text(json.dumps(saved))
        for form in forms:
            command = [machine.doctor, "show", machine.folder / "saved.json", "--format", form]
            assert "Ready (CPU only)" in subprocess.check_output(command, env=machine.env).decode()
        assert show(machine, saved, "prometheus")["gpu_doctor_cpu_only"] == 1


def test_a_bug_report_has_the_app_and_the_model(machine):
    app = components.from_conda("llama-9222/bin/llama-cli")
    tiny_model.write(machine.folder / "tiny.gguf")
    arguments = ["--no-load", "--app", app, "--model", machine.folder / "tiny.gguf"]
    page = consumers.markdown(machine.run(*arguments, "--format", "markdown").stdout)
    assert dict(table_of(page))["App"].startswith("llama-cli, ggml: CPU")
    assert "Model tiny.gguf: llama" in words_of(page.find("pre"))


def test_a_list_of_devices_is_not_folded(machine):
    machine.add_opencl_fake()
    page = consumers.markdown(machine.run("devices", "--format", "markdown").stdout)
    assert any("opencl:0 Test GPU" in words_of(block) for block in page.findall("pre"))


def test_a_programs_crash_is_annotated_and_joins_the_step_summary(machine):
    summary = machine.folder / "summary"
    summary.write_text("Earlier words")
    machine.env["GITHUB_STEP_SUMMARY"] = str(summary)
    script = "printf unfinished >&2; kill -SEGV $$"
    options = ("--no-load", "--format", "github")
    result, report = watched.watch(machine, "sh", "-c", script, options=options)
    assert (result.returncode, result.stdout) == (139, "")
    assert consumers.github(result.stderr)[0].title == "program-crash (error)"
    earlier, added = summary.read_text().split("\n\n", 1)
    assert earlier == "Earlier words"
    page = consumers.markdown(added)
    assert words_of(page[1]) == report.finding("program-crash")["title"]
    assert "ended by SIGSEGV" in words_of(page.find("pre"))
