#!/usr/bin/env python3
"""Measures animated files beside ffmpeg's GIF and APNG and img2webp's WebP of the same frames.

Needs ffmpeg, img2webp and `pip install numpy pillow`.
"""

from __future__ import annotations

import argparse
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np  # type: ignore[import-not-found,unused-ignore]
from PIL import Image, ImageSequence  # type: ignore[import-not-found,unused-ignore]

PROJECTS = Path(__file__).resolve().parent.parent / "projects"
FPS = 25
FRAMES = ["--size", "640x360", "--fps", str(FPS), "--duration", "3"]
SAMPLES = ("title", "victory", "dialogue", "damage", "graph_tour", "lower_third")
GIF_FILTERS = "split[a][b];[a]palettegen[palette];[b][palette]paletteuse=dither=none"


def run(*words: str | Path) -> None:
    subprocess.run([str(word) for word in words], check=True, capture_output=True)


def pictures_of(animation: Path) -> Iterator[Image.Image]:
    """One for each frame's time, since a file may store a repeated frame once."""
    for stored in ImageSequence.Iterator(Image.open(animation)):
        picture = stored.convert("RGBA")
        yield from [picture] * max(round(stored.info["duration"] * FPS / 1000), 1)


def error_of(animation: Path, frames: list[Path]) -> float:
    """The root mean square, in levels of 255, over the pixels of at least half alpha."""
    squares = 0.0
    count = 0
    for found, frame in zip(pictures_of(animation), frames, strict=True):
        expected = np.asarray(Image.open(frame), dtype=np.float32)
        gaps = (np.asarray(found, dtype=np.float32) - expected)[expected[..., 3] >= 128, :3]
        squares += float(np.square(gaps).sum())
        count += gaps.size
    return float(np.sqrt(squares / count))


def measure(kinetype: str, sample: str, folder: Path) -> str:
    pattern = folder / "frame_%04d.png"
    for output in (pattern, folder / "own.gif", folder / "own.webp", folder / "own.apng"):
        run(kinetype, "render", PROJECTS / f"{sample}.kinetype.json", *FRAMES, "-o", output)
    frames = sorted(folder.glob("frame_*.png"))
    ffmpeg = ["ffmpeg", "-framerate", str(FPS), "-i", str(pattern)]
    run(*ffmpeg, "-vf", GIF_FILTERS, folder / "peer.gif")
    run(*ffmpeg, folder / "peer.apng")
    run("img2webp", "-d", str(1000 // FPS), *frames, "-o", folder / "peer.webp")
    parts = []
    for ending in ("gif", "webp", "apng"):
        own, peer = (folder / f"{name}.{ending}" for name in ("own", "peer"))
        size = own.stat().st_size
        part = f"{ending} {size / 1000:.0f} KB, {size / peer.stat().st_size:.2f} of the peer's"
        peer_error = error_of(peer, frames) if ending == "gif" else 0
        parts.append(f"{part}, error {error_of(own, frames):.3f} beside {peer_error:.3f}")
    return "; ".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinetype", help="a release build of the kinetype command")
    kinetype = parser.parse_args().kinetype
    for sample in SAMPLES:
        with tempfile.TemporaryDirectory() as scratch:
            print(f"{sample}:", measure(kinetype, sample, Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
