#!/usr/bin/env python3
"""Times quatmap against ericw-tools and q2tools-220, and prints Markdown tables.

Programs run one at a time with the same thread count, and whole processes are timed. A peer that
leaks or fails on a map is left out for that map. With no mode given, --stages runs on every map.
Needs GNU time and a build with tests (cmake --preset test && cmake --build --preset test).
"""

import argparse
import os
import sys
from pathlib import Path

sys.dont_write_bytecode = True

from race import Race  # noqa: E402
from runs import Bench  # noqa: E402
from solo import Solo  # noqa: E402
from toolchains import Ericw, Peer, Q2tools, Quatmap  # noqa: E402

BUILD = Path(__file__).resolve().parents[2] / "build"


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).resolve()


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "maps",
        type=existing,
        help="a folder of .map files, inside the game folder that has their textures",
    )
    add(
        "--ericw",
        type=existing,
        metavar="DIR",
        help="the folder of ericw-tools' qbsp, vis and light",
    )
    add("--q2tool", type=existing, metavar="FILE", help="q2tools-220's program, built with threads")
    add(
        "--qrad3",
        type=existing,
        metavar="FILE",
        help="id's qrad3, as a reference for the light only",
    )
    add(
        "--build",
        type=existing,
        default=str(BUILD / "release"),
        metavar="DIR",
        help="our build folder",
    )
    add(
        "--work",
        type=Path,
        default=BUILD / "bench",
        metavar="DIR",
        help="where each run's files and output stay",
    )
    add("--threads", type=int, default=os.cpu_count(), metavar="N")
    add(
        "--limit",
        type=float,
        default=600,
        metavar="SECONDS",
        help="stop a peer's run here; its ratio is then a lower bound",
    )
    add(
        "--reuse-peers",
        action="store_true",
        help="take the peers' results from the last run in --work",
    )

    add = parser.add_argument_group(
        "modes", "MAP is a name in the folder, without .map"
    ).add_argument
    add(
        "--stages",
        nargs="*",
        metavar="MAP",
        help="each stage and the whole build, against the peers",
    )
    for name, purpose in (
        ("hard", "qvis alone, against the peers"),
        ("structural", "the same with all detail made structural"),
        ("final", "qrad --quality final against ericw-tools' best"),
        ("scaling", "the gain from threads, the serial share, and equal bytes"),
        ("small", "the small commands and each lighting feature"),
    ):
        add(f"--{name}", nargs="+", default=[], metavar="MAP", help=purpose)
    add("--generated", action="store_true", help="maps of 1, 3 and 10 times a retail level")
    return parser


def main() -> None:
    parser = make_parser()
    args = parser.parse_args()
    folder: Path = args.maps
    known = sorted(file.stem for file in folder.glob("*.map"))
    others: list[str] = args.hard + args.structural + args.final + args.scaling + args.small
    wants_all = args.stages == [] or not (args.stages or others or args.generated)
    stages: list[str] = known if wants_all else args.stages or []
    if unknown := set(stages + others) - set(known):
        parser.error(f"{folder} has no map called {', '.join(sorted(unknown))}")

    # ericw-tools goes first, so that it is never stopped early: its PVS is the reference.
    peers: list[Peer] = [Ericw(args.ericw, args.threads)] if args.ericw else []
    peers += [Q2tools(args.q2tool, args.threads, folder.parent)] if args.q2tool else []
    if args.final and not args.ericw:
        parser.error("--final needs --ericw")
    if (stages or args.hard or args.structural) and not peers:
        parser.error("name a peer with --ericw or --q2tool")

    def stems(names: list[str]) -> list[Path]:
        return [folder / name for name in names]

    bench = Bench(args.work.resolve(), folder.parent, args.reuse_peers)
    ours = Quatmap(args.build, args.threads)
    race = Race(bench, ours, peers, args.qrad3, args.limit)
    solo = Solo(bench, ours)
    print(f"# Benchmark on {args.threads} threads")
    if stages:
        race.stages(stems(stages))
    if args.hard or args.structural:
        race.hard(stems(args.hard), stems(args.structural))
    if args.final:
        race.final(stems(args.final))
    if args.scaling:
        solo.scaling(stems(args.scaling))
    if args.generated:
        solo.generated()
    if args.small:
        solo.small(stems(args.small))


if __name__ == "__main__":
    main()
