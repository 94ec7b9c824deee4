//! How items are drawn, and wipes and blurs, in each back end.

use std::path::Path;

use serde_json::{Value, json};

use super::stills::{BLUE, CLEAR, RED};
use super::{TestPicture, assert_alike};
use crate::render::RendererKind;
use crate::runtime::{Baked, Frame, GlyphState, PieceKind};
use crate::text::tests::{bake, bake_in};

fn project_of(items: Value) -> Value {
    json!({ "canvas": { "width": 200, "height": 100 }, "scenes": [{ "items": items }] })
}

fn scene_of(items: Value) -> Baked {
    let output = bake(&project_of(items));
    assert_eq!(output.warnings, []);
    output.baked
}

/// By the fast back end, which is held to tiny-skia, and to the same scene read back from both kinds of file.
#[track_caller]
fn picture(baked: &Baked, time: f64) -> TestPicture {
    let found = TestPicture::at(baked, time);
    let reference = TestPicture::fitted(RendererKind::TinySkia, baked, &baked.frame_at(time), [200, 100]);
    assert_alike(&found, &reference, 40, 0.005);
    for bytes in [baked.to_ktb(), baked.to_json().into_bytes()] {
        assert!(TestPicture::at(&Baked::from_bytes(&bytes).unwrap(), time) == found);
    }
    found
}

/// Colours along the middle row.
fn across<const N: usize>(picture: &TestPicture, columns: [usize; N]) -> [[u8; 4]; N] {
    columns.map(|x| picture.pixel(x, 50))
}

fn held(value: f64) -> Value {
    json!([{ "t": 0, "v": value }])
}

#[test]
fn shapes_fill_their_boxes() {
    let area = |item: Value| picture(&scene_of(json!([item])), 0.0).ink();
    let pi = std::f64::consts::PI;
    let cases = [
        (json!({ "shape": "rect", "box": [10, 10, 100, 50] }), 5000.0),
        (
            json!({ "shape": "rect", "box": [10, 10, 100, 50], "radius": 10 }),
            5000.0 - 100.0 * (4.0 - pi),
        ),
        (
            json!({ "shape": "rect", "box": [10, 10, 100, 50], "radius": 999 }),
            2500.0 + 625.0 * pi,
        ),
        (json!({ "shape": "ellipse", "box": [10, 10, 100, 50] }), 1250.0 * pi),
        (
            json!({ "shape": "path", "box": [10, 10, 100, 50], "d": "m-7 3 l2 1 -2 1z" }),
            2500.0,
        ),
        (json!({ "shape": "rect" }), 20_000.0),
    ];
    for (item, expected) in cases {
        assert!((area(item.clone()) / expected - 1.0).abs() < 0.005, "{item}");
    }
}

#[test]
fn a_hollow_item_does_not_cut_into_the_one_below() {
    let hollow = json!({ "color": "transparent", "outline": { "width": 5, "color": "blue" } });
    let scene = scene_of(json!([
        { "shape": "rect", "style": { "color": "red" } },
        { "shape": "rect", "box": [50, 20, 100, 60], "style": hollow },
        { "shape": "rect", "hidden": true },
    ]));
    assert_eq!(across(&picture(&scene, 0.0), [10, 47, 100]), [RED, BLUE, RED]);
}

#[test]
fn keys_move_turn_and_fade_an_item_as_one_piece() {
    let style = json!({ "color": "red", "outline": { "width": 10, "color": "blue" } });
    let keys = json!({ "translation.x": [{ "t": 0, "v": 0 }, { "t": 1, "v": 100 }], "rotation": held(90.0), "opacity": held(0.5) });
    let scene =
        scene_of(json!([{ "shape": "rect", "box": [20, 40, 60, 20], "style": style, "start": 1, "keys": keys }]));
    assert_eq!(picture(&scene, 0.9).ink(), 0.0);
    let moved = picture(&scene, 1.5);
    assert_eq!(
        across(&moved, [75, 85, 100]),
        [CLEAR, [0, 0, 255, 128], [255, 0, 0, 128]]
    );
    assert_eq!(moved.pixel(100, 25), [255, 0, 0, 128]);
}

