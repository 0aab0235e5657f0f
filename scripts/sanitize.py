"""Run the kernel's tests, or a fuzz target, under AddressSanitizer and UBSan.

python scripts/sanitize.py                 the tests, on the vector and the portable scan (gcc)
python scripts/sanitize.py fuzz [FLAG...]  the kernel's fuzz target (clang and atheris)
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STRICT = "-Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all"


def run(compiler: list[str], runtime: str, arguments: list[str]) -> None:
    """Build a copy of the package with `compiler`, and run Python on it with `runtime` loaded."""
    with tempfile.TemporaryDirectory() as folder:
        ignore = shutil.ignore_patterns("*.so")
        kernel = (
            shutil.copytree(ROOT / "src/justly", Path(folder, "justly"), ignore=ignore) / "kernel"
        )
        flags = f"-O1 -g -shared -fPIC -DJUSTLY_NO_SPARE {STRICT}".split()
        include = "-I" + sysconfig.get_path("include")
        target = str(kernel / "_kernel.so")
        subprocess.run([*compiler, *flags, include, kernel / "_kernel.c", "-o", target], check=True)
        environment = os.environ | {
            "PYTHONPATH": folder,
            "PYTHONMALLOC": "malloc",
            "LD_PRELOAD": runtime,
            "ASAN_OPTIONS": "detect_leaks=0",  # CPython leaves memory allocated at exit
            "JUSTLY_PURE_PYTHON": "",
        }
        loaded = f"from justly.kernel import kernel; assert kernel.__file__ == {target!r}"
        for words in (["-c", loaded], arguments):
            subprocess.run([sys.executable, *words], cwd=ROOT, env=environment, check=True)


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["fuzz"]:
        import atheris

        runtime = os.path.join(atheris.path(), "asan_with_fuzzer.so")
        compiler = ["clang", "-fsanitize=fuzzer-no-link"]
        run(compiler, runtime, ["fuzz/drive.py", "kernel", *arguments[1:]])
        return
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    tests = ["-m", "pytest", "-q", "tests/kernel", "tests/test_justify.py", "tests/test_wrap.py"]
    for compiler in (["gcc"], ["gcc", "-DJUSTLY_PORTABLE"]):
        run(compiler, runtime, tests)


if __name__ == "__main__":
    main(sys.argv[1:])
