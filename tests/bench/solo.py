"""Our programs by themselves: more threads, larger maps, and the small commands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from generated import generate_map
from report import memory_of, table, time_of
from runs import Bench, Run
from toolchains import Quatmap

STAGES = {"qbsp": "qbsp {stem}.map", "qvis": "qvis {stem}.bsp", "qrad": "qrad {stem}.bsp"}
SIZES = (1, 3, 10)
MANY_THREADS = 7
MANY_CORES = 16

SMALL_COMMANDS = (
    "quatmap build {stem}.map",
    "entparse lint {stem}.map",
    "entparse lint {stem}.bsp",
    "entparse convert --to quat --in-place {stem}.map",
    "entparse convert --to angles --in-place {stem}.bsp",
    "entparse dump {stem}.bsp",
    "qbsp -onlyents {stem}.map",
    "quatmap info {stem}.bsp",
    "quatmap render {stem}.bsp",
    "quatmap render --plan {stem}.bsp",
    "qvis -fast {stem}.bsp",
)
LIGHT_OPTIONS = (
    "",
    "--quality draft",
    "--quality final",
    "-bounce 0",
    "-extra",
    "-extra4",
    "-extra4 -soft",
    "-dirt",
    "-smooth 89",
    "-sunlight 200 -sunlight_penumbra 4",
    "-sunlight2 200",
    "-emissivequality high",
    "-world_units_per_luxel 8",
    "-lightgrid",
    "-wrnormals",
)


@dataclass(frozen=True)
class Solo:
    bench: Bench
    ours: Quatmap

    def _chain(self, source: Path, threads: int) -> dict[str, Run]:
        runs = {}
        for stage, command in STAGES.items():
            job = replace(self.ours, threads=threads).job(f"solo-{stage}", source, command)
            runs[stage] = self.bench.run(job)
            source = runs[stage].stem
            if not runs[stage].done:
                raise SystemExit(f"{stage} failed: see {source.parent.parent / 'output.txt'}")
        return runs

    def scaling(self, maps: Sequence[Path]) -> None:
        threads = max(self.ours.threads, 2)
        rows = []
        for source in maps:
            one, some, many = (self._chain(source, count) for count in (1, threads, MANY_THREADS))
            for stage in STAGES:
                gain = one[stage].seconds / some[stage].seconds
                # Amdahl's law, solved for the serial share. Imbalance and contention count too.
                serial = min(max((threads / gain - 1) / (threads - 1), 0), 1)
                same = len({runs[stage].bsp.read_bytes() for runs in (one, some, many)}) == 1
                rows.append(
                    [
                        source.name,
                        stage,
                        time_of(one[stage]),
                        time_of(some[stage]),
                        f"{gain:.2f}x",
                        f"{serial:.1%}",
                        f"{1 / (serial + (1 - serial) / MANY_CORES):.1f}x",
                        "yes" if same else "NO",
                    ]
                )
        columns = ["Map", "Stage", "1 thread s", f"{threads} threads s", "Gain", "Serial share"]
        columns += [
            f"Predicted for {MANY_CORES} cores",
            f"Same bytes at 1, {threads}, {MANY_THREADS}",
        ]
        table("Threads", columns, rows)

    def generated(self) -> None:
        chains = {}
        for size in SIZES:
            source = self.bench.work / f"generated{size}"
            Path(f"{source}.map").write_text(generate_map(size))
            chains[size] = self._chain(source, self.ours.threads)
        rows = []
        for stage, earlier in zip(STAGES, [None, *STAGES]):
            figures = {}
            for size, runs in chains.items():
                output = runs[stage].bsp.stat().st_size
                output -= runs[earlier].bsp.stat().st_size if earlier else 0
                figures[size] = (output / 2**20, runs[stage].seconds, runs[stage].megabytes)
                growth = zip(figures[size], figures[SIZES[0]])
                rows.append(
                    [
                        stage,
                        f"{size}x",
                        *(f"{now:.2f} ({now / first:.1f}x)" for now, first in growth),
                    ]
                )
        table(
            "Generated maps",
            ["Stage", "Map size", "MB added to the BSP", "Seconds", "Peak MB"],
            rows,
        )

    def small(self, maps: Sequence[Path]) -> None:
        commands = [*SMALL_COMMANDS, *(f"qrad {options} {{stem}}.bsp" for options in LIGHT_OPTIONS)]
        rows = [[" ".join(command.replace("{stem}", "MAP").split())] for command in commands]
        for source in maps:
            built = self._chain(source, self.ours.threads)["qrad"].stem
            for row, command in zip(rows, commands):
                job = self.ours.job("small", source if " build " in command else built, command)
                # Lint exits with 1 when it finds an error in the map, which is its job.
                run = self.bench.run(
                    replace(job, good_exit_codes=(0, 1)) if " lint " in command else job
                )
                row += [time_of(run), memory_of(run)]
        columns = [f"{source.name} {unit}" for source in maps for unit in ("s", "MB")]
        table("Single commands", ["Command", *columns], rows)
