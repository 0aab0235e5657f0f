"""Fuzz one target with atheris: python fuzz/drive.py TARGET [-max_total_time=600 ...]

The corpus, and any input that breaks a promise, go to fuzz/runs/TARGET.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["justly"]):
    import syntaxes
    import targets

    import justly.document.sentences
    import justly.paragraph.hyphenation
    import justly.paragraph.opportunities
    import justly.paragraph.optimal
    import justly.pipeline.driver
    import justly.pipeline.rereading
    import justly.syntaxes.comments.grammars
    import justly.syntaxes.comments.python
    import justly.syntaxes.commit
    import justly.syntaxes.latex
    import justly.syntaxes.markdown.parser
    import justly.syntaxes.rst
    import justly.wrapping  # noqa: F401

TARGETS = targets.TARGETS | syntaxes.TARGETS


def main(name: str = "", *flags: str) -> None:
    if name not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    folder = Path(__file__).parent / "runs" / name
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    usual = [
        "-max_len=300",
        "-len_control=0",
        "-timeout=20",
        f"-artifact_prefix={folder}/",
        "-print_final_stats=1",
    ]
    atheris.Setup([sys.argv[0], str(folder / "corpus"), *usual, *flags], TARGETS[name])
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
