"""A picture of every preset, look and template."""

import json
from pathlib import Path
from typing import Any

from program import BACKGROUND, REPOSITORY, Program

CARD = {"width": 420, "height": 150, "fps": 25, "background": BACKGROUND}
# Not white, on which a shine or a flash would not show.
PRESET_STYLE = {"size": 58, "weight": 700, "color": "#c9c2ff", "wrap": False}
SPEECH = """WEBVTT

00:00.000 --> 00:02.400
Say <00:00.600>every <00:01.300>word
"""
BEHIND_TRANSPARENT_TEMPLATES = "#3a4356"


def label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def preset_scene(name: str, kind: str) -> dict[str, Any]:
    if kind == "spoken":
        return {"items": [{"captions": "speech.vtt", "spoken": name, "style": {"size": 46, "color": "#ffffff"}}]}
    return {"text": label(name), "effects": [name], "hold": 1}


def make_presets(program: Program) -> None:
    (program.scratch / "speech.vtt").write_text(SPEECH)
    for line in program.run("presets").splitlines():
        name, kind = line.split()[:2]
        scene = preset_scene(name, kind)
        project = program.write_project(name, {"canvas": CARD, "style": PRESET_STYLE, "scenes": [scene]})
        if kind == "loop":
            span = ["--loop"]
        elif kind == "out":
            span = ["--duration", program.info(project)["duration"] + 0.4]
        else:
            span = ["--duration", program.info(project)["duration"]]
        program.render(project, f"presets/{name}", "--quality", 60, "--max-size", "200KB", *span)


def make_looks(program: Program) -> None:
    # Lighter than a new project's, so that dark outlines and shadows show.
    canvas = CARD | {"background": "#272b38"}
    for name in json.loads((REPOSITORY / "assets/looks.json").read_text()):
        scene = {"text": label(name), "style": {"look": name, "size": 80, "weight": 800}}
        project = program.write_project(name, {"canvas": canvas, "scenes": [scene]})
        program.render(project, f"looks/{name}", "--time", 0, "--scale", 1.5, "--quality", 90)


def write_template(program: Program, name: str) -> Path:
    project = program.scratch / f"{name}.kinetype.json"
    if not project.exists():
        program.run("new", project, "--template", name)
    return project


def make_templates(program: Program) -> None:
    for line in program.run("templates").splitlines():
        name = line.split()[0]
        project = write_template(program, name)
        flags = ["--time", program.info(project)["settle"], "--size", "640x360", "--quality", 88]
        background = json.loads(project.read_text())["canvas"].get("background", BEHIND_TRANSPARENT_TEMPLATES)
        program.render(project, f"templates/{name}", "--background", background, *flags)
