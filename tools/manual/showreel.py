"""The README's showreel: some of the templates, cut together in a Kinetype project."""

from dataclasses import dataclass, field
from typing import Any

from galleries import write_template
from program import Program

WIDTH = 880
HEIGHT = 495
FPS = 25
# Seconds for which two shots overlap.
WIPE = 0.4


@dataclass(frozen=True)
class Shot:
    template: str
    background: str
    seconds: float
    words: dict[str, str] = field(default_factory=dict)
    skipped: float = 0


OPENING_WORDS = {"title": "Kinetype", "reward": "Every letter moves"}
# The reel starts on the settled title, for a reader who sees only its first frame, and ends as that title arrives.
SHOTS = [
    Shot("level_up", "#1b0f3b", 1.4, OPENING_WORDS, skipped=1.8),
    Shot("mission", "#02080d", 2.6),
    Shot("starting_soon", "#0d0618", 2.8),
    Shot("stage_clear", "#1a1c3c", 2.8),
    Shot("area_title", "#10161f", 3.4),
    Shot("sale", "#ff4d2e", 2.2),
    Shot("level_up", "#1b0f3b", 1.8, OPENING_WORDS),
]


def render_shot(program: Program, shot: Shot, file: str) -> None:
    flags = ["--size", f"{WIDTH}x{HEIGHT}", "--fps", FPS, "--background", shot.background]
    flags += ["--start", shot.skipped, "--duration", shot.seconds]
    for name, words in shot.words.items():
        flags += ["--arg", f"{name}={words}"]
    program.run("render", write_template(program, shot.template), "-o", program.scratch / file, *flags)


def make_showreel(program: Program) -> None:
    items: list[dict[str, Any]] = []
    end = WIPE
    for index, shot in enumerate(SHOTS):
        file = f"shot-{index}.mov"
        render_shot(program, shot, file)
        start = end - WIPE
        end = start + shot.seconds
        item = {"video": file, "start": start}
        if index > 0:
            item["keys"] = {"wipe.to": [{"t": 0, "v": 0, "interp": "in_out_cubic"}, {"t": WIPE, "v": 1}]}
        items.append(item)
    canvas = {"width": WIDTH, "height": HEIGHT, "fps": FPS, "background": "#000000"}
    project = program.write_project("showreel", {"canvas": canvas, "scenes": [{"items": items}]})
    program.render(project, "showreel", "--duration", end, "--quality", 70)
