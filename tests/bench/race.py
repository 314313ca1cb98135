"""Our programs against the peers."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean, mean

from report import Match, match_table, time_of
from runs import Bench, Job, Outcome, Run
from toolchains import Ericw, Peer, Quatmap, qrad3_job

VIS_COLUMNS = ("Peer's row", "Our row", "Against ericw's row", "Missed sightlines")


@dataclass
class Results:
    qbsp: list[Match] = field(default_factory=list)
    qvis: list[Match] = field(default_factory=list)
    qrad: list[Match] = field(default_factory=list)
    build: list[Match] = field(default_factory=list)
    face_ratios: list[float] = field(default_factory=list)  # To the leaner peer's.
    row_percents: list[float] = field(default_factory=list)  # Above ericw-tools' clusters per row.

    def print_vis(self, title: str) -> None:
        match_table(title, VIS_COLUMNS, self.qvis)
        if self.row_percents:
            print(
                f"Clusters per row against ericw-tools: {mean(self.row_percents):+.2f}% on", end=" "
            )
            print(f"average, {max(self.row_percents):+.2f}% at worst.")


def fastest(runs: dict[Peer, Run]) -> Peer:
    return min(runs, key=lambda peer: (not runs[peer].done, runs[peer].done and runs[peer].seconds))


@dataclass(frozen=True)
class Race:
    bench: Bench
    ours: Quatmap
    peers: Sequence[Peer]
    qrad3: Path | None
    limit: float

    def stages(self, maps: Sequence[Path]) -> None:
        results = Results()
        for source in maps:
            self._all_stages(source, results)
        match_table("qbsp", ["Leaner peer's faces", "Our faces"], results.qbsp)
        if results.face_ratios:
            print(f"Faces: {geometric_mean(results.face_ratios):.3f} times the leaner peer's.")
        results.print_vis("qvis, on the peer's portal file")
        match_table("qrad, on the peer's BSP", ["Light difference", "From qrad3"], results.qrad)
        match_table(
            "quatmap build, against the best peer at each stage",
            ["Missed sightlines"],
            results.build,
        )

    def hard(self, maps: Sequence[Path], structural_maps: Sequence[Path]) -> None:
        results = Results()
        for structural, sources in ((False, maps), (True, structural_maps)):
            for source in sources:
                self._vis(self._peers_qbsp(source, structural), structural, results)
        results.print_vis("qvis on hard maps")

    def final(self, maps: Sequence[Path]) -> None:
        ericw = next(peer for peer in self.peers if isinstance(peer, Ericw))
        matches = []
        for source in maps:
            compiled = self._peers_qbsp(source, False)
            if not compiled:
                continue
            vised = self._our_vis("final", compiled.get(ericw) or compiled[fastest(compiled)]).stem
            theirs = self._peer(ericw.final_light(vised), self.limit)
            if theirs.outcome is not Outcome.FAILED:
                ours = self._our("final", vised, "qrad --quality final {stem}.bsp")
                matches.append(Match(source.name, ours, [theirs], [self._difference(ours, theirs)]))
        match_table("qrad --quality final", ["Light difference"], matches)

    def _all_stages(self, source: Path, results: Results) -> None:
        compiled = self._peers_qbsp(source, False)
        if not compiled:
            print(f"{source.name} is left out: no peer compiles and seals it.")
            return
        ours = self._our("qbsp", source, "qbsp {stem}.map")
        leanest = min(self.ours.judge(run.bsp)["faces"] for run in compiled.values())
        faces = self.ours.judge(ours.bsp)["faces"] if ours.done else 0
        results.face_ratios += [faces / leanest] if faces else []
        best = [compiled[fastest(compiled)]]
        results.qbsp.append(Match(source.name, ours, best[:], [f"{leanest:.0f}", f"{faces:.0f}"]))

        vised, best_vis = self._vis(compiled, False, results)
        best_light = self._light(vised, results)
        if best_vis and best_light:
            built = self._our("build", source, "quatmap build {stem}.map")
            missed = f"{self.ours.judge(built.bsp)['missed_sightlines']:.0f}" if built.done else "-"
            results.build.append(Match(source.name, built, [*best, best_vis, best_light], [missed]))

    def _peers_qbsp(self, source: Path, structural: bool) -> dict[Peer, Run]:
        """Each peer runs to the end here, since its later stages need its files."""
        runs = {}
        for peer in self.peers:
            adapted = self.bench.work / type(peer).__name__ / source.name
            adapted.parent.mkdir(exist_ok=True)
            Path(f"{adapted}.map").write_bytes(peer.adapt(Path(f"{source}.map").read_bytes()))
            for job in peer.qbsp(adapted, structural):
                if (run := self._peer(job, self.limit)).done:
                    runs[peer] = run
                    break
        return runs

    def _vis(
        self, compiled: dict[Peer, Run], structural: bool, results: Results
    ) -> tuple[dict[Peer, Path], Run | None]:
        """Returns a vised BSP for each peer, and the quickest peer's run."""
        label = "structural-vis" if structural else "vis"
        theirs = self._in_turn(compiled, lambda peer: peer.vis(label, compiled[peer].stem))
        if not theirs:
            return {}, None
        ours = {peer: self._our_vis(label, compiled[peer]) for peer in theirs}
        figures = {peer: self.ours.judge(run.bsp) for peer, run in ours.items() if run.done}
        their_rows = {
            peer: self.ours.judge(run.bsp)["clusters_per_row"]
            for peer, run in theirs.items()
            if run.done
        }
        percents = [
            100 * (figures[peer]["clusters_per_row"] / row - 1)
            for peer, row in their_rows.items()
            if isinstance(peer, Ericw) and peer in figures
        ]
        best = fastest(theirs)
        quality = [
            f"{their_rows[best]:.1f}" if best in their_rows else "-",
            f"{figures[best]['clusters_per_row']:.1f}" if best in figures else "-",
            f"{percents[0]:+.2f}%" if percents else "-",
            f"{sum(each['missed_sightlines'] for each in figures.values()):.0f}"
            if figures
            else "-",
        ]
        name = theirs[best].stem.name + (", all structural" if structural else "")
        results.qvis.append(Match(name, ours[best], [theirs[best]], quality))
        results.row_percents += percents
        # A peer whose vis was stopped goes on with ours.
        return {
            peer: (run if run.done else ours[peer]).stem for peer, run in theirs.items()
        }, theirs[best]

    def _light(self, vised: dict[Peer, Path], results: Results) -> Run | None:
        theirs = self._in_turn(vised, lambda peer: peer.light(vised[peer]))
        if not theirs:
            return None
        best = fastest(theirs)
        ours = self._our("qrad", vised[best], "qrad {stem}.bsp")
        original = (
            self._peer(qrad3_job(self.qrad3, vised[best]), self.limit) if self.qrad3 else None
        )
        quality = [self._difference(ours, theirs[best]), self._difference(ours, original)]
        results.qrad.append(Match(vised[best].name, ours, [theirs[best]], quality))
        return theirs[best]

    def _in_turn(self, peers: Iterable[Peer], job_of: Callable[[Peer], Job]) -> dict[Peer, Run]:
        """A peer is stopped once it is slower than an earlier one."""
        runs: dict[Peer, Run] = {}
        for peer in peers:
            limit = min([self.limit, *(max(run.seconds, 1) for run in runs.values() if run.done)])
            if (run := self._peer(job_of(peer), limit)).outcome is not Outcome.FAILED:
                runs[peer] = run
        return runs

    def _difference(self, ours: Run, theirs: Run | None) -> str:
        if not (ours.done and theirs and theirs.done):
            return "-"
        percent = self.ours.judge(ours.bsp, theirs.bsp).get("light_difference_percent")
        return "-" if percent is None else f"{percent:.1f}%"

    def _our_vis(self, label: str, compiled: Run) -> Run:
        return self._our(f"{label}-of-{compiled.program}", compiled.stem, "qvis {stem}.bsp")

    def _our(self, label: str, source: Path, command: str) -> Run:
        job = self.ours.job(label, source, command)
        return _announce(job, self.bench.run(job))

    def _peer(self, job: Job, limit: float) -> Run:
        return _announce(job, self.bench.run_peer(job, limit))


def _announce(job: Job, run: Run) -> Run:
    # The cores in use show a peer that was built without threads, as q2tools-220 is by default.
    cores = f" s on {run.cpu_seconds / run.seconds:.1f} cores" if run.done else ""
    print(f"{job.source.name} {job.program} {job.label}: {time_of(run)}{cores}", file=sys.stderr)
    return run
