"""Markdown tables, and the ratios that sum them up."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from runs import Outcome, Run

# Below this, a peer's time is mostly start-up and says little.
LEAST_PEER_SECONDS = 0.2


def table(title: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    cells = [list(columns), *([str(cell) for cell in row] for row in rows)]
    widths = [max(len(row[i]) for row in cells) for i in range(len(columns))]
    cells.insert(1, ["-" * width for width in widths])
    print(f"\n## {title}\n")
    for row in cells:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(row, widths)), "|")
    print(flush=True)


def time_of(run: Run) -> str:
    if run.outcome is Outcome.FAILED:
        return "failed"
    return f"{'' if run.done else '> '}{run.seconds:.3f}"


def memory_of(run: Run) -> str:
    return f"{run.megabytes:.1f}" if run.done else "-"


@dataclass(frozen=True)
class Match:
    """One of our runs against the peers' runs that do the same work, one after another."""

    map_name: str
    ours: Run
    theirs: Sequence[Run]
    quality: Sequence[str] = ()

    COLUMNS = ("Map", "Peer", "Peer s", "Our s", "Ratio", "Peer MB", "Our MB")

    @property
    def peer_seconds(self) -> float:
        return sum(run.seconds for run in self.theirs)

    @property
    def peer_finished(self) -> bool:
        return all(run.done for run in self.theirs)

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.ours.seconds

    @property
    def counts(self) -> bool:
        return self.ours.done and self.peer_seconds >= LEAST_PEER_SECONDS

    def row(self) -> list[str]:
        bound = "" if self.peer_finished else "> "
        ratio = f"{bound}{self.ratio:.1f}x" if self.ours.done else "-"
        return [
            self.map_name,
            "+".join(dict.fromkeys(run.program for run in self.theirs)),
            f"{bound}{self.peer_seconds:.3f}",
            time_of(self.ours),
            ratio if self.counts else f"({ratio})",
            f"{max(run.megabytes for run in self.theirs):.1f}" if self.peer_finished else "-",
            memory_of(self.ours),
            *self.quality,
        ]


def match_table(title: str, quality: Sequence[str], matches: Sequence[Match]) -> None:
    table(title, [*Match.COLUMNS, *quality], [match.row() for match in matches])
    counted = [match for match in matches if match.counts]
    if not counted:
        return
    bound = "" if all(match.peer_finished for match in counted) else "more than "
    mean = geometric_mean(match.ratio for match in counted)
    print(
        f"Geometric mean: {bound}{mean:.1f}x over {len(counted)} of {len(matches)} maps.", end=" "
    )
    print(
        f"A ratio in brackets is left out: the peer took under {LEAST_PEER_SECONDS} s, or we failed."
    )
