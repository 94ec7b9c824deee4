#!/usr/bin/env python3
"""Times Kinetype's drawing beside Skia's and libass's, on one core, and its export on two.

Needs Linux, ffmpeg with libass, fonts-dejavu-core and `pip install skia-python`.
In every workload each glyph turns, grows and fades at its own phase, so no frame can reuse the last.
"""

from __future__ import annotations

import argparse
import hashlib
import itertools
import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import skia  # type: ignore[import-not-found,import-untyped,unused-ignore]

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
FAMILY = "DejaVu Sans"
# The font's ascent, and its ascent plus descent, in ems.
ASCENT, CELL_HEIGHT = 0.928, 1.164
SIZE = (1920, 1080)
FPS = 60
# In this many seconds a glyph turns once, grows by half and fades to 0.4.
CYCLE = 8
# Seconds by which each glyph leads the one before.
LEAD = 0.0005
REPEATS = 3

Command = Callable[[int], Sequence[str]]


@dataclass(frozen=True)
class Workload:
    name: str
    glyphs: int
    size: int
    outline: int
    frames: int

    def text(self) -> str:
        letters = "".join(itertools.islice(itertools.cycle("Thequickbrownfoxjumpsoveralazydog"), self.glyphs))
        columns = int(0.9 * SIZE[0] / (0.62 * self.size))
        return "\n".join(letters[start : start + columns] for start in range(0, len(letters), columns))


@dataclass(frozen=True)
class Glyph:
    letter: str
    centre: tuple[float, float]
    width: float
    index: int


# Gives the paint of one pass over the glyphs, for a glyph and a time.
Pass = Callable[[Glyph, float], skia.Paint]


WORKLOADS = (
    Workload("title", glyphs=24, size=160, outline=0, frames=120),
    Workload("outlined", glyphs=200, size=48, outline=3, frames=60),
    Workload("wall", glyphs=2000, size=28, outline=0, frames=30),
)


def write_project(workload: Workload, folder: Path) -> Path:
    ends = {"rotation": (0, 360), "scale.x": (1, 1.5), "scale.y": (1, 1.5), "opacity": (1, 0.4)}
    channels = {name: [{"t": 0, "v": first}, {"t": CYCLE, "v": last}] for name, (first, last) in ends.items()}
    graph = {
        "layer": {"type": "layer", "animation": "spin"},
        "lead": {"type": "stagger", "in": {"from": "layer"}, "step": -LEAD},
        "out": {"type": "bake", "in": {"from": "lead"}},
    }
    project = {
        "canvas": {"width": SIZE[0], "height": SIZE[1], "fps": FPS, "background": "black"},
        "fonts": [str(FONT)],
        "style": {
            "font": FAMILY,
            "size": workload.size,
            "align": "left",
            "valign": "top",
            "padding": 40,
            "line_height": 1.3,
            "wrap": False,
            "outline": {"width": workload.outline, "color": "#c03030"},
        },
        "blueprints": {"spin": {"animations": [{"name": "spin", "channels": channels}], "graph": graph}},
        "scenes": [{"text": workload.text(), "effects": ["spin"]}],
    }
    path = folder / f"{workload.name}.kinetype.json"
    path.write_text(json.dumps(project))
    return path


def laid_out(kinetype: str, workload: Workload, project: Path) -> list[Glyph]:
    """The peers draw each glyph where Kinetype's layout put it."""
    layout = json.loads(subprocess.check_output([kinetype, "info", str(project), "--json"]))["layout"]
    cells = [entry["cell"] for entry in layout]
    return [
        Glyph(letter, (x + width / 2, y + height / 2), width, index)
        for index, (letter, (x, y, width, height)) in enumerate(zip(workload.text(), cells, strict=True))
        if letter != "\n"
    ]


def cpu_seconds(action: Callable[[], object]) -> float:
    """The least of several runs, for this process and its children together."""

    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    times = []
    for _ in range(REPEATS):
        start = now()
        action()
        times.append(now() - start)
    return min(times)


def run(command: Sequence[str]) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def marginal_ms(command: Command, frames: int) -> float:
    """The cost of one of frames N to 2N, which leaves start-up out."""
    return (cpu_seconds(lambda: run(command(2 * frames))) - cpu_seconds(lambda: run(command(frames)))) * 1000 / frames


def render_command(kinetype: str, project: Path, threads: int) -> Command:
    start = [kinetype, "render", str(project), "-o", "-", "--threads", str(threads)]
    return lambda frames: [*start, "--duration", str(frames / FPS)]


def skia_ms(workload: Workload, glyphs: Sequence[Glyph]) -> float:
    passes: list[Pass] = [lambda _glyph, _time: skia.Paint(AntiAlias=True, Color=skia.ColorWHITE)]
    if workload.outline:
        stroke = {"Style": skia.Paint.kStroke_Style, "StrokeJoin": skia.Paint.kRound_Join}
        paint = skia.Paint(AntiAlias=True, Color=0xFFC03030, StrokeWidth=2 * workload.outline, **stroke)
        passes.insert(0, lambda _glyph, _time: paint)
    return skia_passes_ms(workload, glyphs, passes)


