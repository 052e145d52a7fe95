"""Ways of writing that work on one platform and fail on another."""

import ast
import re

import pytest

ESCAPE_OR_CLASS = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]")
POSSESSIVE_OR_ATOMIC = re.compile(r"[^*+?][*+?}]\+|\(\?>")


@pytest.fixture(scope="module")
def modules(root):
    paths = [path for folder in ("medrules", "tools") for path in (root / folder).rglob("*.py")]
    return {path.relative_to(root).as_posix(): ast.parse(path.read_bytes()) for path in paths}


def strings(tree):
    """Each string with its line. A letter stands for each field of an f-string."""
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            yield node.lineno, "".join(p.value if isinstance(p, ast.Constant) else "x" for p in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.lineno, node.value


def possessive_lines(tree):
    return {
        line for line, text in strings(tree) if POSSESSIVE_OR_ATOMIC.search(ESCAPE_OR_CLASS.sub("x", text))
    }


@pytest.mark.parametrize(
    "source", ['"a++"', 'r"[^>]*+"', '"(?:a|b)?+"', '"a{2,3}+"', '"(?>a)"', 'f"{body}++"']
)
def test_a_possessive_or_atomic_regex_is_noticed(source):
    assert possessive_lines(ast.parse(source))


@pytest.mark.parametrize("source", [r'r"\*+"', '"[?*+]"', 'f"{space}+"', '"+++ "', r'r"\++"'])
def test_an_ordinary_regex_passes(source):
    assert not possessive_lines(ast.parse(source))


def test_no_regex_is_possessive_or_atomic(modules):
    """Python 3.11.2, which Debian 12 ships, matches these wrongly. A lookahead does the same job."""
    assert [f"{name}:{line}" for name, tree in modules.items() for line in possessive_lines(tree)] == []


def moves_a_file(call):
    name = ast.unparse(call.func)
    # `str.replace` takes two arguments, and `Path.replace` one.
    path_method = name.endswith((".replace", ".rename")) and len(call.args) == 1 and not call.keywords
    return path_method or name in ("os.replace", "os.rename", "shutil.move")


def test_files_are_replaced_in_one_place(modules):
    """`replace_file` waits for a file that another program holds, as Windows needs."""
    calls = ((name, node) for name, tree in modules.items() for node in ast.walk(tree))
    moving = {name for name, node in calls if isinstance(node, ast.Call) and moves_a_file(node)}
    assert {name for name in moving if name.startswith("medrules/")} == {"medrules/files/atomic.py"}


def test_install_hints_are_made_in_one_place(modules):
    hinting = {name for name, tree in modules.items() for _, text in strings(tree) if "pip install" in text}
    assert {name for name in hinting if name.startswith("medrules/")} == {"medrules/extras.py"}


def test_no_page_installs_medrules_by_name(root):
    """That name is not ours on any index."""
    pages = [*root.glob("*.md"), *root.glob("docs/**/*.md")]
    by_name = re.compile(r"""pip install (?:-\S+ )*["']?medrules""")
    assert [page.name for page in pages if by_name.search(page.read_text(encoding="utf-8"))] == []
