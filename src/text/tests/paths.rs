//! Text on arcs, rings and SVG paths.

use super::*;
use crate::runtime::draw::glyph_matrices;
use crate::runtime::{Channel, Matrix, Point};

/// With these channels set on every glyph.
fn matrices(baked: &Baked, channels: &[(Channel, f32)]) -> Vec<Matrix> {
    let mut frame = baked.frame_at(0.0);
    for (channel, value) in channels {
        frame.column_mut(*channel).fill(*value);
    }
    glyph_matrices(baked, &frame)
}

/// Where the middle of each glyph's baseline is.
fn feet(baked: &Baked, channels: &[(Channel, f32)]) -> Vec<Point> {
    let layout = baked.layout.as_ref().unwrap();
    let foot = |(glyph, matrix): (usize, Matrix)| {
        let cell = layout.cells[glyph];
        matrix.map(Point::new(
            cell.width / 2.0 + layout.path.as_ref().map_or(0.0, |path| path.middles.at(glyph)),
            layout.lines[layout.line_of(glyph)].baseline - cell.y,
        ))
    };
    matrices(baked, channels).into_iter().enumerate().map(foot).collect()
}

fn degrees(matrix: Matrix) -> f32 {
    matrix.ky.atan2(matrix.sx).to_degrees()
}

fn distance(a: Point, b: Point) -> f32 {
    (a.x - b.x).hypot(a.y - b.y)
}

