import importlib
import sys
import tempfile
from pathlib import Path

from tests.shared import SHARED

NAMES = ("typing", "saves", "sheets", "matching", "review", "training", "scans", "publishing", "scale")

if len(sys.argv) != 2 or sys.argv[1] not in NAMES:
    sys.exit(f"Usage: make bench B=NAME, where NAME is one of: {', '.join(NAMES)}")
if not (SHARED / "data").is_dir():
    sys.exit(f"The benchmarks read third-party data from {SHARED}, which is missing. See docs/figures.md.")

with tempfile.TemporaryDirectory(prefix="rld-bench-") as folder:
    result = importlib.import_module(f"benchmarks.{sys.argv[1]}").run(Path(folder))
for failure in result.failures:
    print(f"MISSED: {failure}")
print(f"ratio {result.ratio:.2f}")
sys.exit(1 if result.failures else 0)
