//! The canvas's motion blur.

use serde_json::{Value, json};

use super::stills::*;
use super::{TestPicture, assert_alike};
use crate::render::RendererKind;
use crate::runtime::draw::{DrawListBuilder, Smear, View};
use crate::runtime::{Baked, Choice, Frame, Player};
use crate::text::tests::bake;

/// A scene at 10 frames a second.
fn baked(scene: Value, blur: Value) -> Baked {
    let canvas = json!({ "width": 400, "height": 200, "fps": 10, "motion_blur": blur });
    let sawtooth = json!([{ "t": 0, "v": 0 }, { "t": 1, "v": 100 }]);
    let blueprints = json!({ "saw": { "animations": [{ "name": "a", "channels": { "translation.x": sawtooth } }], "graph": {
        "a": { "type": "layer", "animation": "a" }, "b": { "type": "play_mode", "in": { "from": "a" }, "loops": 0 },
        "c": { "type": "bake", "in": { "from": "b" } } } } });
    bake(&json!({ "canvas": canvas, "blueprints": blueprints, "scenes": [scene] })).baked
}

/// A red square from x = 100 to 140, with these keys on `translation.x`.
fn square(keys: Value) -> Value {
    json!({ "shape": "rect", "box": [100, 120, 40, 40], "style": { "color": "red" }, "keys": { "translation.x": keys } })
}

/// At 0.5 s it passes its place at rest, at 40 pixels a frame.
fn passing_square() -> Value {
    square(json!([{ "t": 0, "v": -200 }, { "t": 1, "v": 200 }]))
}

fn exposed(baked: &Baked, time: f64) -> Frame {
    let mut frame = Frame::default();
    baked.sample_picture(time, baked.motion.fps, &mut frame);
    frame
}

/// The size and the number of samples of what is blurred.
fn cost(baked: &Baked, time: f64) -> Option<([u32; 2], u32)> {
    let frame = exposed(baked, time);
    let builder = &mut DrawListBuilder::default();
    let smear = Smear::find(builder, baked.drawable().unwrap(), &frame, View::default(), [400, 200])?;
    Some((smear.size, smear.sample_count))
}

#[test]
fn a_streak_is_as_long_as_the_shutter_and_keeps_its_ink_place_and_colour() {
    for (blur, length) in [(json!({}), 20), (json!({ "shutter": 360, "samples": 64 }), 40)] {
        let baked = baked(json!({ "items": [passing_square()] }), blur);
        for kind in RendererKind::ALL {
            let picture = TestPicture::fitted(*kind, &baked, &exposed(&baked, 0.5), [400, 200]);
            let columns = (0..400).filter(|x| picture.pixel(*x, 140)[3] > 0).count();
            assert!(columns.abs_diff(40 + length) <= 2, "{columns}");
            assert!(picture.pixel(100, 140)[3].abs_diff(128) < 12);
            assert!((picture.ink() - 1600.0).abs() < 8.0);
            assert!((picture.centre()[0] - 120.0).abs() < 0.1);
            assert_eq!(picture.count(|pixel| pixel[3] > 0 && pixel[..3] != RED[..3]), 0);
        }
    }
}

#[test]
fn what_stands_still_is_sharp_and_is_drawn_once() {
    let title = json!({ "text": "Still", "box": [0, 0, 400, 90], "style": { "look": "gold" }, "effects": ["fade_in"] });
    let scene = json!({ "items": [title, passing_square()] });
    let blurred = baked(scene.clone(), json!({}));
    let sharp = baked(scene, json!({ "shutter": 0 }));
    let top_at = |baked: &Baked| TestPicture::at(baked, 0.5).pixels[..400 * 100].to_vec();
    assert!(top_at(&blurred) == top_at(&sharp));
    let ([width, height], samples) = cost(&blurred, 0.5).unwrap();
    assert!(width < 90 && height < 70 && samples == 16);
    assert_eq!(cost(&blurred, 2.0), None);
    assert_eq!(cost(&sharp, 0.5), None);
    assert_eq!(
        cost(&baked(json!({ "text": "Hi", "effects": ["fade_in"] }), json!({})), 0.1),
        None
    );
    let slow = square(json!([{ "t": 0, "v": 0 }, { "t": 1, "v": 28 }]));
    assert_eq!(cost(&baked(json!({ "items": [slow] }), json!({})), 0.5).unwrap().1, 3);
}

