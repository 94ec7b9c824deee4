"""Pictures of the editor, and of the examples that play in a game and in a page."""

import os
import subprocess
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from desktop import Desktop
from program import REPOSITORY, Program, picture_path
from window import HEIGHT, WIDTH, Window


def make_editor(program: Program) -> None:
    with ExitStack() as cleanup:
        window = Window(Desktop(cleanup, WIDTH, HEIGHT), program.path)
        window.click("Level up", "Open in the editor")
        window.click("title")
        window.fill("Playhead", "1.8")
        window.screenshot(picture_path("editor"))


def make_game(program: Program) -> None:
    """Needs the C library beside the program."""
    library = program.path.parent
    game = program.scratch / "game"
    sources = ["examples/game/game.c", "examples/game/window.c"]
    subprocess.run(
        ["cc", "-Iinclude", *sources, f"-L{library}", "-lkinetype", "-lSDL2", "-o", game], cwd=REPOSITORY, check=True
    )
    with ExitStack() as cleanup:
        desktop = Desktop(cleanup, 960, 540)
        desktop.environment["LD_LIBRARY_PATH"] = str(library)
        desktop.start(str(game), str(REPOSITORY / "examples/game/game.ktp"))
        # The line stops once on its way to the choices, and a click then strikes for a damage number.
        script = "sleep 3 mousemove 600 170 key R o g u e sleep 5 key Return sleep 9 click 1 sleep 0.3"
        desktop.output("xdotool", *script.split())
        desktop.screenshot(picture_path("game"))


def make_web(_program: Program) -> None:
    """Needs `web/dist`."""
    if not (REPOSITORY / "web/dist").exists():
        raise FileNotFoundError("there is no web/dist; run `npm ci && npm run build` in web/")
    handler = partial(SimpleHTTPRequestHandler, directory=REPOSITORY / "web")
    with ExitStack() as cleanup:
        server = cleanup.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        Thread(target=server.serve_forever).start()
        cleanup.callback(server.shutdown)
        desktop = Desktop(cleanup, 1080, 860)
        page = f"http://127.0.0.1:{server.server_port}/demo/index.html"
        offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
        whole_screen = ["--kiosk", "--window-position=0,0", "--window-size=1081,861", "--hide-scrollbars"]
        # Chromium refuses to start as root with its sandbox on, and --test-type hides the bar that says it is off.
        sandbox = ["--no-sandbox", "--test-type"] if os.geteuid() == 0 else []
        desktop.start("chromium", *sandbox, *offline, *whole_screen, page)
        script = "mousemove 10 10 sleep 25 key space sleep 5 key space sleep 8"
        desktop.output("xdotool", *script.split())
        desktop.screenshot(picture_path("web"))
