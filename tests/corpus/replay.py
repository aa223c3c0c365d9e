"""Reads the cases, runs the rules on them, and puts a report in the terms of an expectation."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import notation
from notation import Json, Lines, Pieces

CORPUS = Path(__file__).resolve().parent
REPOSITORY = CORPUS.parents[1]
BUILD = Path(os.environ.get("DOCTOR_BUILD", REPOSITORY / "build"))
TOOL = BUILD / "tests/rediagnose"
SUBJECTS = ("api", "backend", "card", "device", "library", "case")


class ReplayError(Exception):
    def __init__(self, status: int, output: str, done: int) -> None:
        super().__init__(f"rediagnose ended with status {status} after {done} inputs\n{output}")
        self.done = done


@dataclass(frozen=True)
class Case:
    file: Path
    name: str
    given: Json  # the request and the facts
    expect: Json


def read_pieces(corpus: Path = CORPUS) -> Pieces:
    patches: dict[str, Json] = {}
    for file in sorted(corpus.glob("pieces/*.yaml")):
        more = notation.load(file)
        if twice := patches.keys() & more.keys():
            raise ValueError(f"{file}: another file has a piece named {min(twice)}")
        patches |= more
    return Pieces(patches)


def read_cases(pieces: Pieces, corpus: Path = CORPUS) -> list[Case]:
    cases = []
    for file in sorted(corpus.glob("cases/*.yaml")):
        for name, patch in notation.load(file).items():
            expect = patch.pop("expect", {})
            try:
                cases.append(Case(file, name, pieces.expand(patch), expect))
            except (LookupError, ValueError) as error:
                raise ValueError(f"{file}: '{name}' names what is not there: {error}") from error
    return cases


def diagnose(inputs: list[Json], seed: int | None = None) -> list[Json]:
    """The report for each input, all from one process. A seed shuffles the rules."""
    result = subprocess.run(
        [TOOL] if seed is None else [TOOL, str(seed)],
        input="\n".join(map(json.dumps, inputs)).encode(),
        capture_output=True,
        check=False,
    )
    lines = result.stdout.splitlines()
    if result.returncode or result.stderr:
        raise ReplayError(result.returncode, result.stderr.decode(), done=len(lines))
    return [json.loads(line) for line in lines]


def headline(finding: Json) -> str:
    marks = "".join(f" ({mark})" for mark in ("ignored", "unsettled") if finding.get(mark))
    cause = f" <- {finding['caused_by']}" if "caused_by" in finding else ""
    return f"{finding['severity']} {finding['key']}{marks}{cause}"


def details(finding: Json) -> dict[str, Json]:
    about = {subject: finding[subject] for subject in SUBJECTS if subject in finding}
    lists = {name: Lines(finding[name]) for name in ("evidence", "fixes")}
    return dict(finding) | lists | {"about": about}


def device_status(device: Json) -> str:
    return ", ".join(device[name] for name in ("status", "card", "skipped") if name in device)


def card_reach(card: Json) -> dict[str, str]:
    return {
        reach["api"]: reach["state"]
        + (", needed" if reach.get("needed") else "")
        + (f", {reach['reason']}" if "reason" in reach else "")
        for reach in card.get("apis", [])
    } | {mark: "yes" for mark in ("blocked", "withheld") if card.get(mark)}


def estimate(report: Json) -> Json:
    """Its flags stand for the plan."""
    whole = report["facts"].get("model", {}).get("estimate")
    return whole and {key: value for key, value in whole.items() if key not in ("plan", "needs")}


def sections(report: Json) -> dict[str, Json]:
    """What an expectation may name besides the verdict and the findings."""
    return {
        "summary": report["summary"],
        "runtimes": {runtime["api"]: runtime["summary"] for runtime in report["runtimes"]},
        "devices": {device["id"]: device_status(device) for device in report["devices"]},
        "cards": {card["key"]: card_reach(card) for card in report["cards"]},
        "ggml": report["ggml"],
        "estimate": estimate(report),
    }


def outcome(report: Json, expect: Json) -> dict[str, Json]:
    """The verdict and every finding's headline, with just the details that `expect` names."""
    named: dict[str, list[str]] = {}
    for entry in expect.get("findings", []):
        if isinstance(entry, dict):
            [(line, members)] = entry.items()
            named[line.split(" ", 1)[1].split(" <- ")[0]] = list(members)
    findings = Lines()
    for finding in report["findings"]:
        line, all_details = headline(finding), details(finding)
        names = named.get(line.split(" ", 1)[1].split(" <- ")[0])
        findings.append({line: {name: all_details.get(name) for name in names}} if names else line)
    return (
        {"verdict": report["verdict"]}
        | ({"cpu_only": True} if report["cpu_only"] else {})
        | {"findings": findings}
        | {name: value for name, value in sections(report).items() if name in expect}
    )
