"""A misspelt key of JSON reads as absent, and absent often means healthy. So every key that src/
reads must be one that it writes, and the other way round, unless field_names.yaml lists it."""

import random
import re

import notation
import pytest
from field_names import Program
from replay import CORPUS, REPOSITORY

SOURCE = REPOSITORY / "src"
SOURCES = {str(p.relative_to(SOURCE)): p.read_text() for p in sorted(SOURCE.rglob("*.[ch]"))}
LISTED = {
    (problem, file, key)
    for problem, files in notation.load(CORPUS / "field_names.yaml").items()
    for file, keys in files.items()
    for key in keys
}


def unmatched(sources):
    """Keys with capitals are the names of variables and files, which others choose."""
    program = Program(sources)
    read, written = program.read(), program.written()
    return {
        (problem, file, key)
        for problem, keys, others in (("read only", read, written), ("written only", written, read))
        for key in keys.keys() - others.keys()
        for file in keys[key]
        if re.fullmatch(r"[a-z_][a-z0-9_ -]*" if keys is read else r"[a-z_][a-z0-9_]*", key)
    }


def test_keys_are_both_written_and_read():
    found = unmatched(SOURCES)
    assert sorted(found - LISTED) == [], "misspelt, or to be listed in field_names.yaml"
    assert sorted(LISTED - found) == [], "listed in field_names.yaml without need"


READING = [
    'void f(void) { get_flag(o, "KEY"); }',
    'void f(void) { has(o, "listing.KEY.loader"); }',
    'void f(void) { has(o, "listing." "KEY"); }',
    'void f(void) { find_by(o, "KEY", "a value"); }',
    'void f(void) { set_from(a, "KEY", b); }',
    'void f(void) { get(o, a ? "name" : (b ? "KEY" : "path")); }',
    'void f(void) { const char *key = "KEY"; json_object_get(o, key); }',
    '#define PATH "KEY"\nvoid f(void) { get_count(o, PATH); }',
    'void g(int n, const char *p) { get(o, p); } void f(void) { g(1, "KEY"); }',
    'const char *g(void) { return "KEY"; } void f(void) { get(o, g()); }',
    'void f(void) { const char *const keys[] = {"name", "KEY"}; get(o, keys[i]); }',
    'void f(void) { const char *t[][2] = {{"a title", "KEY"}}; get(o, t[i][1]); }',
    'struct r { char *a, *b; } t[] = {{"a title", "KEY"}}; void f(struct r *p) { get(o, p->b); }',
    'void f(void) { struct { char *a, *b; } t[] = {{.b = "KEY"}}; get(o, t[i].b); }',
    'struct r { char *a; };\n#define R(x) {.a = (x)}\nstruct r t[] = {R("KEY")};'
    "void f(void) { get(o, t[i].a); }",
    "#define SOME_FIELDS(FIELD) \\\n FIELD(string, name) /* its own */ \\\n FIELD(flag, KEY)",
]
WRITING = [
    'void f(void) { set_string(o, "KEY", "a value"); }',
    'void f(void) { append(o, "KEY", v); }',
    'void f(void) { reply_set("KEY", v); }',
    'void f(void) { record_integer(r, "KEY", 1); }',
    'void f(void) { json_pack("{ss s[ss] s{sb sI}}", "id", "x", "name", "y", "z", "path", "type", '
    '1, "KEY", 2); }',
    'void f(void) { json_pack("{ss# sn so*}", "id", "xy", 1, "name", "KEY", v); }',
]
SURROUNDINGS = {
    "base/json.c": SOURCES["base/json.c"],
    "others.c": "void others(void) {"
    + "".join(
        f'set(o, "{key}", v); get(o, "{key}");'
        for key in ("id", "name", "path", "type", "listing", "loader", "memory_free")
    )
    + "}",
}


@pytest.mark.parametrize(
    ("problem", "code"),
    [("read only", code) for code in READING] + [("written only", code) for code in WRITING],
)
def test_a_typo_is_found_however_the_key_is_passed(problem, code):
    assert unmatched(SURROUNDINGS | {"new.c": code.replace("KEY", "memory_free")}) == set()
    assert unmatched(SURROUNDINGS | {"new.c": code.replace("KEY", "memory_fre")}) == {
        (problem, "new.c", "memory_fre")
    }


@pytest.mark.parametrize(
    ("problem", "calls"),
    [("read only", "get_string|has|string_is"), ("written only", "set_string|set_flag|append")],
)
def test_typos_that_are_planted_in_the_source_are_found(problem, calls):
    use = re.compile(rf'\b(?:{calls})\(\w+, "([a-z_]+)(?=")')
    chance = random.Random(1)
    sources, planted = dict(SOURCES), set()
    for file in chance.sample([file for file in SOURCES if use.search(SOURCES[file])], 25):
        place = chance.choice(list(use.finditer(sources[file])))
        sources[file] = sources[file][: place.end()] + "x" + sources[file][place.end() :]
        planted.add((problem, file, place[1] + "x"))
    assert planted <= unmatched(sources)