#[track_caller]
fn assert_within(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

const MIDDLE: Point = Point::new(200.0, 100.0);
const CIRCLE: &str = "M120 100 A80 80 0 1 1 280 100 A80 80 0 1 1 120 100 Z";

#[test]
fn an_arc_covers_its_angle_and_arches_up_when_positive() {
    for angle in [2.0, 90.0, -90.0, 200.0] {
        let baked = set(&"H".repeat(10), json!({ "size": 20, "path": { "arc": angle } }));
        for (glyph, matrix) in matrices(&baked, &[]).into_iter().enumerate() {
            assert_within(degrees(matrix), angle * (glyph as f32 - 4.5) / 10.0, 0.05);
        }
        let feet = feet(&baked, &[]);
        assert_eq!(feet[4].y < feet[0].y, angle > 0.0);
        assert_near(feet[0].x + feet[9].x, 400.0);
    }
}

#[test]
fn a_flat_arc_is_a_straight_line() {
    let straight = feet(&set("Hi\nyou", json!({})), &[]);
    for angle in [0.0, 1e-9, 0.02] {
        let bent = feet(&set("Hi\nyou", json!({ "path": { "arc": angle } })), &[]);
        assert!(straight.iter().zip(bent).all(|(a, b)| distance(*a, b) < 0.1), "{angle}");
    }
}

#[test]
fn a_ring_is_even_and_centred_in_its_box() {
    for angle in [360, -360] {
        let style =
            json!({ "size": 20, "letter_spacing": 6, "align": "left", "valign": "top", "path": { "arc": angle } });
        let feet = feet(&set(&"H".repeat(18), style), &[]);
        for (foot, next) in feet.iter().zip(feet.iter().cycle().skip(1)) {
            assert_within(distance(*foot, MIDDLE), distance(feet[0], MIDDLE), 0.02);
            assert_within(distance(*foot, *next), distance(feet[0], feet[1]), 0.02);
        }
    }
}

#[test]
fn lines_run_side_by_side_and_keep_their_widths() {
    let baked = set("HHHHHHHH\nHHHHHHHHHHHH", json!({ "size": 20, "path": { "arc": 360 } }));
    let feet = feet(&baked, &[]);
    assert_within(distance(feet[0], MIDDLE) - distance(feet[9], MIDDLE), 24.0, 0.4);
    let matrices = matrices(&baked, &[]);
    let cell = cells(&baked)[0];
    let level = baked.layout.as_ref().unwrap().path.as_ref().unwrap().lines[0].level - cell.y;
    for glyph in [0, 9] {
        let end = matrices[glyph].map(Point::new(cell.width, level));
        assert!(distance(end, matrices[glyph + 1].map(Point::new(0.0, level))) < 0.4);
    }
}

#[test]
fn an_svg_path_carries_the_baseline_and_alignment_goes_along_it() {
    for (align, share) in [("left", 0.0), ("center", 0.5), ("right", 1.0)] {
        let baked = set(
            "HH",
            json!({ "size": 20, "align": align, "path": { "d": "M50 10 V190" } }),
        );
        let foot = feet(&baked, &[])[0];
        assert_near(foot.x, 50.0);
        assert_near(foot.y, 10.0 + (180.0 - width(&baked)) * share + width(&baked) / 4.0);
        assert_near(degrees(matrices(&baked, &[])[0]), 90.0);
    }
    let baked = set("il il il il", json!({ "size": 20, "path": { "d": CIRCLE } }));
    for foot in feet(&baked, &[]) {
        assert_within(distance(foot, MIDDLE), 80.0, 0.05);
    }
    let short = json!({ "size": 20, "path": { "d": "M0 50 H60" } });
    assert_eq!(lines(&set("one two", short)), ["one ", "two"]);
}

#[test]
fn channels_act_in_the_turned_frame() {
    let baked = set("HH", json!({ "size": 20, "path": { "d": "M50 10 V190" } }));
    let rest = feet(&baked, &[]);
    let moved_by = |channel, expected: Point| {
        let moved = feet(&baked, &[(channel, 300.0)]);
        assert!(distance(moved[1], rest[1] + expected) < 0.02, "{channel:?}");
    };
    moved_by(Channel::TranslationY, Point::new(-300.0, 0.0));
    moved_by(Channel::PathOffset, Point::new(0.0, 300.0));
    moved_by(Channel::LetterSpacing, Point::new(0.0, 150.0));
    assert_near(degrees(matrices(&baked, &[(Channel::Rotation, 30.0)])[0]), 120.0);
}

#[test]
fn a_closed_path_wraps_round_and_a_corner_is_turned_smoothly() {
    let baked = set("H\nH", json!({ "size": 20, "path": { "d": CIRCLE } }));
    for laps in [-3.0, 1.0, 50.0] {
        let length = baked.layout.as_ref().unwrap().path.as_ref().unwrap().length_at(0.0) as f32;
        assert_within(length, 160.0 * std::f32::consts::PI, 0.1);
        let moved = feet(&baked, &[(Channel::PathOffset, laps * length)]);
        assert!(feet(&baked, &[]).iter().zip(moved).all(|(a, b)| distance(*a, b) < 0.05));
    }
    let square = set("H", json!({ "size": 20, "path": { "d": "M100 20 H300 V180 H100 Z" } }));
    let at = |step: u32| matrices(&square, &[(Channel::PathOffset, step as f32 / 2.0)])[0];
    for step in 0..1500 {
        let corner = |step| at(step).map(Point::ZERO);
        assert!(distance(corner(step), corner(step + 1)) < 2.0, "{step}");
    }
}

#[test]
fn right_to_left_text_reads_from_the_far_end() {
    let output = bake(&scene(
        "אבג",
        json!({ "size": 20, "align": "start", "path": { "d": "M50 10 V190" } }),
    ));
    let feet = feet(&output.baked, &[]);
    assert!(feet[0].y > feet[1].y && feet[1].y > feet[2].y);
    assert_near(feet[0].y + cells(&output.baked)[0].width / 2.0, 190.0);
}

#[test]
fn shrinking_fits_the_bent_text() {
    let style = json!({ "wrap": false, "overflow": "shrink", "path": { "arc": 360 } });
    let output = bake(&scene("a ring that is far too long for its box", style));
    let bounds = output
        .baked
        .layout
        .as_ref()
        .unwrap()
        .inked_cells(&output.baked.motion.glyphs)
        .unwrap();
    assert!(!output.overflows);
    assert_within(bounds.height(), 200.0, 4.0);
}

#[test]
fn items_inherit_no_path_and_fit_and_reach_follow_their_own() {
    let ring = json!({ "size": 20, "path": { "arc": 360 } });
    let text = "H".repeat(24);
    let mut project = scene("", json!({ "path": { "arc": 90 } }));
    project["scenes"][0]["items"] = json!([
        { "name": "main", "text": text, "box": [100, 20, 200, 160], "style": ring },
        { "name": "ring", "text": text, "box": [100, 20, 200, 160], "style": ring },
        { "shape": "rect", "fit": ["ring"] },
        { "text": "flat" },
    ]);
    let baked = bake(&project).baked;
    let items = &baked.items.as_ref().unwrap().all;
    assert_eq!(items[3].glyphs.as_ref().unwrap().layout.path, None);
    let fitted = items[2].area;
    assert_within(fitted.width, fitted.height, 1.0);
    assert!(distance(fitted.origin() + fitted.size() * 0.5, MIDDLE) < 0.1);
    assert_within(
        items[1].glyphs.as_ref().unwrap().reach.unwrap().height(),
        fitted.height,
        0.1,
    );
    for foot in feet(&baked, &[]) {
        assert_within(distance(foot, MIDDLE), distance(feet(&baked, &[])[0], MIDDLE), 0.05);
    }
    assert_eq!(Baked::from_bytes(&baked.to_ktb()).unwrap(), baked);
}

#[test]
fn a_bad_path_names_its_place_and_the_mend() {
    for (path, expected) in [
        (json!({ "arc": 400 }), ["style.path.arc", "360"]),
        (json!({ "arc": 9, "d": "M0 0 H9" }), ["style.path", "give only"]),
        (json!("M0 0 H9"), ["style.path", "{ \"d\":"]),
        (json!({ "d": "M0 0 X" }), ["style.path.d", "as in SVG"]),
        (json!({ "d": "M5 5 L5 5" }), ["style.path.d", "no length"]),
        (json!({ "d": "M0 0 H9 M0 9 H9" }), ["style.path.d", "join them"]),
        (json!({ "d": "M0 0 H9e8" }), ["style.path.d", "bring it nearer"]),
    ] {
        let written = scene("a", json!({ "path": path })).to_string();
        let baked = crate::project::parse(&written, Path::new("")).and_then(|loaded| {
            let project = loaded.project;
            Baker::new(Some(Box::new(Shaper::new()))).bake(&project, &project.scenes[0], &BakeOptions::default())
        });
        let message = baked.unwrap_err().to_string();
        assert!(expected.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn odd_texts_on_odd_paths_give_valid_files() {
    let paths = [
        json!({ "arc": 360 }),
        json!({ "arc": -360 }),
        json!({ "d": "M0 0 H1 Z" }),
        json!({ "d": "M0 0 C99 99 0 99 99 0" }),
    ];
    for path in paths {
        for text in ["", " ", "i", "\n\n", "a\nb\nc\nd<page/>e"] {
            let baked = bake(&scene(text, json!({ "path": path, "letter_spacing": -40 }))).baked;
            assert_eq!(Baked::from_bytes(&baked.to_ktb()).unwrap(), baked);
            for matrix in matrices(&baked, &[(Channel::PathOffset, 1e15)]) {
                assert!(matrix.to_array().iter().all(|part| part.is_finite()), "{path} {text:?}");
            }
        }
    }
}

#[cfg(feature = "export")]
#[test]
fn a_pose_for_lottie_has_the_paths_turn_and_never_jumps() {
    use crate::runtime::draw::Pose;
    let baked = set("a ring of text", json!({ "size": 20, "path": { "arc": 360 } }));
    let layout = baked.layout.as_ref().unwrap();
    let mut frame = baked.frame_at(0.0);
    frame.column_mut(Channel::LetterSpacing).fill(2.0);
    frame.column_mut(Channel::ScaleX).fill(-2.0);
    let mut before = None;
    for step in 0..100 {
        frame.column_mut(Channel::PathOffset).fill(step as f32 * 3.0);
        let matrix = glyph_matrices(&baked, &frame)[0];
        let pose = Pose::as_drawn(layout, &frame, 0, matrix);
        assert_near(pose.matrix(Point::ZERO).sx, matrix.sx);
        assert_near(pose.matrix(Point::ZERO).ky, matrix.ky);
        assert!(before.is_none_or(|before: f32| (0.0..20.0).contains(&(pose.rotation - before))));
        before = Some(pose.rotation);
    }
}

#[test]
fn a_plate_bends_with_its_line() {
    let style = json!({ "size": 20, "path": { "arc": 360 }, "plate": { "padding": 0, "radius": 4 } });
    let baked = set(&"H".repeat(24), style);
    let cells = baked
        .layout
        .as_ref()
        .unwrap()
        .inked_cells(&baked.motion.glyphs)
        .unwrap();
    assert!(are_alike(&drawn(&baked, 0.0)[..1], &[cells], 1.5));
}
