#!/usr/bin/env python3
"""Adds a case to the corpus, rewrites expectations, or prints a case's whole report."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import notation
import replay
from notation import Json
from replay import Case

# A case's name begins a line, and its expectation is the last thing in it.
CASE_START = re.compile(r"^(?=[^\s#])", re.MULTILINE)
EXPECTATION = re.compile(r"^  expect:.*\n(?:\n*    .*\n)*", re.MULTILINE)


def in_full(report: Json) -> dict[str, Json]:
    """The expectation of a new case, with every finding's wording."""
    wording = ["title", "evidence", "fixes"]
    named = {"findings": [{replay.headline(finding): wording} for finding in report["findings"]]}
    sections = replay.sections(report)
    return replay.outcome(
        report, named | {name: [] for name in ("devices", "estimate") if sections[name]}
    )


def fields(value: Json, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """The path of each member, before those of its own members."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield (*path, key)
            yield from fields(member, (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from fields(item, (*path, str(index)))


def kind_of(path: tuple[str, ...]) -> tuple[str, ...]:
    """A field's name and its owner's."""
    return tuple(key for key in path if not key.isdigit())[-2:]


def trimmed(given: Json, cases: list[Case]) -> Json:
    """Without the fields that no case has and that change nothing, such as times."""
    known = {kind_of(path) for case in cases for path in fields(case.given)}

    def result(candidate: Json) -> Json:
        [report] = replay.diagnose([candidate])
        return in_full(report), replay.sections(report)

    wanted, gone = result(given), set[tuple[str, ...]]()
    for path in list(fields(given)):
        if kind_of(path) not in known and not any(path[:end] in gone for end in range(len(path))):
            smaller = notation.without(given, list(path))
            if result(smaller) == wanted:
                given = smaller
                gone.add(path)
    return given


def add(corpus: Path, saved: Path, topic: str, name: str) -> None:
    pieces = replay.read_pieces(corpus)
    cases = replay.read_cases(pieces, corpus)
    file = corpus / f"cases/{topic}.yaml"
    if any((case.file, case.name) == (file, name) for case in cases):
        raise ValueError(f"{file} has a case of that name")
    report = json.loads(saved.read_text(encoding="utf-8"))
    if not isinstance(report, dict) or not {"request", "facts"} <= report.keys():
        raise ValueError(f"{saved} is not a report of doctor's")
    report["facts"].get("model", {}).pop("estimate", None)
    given = trimmed({part: report[part] for part in ("request", "facts")}, cases)
    for piece in pieces.patches:
        pieces.offer(piece)
    patch = pieces.shortest_patch(given)
    [report] = replay.diagnose([pieces.expand(patch)])
    heading = json.dumps(name, ensure_ascii=False) if re.search(r"^\W|[:#]", name) else name
    with file.open("a", encoding="utf-8") as output:
        output.write(f"\n{heading}:\n" + notation.dump(patch | {"expect": in_full(report)}, "  "))
    print(f"added to {file}")


def rewrite(case: Case, expect: Json) -> None:
    """Leaves the rest of the file as it is, with its comments."""
    parts = CASE_START.split(case.file.read_text(encoding="utf-8"))
    place = 1 + list(notation.load(case.file)).index(case.name)
    text = notation.dump({"expect": expect}, "  ")
    old = EXPECTATION.search(parts[place])
    start, end = old.span() if old else (len(parts[place].rstrip("\n")) + 1,) * 2
    parts[place] = parts[place][:start] + text + parts[place][end:]
    case.file.write_text("".join(parts), encoding="utf-8")


def chosen(corpus: Path, words: str) -> list[tuple[Case, Json]]:
    cases = replay.read_cases(replay.read_pieces(corpus), corpus)
    cases = [case for case in cases if words in f"{case.file.stem}: {case.name}"]
    if not cases:
        raise ValueError(f"no case has '{words}' in its name")
    return list(zip(cases, replay.diagnose([case.given for case in cases]), strict=True))


def update(corpus: Path, words: str) -> None:
    for case, report in chosen(corpus, words):
        expect = replay.outcome(report, case.expect) if case.expect else in_full(report)
        if expect != case.expect:
            rewrite(case, expect)
            print(f"rewrote {case.file.stem}: {case.name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=replay.CORPUS, help="another folder")
    commands = parser.add_subparsers(dest="command", required=True)
    adding = commands.add_parser("add", help="make a case of a report saved as JSON")
    adding.add_argument("report", type=Path)
    adding.add_argument("topic", help="a file of cases/, without .yaml")
    adding.add_argument("name", help="what the situation is")
    updating = commands.add_parser("update", help="expect what the rules now give")
    updating.add_argument("words", nargs="?", default="", help="only cases with this in the name")
    showing = commands.add_parser("report", help="print whole reports, for `doctor show -`")
    showing.add_argument("words", help="the cases with this in the name")
    arguments = parser.parse_args()
    try:
        if arguments.command == "add":
            add(arguments.corpus, arguments.report, arguments.topic, arguments.name)
        elif arguments.command == "update":
            update(arguments.corpus, arguments.words)
        else:
            for _, report in chosen(arguments.corpus, arguments.words):
                print(json.dumps(report, indent=2))
    except (OSError, ValueError, replay.ReplayError) as error:
        sys.exit(f"edit.py: {error}")


if __name__ == "__main__":
    main()
