//! Gradients, images as fills, and sweeps.

use serde_json::{Value, json};

use super::stills::*;
use super::{TestPicture, assert_alike};
use crate::text::tests::bake_in;

fn red_to_blue(more: Value) -> Value {
    let mut fill = json!({ "stops": [[0, "red"], [1, "blue"]] });
    fill.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json!({ "fill": fill })
}

fn mixed(share: f64) -> [u8; 4] {
    [
        (255.0 * (1.0 - share)).round() as u8,
        0,
        (255.0 * share).round() as u8,
        255,
    ]
}

#[test]
fn a_gradient_runs_as_in_css() {
    let with = |more: Value| rectangle(red_to_blue(more), json!({}));
    assert_pixels(
        &with(json!({})),
        &[(200, 50, RED), (110, 100, mixed(0.5)), (200, 149, BLUE)],
    );
    assert_pixels(
        &with(json!({ "angle": 90 })),
        &[(100, 60, RED), (150, 140, mixed(0.25))],
    );
    // A slanted one reaches its ends in the corners.
    assert_pixels(
        &with(json!({ "angle": 45 })),
        &[(100, 149, RED), (299, 50, BLUE), (100, 50, mixed(1.0 / 3.0))],
    );
    let side = mixed(std::f64::consts::FRAC_1_SQRT_2);
    assert_pixels(
        &with(json!({ "type": "radial" })),
        &[(200, 100, RED), (299, 100, side), (200, 50, side), (100, 50, BLUE)],
    );
}

#[test]
fn a_fade_to_transparent_keeps_its_hue_and_hides_the_outline_under_it() {
    let style = json!({ "fill": { "stops": ["white", "transparent"] }, "outline": { "width": 5, "color": "red" } });
    assert_pixels(
        &rectangle(style, json!({})),
        &[(200, 100, [255, 255, 255, 127]), (97, 100, RED)],
    );
}

#[test]
fn a_slow_gradient_has_no_bands() {
    let project = rectangle(
        json!({ "fill": { "angle": 90, "stops": ["#101010", "#141414"] } }),
        json!({}),
    );
    let picture = picture(&project);
    let mean =
        |x: usize| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| f64::from(picture.pixel(x + dx, 100 + dy)[0]) / 4.0);
    for x in (100..298).step_by(2) {
        let exact = 16.0 + 4.0 * (x - 99) as f64 / 200.0;
        assert!((mean(x).iter().sum::<f64>() - exact).abs() < 0.2, "at {x}");
    }
}

/// The colour in the middle of each upright stroke, from the left.
fn stem_colors(span: &str, words: &str, channels: Value) -> Vec<[u8; 4]> {
    let mut style = red_to_blue(json!({ "angle": 90, "span": span }));
    style["size"] = 150.into();
    style["weight"] = 700.into();
    let picture = picture(&text(words, style, channels));
    let row: Vec<[u8; 4]> = (0..400).map(|x| picture.pixel(x, 100)).collect();
    let stems = row.split(|pixel| pixel[3] < 255).filter(|stem| !stem.is_empty());
    stems.map(|stem| stem[stem.len() / 2]).collect()
}

#[test]
fn a_fill_spans_its_unit_at_rest_and_stays_on_a_glyph_that_moves() {
    let blues = |span: &str, channels: Value| -> Vec<u8> {
        stem_colors(span, "II II", channels)
            .iter()
            .map(|color| color[2] / 64)
            .collect()
    };
    assert_eq!(blues("line", json!({})), [0, 1, 2, 3]);
    assert_eq!(blues("word", json!({})), [0, 3, 0, 3]);
    assert_eq!(blues("line", json!({ "translation.x": 70 })), [0, 1, 2, 3]);
    for color in stem_colors("glyph", "II II", json!({})) {
        assert!(color[2].abs_diff(128) < 16, "{color:?}");
    }
}

#[test]
fn a_tint_and_a_colour_tag_go_over_a_fill() {
    let tint = json!({ "color.g": 1, "color.a": 0.5 });
    assert_pixels(
        &rectangle(red_to_blue(json!({})), tint),
        &[(200, 50, [127, 128, 0, 255])],
    );
    let plain = stem_colors("line", "III", json!({}));
    let tagged = stem_colors("line", "<color=lime>I</>I<color=#00ff0080>I</>", json!({}));
    assert_eq!(tagged[..2], [GREEN, plain[1]]);
    assert_near(tagged[2], [plain[2][0] / 2, 128, plain[2][2] / 2, 255]);
}

#[test]
fn an_image_covers_the_box_that_it_fills() {
    let folder = tempfile::tempdir().unwrap();
    let quarters = image::RgbaImage::from_fn(64, 64, |x, y| {
        image::Rgba([[RED, GREEN], [BLUE, WHITE]][y as usize / 32][x as usize / 32])
    });
    quarters.save(folder.path().join("a.png")).unwrap();
    let mut project = rectangle(json!({ "fill": { "image": "Tile" } }), json!({}));
    project["images"] = json!({ "tile": "a.png" });
    let picture = TestPicture::at(&bake_in(folder.path(), &project).baked, 0.0);
    let found = [(110, 60), (290, 60), (110, 140), (290, 140), (90, 60)].map(|(x, y)| picture.pixel(x, y));
    assert_eq!(found, [RED, GREEN, BLUE, WHITE, CLEAR]);
}

#[test]
fn a_sweep_tints_its_band_over_the_first_tint_and_adds_no_ink() {
    let sweep = json!({ "sweep.from": 0.25, "sweep.to": 0.5, "sweep_color.b": 1, "sweep_color.a": 1, "color.r": 1, "color.a": 1 });
    assert_pixels(
        &rectangle(json!({}), sweep.clone()),
        &[(148, 100, RED), (151, 100, BLUE), (198, 100, BLUE), (201, 100, RED)],
    );
    let alphas = |channels: Value| -> Vec<u8> {
        let picture = picture(&text("Ogre", json!({ "size": 120 }), channels));
        picture.pixels.iter().map(|pixel| pixel[3]).collect()
    };
    assert!(alphas(sweep) == alphas(json!({})));
    let whole = picture(&text(
        "Ogre",
        json!({}),
        json!({ "sweep_color.b": 1, "sweep_color.a": 1 }),
    ));
    assert_alike(
        &whole,
        &picture(&text("Ogre", json!({ "color": "blue" }), json!({}))),
        0,
        0.0,
    );
}
