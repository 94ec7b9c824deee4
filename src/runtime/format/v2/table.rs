//! What version 2 stores. Something new is one row, under `newer`; `stored_table!` says how rows read.

use super::cbor::{CborValue, CborWriter, MALFORMED, Malformed};
use super::macros::stored_table;
use super::stored::{Needs, Stored, read_field, write_field};
use crate::runtime::{
    Alternates, Count, CountLetters, CountPlace, Letter, MarkedWord, Master, PathLine, PathNode, Sound, SpokenTimes,
    TextLink, TextPath, WordMark,
};
use crate::runtime::{
    Artwork, BakedItem, BakedStage, Bar, BezierHandles, Blend, Bounds, Channel, Choice, ColoredPath, Curve, CurvePoint,
    CurveSet, Direction, DisplayKind, DisplayTag, Easing, Effect, Fill, FillKind, FillStop, GlyphLooks, Glyphs, Image,
    InnerScene, Insets, Instance, ItemClip, ItemGlyphs, ItemTiming, Items, Layer, Layout, Line, Marker, Motion,
    MotionBlur, Page, Paint, PaintExtrusion, PaintGlow, PaintOutline, PaintPlate, PaintShadow, Path, Piece, PieceKind,
    PlayMode, Playback, SegmentShape, Shot, Span, Stop, StopKind, TextUnit, Tweak,
};

