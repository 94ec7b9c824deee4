//! The nodes that read where glyphs rest, and `marquee`, which is built on one.

use super::*;
use crate::runtime::draw::glyph_matrices;
use crate::runtime::{Channel, Point};
use crate::text::Shaper;
use crate::text::tests::{bake, scene, set};

/// Its effect shows one pin of the `glyph` node as each glyph's blur.
fn showing(pin: &str, text: &str, style: Value) -> Value {
    let mut project = scene(text, style);
    project["scenes"][0]["effects"] = json!(["show"]);
    project["blueprints"]["show"] = json!({
        "animations": [{ "name": "a", "channels": { "blur": [{ "t": 0, "v": 1 }] } }],
        "graph": {
            "a": { "type": "layer", "animation": "a" },
            "glyph": { "type": "glyph" },
            "shown": { "type": "tweak", "in": { "from": "a" }, "property": "blur", "value": { "from": "glyph", "pin": pin } },
            "out": { "type": "bake", "in": { "from": "shown" } },
        },
    });
    project
}

fn shown(pin: &str, text: &str, style: Value) -> Vec<f64> {
    let frame = bake(&showing(pin, text, style)).baked.frame_at(0.0);
    rounded(frame.glyphs().map(|glyph| frame.glyph(glyph).get(Channel::Blur).into()))
}

#[test]
fn x_and_y_are_fractions_of_the_text_as_it_rests() {
    let style = || json!({ "size": 30, "align": "left", "features": ["tnum"] });
    let across = shown("x", "1111\n11", style());
    assert_eq!(across[..4], [0.125, 0.375, 0.625, 0.875]);
    assert_eq!(across[5..], [0.125, 0.375]);
    let down = shown("y", "1\n1", style());
    assert!(down[0] < 0.3 && (down[0] + down[2] - 1.0).abs() < 0.002, "{down:?}");
    assert_eq!(shown("y", "11", style()), [0.5; 2]);
    let on_arch = shown("y", "HHHHH", json!({ "size": 30, "path": { "arc": 180 } }));
    assert!(on_arch[2] < on_arch[1] && on_arch[1] < on_arch[0], "{on_arch:?}");
}

#[test]
fn only_a_blueprint_that_reads_places_is_baked_again_for_a_new_layout() {
    for (pin, baked_again) in [("size", 0), ("x", 1)] {
        let mut baker = Baker::new(Some(Box::new(Shaper::new())));
        let mut bake_aligned = |align: &str| {
            let project = project(&showing(pin, "long line\nab", json!({ "size": 30, "align": align })));
            let output = baker.bake(&project, &project.scenes[0], &BakeOptions::default());
            output.unwrap().instances_baked
        };
        assert_eq!([bake_aligned("left"), bake_aligned("right")], [1, baked_again], "{pin}");
    }
}

/// The middle of each glyph that is in full sight.
fn middles(baked: &Baked, time: f64) -> Vec<Option<Point>> {
    let frame = baked.frame_at(time);
    let cells = &baked.layout.as_ref().unwrap().cells;
    let matrices = glyph_matrices(baked, &frame);
    let middle = |glyph: usize| {
        let is_seen = frame.glyph(glyph).get(Channel::Opacity) > 0.99;
        is_seen.then(|| matrices[glyph].map(cells[glyph].size() * 0.5))
    };
    frame.glyphs().map(middle).collect()
}

#[test]
fn a_marquee_starts_at_rest_stays_in_sight_and_loops_with_no_jump() {
    let paths = [
        json!("none"),
        json!({ "arc": 360 }),
        json!({ "arc": 20 }),
        json!({ "d": "M60 150 Q200 20 340 150" }),
    ];
    for path in paths {
        let style = json!({ "size": 24, "path": path });
        let baked = set("<marquee>Round and round</>", style.clone());
        let resting = middles(&set("Round and round", style), 0.0);
        for time in [0.0, 8.0] {
            for (found, resting) in middles(&baked, time).into_iter().zip(&resting) {
                assert!((found.unwrap() - resting.unwrap()).length() < 0.05, "{path}");
            }
        }
        let mut before = resting;
        for step in 1..=170 {
            let now = middles(&baked, f64::from(step) * 0.05);
            let seen = now.iter().flatten().count();
            assert!(seen >= if path["arc"] == 360 { 15 } else { 10 }, "{path}");
            for (now, before) in now.iter().zip(&before) {
                let Some((now, before)) = now.zip(*before) else {
                    continue;
                };
                assert!((0.5..4.0).contains(&(now - before).length()), "{path}");
                assert!((0.0..400.0).contains(&now.x) && (0.0..200.0).contains(&now.y), "{path}");
            }
            before = now;
        }
    }
}

#[test]
fn a_marquee_scrolls_against_the_reading_direction() {
    let moves_right = |text: &str| {
        let baked = bake(&scene(text, json!({ "size": 24 }))).baked;
        baked.frame_at(0.2).glyph(2).get(Channel::PathOffset) > 0.0
    };
    assert!(!moves_right("<marquee>Ticker</>"));
    assert!(moves_right("<marquee reverse=true>Ticker</>"));
    assert!(moves_right("<marquee>مرحبا</>"));
}
