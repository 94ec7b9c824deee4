"""The peers of drawing.py. Each gives a Contestant that draws the same glyphs in the same poses as Kinetype."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import blend2d  # type: ignore[import-not-found,import-untyped,unused-ignore]
import skia  # type: ignore[import-not-found,import-untyped,unused-ignore]
from racing import Contestant, command
from workloads import (
    ASCENT,
    CELL_HEIGHT,
    CYCLE,
    FAMILY,
    FONT,
    FPS,
    LEAD,
    OUTLINE_COLOR,
    SIZE,
    Glyph,
    Workload,
)

# Gives the paint of one pass over the glyphs, for a glyph and a time.
Pass = Callable[[Glyph, float], skia.Paint]

# The peers that are driven from Python draw one frame in this many.
STRIDE = 6


def times_of(workload: Workload) -> list[float]:
    return [frame / FPS for frame in range(0, workload.frames, STRIDE)]


def font_of(workload: Workload) -> skia.Font:
    return skia.Font(skia.Typeface.MakeFromFile(str(FONT)), workload.size)


def outlines_of(workload: Workload, glyphs: Sequence[Glyph]) -> dict[str, skia.Path]:
    font = font_of(workload)
    return {letter: font.getPath(font.unicharToGlyph(ord(letter))) for letter in {glyph.letter for glyph in glyphs}}


def baseline_of(workload: Workload) -> float:
    """From the middle of a cell."""
    return (ASCENT - CELL_HEIGHT / 2) * workload.size


def outline_paint(workload: Workload) -> skia.Paint:
    stroke = {"Style": skia.Paint.kStroke_Style, "StrokeJoin": skia.Paint.kRound_Join}
    return skia.Paint(AntiAlias=True, Color=OUTLINE_COLOR, StrokeWidth=2 * workload.outline, **stroke)


def recorded(workload: Workload, draw: Callable[[skia.Canvas, float], None]) -> Contestant:
    """Frames are recorded first, so that Python's share is not timed."""
    pictures = []
    for time in times_of(workload):
        recorder = skia.PictureRecorder()
        canvas = recorder.beginRecording(*SIZE)
        canvas.clear(skia.ColorBLACK)
        draw(canvas, time)
        pictures.append(recorder.finishRecordingAsPicture())
    # The order of channels that this build of Skia has its quick paths for.
    surface = skia.Surface.MakeRaster(skia.ImageInfo.Make(*SIZE, skia.kN32_ColorType, skia.kPremul_AlphaType))
    return Contestant(lambda: [surface.getCanvas().drawPicture(picture) for picture in pictures], len(pictures))


def skia_paths(workload: Workload, glyphs: Sequence[Glyph]) -> Contestant:
    passes: list[Pass] = [lambda _glyph, _time: skia.Paint(AntiAlias=True, Color=skia.ColorWHITE)]
    if workload.outline:
        passes.insert(0, lambda _glyph, _time: outline_paint(workload))
    return skia_passes(workload, glyphs, passes)


def skia_passes(workload: Workload, glyphs: Sequence[Glyph], passes: Sequence[Pass]) -> Contestant:
    outlines = outlines_of(workload, glyphs)

    def draw(canvas: skia.Canvas, time: float) -> None:
        for paint_of, glyph in itertools.product(passes, glyphs):
            pose = workload.pose(glyph, time)
            matrix = skia.Matrix.Translate(*pose.centre)
            matrix.preRotate(pose.degrees)
            matrix.preScale(pose.scale, pose.scale)
            matrix.preTranslate(-glyph.width / 2, baseline_of(workload))
            canvas.setMatrix(matrix)
            paint = paint_of(glyph, time)
            paint.setAlphaf(pose.opacity)
            canvas.drawPath(outlines[glyph.letter], paint)

    return recorded(workload, draw)


def skia_text(workload: Workload, glyphs: Sequence[Glyph]) -> Contestant:
    """Skia's cached masks, at quarters of a pixel. Glyphs of one alpha are one run, which is its quickest way."""
    font = font_of(workload)
    font.setSubpixel(True)
    font.setBaselineSnap(False)
    font.setHinting(skia.FontHinting.kNone)

    def draw(canvas: skia.Canvas, time: float) -> None:
        for alpha, run in itertools.groupby(glyphs, lambda glyph: round(255 * workload.pose(glyph, time).opacity)):
            letters = ""
            places = []
            for glyph in run:
                x, y = workload.pose(glyph, time).centre
                letters += glyph.letter
                places.append(skia.Point(x - glyph.width / 2, y + baseline_of(workload)))
            paint = skia.Paint(AntiAlias=True, Color=skia.ColorSetA(skia.ColorWHITE, alpha))
            canvas.drawTextBlob(skia.TextBlob.MakeFromPosText(letters, places, font), 0, 0, paint)

    return recorded(workload, draw)


