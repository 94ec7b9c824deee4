"""What each job page of the guide tells its reader to do. Each `with page.step()` is the page's next numbered step."""

import shutil
import time

from desktop import eventually
from program import REPOSITORY
from walkthrough import Walkthrough
from window import RIGHT_BUTTON, Window

# A stand-in for the reader's own video.
SLOW_GRADIENT = "gradients=s=1280x720:d=6:r=25:n=2:c0=0x0b2447:c1=0x19647e:x0=0:y0=0:x1=1279:y1=719:speed=0.00001"


def retype_on_canvas(window: Window, words: str) -> None:
    window.click_at(window.on_canvas(640, 360), times=2)
    window.press("ctrl+a")
    window.type(words)
    window.press("Escape")


def retype_in_text_panel(window: Window, markup: str) -> None:
    window.click("Scene text")
    window.press("ctrl+a")
    window.type(markup)


def align_left(window: Window) -> None:
    window.click_in_details("Paragraph section")
    window.scroll_details_to("Align")
    window.choose("Align", "Left")


def play_and_pause(window: Window) -> None:
    window.press("space", "space")


def title(page: Walkthrough) -> None:
    window = page.start_editor()
    with page.step():
        window.click("New project")
    with page.step():
        retype_on_canvas(window, "Level complete")
    with page.step():
        window.fill("Size", "140")
    with page.step():
        window.click_card("Looks", "Gold look")
    page.screenshot("title-look")
    with page.step():
        window.click_card("In", "Drop in preset")
    with page.step():
        window.click_card("Loop", "Shine preset")
    with page.step():
        window.click_card("Out", "Scatter preset")
    with page.step():
        play_and_pause(window)
    with page.step():
        window.fill_in_details("Gap", "0.08")
    page.screenshot("title-effects", "1.05")
    with page.step():
        project = page.save()
    with page.step():
        window.click("Export")
        window.fill("Scale", "0.5")
        page.finish_export("gif")
    page.show_result(project)


def name_card(page: Walkthrough) -> None:
    window = page.start_editor()
    with page.step():
        window.click("Broadcast")
        window.find("Name card")
        page.screenshot("welcome")
        window.click("Name card")
    with page.step():
        window.fill("Role", "Sound designer")
    page.screenshot("template")
    with page.step():
        window.click("Open in the editor")
        window.find("Canvas")


def lower_third(page: Walkthrough) -> None:
    name_card(page)
    window = page.start_editor()
    with page.step():
        window.click("New project")
    with page.step():
        retype_on_canvas(window, "Your Name")
    with page.step():
        window.fill("Size", "64")
        align_left(window)
    with page.step():
        window.click_card("In", "Mask rise preset")
        window.click_card("Out", "Fade out preset")
    with page.step():
        window.choose("Add", "Add a text")
        window.type("What you do")
        window.press("Escape")
        window.fill_in_details("Size", "34")
    with page.step():
        window.click_card("In", "Fade in preset")
        window.click_card("Out", "Fade out preset")
    with page.step():
        window.click_at(window.on_canvas(1000, 120))
        window.press("ctrl+a")
        window.choose("Item", "Align left")
        window.drag(window.on_canvas(150, 360), window.on_canvas(210, 520))
    with page.step():
        window.choose("Add", "Add a plate behind")
    with page.step():
        window.drag_right("text bar", 110)
        window.drag_right("text_2 bar", 220)
    window.click("plate")
    page.screenshot("lower-third-items", "1.6")
    with page.step():
        window.click("title")
        window.click_in_details("Timing section")
        window.fill_in_details("Hold", "3")
    with page.step():
        project = page.save()
    with page.step():
        window.click("Export")
        window.choose("Format", "WebM video")
    with page.step():
        window.click("None")
        page.finish_export("webm")
    page.show_result(project, "--background", "#3a4356")


