//! The `mask` node, and a sweep under a `group` node.

use std::path::Path;

use serde_json::{Value, json};

use super::stills::*;
use super::{TestPicture, assert_alike};
use crate::runtime::{Baked, Player, TextUnit};
use crate::text::tests::{bake, bake_in, scene};

/// Puts `node` between the layer of the blueprint "still" and its default stage.
fn under(mut project: Value, mut node: Value) -> Value {
    node["in"] = json!({ "from": "a" });
    project["blueprints"]["still"]["graph"] = json!({
        "a": { "type": "layer", "animation": "a" }, "node": node, "out": { "type": "bake", "in": { "from": "node" } },
    });
    project
}

fn masked(project: Value, unit: &str) -> Value {
    under(project, json!({ "type": "mask", "unit": unit }))
}

#[test]
fn a_mask_clips_to_the_box_at_rest() {
    let moved = rectangle(json!({}), json!({ "translation.x": 50, "translation.y": 30 }));
    let inside = [(155, 85, WHITE), (298, 148, WHITE)];
    let outside = [(145, 100, CLEAR), (303, 100, CLEAR), (200, 153, CLEAR)];
    assert_pixels(&masked(moved, "line"), &[&inside[..], &outside].concat());
}

#[test]
fn each_unit_has_a_larger_box() {
    let moved = || {
        text(
            "HH HH\nHH HH",
            json!({ "size": 40 }),
            json!({ "translation.x": 20, "translation.y": 20 }),
        )
    };
    let inks = ["glyph", "word", "line", "text"].map(|unit| picture(&masked(moved(), unit)).ink());
    assert!(inks.is_sorted_by(|less, more| less + 20.0 < *more), "{inks:?}");
    assert!(inks[3] + 20.0 < picture(&moved()).ink());
}

#[test]
fn nothing_is_cut_at_rest() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("projects/fonts");
    let texts = ["<i>fÅjy</i> <u>Ç</u>", "مرحبا بالعالم", "<ruby=\"のの\">のの</>"];
    let styles = [
        json!({ "size": 50, "line_height": 0.7 }),
        json!({ "size": 50, "look": "comic" }),
        json!({ "size": 50, "look": "glow", "path": { "arc": 200 } }),
    ];
    for (words, style) in texts
        .iter()
        .flat_map(|words| styles.iter().map(move |style| (words, style)))
    {
        let mut project = text(words, style.clone(), json!({ "opacity": 1 }));
        project["fonts"] = json!(["SampleArabic.ttf", "SampleJapanese.otf"]);
        let draw = |project: &Value| TestPicture::at(&bake_in(&folder, project).baked, 0.0);
        let whole = draw(&project);
        for unit in ["glyph", "line"] {
            println!("{words} {style} {unit}");
            assert_alike(&draw(&masked(project.clone(), unit)), &whole, 16, 0.0002);
        }
    }
}

#[test]
fn on_a_path_the_box_turns_with_each_glyph() {
    let ink_when_sunk = |path: Value, depth: f64| {
        let style = json!({ "size": 30, "path": path });
        picture(&masked(
            text("HHHHHHHHHHHHHHHH", style, json!({ "translation.y": depth })),
            "line",
        ))
        .ink()
    };
    let straight = ink_when_sunk(json!("none"), 18.0);
    assert!(straight < 0.7 * ink_when_sunk(json!("none"), 0.0));
    assert!((ink_when_sunk(json!({ "arc": 360 }), 18.0) / straight - 1.0).abs() < 0.05);
    assert_eq!(ink_when_sunk(json!({ "arc": 360 }), 40.0), 0.0);
}

fn with_effects(text: &str, effects: Value) -> Baked {
    let mut project = scene(text, json!({}));
    project["scenes"][0]["effects"] = effects;
    bake(&project).baked
}

#[test]
fn a_mask_lasts_for_each_glyphs_own_intro_and_outro() {
    let slowly = |name: &str| json!({ "blueprint": name, "overrides": { "gap": 0.2 } });
    let baked = with_effects("ab", json!([slowly("mask_rise"), slowly("mask_drop")]));
    let masked_at = |time: f64| [0, 1].map(|glyph| baked.frame_at(time).glyph(glyph).mask() == Some(TextUnit::Line));
    let outro = baked.motion.outro_start();
    assert_eq!(masked_at(0.1), [true, true]);
    assert_eq!(masked_at(0.8), [false, true]);
    assert_eq!(masked_at(outro - 0.01), [false, false]);
    assert_eq!(masked_at(outro + 0.1), [true, false]);
    assert_eq!(masked_at(outro + 0.3), [true, true]);
}

#[test]
fn a_wait_puts_the_end_of_a_mask_off() {
    let mut player = Player::new(with_effects("a<wait/>b", json!(["mask_rise"])));
    player.set_hitch_guard(false);
    player.play();
    player.tick(20.0, |_| ());
    player.advance(|_| ());
    player.tick(0.3, |_| ());
    let mut frame = crate::runtime::Frame::default();
    player.frame(&mut frame);
    assert_eq!(
        [0, 1].map(|glyph| frame.glyph(glyph).mask()),
        [None, Some(TextUnit::Line)]
    );
}

#[test]
fn under_a_group_one_sweep_crosses_the_whole() {
    let channels = json!({ "sweep.from": 0.25, "sweep.to": 0.5, "sweep_color.r": 1, "sweep_color.a": 1 });
    let each = text("HHHHHHHH", json!({ "size": 50 }), channels);
    let picture = picture(&under(each, json!({ "type": "group", "unit": "text" })));
    let columns_of = |test: fn([u8; 4]) -> bool| {
        let columns = (0..400).filter(|x| (0..200).any(|y| test(picture.pixel(*x, y))));
        let columns: Vec<f64> = columns.map(|x| x as f64).collect();
        [columns[0], columns[columns.len() - 1] + 1.0]
    };
    let [left, right] = columns_of(|pixel| pixel[3] > 128);
    let swept = columns_of(|pixel| pixel == RED).map(|x| (x - left) / (right - left));
    // Both edges fall in the gaps between letters.
    assert!(
        (0.25..0.28).contains(&swept[0]) && (0.47..0.5).contains(&swept[1]),
        "{swept:?}"
    );
}