def segments_of(path: skia.Path) -> Iterator[list[skia.Point]]:
    """Each is its points from the pen's on. A move has one, and a close has none."""
    walker = skia.Path.Iter(path, False)
    while True:
        verb, points = walker.next()
        if verb == skia.Path.kDone_Verb:
            return
        if verb == skia.Path.kClose_Verb:
            yield []
        elif verb == skia.Path.kConic_Verb:
            yield skia.Path.ConvertConicToQuads(*points, walker.conicWeight(), 0)
        else:
            yield points


def as_blend2d(source: skia.Path) -> blend2d.BLPath:
    path = blend2d.BLPath()
    curves = {2: path.line_to, 3: path.quadric_to, 4: path.cubic_to}
    for points in segments_of(source):
        if not points:
            path.close()
        elif len(points) == 1:
            path.move_to(*points[0])
        else:
            curves[len(points)](*itertools.chain.from_iterable(points[1:]))
    return path


def blend2d_paths(workload: Workload, glyphs: Sequence[Glyph]) -> Contestant:
    """Outlines are stroked ahead. The same calls with empty paths are taken off, as Python's share."""
    letters = outlines_of(workload, glyphs)
    passes = [(skia.ColorWHITE, letters)]
    if workload.outline:
        stroked = {letter: skia.Path() for letter in letters}
        for letter, band in stroked.items():
            outline_paint(workload).getFillPath(letters[letter], band)
        passes.insert(0, (OUTLINE_COLOR, stroked))
    image = blend2d.BLImage(*SIZE)
    frames = [[workload.pose(glyph, time) for glyph in glyphs] for time in times_of(workload)]
    baseline = baseline_of(workload)

    def drawing(is_blank: bool) -> Callable[[], None]:
        fills = []
        for color, paths in passes:
            converted = {letter: as_blend2d(skia.Path() if is_blank else path) for letter, path in paths.items()}
            fills.append((tuple((color >> shift & 0xFF) / 255 for shift in (16, 8, 0, 24)), converted))

        def draw() -> None:
            context = blend2d.BLContext(image)
            for poses in frames:
                context.fill_alpha = 1
                context.set_fill_style((0, 0, 0, 1))
                if not is_blank:
                    context.fill_all()
                for parts, converted in fills:
                    context.set_fill_style(parts)
                    for glyph, pose in zip(glyphs, poses, strict=True):
                        context.reset_transform()
                        context.translate(*pose.centre)
                        if workload.turns:
                            context.rotate(math.radians(pose.degrees))
                            context.scale(pose.scale, pose.scale)
                        context.translate(-glyph.width / 2, baseline)
                        context.fill_alpha = pose.opacity
                        context.fill_path(converted[glyph.letter])

        return draw

    return Contestant(drawing(is_blank=False), len(frames), overhead=drawing(is_blank=True))


def libass(workload: Workload, glyphs: Sequence[Glyph], folder: Path) -> Contestant:
    """Glyphs that turn, through ffmpeg, less the cost of ffmpeg alone."""
    lines = [
        "[Script Info]",
        "ScriptType: v4.00+",
        f"PlayResX: {SIZE[0]}",
        f"PlayResY: {SIZE[1]}",
        "[V4+ Styles]",
        "Format: Name, Fontname, Fontsize, PrimaryColour, OutlineColour, BorderStyle, Outline, Shadow, Alignment",
        f"Style: Spin,{FAMILY},{workload.size * CELL_HEIGHT},&H00FFFFFF,&H003030C0,1,{workload.outline},0,5",
        "[Events]",
        "Format: Layer, Start, End, Style, Text",
    ]
    for glyph in glyphs:
        start = round(-glyph.index * LEAD * 1000)
        change = rf"\t({start},{start + CYCLE * 1000},\frz-360\fscx150\fscy150\alpha&H99&)"
        place = rf"\pos({glyph.centre[0]:.2f},{glyph.centre[1]:.2f})"
        lines.append(f"Dialogue: 0,0:00:00.00,0:01:00.00,Spin,{{{place}{change}}}{glyph.letter}")
    script = folder / f"{workload.name}.ass"
    script.write_text("\n".join(lines) + "\n")
    count = len(times_of(workload))

    def through(video_filter: str) -> Callable[[], object]:
        source = ["-f", "lavfi", "-i", f"color=black:{SIZE[0]}x{SIZE[1]}:r={FPS}/{STRIDE},format=rgba"]
        output = ["-frames:v", str(count), "-f", "null", "-"]
        return command(["ffmpeg", "-nostdin", "-v", "error", *source, "-vf", video_filter, *output])

    return Contestant(through(f"ass={script}"), count, overhead=through("null"))
