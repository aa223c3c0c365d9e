"""Other people's text, hosts and names reach no report, whichever command makes it."""

import json
import re

import pytest
import watched
from explained import explain, only_finding, run
from saved import KEPT, as_saved, doctor, kept, write

FORMATS = ["text", "json", "markdown", "junit", "github", "prometheus", "line"]
PARSE_ERROR = (
    "[json.exception.parse_error.101] parse error at line 1, column 61: syntax error while parsing "
    "value - invalid string: missing closing quote; last read: "
)
CHAT = "'\"Should I tell Berta about the divorce'"
VARIABLES = {
    "GGML_RPC_SERVERS": "wren07:50052",
    "GGML_LEADER": "finch",
    "GGML_RPC_PEER": "34.12.5.9",
    "LD_LIBRARY_PATH": "/media/carlotta/ssd:/run/media/dorian/ssd:/scratch/evadne/lib",
}
PRIVATE = "Berta|divorce|wren|finch|34.12.5.9|carlotta|dorian|evadne"
# Made by 0.1.0, which marked it as redacted, from the message and the variables above.
OLD_REPORT = KEPT / "schema-1/run-with-chat.json"


def leaks(text):
    return set(re.findall(PRIVATE, text))


def test_run_shows_an_exception_without_the_clients_text(machine):
    machine.env |= VARIABLES | {"ECHO_TOO": PARSE_ERROR + CHAT}
    program = watched.build("echoes", "echoes.cpp")
    result, report = watched.watch(machine, program, options=["--no-load", "-v"])
    message = report.finding("program-crash")["crash"]["message"]
    assert message == f"cannot use {PARSE_ERROR}<text>"
    assert leaks(json.dumps(report) + result.stderr.split("program-crash", 1)[1]) == set()
    _, plain = watched.watch(machine, program, options=["--no-load", "--no-redact"])
    assert plain.finding("program-crash")["crash"]["message"].endswith(CHAT)


@pytest.mark.parametrize("name", FORMATS)
def test_show_cleans_a_report_that_the_first_release_redacted(name):
    assert len(leaks(OLD_REPORT.read_text())) == len(PRIVATE.split("|"))
    shown = doctor("show", "-v", OLD_REPORT, "--format", name).stdout
    assert leaks(shown) == set()
    assert name in ("prometheus", "line") or "json.exception.parse_error.101" in shown


def test_showing_it_again_changes_nothing():
    once = doctor("show", OLD_REPORT, "--format=json").stdout
    assert doctor("show", "-", "--format=json", stdin=once.encode()).stdout == once != ""
    assert leaks(once) == set()


@pytest.mark.parametrize("name", ["text", "json", "markdown"])
def test_diff_cleans_it_too(name):
    shown = doctor("diff", "-v", KEPT / "schema-1/run.json", OLD_REPORT, "--format", name).stdout
    assert ("GGML_LEADER" in shown.replace("\\", ""), leaks(shown)) == (True, set())


def test_diff_numbers_the_hosts_that_pdsh_names():
    sweep = "".join(
        f"{host}: {line}"
        for host, name in [("wren07", "healthy"), ("finch", "crash")]
        for line in as_saved(kept(name)).splitlines(True)
    ).encode()
    shown = doctor("diff", "-", "--format=json", stdin=sweep).stdout
    assert ("<host-1>" in shown, "<host-2>" in shown, leaks(shown)) == (True, True, set())
    assert "wren07" in doctor("diff", "-", "--no-redact", stdin=sweep).stdout


def test_a_variable_that_a_finding_quotes(tmp_path):
    report = kept("crash")
    value = 'ask Berta "why" ' * 5
    report["facts"]["variables"]["values"]["GGML_NOTE"] = value
    report["findings"][0]["evidence"].append(f'GGML_NOTE is "{value}".')
    shown = doctor("show", write(tmp_path / "report.json", report)).stdout
    assert ('GGML_NOTE is "<text>".' in shown, leaks(shown)) == (True, set())


@pytest.mark.parametrize(
    ("log", "quoted"),
    [
        (f"  what():  {PARSE_ERROR}{CHAT}", f"what():  {PARSE_ERROR}<text>"),
        (
            "alloc: failed to allocate buffer on RPC0[wren:50052]",
            "alloc: failed to allocate buffer on RPC0[<host>:50052]",
        ),
        (
            "wren07:4211:4290 [0] NCCL WARN CUDA error: out of memory",
            "<host>:4211:4290 [0] NCCL WARN CUDA error: out of memory",
        ),
        ("wren07: CUDA error: out of memory", "<host>: CUDA error: out of memory"),
        ("gpu-node: CUDA error: out of memory", "<host>: CUDA error: out of memory"),
        ("finch: CUDA error: out of memory", "<text> CUDA error: out of memory"),
        ("error: 34.12.5.9 refused", "error: <address-1> refused"),
        (
            "error: cannot open /scratch/evadne/m.gguf",
            "error: cannot open /scratch/<user-1>/m.gguf",
        ),
        (
            "Tell Berta about the divorceCUDA error: out of memory",
            "<text> CUDA error: out of memory",
        ),
        ("generate: n_ctx = 9\nBerta's my_plan, 1984 Bus error", "<text> Bus error"),
        ("Tell Berta about the divorce. exit status 139", "<text> exit status 139"),
        ("Tell Berta about the divorce\nException caught at file:x.cpp", "<text>"),
        ("ValueError: Berta is no number", "ValueError: <text>"),
    ],
)
def test_explain_quotes_the_message_and_no_more(log, quoted):
    assert only_finding(log)["evidence"][0]["text"] == quoted
    assert leaks(run("-", "-v", log=log)[1] + run("-", "--format=markdown", log=log)[1]) == set()
    (plain,) = explain(log, "--no-redact")["findings"]
    assert plain["evidence"][0]["text"] in log


def test_a_string_among_a_frames_arguments_is_not_taken_for_its_place():
    stack = explain(
        '#0  0x01 in decode (text=0x2 "1 + 1, Berta") at llama.cpp:7\n'
        '#1  0x02 in serve (text=0x2 "read from /x/divorce") at server.cpp:9\n'
    )["stack"]
    assert stack["frames"] == [
        {"function": "decode", "file": "llama.cpp:7"},
        {"function": "serve", "file": "server.cpp:9"},
    ]


@pytest.mark.parametrize(
    "arguments",
    [["--model"], ["--app"], ["--sysroot"], ["-o"], ["show"], ["explain"], ["run", "--"], []],
    ids=" ".join,
)
def test_an_error_message_does_not_show_the_home(machine, arguments):
    home = machine.folder / "evadne"
    machine.env["HOME"] = str(home)
    errors = machine.run(*arguments, home / "absent/a.json").stderr
    assert ("${HOME}/absent/a.json" in errors, leaks(errors)) == (True, set())


def test_unless_redaction_is_off():
    arguments = ["show", "/home/evadne/a.json", "--no-redact"]
    assert "/home/evadne/a.json" in doctor(*arguments, env={"HOME": "/home/evadne"}).stderr
