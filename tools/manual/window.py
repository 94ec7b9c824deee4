"""The real editor, worked with the pointer and the keyboard."""

import time
from pathlib import Path

from accessibility import Control, Rect, ScreenReader
from desktop import Desktop, eventually

# The window is 1440 x 860 points, as it first opens, with more pixels than points so that its pictures are sharp.
SCALE = 1.25
WIDTH = 1800
HEIGHT = 1075

CANVAS_MARGINS = 28
EMPTY_PART_OF_MENU_BAR = (1200, 20)
RIGHT_BUTTON = 3
WHEEL_UP = 4
WHEEL_DOWN = 5
PIXELS_A_TURN = 50
MOST_SCROLLS = 12

Point = tuple[int, int]


def plain(label: str) -> str:
    """A label without its icons, which are letters of a private font, and without an ellipsis."""
    letters = [letter for letter in label if not "\ue000" <= letter <= "\uf8ff"]
    return "".join(letters).strip().removesuffix("…")


class Window:
    def __init__(self, desktop: Desktop, program: Path) -> None:
        self.desktop = desktop
        self.reader = ScreenReader(desktop.bus)
        # Since `forget`: the labels that were on screen, and what was typed.
        self.seen: set[str] = set()
        self.typed: set[str] = set()
        desktop.environment["WINIT_X11_SCALE_FACTOR"] = str(SCALE)
        self.process = desktop.start(str(program), errors=None)
        self.find("New project")
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", "Kinetype")
        self.xdotool("windowmove", window, 0, 0, "windowsize", window, WIDTH, HEIGHT, "windowfocus", "--sync", window)
        self.settle()

    def forget(self) -> None:
        self.seen.clear()
        self.typed.clear()

    def xdotool(self, *words: object) -> str:
        return self.desktop.output("xdotool", *map(str, words)).decode().strip()

    def note_labels(self) -> list[Control]:
        controls = self.reader.controls()
        self.seen |= {plain(control.label) for control in controls}
        return controls

    def look_for(self, label: str) -> Control | None:
        """The last control of that label, since a dialog is drawn last. A field comes before its caption."""
        matches = [control for control in reversed(self.note_labels()) if plain(control.label) == label]
        matches.sort(key=self.reader.is_caption)
        return matches[0] if matches else None

    def rect_at_rest(self, control: Control | None) -> Rect | None:
        """None while it moves, as in a menu that is opening or a list that scrolls."""
        if control is None:
            return None
        rect = self.reader.rect(control)
        time.sleep(0.25)
        return rect if rect == self.reader.rect(control) else None

    def find(self, label: str) -> Rect:
        return eventually(f'"{label}"', lambda: self.rect_at_rest(self.look_for(label)))

    def settle(self) -> None:
        time.sleep(0.5)

    def move_to(self, point: Point) -> None:
        self.xdotool("mousemove", *point, "sleep", 0.3)

    def screenshot(self, path: Path) -> None:
        """Waits for the cards to stop playing, which they do once the pointer rests."""

        def is_still() -> bool:
            before = self.desktop.pixels()
            time.sleep(2)
            return before == self.desktop.pixels()

        self.move_to(EMPTY_PART_OF_MENU_BAR)
        eventually("the window to be still", is_still, seconds=60)
        self.desktop.screenshot(path)

    def click_at(self, point: Point, button: int = 1, times: int = 1) -> None:
        self.move_to(point)
        self.xdotool("click", "--repeat", times, "--delay", 60, button)
        self.settle()

    def click(self, *labels: str) -> None:
        for label in labels:
            self.click_at(self.find(label).middle())

    def choose(self, menu: str, item: str) -> None:
        """Opens a menu or a list, and clicks an item of it, whatever else has that label."""
        before = set(self.reader.controls())
        self.click(menu)

        def new_item() -> Control | None:
            new = [control for control in self.note_labels() if control not in before]
            return next((control for control in new if plain(control.label) == item), None)

        control = eventually(f'"{item}" under "{menu}"', new_item)
        self.click_at(eventually(f'"{item}"', lambda: self.rect_at_rest(control)).middle())

    def on_canvas(self, x: float, y: float) -> Point:
        """Where a point of a new project's canvas is, while that is fitted in the viewport."""
        viewport = self.find("Canvas")
        zoom = (viewport.height - CANVAS_MARGINS) / 720
        middle_x, middle_y = viewport.middle()
        return round(middle_x + (x - 640) * zoom), round(middle_y + (y - 360) * zoom)

    def scroll_to(self, label: str, x: int, top: int, bottom: int) -> None:
        """Turns the wheel at `x` until a control lies between `top` and `bottom`."""
        for _ in range(MOST_SCROLLS):
            y = self.find(label).middle()[1]
            if top <= y <= bottom:
                return
            turns = 1 + abs(y - (top + bottom) // 2) // PIXELS_A_TURN // 2
            self.click_at((x, (top + bottom) // 2), WHEEL_UP if y < top else WHEEL_DOWN, turns)
        raise RuntimeError(f'"{label}" cannot be scrolled into sight')

    def scroll_details_to(self, label: str) -> None:
        tab = self.find("Details panel")
        self.scroll_to(label, tab.x + 5, tab.y + tab.height + 16, self.find("Timeline panel").y - 24)

    def click_in_details(self, *labels: str) -> None:
        for label in labels:
            self.scroll_details_to(label)
            self.click(label)

    def fill_in_details(self, label: str, text: str) -> None:
        self.scroll_details_to(label)
        self.fill(label, text)

    def click_card(self, tab: str, card: str) -> None:
        """Clicks a preset or a look in the Presets panel."""
        self.click(tab)
        self.scroll_to(card, 5, self.find("Search the gallery").y + 70, HEIGHT - 70)
        self.click(card)

    def drag(self, start: Point, end: Point) -> None:
        self.move_to(start)
        self.xdotool("mousedown", 1, "sleep", 0.3)
        self.move_to(((start[0] + end[0]) // 2, (start[1] + end[1]) // 2))
        self.move_to(end)
        self.xdotool("mouseup", 1)
        self.settle()

    def drag_right(self, label: str, pixels: int) -> None:
        x, y = self.find(label).middle()
        self.drag((x, y), (x + pixels, y))

    def press(self, *keys: str) -> None:
        for key in keys:
            self.xdotool("key", key)
            self.settle()

    def type(self, text: str) -> None:
        self.typed.add(text)
        self.xdotool("type", "--delay", 30, "--", text)
        self.settle()

    def fill(self, label: str, text: str) -> None:
        self.click(label)
        self.press("ctrl+a")
        self.type(text)
        self.press("Return")

    def choose_file(self, label: str, name: str) -> None:
        """Clicks a control that opens the system's file dialog, and answers that."""
        self.desktop.dialog_answer.write_text(str(self.desktop.documents / name))
        self.click(label)
        eventually("the file dialog", lambda: not self.desktop.dialog_answer.exists())
        self.settle()
