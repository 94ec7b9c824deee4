"""Holds a page of the guide to what is done in the window."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from desktop import Desktop, eventually, stop
from program import REPOSITORY, Program, picture_path
from window import HEIGHT, WIDTH, Window

# A numbered line, and the indented lines that follow it.
STEP = re.compile(r"^\d+\. (.*(?:\n+ {3}.*)*)", re.MULTILINE)
CODE_BLOCK = re.compile(r"```text\n\s*(.*?)\n\s*```", re.DOTALL)
# A row of two fields has no label of its own for a screen reader, so one of the fields stands for it.
SPOKEN_AS = {"Box size": "Box width"}


def labels_in(step: str) -> list[str]:
    """What is in bold, with a menu apart from its item."""
    phrases = re.findall(r"\*\*(.+?)\*\*", " ".join(step.split()))
    return [label.removesuffix("…") for phrase in phrases for label in phrase.split(" > ")]


def typing_in(step: str) -> set[str]:
    """What is set as code."""
    return {*CODE_BLOCK.findall(step), *re.findall(r"`(.+?)`", CODE_BLOCK.sub("", step))}


def is_among(shown: str, labels: set[str]) -> bool:
    """A screen reader is told more than the screen shows, as in "Gold look" and "Paragraph section"."""
    wanted = f" {SPOKEN_AS.get(shown, shown)} ".lower()
    return any(wanted in f" {label} ".lower() for label in labels)


class Walkthrough:
    """Takes a page's steps in turn. What a step has in bold must be in the window, and its code is what is typed."""

    window: Window

    def __init__(self, page: str, program: Program, cleanup: ExitStack) -> None:
        self.page = page
        self.cleanup = cleanup
        self.program = program
        self.steps = STEP.findall((REPOSITORY / f"docs/guide/{page}.md").read_text())

    def start_editor(self) -> Window:
        """Ends any earlier one. The new one has never run before."""
        self.cleanup.close()
        self.window = Window(Desktop(self.cleanup, WIDTH, HEIGHT), self.program.path)
        return self.window

    @contextmanager
    def step(self) -> Iterator[None]:
        text = self.steps.pop(0)
        print(f"{self.page}: {text.splitlines()[0][:80]}", flush=True)
        self.window.forget()
        try:
            yield
            self.check(text)
        except Exception as failure:
            screenshot = REPOSITORY / f"target/{self.page}-failed.webp"
            self.window.desktop.screenshot(screenshot)
            failure.add_note(f"{screenshot} shows the window")
            raise

    def check(self, text: str) -> None:
        self.window.note_labels()
        missing = [label for label in labels_in(text) if not is_among(label, self.window.seen)]
        if missing:
            raise AssertionError(f"the window did not show {missing}")
        if typing_in(text) != self.window.typed:
            raise AssertionError(f"the page has {typing_in(text)}, but {self.window.typed} was typed")

    def finish(self) -> None:
        if self.steps:
            raise AssertionError(f"this step was not taken: {self.steps[0]}")

    def screenshot(self, name: str, time_shown: str | None = None) -> None:
        if time_shown:
            self.window.fill("Playhead", time_shown)
        self.window.screenshot(picture_path(f"guide/{name}"))

    def save(self) -> Path:
        """Saves with Ctrl+S. The project must then pass a strict check."""
        project = self.window.desktop.documents / f"{self.page}.kinetype.json"
        self.window.desktop.dialog_answer.write_text(str(project))
        self.window.press("ctrl+s")
        eventually("the saved project", project.exists)
        self.program.run("check", "--strict", project)
        return project

    def finish_export(self, extension: str) -> None:
        """Clicks Export in the dialog, and waits for the file."""
        self.window.click("Export")
        eventually("the export", (self.window.desktop.documents / f"{self.page}.{extension}").exists, seconds=900)

    def show_result(self, project: Path, *flags: object) -> None:
        # The editor's moving cards would take the processor from the export.
        stop(self.window.process)
        self.program.render(project, f"guide/{self.page}", "--size", "800x450", "--fps", 25, "--quality", 75, *flags)
