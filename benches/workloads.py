"""The scenes that drawing.py and looks.py time. Each glyph moves at its own phase, so no frame can reuse the last."""

from __future__ import annotations

import itertools
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from racing import Contestant, command

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
FAMILY = "DejaVu Sans"
# The font's ascent, and its ascent plus descent, in ems.
ASCENT, CELL_HEIGHT = 0.928, 1.164
OUTLINE_COLOR = 0xFFC03030
SIZE = (1920, 1080)
FPS = 60
# In this many seconds a glyph fades to 0.4. Meanwhile it turns once and grows by half, or else moves by TRAVEL pixels.
CYCLE = 8
TRAVEL = (97, 61)
# Seconds by which each glyph leads the one before.
LEAD = 0.0005


@dataclass(frozen=True)
class Glyph:
    letter: str
    centre: tuple[float, float]
    width: float
    index: int


@dataclass(frozen=True)
class Pose:
    centre: tuple[float, float]
    degrees: float
    scale: float
    opacity: float


@dataclass(frozen=True)
class Workload:
    name: str
    glyphs: int
    size: int
    frames: int
    outline: int = 0
    turns: bool = True

    def text(self) -> str:
        letters = "".join(itertools.islice(itertools.cycle("Thequickbrownfoxjumpsoveralazydog"), self.glyphs))
        columns = int(0.9 * SIZE[0] / (0.62 * self.size))
        return "\n".join(letters[start : start + columns] for start in range(0, len(letters), columns))

    def pose(self, glyph: Glyph, time: float) -> Pose:
        progress = (time + glyph.index * LEAD) / CYCLE
        opacity = 1 - 0.6 * progress
        if self.turns:
            return Pose(glyph.centre, 360 * progress, 1 + progress / 2, opacity)
        x, y = glyph.centre
        return Pose((x + TRAVEL[0] * progress, y + TRAVEL[1] * progress), 0, 1, opacity)

    def ends(self) -> dict[str, tuple[float, float]]:
        """Each channel's first and last value."""
        if self.turns:
            return {"rotation": (0, 360), "scale.x": (1, 1.5), "scale.y": (1, 1.5), "opacity": (1, 0.4)}
        return {"translation.x": (0, TRAVEL[0]), "translation.y": (0, TRAVEL[1]), "opacity": (1, 0.4)}


def css(color: int) -> str:
    return f"#{color & 0xFFFFFF:06x}"


def write_project(workload: Workload, folder: Path) -> Path:
    channels = {
        name: [{"t": 0, "v": first, "interp": "linear"}, {"t": CYCLE, "v": last}]
        for name, (first, last) in workload.ends().items()
    }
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
            "outline": {"width": workload.outline, "color": css(OUTLINE_COLOR)},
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


def render_words(kinetype: str, project: Path, frames: int, threads: int) -> list[str]:
    return [kinetype, "render", str(project), "-o", "-", "--threads", str(threads), "--duration", str(frames / FPS)]


def kinetype_frames(kinetype: str, workload: Workload, project: Path) -> Contestant:
    """The command, less what it takes to start and draw one frame."""
    work, overhead = (command(render_words(kinetype, project, frames, 1)) for frames in (workload.frames + 1, 1))
    return Contestant(work, workload.frames, overhead)
