"""Finds the keys that the C source reads from JSON, and those that it writes.

A key is followed back from the call that uses it: through conditionals, variables, macros, tables,
the results of functions, and the parameters of wrappers.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from c_source import Items, Scope, inside, is_group, is_name, scopes_of, split

# Every other reader and writer passes its key on to one of these, at this place in the arguments.
READERS = dict.fromkeys(("get", "json_object_get", "json_object_del", "json_object_iter_at"), 1)
WRITERS = {
    **{f"json_object_set{form}": 1 for form in ("", "_new", "_nocheck", "_new_nocheck")},
    **{f"record_{form}": 1 for form in ("string", "integer", "address", "true")},
    **{"set": 1, "reply_set": 0, "reply_append": 0},
}
# A copy keeps its name, so a misspelt one would vouch for itself.
COPIER = "set_from"
# So would the key of an array, which is looked up in order to add to it.
APPENDER = "append"

Use = tuple[Scope, Items]
# An expression, and the subscripts that are then applied to it.
Step = tuple[Scope, Items, tuple[str, ...]]


def branches(items: Items) -> list[Items]:
    """The values that a conditional expression chooses from."""
    if len(items) == 1 and is_group(items[0], "("):
        return branches(inside(items[0]))
    if "?" not in items:
        return [items]
    parts = [part for part in split(items[items.index("?") + 1 :], ":")]
    return [branch for part in parts for branch in branches(part)]


def packed_keys(arguments: list[Items]) -> Iterator[Items]:
    """The arguments of json_pack() that its format takes as keys."""
    values = iter(arguments[1:])
    expects_key: list[bool | None] = [None]  # None in an array
    for mark in re.findall(r"[][{}sbiIfoOn]#?%?", "".join(map(str, arguments[0]))):
        if mark in "]}":
            expects_key.pop()
            continue
        taken = [next(values) for _ in mark if mark not in "[{n"]
        if expects_key[-1]:
            yield taken[0]
        if expects_key[-1] is not None:
            expects_key[-1] = not expects_key[-1]
        if mark in "[{":
            expects_key.append(True if mark == "{" else None)


def spelling(items: Items) -> str | None:
    """The text of a literal or of a call of format(), with %s for what is not spelt there."""
    if items[0] == "format" and is_group(items[-1], "("):
        items = split(inside(items[-1]), ",")[0]
    words = [item for item in items if isinstance(item, str) and (item[0] == '"' or item.isupper())]
    if len(words) < len(items) or all(word[0] != '"' for word in words):
        return None
    return "".join(word[1:-1] if word[0] == '"' else "%s" for word in words)


class Program:
    def __init__(self, sources: dict[str, str]) -> None:
        self.scopes = [scope for file, text in sources.items() for scope in scopes_of(file, text)]
        self.files = {scope.file: scope for scope in self.scopes if not scope.name}
        self.named: dict[str, list[Scope]] = defaultdict(list)
        self.calls: dict[str, list[tuple[Scope, list[Items]]]] = defaultdict(list)
        self.globals: dict[str, list[Use]] = defaultdict(list)
        self.initialisers: dict[str, list[Use]] = defaultdict(list)
        self.members_of: dict[str, list[Scope]] = defaultdict(list)
        for scope in self.scopes:
            self.named[scope.name].append(scope)
            for name, arguments in scope.calls:
                self.calls[name].append((scope, arguments))
            for tag, row in scope.initialisers:
                self.initialisers[tag].append((scope, row))
            for tag in scope.members_of:
                self.members_of[tag].append(scope)
            for name, values in () if scope.name else scope.assigned.items():
                self.globals[name] += [(scope, value) for value in values]

    def callees(self, name: str, caller: Scope) -> list[Scope]:
        """A file's own function hides those of other files."""
        return [one for one in self.named[name] if one.file == caller.file] or self.named[name]

    def values(self, scope: Scope, name: str) -> list[Use]:
        """What a variable, parameter or constant may hold."""
        uses = [(scope, value) for value in scope.assigned.get(name, [])]
        if name in scope.parameters:
            place = scope.parameters.index(name)
            return uses + [
                (caller, arguments[place])
                for caller, arguments in self.calls[scope.name]
                if place < len(arguments)
                and any(callee is scope for callee in self.callees(scope.name, caller))
            ]
        own = [use for use in self.globals[name] if use[0].file == scope.file]
        return uses or own or [use for use in self.globals[name] if use[0].file.endswith(".h")]

    def structs(self, scope: Scope, owner: Items) -> set[str]:
        """The tags of the structs that the expression `owner` may be."""
        if len(owner) == 1 and is_group(owner[0], "("):
            owner = inside(owner[0])
        name = next((str(item) for item in reversed(owner) if is_name(item)), "")
        for places in ([scope], [self.files[scope.file]], list(self.files.values())):
            if tags := {place.struct_of[name] for place in places if name in place.struct_of}:
                return tags
        return set()

    def in_row(self, scope: Scope, row: Items, member: str, place: int) -> Iterator[Use]:
        for at, value in enumerate(split(row, ",")):
            macros = self.callees(str(value[0]), scope) if is_name(value[0]) else []
            if value[:3] == [".", member, "="]:
                yield scope, value[3:]
            elif macros and macros[0].body[:1] == ["."]:
                yield from self.in_row(macros[0], macros[0].body, member, -1)
            elif macros and macros[0].body and is_group(macros[0].body[0], "{"):
                yield from self.in_row(macros[0], inside(macros[0].body[0]), member, place)
            elif value[0] != "." and at == place:
                yield scope, value

    def members(self, scope: Scope, owner: Items, member: str) -> Iterator[Use]:
        """What the initialisers of the struct `owner` give one of its members."""
        for tag in self.structs(scope, owner):
            own = [one for one in self.members_of[tag] if one.file == scope.file]
            shared = [one for one in self.members_of[tag] if one.file.endswith(".h")]
            for definer in own or shared:
                order = definer.members_of[tag]
                for where, row in self.initialisers[tag] if member in order else []:
                    if definer.file.endswith(".h") or where.file == scope.file:
                        yield from self.in_row(where, row, member, order.index(member))

    def steps(self, scope: Scope, items: Items, indexes: tuple[str, ...]) -> Iterator[Step]:
        """One step back from an expression, which is then subscripted with `indexes`."""
        last = items[-1]
        uses: list[Use] = []
        if len(choices := branches(items)) > 1 or choices[0] is not items:
            uses = [(scope, choice) for choice in choices]
        elif items[0] == "*" or is_group(last, "["):
            index = "".join(map(str, inside(last))) if is_group(last, "[") else ""
            yield scope, items[1:] if items[0] == "*" else items[:-1], (index, *indexes)
        elif is_group(last, "{") and indexes:
            elements = split(inside(last), ",")
            if indexes[0].isdigit():
                elements = elements[int(indexes[0]) :][:1]
            for element in elements:
                yield scope, element[2:] if element[1:2] == ["="] else element, indexes[1:]
        elif len(items) > 2 and items[-2] in (".", "->"):
            uses = list(self.members(scope, items[:-2], str(last)))
        elif len(items) == 2 and is_name(items[0]) and is_group(last, "("):
            callees = self.callees(str(items[0]), scope)
            uses = [(callee, value) for callee in callees for value in callee.returned]
        elif len(items) == 1 and is_name(last):
            uses = self.values(scope, str(last))
        for where, value in uses:
            yield where, value, indexes

    def spellings(self, uses: list[Use], barred: str) -> dict[str, set[str]]:
        """Each key that the expressions may come to, with the files that spell it. Nothing is
        followed through the function `barred`."""
        found: dict[str, set[str]] = defaultdict(set)
        pending: list[Step] = [(scope, items, ()) for scope, items in uses]
        seen = set()
        while pending:
            scope, items, indexes = pending.pop()
            state = (scope, tuple(items), indexes)
            if not items or state in seen or len(indexes) > 2 or scope.name == barred:
                continue
            seen.add(state)
            text = spelling(items)
            if text is None:
                pending += self.steps(scope, items, indexes)
            for key in (text or "").split("."):
                if key and "%" not in key:
                    found[key].add(scope.file)
        return dict(found)

    def keys_passed(self, functions: dict[str, int]) -> list[Use]:
        return [
            (scope, arguments[place])
            for name, place in functions.items()
            for scope, arguments in self.calls[name]
            if scope.name and len(arguments) > place
        ]

    def fields(self, are_written: bool) -> list[Use]:
        """A record's list of FIELD(type, name) reads each name, but a finding's writes it."""
        return [
            (scope, [f'"{field[1][0]}"'])
            for scope, field in self.calls["FIELD"]
            if (scope.file == "report/finding.h") == are_written
        ]

    def read(self) -> dict[str, set[str]]:
        return self.spellings(self.keys_passed(READERS) + self.fields(False), barred=APPENDER)

    def written(self) -> dict[str, set[str]]:
        packed = [
            (scope, key)
            for scope, arguments in self.calls["json_pack"]
            for key in packed_keys(arguments)
        ]
        return self.spellings(self.keys_passed(WRITERS) + packed + self.fields(True), barred=COPIER)
