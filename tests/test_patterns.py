import re
from pathlib import Path

import justly


def test_no_group_is_possessive_since_early_python_3_11_matches_those_wrongly():
    possessive_group = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[0-9,]+\}+)\+")
    assert possessive_group.search("(?:a|b){1,3}+")
    sources = list(Path(justly.__file__).parent.rglob("*.py"))
    assert [path.name for path in sources if possessive_group.search(path.read_text("utf-8"))] == []
