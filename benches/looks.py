#!/usr/bin/env python3
"""Times gradients, outlines, glow and blur beside Skia drawing the same frames, on one core.

Needs what drawing.py needs, but for ffmpeg.
"""

from __future__ import annotations

import argparse
import json
import os
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import skia  # type: ignore[import-not-found,import-untyped,unused-ignore]
from drawing_peers import Pass, skia_passes
from racing import race
from workloads import Glyph, Workload, css, kinetype_frames, laid_out, write_project

GRADIENT = (0xFFFFF3B0, 0xFFC77700)
# Each one's width and colour, innermost first.
OUTLINES = ((4, 0xFFFFFFFF), (9, 0xFFC03030))
GLOW_RADIUS, GLOW_COLOR = 24, 0xFF30A0FF
# Each glyph's blur goes from 0 to this and back, in BLUR_PERIOD seconds, and leads that of the one before by BLUR_LEAD.
WIDEST_BLUR, BLUR_PERIOD, BLUR_LEAD = 8, 2, 0.037


@dataclass(frozen=True)
class LookWorkload:
    workload: Workload
    # Gives the project its look.
    dress: Callable[[Path], None]
    passes: Sequence[Pass]


def add_paints(path: Path) -> None:
    project = json.loads(path.read_text())
    project["style"] |= {
        "fill": {"stops": [css(color) for color in GRADIENT]},
        "outlines": [{"width": width, "color": css(color)} for width, color in OUTLINES],
        # At this strength a glow is a plain blur, as Skia's is.
        "glow": {"radius": GLOW_RADIUS, "color": css(GLOW_COLOR), "strength": 0.5},
    }
    path.write_text(json.dumps(project))


def add_blur(path: Path) -> None:
    project = json.loads(path.read_text())
    keys = [{"t": 0, "v": 0}, {"t": BLUR_PERIOD / 2, "v": WIDEST_BLUR}]
    graph = {
        "layer": {"type": "layer", "animation": "blur"},
        "loop": {"type": "play_mode", "in": {"from": "layer"}, "direction": "ping_pong", "loops": 0},
        "lead": {"type": "stagger", "in": {"from": "loop"}, "step": -BLUR_LEAD},
        "out": {"type": "bake", "in": {"from": "lead"}},
    }
    project["blueprints"]["blur"] = {"animations": [{"name": "blur", "channels": {"blur": keys}}], "graph": graph}
    project["scenes"][0]["effects"].append("blur")
    path.write_text(json.dumps(project))


def stroke(width: int, color: int, style: int) -> skia.Paint:
    return skia.Paint(
        AntiAlias=True, Color=color, StrokeWidth=2 * width, Style=style, StrokeJoin=skia.Paint.kRound_Join
    )


def blurred(paint: skia.Paint, deviation: float) -> skia.Paint:
    """A mask filter is the quickest blur that Skia has."""
    if deviation > 0:
        paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, deviation))
    return paint


def glow_pass(_glyph: Glyph, _time: float) -> skia.Paint:
    return blurred(stroke(OUTLINES[-1][0], GLOW_COLOR, skia.Paint.kStrokeAndFill_Style), GLOW_RADIUS / 2)


def outline_pass(width: int, color: int) -> Pass:
    return lambda _glyph, _time: stroke(width, color, skia.Paint.kStroke_Style)


def gradient_pass(_glyph: Glyph, _time: float) -> skia.Paint:
    return skia.Paint(AntiAlias=True, Shader=skia.GradientShader.MakeLinear([(0, -122), (0, 34)], GRADIENT))


def blur_pass(glyph: Glyph, time: float) -> skia.Paint:
    phase = (time + glyph.index * BLUR_LEAD) / BLUR_PERIOD % 1
    return blurred(skia.Paint(AntiAlias=True, Color=skia.ColorWHITE), WIDEST_BLUR * (1 - abs(2 * phase - 1)))


WORKLOADS = (
    LookWorkload(
        Workload("painted", glyphs=24, size=160, frames=120),
        add_paints,
        [glow_pass, *(outline_pass(*outline) for outline in reversed(OUTLINES)), gradient_pass],
    ),
    LookWorkload(Workload("blurred", glyphs=200, size=48, frames=120), add_blur, [blur_pass]),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinetype", help="a release build of the kinetype command")
    kinetype = parser.parse_args().kinetype
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("workload    Skia  Kinetype  times as fast   (CPU ms a frame)")
    with tempfile.TemporaryDirectory() as scratch:
        for look in WORKLOADS:
            workload = look.workload
            project = write_project(workload, Path(scratch))
            look.dress(project)
            by_skia = skia_passes(workload, laid_out(kinetype, workload, project), look.passes)
            peer, own = race({"Skia": by_skia, "Kinetype": kinetype_frames(kinetype, workload, project)}).values()
            print(f"{workload.name:8} {peer:7.2f} {own:9.2f} {peer / own:14.1f}", flush=True)


if __name__ == "__main__":
    main()
