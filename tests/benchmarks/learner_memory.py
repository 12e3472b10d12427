"""The memory that one learner needs: JupyterLab's server, and each chapter's kernel. Linux only."""

import re
import sys
import tempfile
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from browser.lab import running_lab


def peak_megabytes(module):
    """The peak resident memory of the newest process under this one that runs `module`."""
    found = [p for p in psutil.Process().children(recursive=True) if module in p.cmdline()]
    status = Path(f"/proc/{max(found, key=psutil.Process.create_time).pid}/status").read_text()
    return round(int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024 / 1e6)


def main(prefix=""):
    """Measure the chapters whose names start with `prefix`."""
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        lab.copy_course()
        for path in sorted(lab.root.glob(f"{prefix}*.ipynb")):
            with lab.open(path.name) as tab:
                tab.run_all()
                print(f"{path.stem}: {peak_megabytes('ipykernel_launcher')} MB", flush=True)
        print(f"server: {peak_megabytes('jupyterlab')} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
