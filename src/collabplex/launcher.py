"""The `collabplex` command: Snakemake on the packaged workflow, and a config to start from."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from collabplex._core.paths import WORKFLOW


def main() -> None:
    """Run the command that the arguments name."""
    parser = argparse.ArgumentParser(prog="collabplex", description="Study collaboration networks.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "run", add_help=False, help="run the study in this folder; other arguments go to Snakemake"
    )
    init = commands.add_parser("init", help="write a config.yaml to start from")
    init.add_argument("folder", nargs="?", type=Path, default=Path())
    commands.add_parser("where", help="print the folder that holds the Snakefile and the profiles")
    arguments = parser.parse_args(sys.argv[1:2] if sys.argv[1:2] == ["run"] else None)
    if arguments.command == "run":
        _run(sys.argv[2:])
    elif arguments.command == "init":
        _init(arguments.folder)
    else:
        print(WORKFLOW)


def _run(arguments: list[str]) -> None:
    # The user's arguments come last, so that their `--cores` wins.
    snakemake = ["-m", "snakemake", "--cores", "all", "--snakefile", str(WORKFLOW / "Snakefile")]
    os.execv(sys.executable, [sys.executable, *snakemake, *arguments])


def _init(folder: Path) -> None:
    target = folder / "config.yaml"
    if target.exists():
        sys.exit(f"{target} exists, and is left as it is.")
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(WORKFLOW / "examples/starter.yaml", target)
    print(f"Wrote {target}. Name your table in it, then use `collabplex run` in that folder.")
