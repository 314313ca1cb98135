"""The command lines of our programs and of the peers'."""

import re
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from runs import Job


@dataclass(frozen=True)
class Quatmap:
    build: Path
    threads: int

    def job(self, label: str, source: Path, command: str, makes: str = ".bsp") -> Job:
        program, *words = command.split()
        words = [str(self.build / "bin" / program), *words, "--threads", str(self.threads)]
        return Job("quatmap", f"{label}-{self.threads}", source, words, makes)

    def judge(self, *bsps: Path) -> dict[str, float]:
        """Quality figures; see judge.cpp."""
        command = [self.build / "tests" / "bench_judge", *bsps]
        lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        return {name: float(value) for name, value in map(str.split, lines.splitlines())}


@dataclass(frozen=True)
class Peer(ABC):
    """A qbsp job fails on a leak, since the peers then write no portal file."""

    path: Path
    threads: int

    @abstractmethod
    def qbsp(self, source: Path, structural: bool) -> Sequence[Job]:
        """Ways to compile the map; the first that works counts."""

    @abstractmethod
    def vis(self, label: str, source: Path) -> Job:
        ...

    @abstractmethod
    def light(self, source: Path) -> Job:
        ...

    def adapt(self, map_text: bytes) -> bytes:
        return map_text


class Ericw(Peer):
    NAME = "ericw"

    def _job(self, label: str, source: Path, command: str, makes: str = ".bsp") -> Job:
        program, *words = command.split()
        common = [str(self.path / program), "-nolog", "-nopercent", "-threads", str(self.threads)]
        return Job(self.NAME, label, source, common + words, makes)

    def qbsp(self, source: Path, structural: bool) -> Sequence[Job]:
        label, option = ("structural", "-nodetail") if structural else ("qbsp", "")
        return [self._job(label, source, f"qbsp -q2bsp {option} {{stem}}.map", ".prt")]

    def vis(self, label: str, source: Path) -> Job:
        return self._job(label, source, "vis -nostate {stem}.bsp")

    def light(self, source: Path) -> Job:
        return self._job("light", source, "light {stem}.bsp")

    def final_light(self, source: Path) -> Job:
        options = "-extra4 -dirt -emissivequality high -bounce 4"
        return self._job("final", source, f"light {options} {{stem}}.bsp")


@dataclass(frozen=True)
class Q2tools(Peer):
    game: Path

    def _job(self, label: str, source: Path, options: str, file: str, makes: str = ".bsp") -> Job:
        common = ["-basedir", str(self.game), "-threads", str(self.threads), "{stem}" + file]
        return Job("q2tools", label, source, [str(self.path), *options.split(), *common], makes)

    def qbsp(self, source: Path, structural: bool) -> Sequence[Job]:
        label, option = ("structural", "-fulldetail") if structural else ("qbsp", "")
        # It does not move to the extended format by itself.
        return [
            self._job(label + wide, source, f"-bsp {option} {wide}", ".map", ".prt")
            for wide in ("", "-qbsp")
        ]

    def vis(self, label: str, source: Path) -> Job:
        return self._job(label, source, "-vis", ".bsp")

    def light(self, source: Path) -> Job:
        return self._job("light", source, "-rad", ".bsp")

    def adapt(self, map_text: bytes) -> bytes:
        """It reads Valve 220 faces only after a mapversion key."""
        if b"] [" not in map_text or b'"mapversion"' in map_text:
            return map_text
        return re.sub(rb'(?m)^"classname"', rb'"mapversion" "220"\n\g<0>', map_text, count=1)


def qrad3_job(program: Path, source: Path) -> Job:
    return Job("qrad3", "light", source, [str(program), "{stem}.bsp"])
