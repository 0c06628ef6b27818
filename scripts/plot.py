#!/usr/bin/env python3
# /// script
# requires-python = ">=3.10"
# dependencies = ["matplotlib>=3.7", "scipy>=1.10"]
# ///
"""Draws figures from battlesim's CSV files.

In a checkout it needs the folder `figures` beside it. `battlesim example plot.py` gives it as one
file, which works anywhere.
"""

import argparse
import csv
import sys
from pathlib import Path

import matplotlib

from figures.catalogue import FIGURES, figure_of
from figures.tables import BadInput

# For each format, the metadata to leave out so that the same input gives the same bytes.
STAMPS = {".png": "Software", ".svg": "Date", ".pdf": "CreationDate"}


def main() -> int:
    parser = argparse.ArgumentParser(description="Draws figures from battlesim's CSV files.")
    commands = parser.add_subparsers(dest="figure", required=True)
    for name, (draw, source) in FIGURES.items():
        command = commands.add_parser(name, help=f"{draw.__doc__}, from {source}")
        command.add_argument("files", nargs="+", type=Path, metavar="FILE", help=source)
        command.add_argument("--title", default=draw.__doc__)
        command.add_argument("--note", help="what the files do not record, such as 'seed 7'")
        command.add_argument(
            "-o", "--output", type=Path, default=Path(f"{name}.png"), help=".png, .svg or .pdf"
        )
    args = parser.parse_args()
    matplotlib.rcParams["svg.hashsalt"] = "battlesim"  # The same input gives the same bytes.
    try:
        if not (stamp := STAMPS.get(args.output.suffix.lower())):
            raise BadInput(f"{args.output}: the output must end in .png, .svg or .pdf")
        figure = figure_of(args.figure, args.files, args.title, args.note)
        figure.savefig(args.output, metadata={stamp: None}, bbox_inches="tight")
    except (BadInput, OSError, csv.Error) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"Saved {args.output}.", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