def captions(page: Walkthrough) -> None:
    window = page.start_editor()
    documents = window.desktop.documents
    shutil.copy(REPOSITORY / "projects/content/words.vtt", documents)
    source = ["-f", "lavfi", "-i", SLOW_GRADIENT]
    window.desktop.output("ffmpeg", "-v", "error", *source, "-pix_fmt", "yuv420p", documents / "talk.mp4")
    with page.step():
        window.click("New project")
    with page.step():
        window.click("Add")
        window.choose_file("Add a video", "talk.mp4")
        window.find("talk bar")
    with page.step():
        window.click("Add")
        window.choose_file("Add captions", "words.vtt")
        window.find("Captions panel")
    with page.step():
        window.click_in_details("Regroup")
        window.fill_in_details("Words at once", "4")
    with page.step():
        window.fill_in_details("Size", "96")
    with page.step():
        window.click_card("Spoken", "Spoken pill preset")
        play_and_pause(window)
    window.scroll_details_to("Name")
    page.screenshot("captions-cues", "1.2")
    with page.step():
        window.click("Every word lands right on the beat")
        window.fill("Cue line 1", "Every word lands right on the mark")
    with page.step():
        window.press("alt+Right")
    with page.step():
        project = page.save()
        eventually("the mended cue", lambda: "mark" in (documents / "words.vtt").read_text())
        eventually("the later cue", lambda: "00.240 -->" in (documents / "words.vtt").read_text())
    with page.step():
        window.click("Export")
        window.choose("Format", "MP4 video")
        page.finish_export("mp4")
    page.show_result(project)


def dialogue(page: Walkthrough) -> None:
    window = page.start_editor()
    with page.step():
        window.click("New project")
    with page.step():
        window.fill("Size", "64")
        align_left(window)
    with page.step():
        first_page = "Halt, {name}! A <shake>dragon</> sleeps on this road. "
        retype_in_text_panel(window, first_page + "<page/>Tread softly, and take this <look=gold>golden ring</>.")
    with page.step():
        window.click_in_details("Arguments section", "New argument")
        window.fill_in_details("Value of name", "Bramble")
    with page.step():
        window.click_in_details("Reveal section", "Type it out")
        window.fill_in_details("Letters", "24")
        window.fill_in_details("Sentence pause", "0.4")
    with page.step():
        window.click_card("In", "Fade in preset")
    window.scroll_details_to("Wait in exports")
    page.screenshot("dialogue-reveal", "1.9")
    with page.step():
        window.choose("Add", "Add a rectangle")
        window.choose("Item", "Send to the back")
    with page.step():
        window.fill_in_details("Position x", "16")
        window.fill_in_details("Position y", "240")
        window.fill_in_details("Box width", "1248")
        window.fill_in_details("Box height", "240")
        window.fill_in_details("Colour", "#232a4d")
        window.fill_in_details("Corner radius", "28")
    with page.step():
        window.press("Home", "space")
        time.sleep(6)
        window.click("Advance")
    with page.step():
        window.click("text")
        window.choose("Language on show", "German")
        first_page = "Halt, {name}! Hier liegt ein <shake>Drache</>. "
        retype_in_text_panel(window, first_page + "<page/>Geh leise, und nimm diesen <look=gold>goldenen Ring</>.")
    page.screenshot("dialogue-german", "2.6")
    with page.step():
        project = page.save()
    with page.step():
        window.click("Export")
        window.choose("Format", "Pack")
        page.finish_export("ktp")
    page.show_result(project, "--hold", 2)


def own_effect(page: Walkthrough) -> None:
    window = page.start_editor()
    with page.step():
        window.click("New project")
    with page.step():
        window.choose("New blueprint", "Start from an in")
    with page.step():
        window.press("Home")
        window.fill("Position Y value", "-220")
    with page.step():
        window.choose("Add track", "Rotation")
        window.fill("Rotation value", "-60")
    with page.step():
        window.press("End")
        window.fill("Rotation value", "0")
    with page.step():
        window.click("Position Y key 1")
        window.choose("Easing", "Out bounce")
    with page.step():
        window.click("Curves")
        window.click_at(window.find("Position Y track").at(0.2, 0.5))
        play_and_pause(window)
    page.screenshot("own-effect-curves", "0.25")
    with page.step():
        window.click("Graph")
    with page.step():
        window.choose("spread order", "Centre")
    with page.step():
        window.fill("timing speed", "0.6")
        window.click_at(window.find("timing speed").middle(), RIGHT_BUTTON)
        window.click("Expose as slider")
        window.find("speed default slider")
    page.screenshot("own-effect-graph", "0.4")
    with page.step():
        window.click("my_in")
        window.fill("Name", "tumble")
    with page.step():
        window.click("Keep this blueprint in the gallery")
    with page.step():
        project = page.save()
    page.show_result(project)


JOBS = {
    "title": title,
    "lower-third": lower_third,
    "captions": captions,
    "dialogue": dialogue,
    "own-effect": own_effect,
}
