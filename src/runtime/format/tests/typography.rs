//! The kept files that use paths, counts, stand-ins, weights and links.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::render::RendererKind;
use crate::render::tests::{TestPicture, assert_alike};
use crate::runtime::Baked;
use crate::runtime::draw::{DrawListBuilder, Purpose, View, glyph_matrices};
use crate::text::tests::bake_in;

fn kept(extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/formats/v2/typography")
        .with_extension(extension)
}

fn kept_json(extension: &str) -> Value {
    serde_json::from_slice(&std::fs::read(kept(extension)).unwrap()).unwrap()
}

#[test]
fn the_kept_files_draw_as_their_project_does_in_both_renderers() {
    let fresh = bake_in(kept("ktb").parent().unwrap(), &kept_json("kinetype.json"));
    assert_eq!(fresh.warnings, []);
    let stored = Baked::load(kept("ktb")).unwrap();
    assert!(Baked::load(kept("baked.json")).unwrap() == stored);
    assert_eq!(stored.motion.links, fresh.baked.motion.links);
    for time in [0.1, 0.55, 1.0] {
        let expected = TestPicture::at(&fresh.baked, time);
        assert_alike(&TestPicture::at(&stored, time), &expected, 2, 0.0);
        let by_skia = TestPicture::fitted(RendererKind::TinySkia, &stored, &stored.frame_at(time), [400, 300]);
        assert_alike(&by_skia, &expected, 48, 0.001);
    }
}

/// Adds the JSON pointer of each number and list in `value`. Of a list, only the first and last items are entered.
fn add_places(value: &Value, pointer: String, places: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                add_places(field, format!("{pointer}/{name}"), places);
            }
            return;
        }
        Value::Array(items) if !items.is_empty() => {
            for index in [0, items.len() - 1] {
                add_places(&items[index], format!("{pointer}/{index}"), places);
            }
        }
        _ => {}
    }
    places.push(pointer);
}

#[test]
fn damage_to_any_of_their_fields_is_an_error_or_draws() {
    let mut whole = kept_json("baked.json");
    whole.as_object_mut().unwrap().remove("items");
    let mut places = Vec::new();
    for part in ["/motion/counts", "/motion/links", "/layout/path", "/artwork/alternates"] {
        add_places(whole.pointer(part).unwrap(), part.to_owned(), &mut places);
    }
    let weighted = whole["artwork"]["alternates"]["letters"].as_array().unwrap().iter();
    let full = weighted
        .into_iter()
        .position(|letter| letter["stand_ins"].is_array())
        .unwrap();
    let part = format!("/artwork/alternates/letters/{full}");
    add_places(whole.pointer(&part).unwrap(), part, &mut places);
    places.sort();
    places.dedup();

    let undamaged = Baked::from_bytes(whole.to_string().as_bytes()).unwrap();
    // Outlines are most of the file, and take no part here.
    for path in whole["artwork"]["paths"].as_array_mut().unwrap() {
        *path = json!({ "verbs": "MLL", "points": [[0, 0], [99, 0], [0, 99]] });
    }
    let mut refused = 0;
    let mut drawn = 0;
    for place in &places {
        let values = match whole.pointer(place).unwrap() {
            Value::Array(_) => vec![json!([])],
            _ => vec![json!(0), json!(-1e11), json!(u32::MAX)],
        };
        for value in values {
            let mut damaged = whole.clone();
            *damaged.pointer_mut(place).unwrap() = value;
            let Ok(baked) = Baked::from_bytes(damaged.to_string().as_bytes()) else {
                refused += 1;
                continue;
            };
            let frame = baked.frame_at(0.2);
            let purpose = Purpose::Picture([400, 300]);
            DrawListBuilder::default().build(baked.drawable().unwrap(), &frame, View::default(), purpose);
            assert_eq!(glyph_matrices(&baked, &frame).len(), undamaged.glyph_count());
            drawn += 1;
        }
    }
    assert!(refused > 20 && drawn > 20, "{refused} {drawn}");
}
