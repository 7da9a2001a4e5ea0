"""What docs/architecture.md promises, and import contracts cannot check."""

import ast
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROSE = re.compile(r"\b[A-Z][a-z']* [a-z']+\b")
TRANSLATORS = ("_", "N_", "NP_", "pgettext", "ngettext", "npgettext", "counted")


def trees(*packages):
    for package in packages:
        for path in (ROOT / package).rglob("*.py"):
            yield path.relative_to(ROOT), ast.parse(path.read_text(encoding="utf-8"))


def strings_in(node):
    """Leaving out docstrings, what is translated, the log and errors for programmers."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Call(ast.Attribute(ast.Name("log"))):
            return
        case ast.Call(ast.Name(name)) if name in TRANSLATORS:
            return
        case ast.Raise(ast.Call(ast.Name("ValueError"))):
            return
        case ast.Constant(str(text)):
            yield text
    for child in ast.iter_child_nodes(node):
        yield from strings_in(child)


def test_every_sentence_for_members_is_translated():
    layers = trees("bot/features", "bot/chat", "bot/game", "bot/pictures", "bot/rules")
    found = [
        (path, text) for path, tree in layers for text in strings_in(tree) if PROSE.search(text)
    ]
    assert found == []


def test_what_talks_to_discord_does_not_reach_the_database_through_the_services():
    found = [
        (path, node.lineno)
        for path, tree in trees("bot/chat", "bot/features")
        if "play" not in path.with_suffix("").parts
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and node.attr == "db"
    ]
    assert found == []


def test_no_two_classes_share_a_name():
    classes = (node for _, tree in trees("bot", "render") for node in ast.walk(tree))
    names = Counter(node.name.lstrip("_") for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_only_one_module_has_statements_that_write_a_game():
    writes = re.compile(r"(UPDATE|INTO|DELETE FROM) games\b|sql\.(insert|update)\('games'")
    found = {path.name for path, tree in trees("bot") if writes.search(ast.unparse(tree))}
    assert found == {"writing.py"}
