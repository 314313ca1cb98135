"""Runs one program on fresh copies of its input, and measures the whole process."""

import json
import os
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

# A short run is repeated and the quickest kept, for peers as for us.
REPEATS = 5
REPEAT_WITHIN_SECONDS = 1.5


class Outcome(str, Enum):
    DONE = "done"
    STOPPED = "stopped"  # At the time limit, so its time is a lower bound.
    FAILED = "failed"


@dataclass(frozen=True)
class Run:
    program: str
    outcome: Outcome
    seconds: float
    cpu_seconds: float
    megabytes: float
    stem: Path  # Its files, less their extensions.

    @property
    def done(self) -> bool:
        return self.outcome is Outcome.DONE

    @property
    def bsp(self) -> Path:
        return self.file(".bsp")

    def file(self, extension: str) -> Path:
        return Path(f"{self.stem}{extension}")


@dataclass(frozen=True)
class Job:
    """In `command`, "{stem}" is the path of the copied input less its extension."""

    program: str
    label: str  # Different for each job on a map.
    source: Path  # A stem: every file that has it is copied.
    command: Sequence[str]
    makes: str = ".bsp"  # The job failed if this is missing afterwards, whatever the exit code.
    good_exit_codes: Sequence[int] = (0,)


@dataclass(frozen=True)
class Bench:
    work: Path
    game: Path  # Holds the textures and the palette.
    reuse_peers: bool

    def __post_init__(self) -> None:
        self._mirror_game(self.work / "quake2" / "baseq2")

    def run(self, job: Job) -> Run:
        return self._quickest(job, None)

    def run_peer(self, job: Job, limit: float) -> Run:
        stem = self._stem(job)
        record = stem.parent.parent / "run.json"
        if self.reuse_peers and record.exists():
            command, outcome, seconds, cpu_seconds, megabytes = json.loads(record.read_text())
            if command == list(job.command) and (outcome != Outcome.STOPPED or seconds >= limit):
                return Run(job.program, Outcome(outcome), seconds, cpu_seconds, megabytes, stem)
        run = self._quickest(job, limit)
        fields = [job.command, run.outcome, run.seconds, run.cpu_seconds, run.megabytes]
        record.write_text(json.dumps(fields))
        return run

    def _stem(self, job: Job) -> Path:
        # qrad3 finds the game by the folder name "quake2".
        name = job.source.name
        return self.work / "quake2" / f"{name}-{job.program}-{job.label}" / "maps" / name

    def _mirror_game(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "maps").mkdir(parents=True)
        for entry in self.game.iterdir():
            if entry.name != "maps":
                (folder / entry.name).symlink_to(entry)

    def _quickest(self, job: Job, limit: float | None) -> Run:
        runs = [self._once(job, limit)]
        while runs[-1].done and len(runs) < REPEATS:
            if sum(run.seconds for run in runs) + runs[-1].seconds > REPEAT_WITHIN_SECONDS:
                break
            runs.append(self._once(job, None))
        return min(runs, key=lambda run: run.seconds) if runs[-1].done else runs[-1]

    def _once(self, job: Job, limit: float | None) -> Run:
        stem = self._stem(job)
        self._mirror_game(stem.parent.parent)
        for file in job.source.parent.iterdir():
            if file.name.startswith(job.source.name + "."):
                shutil.copyfile(file, stem.parent / file.name)
        run = _measure(job, stem, limit)
        return (
            replace(run, outcome=Outcome.FAILED)
            if run.done and not run.file(job.makes).exists()
            else run
        )


def _measure(job: Job, stem: Path, limit: float | None) -> Run:
    # GNU time stands between, because a child of Python would inherit Python's peak memory.
    usage = stem.parent.parent / "usage.txt"
    command = ["time", "-o", str(usage), "-f", "%U %S %M"]
    command += [word.replace("{stem}", str(stem)) for word in job.command]
    with open(stem.parent.parent / "output.txt", "wb") as output:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=stem.parent, stdout=output, stderr=output, start_new_session=True
        )

    def stop() -> None:
        if child.poll() is None:
            os.killpg(child.pid, signal.SIGKILL)

    # Popen.wait with a timeout polls, which would add up to 50 ms to the time.
    timer = threading.Timer(limit or threading.TIMEOUT_MAX, stop)
    timer.start()
    try:
        exit_code = child.wait()
        seconds = time.perf_counter() - start
    finally:
        timer.cancel()
        stop()
    if exit_code == -signal.SIGKILL:
        return Run(job.program, Outcome.STOPPED, seconds, 0, 0, stem)
    user, system, kilobytes = map(float, usage.read_text().split()[-3:])
    outcome = Outcome.DONE if exit_code in job.good_exit_codes else Outcome.FAILED
    return Run(job.program, outcome, seconds, user + system, kilobytes / 1024, stem)
