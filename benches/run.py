#!/usr/bin/env python3
"""Builds Kinetype and runs every benchmark beside its peer.

docs/reference/performance.md has the figures and the method.
Needs Linux, npm, the Noto fonts and what drawing.py and sizes.py need.
"""

from __future__ import annotations

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent / "target")) / "release"
KINETYPE, ENGINE = str(RELEASE / "kinetype"), str(RELEASE / "kinetype-bench")
CJK_FONT = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"

WORDS = {
    "en": "the old gate opens at dawn bring your sword and beware of wolves in forest",
    "de": "das alte Tor öffnet sich im Morgengrauen bring dein Schwert und hüte dich vor Wölfen",
    "fr": "la vieille porte s'ouvre à l'aube apporte ton épée et méfie-toi des loups",
    "es": "la vieja puerta se abre al amanecer trae tu espada y cuídate de los lobos",
    "ru": "старые ворота откроются на рассвете возьми меч и берегись волков",
    "ar": "البوابة القديمة تفتح عند الفجر أحضر سيفك واحذر من الذئاب",
    "hi": "पुराना द्वार भोर में खुलता है अपनी तलवार लाओ और भेड़ियों से सावधान",
    "th": "ประตู เก่า เปิด ตอน รุ่งสาง นำ ดาบ มา และ ระวัง หมาป่า",
    "ja": "古い 門は 夜明けに 開く 剣を 持って 狼に 気を つけろ",
    "ko": "오래된 문은 새벽에 열린다 검을 가져오고 늑대를 조심해라",
}


def output_of(*command: str) -> Any:
    return json.loads(subprocess.check_output(command, cwd=HERE))


def cost(command: Sequence[str]) -> tuple[float, float]:
    """Wall-clock seconds and peak megabytes. GNU time measures, since a child inherits this process's own peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        subprocess.run(["time", "-f", "%M", "-o", report.name, *command], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start, int(report.read()) / 1024


def print_growth(name: str, costs: Sequence[tuple[float, float]]) -> None:
    (seconds, megabytes), (more_seconds, more_megabytes) = costs
    print(
        f"ten times {name}: {seconds:.2f} s to {more_seconds:.2f} s ({more_seconds / seconds:.1f} times), "
        f"{megabytes:.0f} MB to {more_megabytes:.0f} MB ({more_megabytes / megabytes:.1f} times)"
    )


def engine(_: Path) -> None:
    subprocess.run(["npm", "ci", "--silent"], cwd=HERE, check=True)
    # They take turns, so that a busy moment of the machine slows both.
    rounds = [(output_of("node", "gsap.js"), output_of(ENGINE)) for _ in range(3)]
    peer, own = ({name: min(run[name] for run in runs) for name in runs[0]} for runs in zip(*rounds, strict=True))
    for name, theirs, ours in [
        ("evaluate as states", peer["frame"], own["frame"]),
        ("evaluate for drawing", peer["frame"], own["columns"]),
        ("bake", peer["build"], own["bake"]),
    ]:
        print(f"{name}: GSAP {theirs:.2f} ms, Kinetype {ours:.3f} ms: {theirs / ours:.0f} times as fast")
    print(f"key drag: {own['drag']:.2f} ms, drawing alone {own['draw']:.2f} ms: {own['drag'] / own['draw']:.2f} times")
    print("bytes a glyph: {:.1f} with 2 keys a channel, {:.1f} with 200".format(*own["bytes_a_glyph"]))


def hosts(_: Path) -> None:
    """What a game does, beside the first release's figures and beside its way of doing the same today."""
    own = output_of(f"{ENGINE}-hosts", CJK_FONT)
    frame = own["frame"]
    print(
        f"200 numbers: {frame['quads'] / 1000:.2f} ms as {frame['quad_count']} quads with {frame['allocations']} "
        f"allocations, {frame['first'] / 1000:.1f} ms for the first frame, {frame['painted'] / 1000:.1f} ms painted"
    )
    for name, figures in [*own["spawn"].items(), *own["second_text"].items()]:
        print(f"{name}: {figures['microseconds']:.1f} µs and {figures['bytes'] / 1000:.1f} KB")


def scaling(folder: Path) -> None:
    """Parse, shape, lay out, bake and draw a frame, for about 50,000 glyphs and for ten times as many."""
    pieces = {"one paragraph": "word {} ", "one word": "words{}", "a tag on every word": "<wave>word</> <shake>{}</> "}
    for name, piece in pieces.items():
        costs = []
        for count in (5_000, 50_000):
            text = folder / "text.txt"
            text.write_text("".join(piece.format(f"{number:05}") for number in range(count)))
            command = [KINETYPE, "render", "--text-file", str(text), "--effect", "pop_in", "-o", "-", "--time", "1e5"]
            costs.append(min(cost(command) for _ in range(3)))
        print_growth(name, costs)