#[test]
fn a_clip_is_the_other_items_shape_at_each_moment() {
    let keys = json!({ "translation.x": [{ "t": 0, "v": 0 }, { "t": 1, "v": 100 }], "wipe.to": held(0.5), "opacity": held(0.1) });
    let scene = scene_of(json!([
        { "name": "window", "shape": "rect", "box": [0, 0, 80, 100], "hidden": true, "keys": keys, "end": 2 },
        { "shape": "rect", "style": { "color": "red" }, "clip": "window" },
    ]));
    assert_eq!(across(&picture(&scene, 0.0), [20, 60, 120]), [RED, CLEAR, CLEAR]);
    assert_eq!(across(&picture(&scene, 1.0), [20, 120, 160]), [CLEAR, RED, CLEAR]);
    assert_eq!(picture(&scene, 2.0).ink(), 0.0);

    let text =
        |clip: bool| json!([{ "text": "WWWWWW", "box": [50, 0, 100, 100], "style": { "wrap": false }, "clip": clip }]);
    let ink_outside = |clip: bool| {
        let found = picture(&scene_of(text(clip)), 0.0);
        (0..50).chain(150..200).any(|x| found.pixel(x, 50) != CLEAR)
    };
    assert!(ink_outside(false) && !ink_outside(true));
}

#[test]
fn a_scene_item_is_fitted_centred_and_cropped() {
    let mut project = project_of(json!([{ "scene": "inner", "box": [0, 25, 200, 50] }]));
    let overhanging = json!({ "shape": "rect", "box": [5, 0, 500, 10], "style": { "color": "red" } });
    let inner = json!({ "name": "inner", "canvas": { "width": 10, "height": 10, "background": "blue" }, "items": [overhanging] });
    project["scenes"].as_array_mut().unwrap().push(inner);
    let found = picture(&bake(&project).baked, 0.0);
    assert_eq!(across(&found, [70, 80, 110, 130]), [CLEAR, BLUE, RED, CLEAR]);
    assert_eq!(found.ink(), 2500.0);
}

/// A text under `wipe_in` with a sharp edge, at `time` and at rest.
fn wiped(text: &str, style: Value, time: f64) -> [TestPicture; 2] {
    let effect = json!({ "blueprint": "wipe_in", "overrides": { "intensity": 0 } });
    let scene = bake(
        &json!({ "canvas": { "width": 200, "height": 100 }, "scenes": [{ "text": text, "style": style, "effects": [effect] }] }),
    );
    [time, 9.0].map(|time| picture(&scene.baked, time))
}

/// The columns that hold ink at rest, and those of them in which the two pictures are the same.
fn columns_kept(wiped: &TestPicture, whole: &TestPicture) -> (Vec<usize>, Vec<usize>) {
    let inked: Vec<usize> = (0..200)
        .filter(|x| (0..100).any(|y| whole.pixel(*x, y)[3] > 40))
        .collect();
    let differences = wiped.differences(whole);
    let is_kept = |x: &usize| (0..100).all(|y| differences[y * 200 + x] <= 2);
    let kept = inked.iter().copied().filter(is_kept).collect();
    (inked, kept)
}

#[test]
fn one_edge_crosses_a_whole_text_in_its_reading_direction() {
    // The curve is half way at this time.
    let time = 0.6 * (1.0 - 0.5_f64.cbrt());
    let hollow = json!({ "size": 30, "color": "transparent", "outline": { "width": 2 } });
    for (text, style, is_right_to_left) in [
        ("Two lines\nof it", json!({ "size": 30 }), false),
        ("<u>Hollow</> one", hollow, false),
        (
            "\u{202e}abcd\u{202c} 12 \u{202e}efg",
            json!({ "size": 30, "direction": "ltr" }),
            true,
        ),
    ] {
        let [half, whole] = wiped(text, style, time);
        let (inked, kept) = columns_kept(&half, &whole);
        let middle = (inked[0] + inked[inked.len() - 1]) / 2;
        for x in inked.into_iter().filter(|x| x.abs_diff(middle) > 3) {
            let is_shown = (x > middle) == is_right_to_left;
            assert_eq!(kept.contains(&x), is_shown, "{text}, column {x}");
            assert!(
                is_shown || (0..100).all(|y| half.pixel(x, y) == CLEAR),
                "{text}, column {x}"
            );
        }
    }
}

#[test]
fn a_blur_spreads_a_glyph_and_keeps_its_ink() {
    let blurred = |blur: f64| {
        let mut project = project_of(json!([]));
        project["blueprints"] = json!({ "soft": { "animations": [{ "channels": { "blur": held(blur) } }] } });
        project["scenes"] = json!([{ "text": "H", "effects": ["soft"] }]);
        bake(&project).baked
    };
    let [sharp, soft] = [0.0, 4.0].map(|blur| picture(&blurred(blur), 0.0));
    assert!((soft.ink() / sharp.ink() - 1.0).abs() < 0.02);
    assert_eq!(soft.count(|pixel| pixel[3] == 255), 0);
    // A host's states have no room for a blur, which then shows as settled.
    let mut frame = Frame::default();
    let scene = blurred(4.0);
    scene.frame_of_states(&[GlyphState::IDENTITY], &mut frame);
    assert!(TestPicture::fitted(RendererKind::Fast, &scene, &frame, [200, 100]) == soft);
}

