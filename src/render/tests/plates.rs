//! Plates and highlighters.

use serde_json::{Value, json};

use super::TestPicture;
use super::stills::*;
use crate::runtime::{Baked, Bounds, Point, Rect};
use crate::text::tests::bake;

fn plated(words: &str, mut plate: Value, channels: Value) -> Value {
    plate["color"] = "red".into();
    text(words, json!({ "size": 40, "color": "none", "plate": plate }), channels)
}

fn cells(baked: &Baked, glyphs: std::ops::Range<usize>) -> Bounds {
    let cells = glyphs.map(|glyph| Rect::from(baked.cell(glyph).unwrap()).bounds());
    cells.reduce(Bounds::union).unwrap()
}

/// The picture's ink must be that of these boxes, which do not overlap.
#[track_caller]
fn assert_boxes(picture: &TestPicture, boxes: &[Bounds], opacity: f32) {
    let area = |bounds: &Bounds| bounds.width() * bounds.height();
    let total: f32 = boxes.iter().map(area).sum();
    assert!(
        (picture.ink() as f32 / (total * opacity) - 1.0).abs() < 0.01,
        "{} for {total}",
        picture.ink()
    );
    let centre = boxes.iter().fold(Point::ZERO, |sum, bounds| {
        sum + bounds.centre() * (area(bounds) / total)
    });
    let found = Point::from(picture.centre().map(|place| place as f32));
    assert!((found - centre).length() < 0.3, "{found:?} for {centre:?}");
}

#[test]
fn a_plate_lies_behind_each_unit() {
    let words = "ab cde \n\nf";
    let boxes_of = |unit: &str, glyphs: &[std::ops::Range<usize>]| {
        let project = plated(words, json!({ "unit": unit, "padding": 2 }), json!({}));
        let baked = bake(&project).baked;
        let mut boxes: Vec<Bounds> = glyphs
            .iter()
            .map(|glyphs| cells(&baked, glyphs.clone()).grown(2.0))
            .collect();
        if unit == "text" {
            boxes = vec![boxes[0].union(boxes[1])];
        }
        for picture in pictures(&project) {
            assert_boxes(&picture, &boxes, 1.0);
        }
    };
    boxes_of("word", &[0..2, 3..6, 9..10]);
    boxes_of("line", &[0..6, 9..10]);
    boxes_of("text", &[0..6, 9..10]);
}

#[test]
fn the_plates_of_lines_that_touch_are_one_shape() {
    let mut project = plated("a\nwide line\nb", json!({ "padding": [6, 5], "radius": 8 }), json!({}));
    project["style"]["plate"]["color"] = "#ff000080".into();
    let baked = bake(&project).baked;
    let narrow = cells(&baked, 0..1);
    let wide = cells(&baked, 2..11);
    for picture in pictures(&project) {
        assert_eq!(picture.count(|pixel| pixel[3] > 129), 0, "overlaps stay even");
        let alpha = |x: f32, y: f32| picture.pixel(x as usize, y as usize)[3];
        assert!(
            alpha(narrow.left - 7.0, wide.top - 6.0) > 100,
            "the inner corner is filled in"
        );
        assert_eq!(
            alpha(wide.left - 5.5, wide.top - 4.5),
            0,
            "the outer corner is rounded off"
        );
    }
}

#[test]
fn a_plate_spans_what_is_revealed() {
    let mut project = plated("abcd", json!({}), json!({}));
    project["scenes"][0]["reveal"] = json!({ "cps": 1 });
    let baked = bake(&project).baked;
    assert_boxes(&TestPicture::at(&baked, 1.5), &[cells(&baked, 0..2)], 1.0);
    assert_boxes(&TestPicture::at(&baked, 9.0), &[cells(&baked, 0..4)], 1.0);
}

#[test]
fn a_plate_takes_the_greatest_opacity_and_the_mean_translation() {
    let mut project = plated(
        "<still>a</>b<gone>cd</>",
        json!({}),
        json!({ "translation.y": 40, "plate_opacity": 0.5 }),
    );
    project["scenes"][0]["effects"] = json!(["faint"]);
    for (name, opacity) in [("faint", 0.6), ("gone", 0.0)] {
        project["blueprints"][name] =
            json!({ "animations": [{ "name": "a", "channels": { "opacity": [{ "t": 0, "v": opacity }] } }] });
    }
    let baked = bake(&project).baked;
    assert_boxes(
        &TestPicture::at(&baked, 0.0),
        &[cells(&baked, 0..4).moved(Point::new(0.0, 10.0))],
        0.6,
    );
}

#[test]
fn a_highlighter_lies_over_the_plate_of_its_line_and_under_its_letters() {
    let project = text(
        "a <plate=blue><size=90>I</></> b",
        json!({ "size": 40, "plate": { "color": "red" } }),
        json!({}),
    );
    let baked = bake(&project).baked;
    let [line, word] = [0..5, 2..3].map(|glyphs| cells(&baked, glyphs));
    let top = word.top as usize + 8;
    let middle = word.centre().x as usize;
    assert_pixels(
        &project,
        &[
            (line.left as usize + 2, top, RED),
            (middle, top, BLUE),
            (middle, 100, WHITE),
        ],
    );
}