def items(folder: Path) -> None:
    """Frames and drags with items on and off screen, and baking ten times the items."""
    times = output_of(ENGINE, "items")
    for name, own in times.items():
        ratio = own["drag"] / own["draw"]
        print(f"items, {name}: a frame {own['draw']:.3f} ms, a drag {own['drag']:.3f} ms: {ratio:.2f} times")
    print(f"  10 of 1,000 cost {times['10 of 1,000']['draw'] / times['10 alone']['draw']:.2f} times those 10 alone")
    costs = []
    for count in (1_000, 10_000):
        listed: list[dict[str, Any]] = []
        for pair in range(count // 2):
            timing = {"start": pair, "end": pair + 2, "effects": ["pop_in", "fade_out"]}
            listed.append({"shape": "rect", "fit": str(pair), "padding": 20, **timing})
            listed.append({"name": str(pair), "text": f"This is phrase number {pair}", **timing})
        project = folder / "items.json"
        project.write_text(json.dumps({"scenes": [{"items": listed}]}))
        costs.append(min(cost([KINETYPE, "bake", str(project), "-o", str(folder / "items.ktb")]) for _ in range(3)))
    print_growth("the items", costs)


def typing(_: Path) -> None:
    """A keystroke in a text of 100,000 glyphs, beside a fresh bake of it."""
    for name, own in output_of(ENGINE, "typing").items():
        print(
            f"typing, {name}: a keystroke {own['key']:.1f} ms, a fresh bake {own['fresh']:.1f} ms: "
            f"{own['key'] / own['fresh']:.2f} times; {own['reshaped']} of {own['paragraphs']} paragraphs shaped again"
        )


def typewriter(_: Path) -> None:
    """A page that is being typed, drawn where it changes and drawn whole."""
    for name, own in output_of(ENGINE, "typewriter").items():
        verdict = "the same" if own["same"] else "DIFFERENT"
        print(
            f"typewriter, {name}: a frame {own['changes']:.3f} ms, drawn whole {own['whole']:.3f} ms: "
            f"{own['changes'] / own['whole']:.3f} times, {verdict} bytes"
        )


def write_files(lengths: Sequence[int], folder: Path, sync: bool) -> float:
    folder.mkdir()
    start = time.perf_counter()
    for number, size in enumerate(lengths):
        with open(folder / str(number), "wb", buffering=0) as file:
            file.write(bytes(size))
            if sync:
                os.fsync(file.fileno())
    return time.perf_counter() - start


def batch(folder: Path) -> None:
    choose, table, project = random.Random(1), folder / "lines.csv", folder / "box.json"
    with open(table, "w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["key", *WORDS])
        for number in range(5_000):
            texts = (" ".join(choose.choices(words.split(), k=choose.randint(6, 14))) for words in WORDS.values())
            rows.writerow([f"line_{number}", *texts])
    scene = {"text": "", "effects": ["fade_in", "fade_out"], "reveal": {"cps": 30}}
    project.write_text(json.dumps({"style": {"size": 32, "padding": 40}, "scenes": [scene]}))
    seconds, _ = cost([KINETYPE, "batch", str(project), "--strings", str(table), "-o", str(folder / "out")])
    lengths = [file.stat().st_size for file in (folder / "out").glob("*/*.ktb")]
    shaping = output_of(ENGINE, str(table))["shape"] / 1000
    print(
        f"batch: {len(lengths)} files of {sum(lengths) / 1e6:.0f} MB in {seconds:.1f} s; shaping alone {shaping:.1f} s"
    )
    for name, sync in [("unsynced", False), ("synced", True)]:
        writing = write_files(lengths, folder / name, sync)
        print(f"  beside shaping and {name} writing ({writing:.1f} s): {seconds / (shaping + writing):.2f} times")


def write_subtitles(path: Path, seconds: int) -> None:
    """A cue of nine words every three seconds."""
    choose = random.Random(2)
    with open(path, "w", encoding="utf-8") as file:
        for start in range(0, seconds, 3):
            clock = [time.strftime("%H:%M:%S", time.gmtime(start + offset)) for offset in (0, 2)]
            words = " ".join(choose.choices(WORDS["en"].split(), k=9))
            file.write(f"{start}\n{clock[0]},000 --> {clock[1]},500\n{words}\n\n")


def captions(folder: Path) -> None:
    peaks = []
    for minutes in (1, 120):
        subtitles = folder / f"{minutes}.srt"
        write_subtitles(subtitles, minutes * 60)
        effects = ["--effect", "pop_in", "--effect", "fade_out"]
        peaks.append(cost([KINETYPE, "captions", "--subtitles", str(subtitles), *effects, "--fps", "4", "-o", "-"])[1])
    print(f"captions: one minute {peaks[0]:.1f} MB, two hours {peaks[1]:.1f} MB: {peaks[1] / peaks[0] - 1:+.0%}")


def ffmpeg(arguments: str) -> list[str]:
    return ["ffmpeg", "-loglevel", "error", "-y", *arguments.split()]


def burning(folder: Path) -> None:
    """Captions over a 1080p clip, beside ffmpeg's own filter with the same encoder settings."""
    clip = folder / "clip.mp4"
    subtitles = folder / "clip.srt"
    output = folder / "burnt.mp4"
    sources = "-f lavfi -i testsrc2=s=1920x1080:r=30:d=9 -f lavfi -i sine=d=9"
    subprocess.run(ffmpeg(f"{sources} -preset ultrafast -colorspace bt709 {clip}"), check=True)
    write_subtitles(subtitles, 9)
    encoding = "-c:v libx264 -crf 13 -preset fast -movflags +faststart -c:a aac -b:a 192k -ar 48000 -ac 2"
    own = [KINETYPE, "captions", "--subtitles", str(subtitles), "--video", str(clip), "-o", str(output)]
    commands = {
        "ffmpeg": ffmpeg(f"-i {clip} -vf subtitles={subtitles} {encoding} {output}"),
        "plain": own,
        "moving": [*own, "--spoken", "spoken_pill", "--words", "4", "--effect", "pop_in"],
    }
    # They take turns, so that a busy moment of the machine slows them all.
    rounds = [{name: cost(command)[0] for name, command in commands.items()} for _ in range(3)]
    best = {name: min(times[name] for times in rounds) for name in commands}
    for name, seconds in best.items():
        print(f"burning captions, {name}: {seconds:.2f} s, {seconds / best['ffmpeg']:.2f} times")


def long_footage(folder: Path) -> None:
    """The peak memory of exporting a minute and an hour of footage, music and captions."""
    sources = "-f lavfi -i testsrc2=s=320x180:r=5:d=60 -f lavfi -i sine=d=60"
    subprocess.run(ffmpeg(f"{sources} {folder}/minute.mp4 -map 1 {folder}/minute.mp3"), check=True)
    peaks = []
    for minutes in (1, 60):
        for ending in ("mp4", "mp3"):
            repeats = f"-stream_loop {minutes - 1} -i {folder}/minute.{ending}"
            subprocess.run(ffmpeg(f"{repeats} -c copy {folder}/whole.{ending}"), check=True)
        write_subtitles(folder / "whole.srt", minutes * 60)
        listed = [{"video": "whole.mp4"}, {"sound": "whole.mp3"}, {"captions": "whole.srt", "spoken": "spoken_color"}]
        canvas = {"width": 320, "height": 180, "fps": 5}
        project = folder / "film.json"
        project.write_text(json.dumps({"canvas": canvas, "style": {"size": 14}, "scenes": [{"items": listed}]}))
        peaks.append(cost([KINETYPE, "render", str(project), "-o", str(folder / "film.mp4")])[1])
    print(f"footage: one minute {peaks[0]:.1f} MB, an hour {peaks[1]:.1f} MB: {peaks[1] / peaks[0] - 1:+.0%}")


def drawing(_: Path) -> None:
    subprocess.run([sys.executable, str(HERE / "drawing.py"), KINETYPE], check=True)


def looks(_: Path) -> None:
    subprocess.run([sys.executable, str(HERE / "looks.py"), KINETYPE], check=True)


def sizes(_: Path) -> None:
    subprocess.run([sys.executable, str(HERE / "sizes.py"), KINETYPE], check=True)


BENCHMARKS: dict[str, Callable[[Path], None]] = {
    it.__name__: it
    for it in (
        drawing,
        looks,
        typewriter,
        sizes,
        engine,
        scaling,
        items,
        typing,
        hosts,
        batch,
        captions,
        burning,
        long_footage,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"some of {', '.join(BENCHMARKS)}; all if none is given")
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {min(unknown)}")
    build = ["cargo", "build", "--release", "--no-default-features", "--features", "cli,unstable-bench"]
    subprocess.run(build, cwd=HERE.parent, check=True)
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            BENCHMARKS[name](Path(scratch))
        sys.stdout.flush()


if __name__ == "__main__":
    main()
