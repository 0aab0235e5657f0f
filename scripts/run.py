"""Run justly or its tests from a clone, in a virtual environment that is made on demand.

python3 scripts/run.py justly [ARGUMENT...]
python3 scripts/run.py test [PYTEST ARGUMENT...]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Install the clone with an extra, unless that was done since its build inputs last changed."""
    inputs = [ROOT / "pyproject.toml", ROOT / "setup.py", *ROOT.glob("src/justly/kernel/*.[ch]")]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(inputs)))).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra}"
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing into {ENVIRONMENT}", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "-e", f".[{extra}]"], cwd=ROOT, stdout=sys.stderr, check=True)
    stamp.write_text(digest)


def test(arguments: list[str]) -> int:
    """Run the suite with the kernel, and then without it."""
    for pure in ("", "1"):
        environment = os.environ | {"JUSTLY_PURE_PYTHON": pure}
        for words in (["justly", "--version"], ["pytest", "-q", *arguments]):
            if status := subprocess.call([PYTHON, "-m", *words], cwd=ROOT, env=environment):
                return status
    return 0


def main(task: str = "", *arguments: str) -> int:
    if task == "justly":
        install("hyphen")
        return subprocess.call([PYTHON, "-m", "justly", *arguments])
    if task == "test":
        install("dev")
        return test(list(arguments))
    sys.exit(__doc__)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
