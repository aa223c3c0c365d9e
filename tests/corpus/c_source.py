"""Enough of C's syntax to follow a string from where it is spelt to where it is used."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

TOKEN = re.compile(
    r"""/\*.*?\*/|//[^\n]*|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\w+|->|[=!<>]=|\S)""", re.S
)
DIRECTIVE = re.compile(r"^#[ \t]*(?:define (\w+)(\([^)]*\))?)?((?:.*\\\n)*.*)", re.MULTILINE)
CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass(eq=False)
class Group:
    """What stands between a pair of brackets."""

    opener: str
    items: "Items" = field(default_factory=list)


Items = list[str | Group]


@dataclass(eq=False)
class Scope:
    """A function, a macro, or what a file has outside of them."""

    file: str
    name: str
    parameters: list[str]
    body: Items
    calls: list[tuple[str, list[Items]]] = field(default_factory=list)
    assigned: dict[str, list[Items]] = field(default_factory=lambda: defaultdict(list))
    returned: list[Items] = field(default_factory=list)
    struct_of: dict[str, str] = field(default_factory=dict)
    members_of: dict[str, list[str]] = field(default_factory=dict)
    initialisers: list[tuple[str, Items]] = field(default_factory=list)


def is_group(item: str | Group | None, opener: str) -> bool:
    return isinstance(item, Group) and item.opener == opener


def is_name(item: str | Group | None) -> bool:
    return isinstance(item, str) and item.isidentifier()


def inside(item: str | Group) -> Items:
    return item.items if isinstance(item, Group) else []


def split(items: Items, separator: str) -> list[Items]:
    parts: list[Items] = [[]]
    for item in items:
        if item == separator:
            parts.append([])
        else:
            parts[-1].append(item)
    return [part for part in parts if part]


def nest(text: str) -> Items:
    stack = [Group("")]
    for token in filter(None, TOKEN.findall(text)):
        if token in CLOSERS:
            stack[-1].items.append(group := Group(token))
            stack.append(group)
        elif token == CLOSERS.get(stack[-1].opener):
            stack.pop()
        else:
            stack[-1].items.append(token)
    return stack[0].items


def declared_name(declaration: Items) -> str:
    pointers = [item for item in declaration if is_group(item, "(") and inside(item)[:1] == ["*"]]
    names = [item for item in (inside(pointers[0]) if pointers else declaration) if is_name(item)]
    return str(names[-1]) if names else ""


def until_end(items: Items) -> Items:
    return items[: next((at for at, item in enumerate(items) if item in (";", ",")), len(items))]


def note_struct(scope: Scope, rest: Items) -> None:
    """`rest` follows the word struct."""
    tag = str(rest[0]) if is_name(rest[0]) else f"{scope.file} {scope.name} {len(scope.members_of)}"
    rest = rest[is_name(rest[0]) :]
    if rest and is_group(rest[0], "{"):
        lines = split(inside(rest[0]), ";")
        scope.members_of[tag] = [declared_name(one) for line in lines for one in split(line, ",")]
        rest = rest[1:]
    rest = until_end(rest)
    equals = rest.index("=") if "=" in rest else len(rest)
    scope.struct_of[declared_name(rest[:equals])] = tag
    if rest[equals:] and is_group(rest[-1], "{"):
        is_array = is_group(rest[equals - 1], "[")
        for element in split(inside(rest[-1]), ",") if is_array else [rest]:
            members = inside(element[-1]) if is_group(element[-1], "{") else element
            scope.initialisers.append((tag, members))


def index(scope: Scope, items: Items) -> None:
    for at, item in enumerate(items):
        before = items[at - 1] if at else None
        if isinstance(item, Group):
            if item.opener == "(" and is_name(before):
                scope.calls.append((str(before), split(item.items, ",")))
            elif (
                item.opener == "{" and isinstance(before, Group) and before.items[:1] == ["struct"]
            ):
                scope.initialisers.append((str(before.items[1]), item.items))
            index(scope, item.items)
        elif item == "=" and at:
            start = at - 1
            while is_group(items[start], "[") and start:
                start -= 1
            if is_name(items[start]) and items[start - 1] not in (".", "->"):
                scope.assigned[str(items[start])].append(until_end(items[at + 1 :]))
        elif item == "return":
            scope.returned.append(until_end(items[at + 1 :]))
        elif item == "struct" and items[at + 1 :]:
            note_struct(scope, items[at + 1 :])


def functions(file: str, items: Items, rest: Items) -> Iterator[Scope]:
    """Moves all that is not the body of a function to `rest`."""
    for item in items:
        if is_group(item, "{") and len(rest) > 1 and is_group(rest[-1], "(") and is_name(rest[-2]):
            head = rest.pop()
            parameters = [declared_name(one) for one in split(inside(head), ",")]
            yield Scope(file, str(rest.pop()), parameters, [head, item])
            rest.append(";")
        else:
            rest.append(item)


@cache
def scopes_of(file: str, text: str) -> list[Scope]:
    """The first is the file's own."""
    scopes = [Scope(file, "", [], [])]
    for name, parameters, body in DIRECTIVE.findall(text):
        items = nest(body.replace("\\\n", ""))
        if parameters:
            scopes.append(Scope(file, name, re.findall(r"\w+", parameters), items))
        elif name:
            scopes[0].assigned[name].append(items)
    scopes += functions(file, nest(DIRECTIVE.sub("", text)), scopes[0].body)
    for scope in scopes:
        index(scope, scope.body)
    return scopes
