"""The `kinetype` command, and where its pictures go."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[2]
IMAGES = REPOSITORY / "docs/images"
# That of a new project.
BACKGROUND = "#14161c"


def picture_path(name: str) -> Path:
    path = IMAGES / f"{name}.webp"
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


@dataclass(frozen=True)
class Program:
    path: Path
    # A folder for the projects that pictures are made from.
    scratch: Path

    def run(self, *arguments: object) -> str:
        command = [str(self.path), *map(str, arguments)]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    def write_project(self, name: str, project: dict[str, Any]) -> Path:
        path = self.scratch / f"{name}.kinetype.json"
        path.write_text(json.dumps(project))
        return path

    def info(self, project: Path) -> Any:
        return json.loads(self.run("info", project, "--json"))

    def render(self, project: Path, picture: str, *flags: object) -> None:
        self.run("render", project, "-o", picture_path(picture), *flags)
