"""Times several ways of drawing in turns, so that a slow spell of the machine hits them all."""

from __future__ import annotations

import resource
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

ROUNDS = 7


@dataclass(frozen=True)
class Contestant:
    work: Callable[[], object]
    frames: int
    # What the work costs with no frames drawn.
    overhead: Callable[[], object] = lambda: None


def command(words: Sequence[str]) -> Callable[[], object]:
    return lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def cpu_ms(action: Callable[[], object]) -> float:
    """Of this process and its children together."""

    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = now()
    action()
    return (now() - start) * 1000


def race(contestants: Mapping[str, Contestant]) -> dict[str, float]:
    """Each one's least CPU milliseconds a frame."""
    works: dict[str, list[float]] = {name: [] for name in contestants}
    overheads: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(ROUNDS):
        for name, contestant in contestants.items():
            works[name].append(cpu_ms(contestant.work))
            overheads[name].append(cpu_ms(contestant.overhead))
    return {name: (min(works[name]) - min(overheads[name])) / it.frames for name, it in contestants.items()}
