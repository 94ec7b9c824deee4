#!/usr/bin/env python3
"""Makes the manual's pictures, and follows each job page of the guide in the real window.

docs/internals/manual.md says what it needs.
"""

import argparse
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from galleries import make_looks, make_presets, make_templates
from jobs import JOBS
from program import REPOSITORY, Program
from screens import make_editor, make_game, make_web
from showreel import make_showreel
from walkthrough import Walkthrough


def follow_page(name: str, program: Program) -> None:
    with ExitStack() as cleanup:
        page = Walkthrough(name, program, cleanup)
        JOBS[name](page)
        page.finish()


PARTS: dict[str, Callable[[Program], None]] = {name: partial(follow_page, name) for name in JOBS} | {
    "presets": make_presets,
    "looks": make_looks,
    "templates": make_templates,
    "showreel": make_showreel,
    "editor": make_editor,
    "game": make_game,
    "web": make_web,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all if none is given")
    parser.add_argument("--program", type=Path, default=REPOSITORY / "target/release/kinetype", help="the build to use")
    arguments = parser.parse_args()
    for part in arguments.parts:
        if part not in PARTS:
            parser.error(f"there is no part named {part}")
    for part in arguments.parts or PARTS:
        print(f"== {part}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Program(arguments.program.resolve(), Path(scratch)))


if __name__ == "__main__":
    main()