def skia_passes_ms(workload: Workload, glyphs: Sequence[Glyph], passes: Sequence[Pass]) -> float:
    """Frames are recorded first, so that Python's share is not timed."""
    font = skia.Font(skia.Typeface.MakeFromFile(str(FONT)), workload.size)
    outlines = {letter: font.getPath(font.unicharToGlyph(ord(letter))) for letter in {it.letter for it in glyphs}}
    pictures = []
    for frame in range(workload.frames, 2 * workload.frames, 3):
        recorder = skia.PictureRecorder()
        canvas = recorder.beginRecording(*SIZE)
        canvas.clear(skia.ColorBLACK)
        for paint_of, glyph in itertools.product(passes, glyphs):
            paint = paint_of(glyph, frame / FPS)
            progress = (frame / FPS + glyph.index * LEAD) / CYCLE
            matrix = skia.Matrix.Translate(*glyph.centre)
            matrix.preRotate(360 * progress)
            matrix.preScale(1 + progress / 2, 1 + progress / 2)
            matrix.preTranslate(-glyph.width / 2, (ASCENT - CELL_HEIGHT / 2) * workload.size)
            canvas.setMatrix(matrix)
            paint.setAlphaf(1 - 0.6 * progress)
            canvas.drawPath(outlines[glyph.letter], paint)
        pictures.append(recorder.finishRecordingAsPicture())
    surface = skia.Surface(*SIZE)
    return cpu_seconds(lambda: [surface.getCanvas().drawPicture(it) for it in pictures]) * 1000 / len(pictures)


def libass_ms(workload: Workload, glyphs: Sequence[Glyph], folder: Path) -> float:
    """Through ffmpeg, less the cost of ffmpeg alone."""
    lines = [
        "[Script Info]",
        "ScriptType: v4.00+",
        f"PlayResX: {SIZE[0]}",
        f"PlayResY: {SIZE[1]}",
        "[V4+ Styles]",
        "Format: Name, Fontname, Fontsize, PrimaryColour, OutlineColour, BorderStyle, Outline, Shadow, Alignment",
        f"Style: Spin,{FAMILY},{workload.size * CELL_HEIGHT},&H00FFFFFF,&H003030C0,1,{workload.outline},0,5",
        "[Events]",
        "Format: Layer, Start, End, Style, Text",
    ]
    for glyph in glyphs:
        start = round(-glyph.index * LEAD * 1000)
        change = rf"\t({start},{start + CYCLE * 1000},\frz-360\fscx150\fscy150\alpha&H99&)"
        place = rf"\pos({glyph.centre[0]:.2f},{glyph.centre[1]:.2f})"
        lines.append(f"Dialogue: 0,0:00:00.00,0:01:00.00,Spin,{{{place}{change}}}{glyph.letter}")
    script = folder / f"{workload.name}.ass"
    script.write_text("\n".join(lines) + "\n")

    def through(video_filter: str) -> float:
        source = ["-f", "lavfi", "-i", f"color=black:{SIZE[0]}x{SIZE[1]}:r={FPS},format=rgba"]
        start = ["ffmpeg", "-nostdin", "-v", "error", *source, "-vf", video_filter]
        return marginal_ms(lambda frames: [*start, "-frames:v", str(frames), "-f", "null", "-"], workload.frames)

    return through(f"ass={script}") - through("null")


def compare_cores(kinetype: str, project: Path) -> str:
    """Wall-clock time for a long raw export on one thread and on two."""
    seconds, digests = [], set()
    for threads in (1, 2):
        command = render_command(kinetype, project, threads)
        runs = []
        for _ in range(REPEATS):
            start = time.perf_counter()
            run(command(2 * CYCLE * FPS))
            runs.append(time.perf_counter() - start)
        seconds.append(min(runs))
        digests.add(hashlib.sha256(subprocess.check_output(command(20))).digest())
    verdict = "the same" if len(digests) == 1 else "DIFFERENT"
    return f"one core {seconds[0]:.2f} s, two {seconds[1]:.2f} s: {seconds[0] / seconds[1]:.2f} times, {verdict} bytes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinetype", help="a release build of the kinetype command")
    kinetype = parser.parse_args().kinetype
    cores = os.sched_getaffinity(0)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        projects = [write_project(workload, folder) for workload in WORKLOADS]
        os.sched_setaffinity(0, {min(cores)})
        print("workload    Skia  libass  Kinetype  times as fast   (CPU ms a frame)")
        for workload, project in zip(WORKLOADS, projects, strict=True):
            glyphs = laid_out(kinetype, workload, project)
            peers = skia_ms(workload, glyphs), libass_ms(workload, glyphs, folder)
            own = marginal_ms(render_command(kinetype, project, 1), workload.frames)
            print(f"{workload.name:8} {peers[0]:7.2f} {peers[1]:7.2f} {own:9.2f} {min(peers) / own:14.1f}", flush=True)
        os.sched_setaffinity(0, cores)
        print(f"raw export of {WORKLOADS[-1].name}:", compare_cores(kinetype, projects[-1]))


if __name__ == "__main__":
    main()