#[test]
fn what_lies_under_a_streak_is_unchanged() {
    let title = json!({ "text": "Under it", "box": [0, 90, 400, 100], "style": { "look": "neon" } });
    let mut clear = passing_square();
    clear["style"]["color"] = "#00000001".into();
    let scene = json!({ "items": [title, clear], "canvas": { "background": "#203040" } });
    let blurred = baked(scene.clone(), json!({}));
    assert!(cost(&blurred, 0.5).is_some());
    let sharp = baked(scene, Value::Null);
    // The square itself takes off one level, and a glow is blurred on a coarser grid that starts at the picture's corner.
    assert_alike(&TestPicture::at(&blurred, 0.5), &TestPicture::at(&sharp, 0.5), 4, 0.0);
}

#[test]
fn nothing_shows_from_across_a_cut() {
    let mut first = square(json!([]));
    first["end"] = 1.into();
    let late = json!({ "text": "Late", "start": 1 });
    let held = square(json!([{ "t": 0, "v": 0, "interp": "constant" }, { "t": 1, "v": 90 }]));
    let pages = json!({ "text": "One<page/>Two" });
    let page_turn = baked(pages.clone(), Value::Null).motion.pages[0].duration();
    let cuts = [
        (json!({ "items": [first, late] }), 1.0),
        (json!({ "items": [held] }), 1.0),
        (pages, page_turn),
        (json!({ "text": "<count to=9999 duration=2/>" }), 1.0),
        (json!({ "text": "Typed", "reveal": { "cps": 2 } }), 1.0),
    ];
    for (scene, cut) in cuts {
        let blurred = baked(scene.clone(), json!({}));
        let sharp = baked(scene.clone(), Value::Null);
        for time in [cut - 0.02, cut - 0.005, cut, cut + 0.005, cut + 0.02] {
            assert!(
                TestPicture::at(&blurred, time) == TestPicture::at(&sharp, time),
                "{scene} at {time}"
            );
        }
    }
}

#[test]
fn a_loop_that_jumps_back_is_blurred_as_it_is_on_its_way() {
    let baked = baked(json!({ "text": "H", "effects": ["saw"] }), json!({}));
    let blurred_pixels = |time: f64| TestPicture::at(&baked, time).count(|pixel| pixel[3] > 0);
    for time in [0.98, 0.99, 1.0, 1.01, 1.02] {
        assert!(blurred_pixels(time).abs_diff(blurred_pixels(0.5)) < 10, "{time}");
    }
}

#[test]
fn a_player_and_an_inner_scene_are_blurred_too() {
    let text = baked(json!({ "text": "H", "effects": ["saw"] }), json!({}));
    let mut player = Player::new(text.clone());
    player.seek(0.5);
    let mut frame = Frame::default();
    player.frame(&mut frame);
    let played = TestPicture::fitted(RendererKind::default(), &text, &frame, [400, 200]);
    assert!(played == TestPicture::at(&text, 0.5));
    assert!(played != TestPicture::fitted(RendererKind::default(), &text, &text.frame_at(0.5), [400, 200]));

    let inner = json!({ "name": "inner", "items": [passing_square()] });
    let outer = json!({ "items": [{ "scene": "inner" }], "canvas": { "motion_blur": {} } });
    let canvas = json!({ "width": 400, "height": 200, "fps": 10 });
    let nested = bake(&json!({ "canvas": canvas, "scenes": [outer, inner] })).baked;
    assert_alike(
        &TestPicture::at(&nested, 0.5),
        &TestPicture::at(&baked(inner, json!({})), 0.5),
        2,
        0.0,
    );
}
