"""`wherefore-ray`: reads the arguments, and writes the output folder whole or not at all."""

from __future__ import annotations

import argparse
import importlib.util
import shutil
import sys
import uuid
from collections.abc import Sequence
from pathlib import Path

from .._patterns import Patterns, files_under
from .._request import Request
from . import session

_GAMES = (".pgn",)
_PUZZLES = (".csv", ".epd", ".pgn")
_EXAMPLES = """examples:
  wherefore-ray tag puzzles/ -o tagged --rate
  wherefore-ray explain puzzles.csv.zst -o explained --nodes 20000
  wherefore-ray mine /shared/games -o /shared/mined --address auto"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wherefore-ray",
        description="Tags or explains puzzles, or mines games, into Parquet, on Ray Data.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("command", choices=["tag", "explain", "mine"])
    add(
        "inputs",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help="a file or folder of CSV, EPD or PGN, plain or .zst",
    )
    add(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="FOLDER",
        help="a new folder for the Parquet files",
    )
    add("--address", help="a Ray cluster to run on (default: a local Ray, on 127.0.0.1 only)")
    add("--workers", type=int, metavar="N", help="how many workers (default: one for each CPU)")
    add(
        "--nodes", type=int, metavar="N", help="the most nodes for each position (default: as in `wherefore`)"
    )
    add("--rate", action="store_true", help="with tag: estimate each puzzle's difficulty")
    add(
        "--patterns",
        action="append",
        default=[],
        metavar="PATH",
        help="add a pattern file or folder; may repeat",
    )
    add(
        "--without",
        action="append",
        default=[],
        metavar="NAME",
        help="switch off a group or rule; may repeat",
    )
    return parser


def _files(inputs: Sequence[Path], kinds: tuple[str, ...]) -> list[str]:
    """Absolute paths, since a worker's folder is not ours."""
    endings = tuple(kind + packing for kind in kinds for packing in ("", ".zst"))
    files: list[Path] = []
    for path in inputs:
        if not path.exists():
            raise ValueError(f"cannot read {path}: there is no such file or folder")
        found = files_under(path, endings) if path.is_dir() else [path]
        if not found:
            raise ValueError(f"{path} holds no file that ends in {', '.join(endings)}")
        files += found
    return list(dict.fromkeys(str(file.resolve()) for file in files))


def _run(args: argparse.Namespace) -> int:
    if importlib.util.find_spec("ray") is None:
        raise ValueError("Ray is not installed; install wherefore with its extra, as wherefore[ray]")
    if args.rate and args.command != "tag":
        raise ValueError("--rate goes with tag; mined puzzles are always rated")
    if args.workers is not None and args.workers < 1:
        raise ValueError(f"--workers must be at least 1, not {args.workers}")
    files = _files(args.inputs, _GAMES if args.command == "mine" else _PUZZLES)
    patterns = Patterns(*args.patterns, without=args.without)
    request = Request(args.command, nodes=args.nodes, rate=args.rate, patterns=patterns)
    output: Path = args.output.resolve()
    if output.exists():
        raise ValueError(f"{args.output} is already there; remove it, or name a new folder")

    partial = output.with_name(f".{output.name}.{uuid.uuid4().hex[:8]}.partial")
    partial.mkdir(parents=True)
    try:
        with session.connected(args.address, args.workers):
            from . import job

            rows, errors = job.write(request, files, partial, args.workers)
        partial.rename(output)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    print(f"{args.output}: {rows} rows, {errors} of them errors", file=sys.stderr)
    return 1 if errors else 0


def main(arguments: Sequence[str] | None = None) -> int:
    """Gives 0 if all went well, 1 if some rows are errors, and 2 if nothing could be done."""
    args = _parser().parse_intermixed_args(arguments)
    try:
        return _run(args)
    except (OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("interrupted; nothing was written", file=sys.stderr)
        return 130
