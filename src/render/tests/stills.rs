//! Small scenes whose channels stand still, for tests of looks.

use serde_json::{Map, Value, json};

use super::TestPicture;
use crate::render::RendererKind;
use crate::runtime::Choice;
use crate::text::tests::{bake, scene};

pub(super) const RED: [u8; 4] = [255, 0, 0, 255];
pub(super) const GREEN: [u8; 4] = [0, 255, 0, 255];
pub(super) const BLUE: [u8; 4] = [0, 0, 255, 255];
pub(super) const WHITE: [u8; 4] = [255; 4];
pub(super) const CLEAR: [u8; 4] = [0; 4];

/// Gives a project the blueprint "still", which holds each of `channels` at its value.
pub(super) fn add_still(project: &mut Value, channels: &Value) {
    let key = |(name, value): (&String, &Value)| (name.clone(), json!([{ "t": 0, "v": value }]));
    let keys: Map<String, Value> = channels.as_object().unwrap().iter().map(key).collect();
    project["blueprints"]["still"] = json!({ "animations": [{ "name": "a", "channels": keys }] });
}

/// A text on a 400 by 200 canvas.
pub(super) fn text(text: &str, style: Value, channels: Value) -> Value {
    let mut project = scene(text, style);
    add_still(&mut project, &channels);
    project["scenes"][0]["effects"] = json!(["still"]);
    project
}

/// A rectangle from (100, 50) to (300, 150) on such a canvas.
pub(super) fn rectangle(style: Value, channels: Value) -> Value {
    let item = json!({ "shape": "rect", "box": [100, 50, 200, 100], "style": style, "effects": ["still"] });
    let mut project = json!({ "canvas": { "width": 400, "height": 200 }, "scenes": [{ "items": [item] }] });
    add_still(&mut project, &channels);
    project
}

/// By each renderer.
pub(super) fn pictures(project: &Value) -> Vec<TestPicture> {
    let output = bake(project);
    assert_eq!(output.warnings, []);
    let frame = output.baked.frame_at(0.0);
    let draw = |kind: &RendererKind| TestPicture::fitted(*kind, &output.baked, &frame, [400, 200]);
    RendererKind::ALL.iter().map(draw).collect()
}

/// By the usual renderer.
pub(super) fn picture(project: &Value) -> TestPicture {
    TestPicture::at(&bake(project).baked, 0.0)
}

#[track_caller]
pub(super) fn assert_near(found: [u8; 4], expected: [u8; 4]) {
    let is_near = found
        .iter()
        .zip(expected)
        .all(|(found, expected)| found.abs_diff(expected) <= 4);
    assert!(is_near, "{found:?} is not {expected:?}");
}

/// Each of `pixels` is an x, a y and a colour.
#[track_caller]
pub(super) fn assert_pixels(project: &Value, pixels: &[(usize, usize, [u8; 4])]) {
    for picture in pictures(project) {
        for (x, y, color) in pixels {
            println!("at {x}, {y}");
            assert_near(picture.pixel(*x, *y), *color);
        }
    }
}
