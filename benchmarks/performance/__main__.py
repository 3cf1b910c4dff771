"""Measures the installed Clipferry beside its peers, on loopback: python -m benchmarks.performance"""

import argparse
import sys
from pkgutil import resolve_name

from benchmarks.bench import Report

PARTS = {
    "one-clip": "uploads:one_clip",
    "ten-clips": "uploads:ten_clips",
    "hundred-clips": "uploads:hundred_clips",
    "memory": "uploads:memory",
    "import": "importing:thousand_clips",
    "sorting": "sorting:thousand_clips",
    "scaling": "importing:ten_times_as_many",
    "store": "store:hundred_thousand_tasks",
    "earnings": "earnings:hundred_thousand_orders",
    "window": "window:under_load",
    "long-start": "waiting:long_start",
    "one-edit": "waiting:one_edit",
    "bulk-actions": "waiting:bulk_actions",
    "link-export": "waiting:link_export",
    "first-openings": "waiting:first_openings",
    "start": "starting:start_up",
    "idle": "starting:idle",
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.performance", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART")
    parser.add_argument("--rounds", type=int, default=5, help="each figure is the median of so many")
    options = parser.parse_args()
    report = Report()
    for part in options.only:
        resolve_name(f"benchmarks.performance.{PARTS[part]}")(report, options.rounds)
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
