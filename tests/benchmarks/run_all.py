"""Seconds from Run All to an idle kernel, for each chapter in real JupyterLab, imports included.

python tests/benchmarks/run_all.py
"""

import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from browser.lab import running_lab  # noqa: E402


def main():
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        lab.copy_course()
        for path in sorted(lab.root.glob("*.ipynb")):
            with lab.open(path.name) as tab:
                start = time.perf_counter()
                tab.run_all()
                print(f"{path.stem:24} {time.perf_counter() - start:4.1f} s", flush=True)


if __name__ == "__main__":
    main()
