"""A display, a message bus and a settings folder that belong to one run of the editor."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

Found = TypeVar("Found")

# With no folder of services, the bus starts no portal, and the editor asks zenity for files.
BUS_CONFIGURATION = """<busconfig>
  <type>session</type>
  <listen>unix:dir={folder}</listen>
  <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>
"""
# The system's file dialog is no part of Kinetype. This one answers with the path that was left for it.
FILE_DIALOG = """#!/bin/sh
cat "{answer}" && rm "{answer}"
"""


def eventually(what: str, attempt: Callable[[], Found | None], seconds: float = 30) -> Found:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        found = attempt()
        if found:
            return found
        time.sleep(0.1)
    raise TimeoutError(f"gave up waiting for {what}")


def stop(process: subprocess.Popen[str]) -> None:
    process.terminate()
    process.wait()


class Desktop:
    """Its programs end when `cleanup` closes."""

    def __init__(self, cleanup: ExitStack, width: int, height: int) -> None:
        self.cleanup = cleanup
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.documents = folder / "documents"
        self.dialog_answer = folder / "answer"
        for name in ("documents", "bin", "run"):
            (folder / name).mkdir(mode=0o700)
        dialog = folder / "bin/zenity"
        dialog.write_text(FILE_DIALOG.format(answer=self.dialog_answer))
        dialog.chmod(0o755)
        self.environment = {
            "PATH": f"{folder / 'bin'}:{os.environ['PATH']}",
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder / "run"),
            "LANG": "C.UTF-8",
            "GSETTINGS_BACKEND": "memory",
        }
        self.start_display(width, height)
        self.start_bus(folder)

    def start_display(self, width: int, height: int) -> None:
        wanted = os.environ.get("KINETYPE_DISPLAY", "").split()
        number = self.first_line("Xvfb", *wanted, "-displayfd", "1", "-noreset", "-screen", "0", f"{width}x{height}x24")
        self.environment["DISPLAY"] = f":{number}"

    def start_bus(self, folder: Path) -> None:
        configuration = folder / "bus.conf"
        configuration.write_text(BUS_CONFIGURATION.format(folder=folder / "run"))
        self.bus = self.first_line("dbus-daemon", f"--config-file={configuration}", "--print-address")
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = self.bus
        self.start("/usr/libexec/at-spi-bus-launcher", "--launch-immediately", "--a11y=1", "--screen-reader=1")

    def start(self, *command: str, errors: int | None = subprocess.DEVNULL) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            command, cwd=self.documents, env=self.environment, stdout=subprocess.PIPE, stderr=errors, text=True
        )
        self.cleanup.callback(stop, process)
        return process

    def first_line(self, *command: str) -> str:
        """Starts a server, and gives the address that it prints."""
        output = self.start(*command).stdout
        line = output.readline().strip() if output else ""
        if not line:
            raise RuntimeError(f"{command[0]} did not start")
        return line

    def output(self, *command: str | Path) -> bytes:
        return subprocess.run(command, env=self.environment, stdout=subprocess.PIPE, check=True).stdout

    def pixels(self) -> bytes:
        return self.output("import", "-silent", "-window", "root", "-depth", "8", "rgb:-")

    def screenshot(self, path: Path) -> None:
        self.output("import", "-silent", "-window", "root", "-define", "webp:lossless=true", path)