stored_table! {
    choices {
        "channel" => Channel, 21 in version 1;
        "easing" => Easing, 31 in version 1;
        "blend" => Blend, 4 in version 1;
        "direction" => Direction, 3 in version 1;
        "span" => Span, 3 in version 1;
        "mode" => PlayMode, 5 in version 1;
        "unit" => TextUnit, 0 in version 1;
    }

    record "motion" => Motion {
        "fps" => fps,
        "play" => play,
        "text_fingerprint" => text_fingerprint,
        "blueprint_fingerprint" => blueprint_fingerprint,
        "glyphs" => glyphs,
        "display" => display,
        "libraries" => libraries,
        "effects" => effects,
        "pages" => pages,
        "revealed" => revealed,
        "hides_unrevealed" => hides_unrevealed,
        "tempo" => tempo,
        "has_hold" => has_hold,
        newer {
            "markers" => markers,
            "shot" => shot,
            "links" => links,
            "counts" => counts,
            "motion_blur" => motion_blur,
            "word_mark" => word_mark,
        }
    }
    record "word_mark" => WordMark {
        "color" => color,
        "radius" => radius,
        "glide" => glide,
        "words" => words,
    }
    record "marked_word" => MarkedWord {
        "glyphs" => glyphs,
        "start" => start,
        "end" => end,
        "box" => area,
    }
    record "sound" => Sound {
        "name" => name,
        "pitch" => pitch,
        "volume" => volume,
        newer {
            "is_typing" => is_typing,
        }
    }
    record "motion_blur" => MotionBlur {
        "shutter" => shutter,
        "samples" => samples,
    }
    record "count" => Count {
        "glyphs" => glyphs,
        "from" => from,
        "to" => to,
        "start" => start,
        "duration" => duration,
        "ease" => ease,
    }
    record "link" => TextLink {
        "id" => id,
        "glyphs" => glyphs,
    }
    record "marker" => Marker {
        "time" => time,
        "name" => name,
        newer {
            "sound" => sound,
            "attributes" => attributes,
        }
    }
    record "shot" => Shot {
        "text" => text,
        "others" => others,
        "settle" => settle,
        "hold" => hold,
        "has_outro" => has_outro,
        "periods" => periods,
    }
    record "timing" => ItemTiming {
        "start" => start,
        "end" => end,
        "leave" => leave,
        "outro_length" => outro_length,
        "leaving_length" => leaving_length,
    }

    record "play" => Playback {
        "mode" => mode,
        "speed" => speed,
        "max_loops" => max_loops,
        "wait" => wait,
    }

    record "glyphs" => Glyphs {
        "text" => text,
        "ends" => ends,
        "classes" => classes,
        "words" => words,
    }

    record "tag" => DisplayTag {
        "glyph" => glyph,
        "kind" => kind,
    }

    record "curve_set" => CurveSet {
        "length" => length,
        "curves" => curves,
    }

    record "curve" => Curve {
        "points" => points,
    }

    record "point" => CurvePoint {
        "time" => time,
        "value" => value,
        "shape" => shape,
    }

    record "bezier" => BezierHandles {
        "times" => times,
        "values" => values,
    }

    record "effect" => Effect {
        "intro" => intro,
        "default" => default,
        "outro" => outro,
        "intro_fade" => intro_fade,
        "outro_fade" => outro_fade,
        "fade_ease" => fade_ease,
    }

    record "stage" => BakedStage {
        "layers" => layers,
        "tweaks" => tweaks,
        "hide_first_frame" => hide_first_frame,
        newer {
            "mask" => mask,
        }
    }

    record "layer" => Layer {
        "animation" => animation,
        "blend" => blend,
        "span" => span,
        "direction" => direction,
        "start" => start,
        "from" => from,
        "to" => to,
        "speed" => speed,
        "weight" => weight,
        "tweaks" => tweaks,
    }

    record "tweak" => Tweak {
        "channel" => channel,
        "gain" => gain,
        "offset" => offset,
    }

    record "page" => Page {
        "glyphs" => glyphs,
        "instances" => instances,
        "stops" => stops,
        "intro_end" => intro_end,
        "settle" => settle,
        "outro_start" => outro_start,
        "outro_length" => outro_length,
    }

    record "instance" => Instance {
        "name" => name,
        "library" => library,
        "effect" => effect,
        "glyphs" => glyphs,
        "start" => start,
        "default_start" => default_start,
        "pacing" => pacing,
        "paced" => paced,
        "hide_before_start" => hide_before_start,
        newer {
            "spoken" => spoken,
        }
    }
    record "spoken" => SpokenTimes {
        "outro_start" => outro_start,
        "end" => end,
    }

    record "stop" => Stop {
        "glyph" => glyph,
        "time" => time,
        "kind" => kind,
        newer {
            "attributes" => attributes,
        }
    }

    record "layout" => Layout {
        "width" => width,
        "height" => height,
        "cells" => cells,
        "lines" => lines,
        "pages" => pages,
        "levels" => levels,
        newer {
            "path" => path,
        }
    }
    record "text_path" => TextPath {
        "nodes" => nodes,
        "is_closed" => is_closed,
        "lines" => lines,
        "middles" => middles,
    }
    record "path_node" => PathNode {
        "point" => point,
        "distance" => distance,
        "heading" => heading,
    }
    record "path_line" => PathLine {
        "offset" => offset,
        "start" => start,
        "level" => level,
    }

    record "line" => Line {
        "end" => end,
        "top" => top,
        "height" => height,
        "baseline" => baseline,
        "anchor" => anchor,
    }

    record "artwork" => Artwork {
        "background" => background,
        "joined" => joined,
        "paths" => paths,
        "images" => images,
        "figures" => figures,
        "paints" => paints,
        "glyph_figures" => glyph_figures,
        "glyph_paints" => glyph_paints,
        newer {
            "alternates" => alternates,
            "fills" => fills,
        }
    }

    record "path" => Path {
        "verbs" => verbs,
        "points" => points,
    }

    record "image" => Image {
        "width" => width,
        "height" => height,
        "takes_tint" => takes_tint,
        "rgba" => rgba,
    }

    record "piece" => Piece {
        "kind" => kind,
        "origin" => origin,
        "scale" => scale,
    }

    record "colored_path" => ColoredPath {
        "path" => path,
        "color" => color,
    }

    record "paint" => Paint {
        "color" => color,
        "outline" => outline,
        "shadow" => shadow,
        "bars" => bars,
        newer {
            "fill" => fill,
            "outer_outlines" => outer_outlines,
            "lower_shadows" => lower_shadows,
            "glow" => glow,
            "extrusion" => extrusion,
            "plates" => plates,
            "pixel" => pixel,
        }
    }

    record "outline" => PaintOutline {
        "width" => width,
        "color" => color,
        newer {
            "fill" => fill,
        }
    }

    record "shadow" => PaintShadow {
        "offset" => offset,
        "color" => color,
        "blur" => blur,
    }

    record "glow" => PaintGlow {
        "radius" => radius,
        "color" => color,
        "strength" => strength,
    }

    record "extrusion" => PaintExtrusion {
        "offset" => offset,
        "color" => color,
        "fill" => fill,
    }

    record "plate" => PaintPlate {
        "unit" => unit,
        "color" => color,
        "fill" => fill,
        "padding" => padding,
        "radius" => radius,
        "outline" => outline,
    }

    record "insets" => Insets {
        "top" => top,
        "right" => right,
        "bottom" => bottom,
        "left" => left,
    }

    record "fill" => Fill {
        "kind" => kind,
        "span" => span,
        "stops" => stops,
    }

    record "fill_stop" => FillStop {
        "place" => place,
        "color" => color,
    }

    record "bar" => Bar {
        "top" => top,
        "thickness" => thickness,
    }

    record "items" => Items {
        "all" => all,
        "own_count" => own_count,
    }
    record "item" => BakedItem {
        "name" => name,
        "box" => area,
        "timing" => timing,
        "keys" => keys,
        "clip" => clip,
        "hidden" => hidden,
        "glyphs" => glyphs,
        "scene" => scene,
    }
    record "item_glyphs" => ItemGlyphs {
        "motion" => motion,
        "layout" => layout,
        "looks" => looks,
        "reach" => reach,
    }
    record "looks" => GlyphLooks {
        "figures" => figures,
        "paints" => paints,
        "joined" => joined,
        "is_picture" => is_picture,
        newer {
            "alternates" => alternates,
        }
    }
    record "alternates" => Alternates {
        "letters" => letters,
        "glyph_letters" => glyph_letters,
        "counts" => counts,
        "seed" => seed,
    }
    record "letter" => Letter {
        "figure" => figure,
        newer {
            "stand_ins" => stand_ins,
            "masters" => masters,
        }
    }
    record "master" => Master {
        "weight" => weight,
        "figure" => figure,
        "growth" => growth,
    }
    record "count_letters" => CountLetters {
        "first_glyph" => first_glyph,
        "places" => places,
        "last_value" => last_value,
        "minus" => minus,
        "anchor" => anchor,
        "left_signs" => left_signs,
        "right_signs" => right_signs,
    }
    record "count_place" => CountPlace {
        "least" => least,
        "unit" => unit,
        "digits" => digits,
    }
    record "bounds" => Bounds {
        "left" => left,
        "top" => top,
        "right" => right,
        "bottom" => bottom,
    }
    record "inner_scene" => InnerScene {
        "items" => items,
        "size" => size,
        "background" => background,
        "outro_start" => outro_start,
        newer {
            "is_uncropped" => is_uncropped,
        }
    }

    kinds "tag_kind" => DisplayKind {
        "open" => Open(written),
        "close" => Close,
        "image" => Image(written),
    }

    kinds "shape" => SegmentShape {
        "constant" => Constant,
        "ease" => Ease(easing),
        "bezier" => Bezier(handles),
        newer {
            "spring" => Spring(bounce),
        }
    }

    kinds "stop_kind" => StopKind {
        "marker" => Marker(name),
        "pause" => Pause(length),
        "wait" => Wait(length),
        newer {
            "sound" => Sound(sound),
        }
    }

    kinds "clip" => ItemClip {
        "nothing" => Nothing,
        "own_box" => OwnBox,
        "item" => Item(index),
    }
    kinds "fill_kind" => FillKind {
        "linear" => Linear(angle),
        "radial" => Radial,
        "image" => Image(image),
    }

    kinds "piece_kind" => PieceKind {
        "letter" => Letter(path),
        "layer" => Layer(layer),
        "image" => Image(image),
    }
}