/// A scene of one image item, whose box is the middle 100 by 100 pixels.
fn image_scene(folder: &Path, file: &str, sizing: &str) -> crate::bake::BakeOutput {
    let mut project = project_of(json!([{ "image": "it", "box": [50, 0, 100, 100], "sizing": sizing }]));
    project["images"] = json!({ "it": file });
    bake_in(folder, &project)
}

fn svg_of(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{content}</svg>"#)
}

#[test]
fn pictures_are_contained_cover_or_stretch() {
    let folder = tempfile::tempdir().unwrap();
    let quarters = image::RgbaImage::from_fn(40, 20, |x, _| {
        image::Rgba(if (10..30).contains(&x) { RED } else { BLUE })
    });
    quarters.save(folder.path().join("it.png")).unwrap();
    let rects = r#"<rect width="40" height="20" fill="blue"/><rect x="10" width="20" height="20" fill="red"/>"#;
    std::fs::write(folder.path().join("it.svg"), svg_of(rects)).unwrap();
    for file in ["it.png", "it.svg"] {
        for (sizing, ink, edge) in [
            ("contain", 5000.0, BLUE),
            ("cover", 10_000.0, RED),
            ("stretch", 10_000.0, BLUE),
        ] {
            let found = picture(&image_scene(folder.path(), file, sizing).baked, 0.0);
            assert_eq!(across(&found, [48, 56, 100]), [CLEAR, edge, RED], "{file} {sizing}");
            assert!((found.ink() - ink).abs() < 1.0, "{file} {sizing}");
        }
    }
}

#[test]
fn an_svg_of_flat_colours_stays_paths_and_any_other_is_drawn_right() {
    let folder = tempfile::tempdir().unwrap();
    let ring = r#"<path fill-rule="evenodd" fill="red" d="M0 0h40v20h-40z M15 5h10v10h-10z"/>"#;
    let idle_clip =
        format!(r#"<clipPath id="c"><rect width="40" height="20"/></clipPath><g clip-path="url(#c)">{ring}</g>"#);
    let real_clip = idle_clip.replace(r#"<rect width="40""#, r#"<rect width="20""#);
    let gradient = r#"<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="red"/></linearGradient>
        <rect width="40" height="20" fill="url(#g)"/>"#;
    let stroke = r#"<path d="M0 10h40" stroke="red" stroke-width="4" stroke-dasharray="15 10"/>"#;
    let cases = [
        (ring, true, [RED, CLEAR, RED]),
        (&idle_clip, true, [RED, CLEAR, RED]),
        (stroke, true, [RED, CLEAR, RED]),
        (&real_clip, false, [RED, CLEAR, CLEAR]),
        (gradient, false, [RED; 3]),
    ];
    for (content, is_paths, colors) in cases {
        std::fs::write(folder.path().join("it.svg"), svg_of(content)).unwrap();
        let output = image_scene(folder.path(), "it.svg", "contain");
        assert_eq!(output.warnings, []);
        let mut pieces = output.baked.artwork.as_ref().unwrap().figures.iter().flatten();
        assert_eq!(
            pieces.all(|piece| matches!(piece.kind, PieceKind::Layer(_))),
            is_paths,
            "{content}"
        );
        assert_eq!(
            across(&picture(&output.baked, 0.0), [60, 102, 140]),
            colors,
            "{content}"
        );
    }
}

#[test]
fn a_picture_that_cannot_be_shown_whole_warns() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("text.svg"), svg_of("<text>Hi</text>")).unwrap();
    std::fs::write(folder.path().join("linked.svg"), svg_of(r#"<image href="other.png"/>"#)).unwrap();
    std::fs::write(folder.path().join("cut.svg"), "<svg").unwrap();
    let cases = [
        ("text.svg", "outlines"),
        ("linked.svg", "embed it"),
        ("cut.svg", "cannot be read"),
        ("gone.png", "no such file"),
    ];
    for (file, words) in cases {
        let warnings = image_scene(folder.path(), file, "contain").warnings;
        let message = warnings[0].to_string();
        assert!(message.contains(file) && message.contains(words), "{message}");
    }
}
