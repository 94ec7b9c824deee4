#!/usr/bin/env python3
"""Times Kinetype's drawing beside Blend2D's, Skia's and libass's, on one core, and its export on two.

Needs Linux, ffmpeg with libass, fonts-dejavu-core and `pip install skia-python blend2d-python`.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import subprocess
import tempfile
import time
from pathlib import Path

from drawing_peers import blend2d_paths, libass, skia_paths, skia_text
from racing import command, race
from workloads import CYCLE, FPS, Workload, kinetype_frames, laid_out, render_words, write_project

WALL = Workload("wall", glyphs=2000, size=28, frames=120)
WORKLOADS = (
    Workload("title", glyphs=24, size=160, frames=240),
    Workload("outlined", glyphs=200, size=48, frames=120, outline=3),
    WALL,
    Workload("drifting", glyphs=2000, size=28, frames=120, turns=False),
)


def compare_peers(kinetype: str, workload: Workload, folder: Path) -> str:
    project = write_project(workload, folder)
    glyphs = laid_out(kinetype, workload, project)
    contestants = {"Kinetype": kinetype_frames(kinetype, workload, project), "Blend2D": blend2d_paths(workload, glyphs)}
    if workload.turns:
        contestants |= {"Skia": skia_paths(workload, glyphs), "libass": libass(workload, glyphs, folder)}
    else:
        contestants["Skia's cached text"] = skia_text(workload, glyphs)
    times = race(contestants)
    own = times.pop("Kinetype")
    peers = (f"{name} {ms:.2f} ms, {ms / own:.1f} times" for name, ms in times.items())
    return f"Kinetype {own:.3f} ms; " + "; ".join(peers)


def compare_cores(kinetype: str, project: Path) -> str:
    """Wall-clock time for a long raw export on one thread and on two."""
    seconds, digests = [], set()
    for threads in (1, 2):
        export = command(render_words(kinetype, project, 2 * CYCLE * FPS, threads))
        runs = []
        for _ in range(3):
            start = time.perf_counter()
            export()
            runs.append(time.perf_counter() - start)
        seconds.append(min(runs))
        digests.add(hashlib.sha256(subprocess.check_output(render_words(kinetype, project, 20, threads))).digest())
    verdict = "the same" if len(digests) == 1 else "DIFFERENT"
    return f"one core {seconds[0]:.2f} s, two {seconds[1]:.2f} s: {seconds[0] / seconds[1]:.2f} times, {verdict} bytes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinetype", help="a release build of the kinetype command")
    kinetype = parser.parse_args().kinetype
    cores = os.sched_getaffinity(0)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.sched_setaffinity(0, {min(cores)})
        for workload in WORKLOADS:
            print(f"{workload.name}:", compare_peers(kinetype, workload, folder), flush=True)
        os.sched_setaffinity(0, cores)
        print(f"raw export of {WALL.name}:", compare_cores(kinetype, write_project(WALL, folder)))


if __name__ == "__main__":
    main()
