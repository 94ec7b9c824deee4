//! What long texts, long loops and hidden pages cost.

use super::browser::picture_of;
use super::lottie::{folder_with_rlottie, shots_in_lottie_web};
use super::*;
use crate::runtime::draw::{DrawListBuilder, Purpose, View};

/// In the intro, on both sides of several cuts, and in the outro of [`held_loop`].
const FRAMES: [usize; 11] = [5, 40, 95, 96, 97, 143, 144, 233, 371, 465, 470];

fn scene(scene: Value) -> Baked {
    let canvas = json!({ "width": 201, "height": 101, "fps": 20 });
    bake(&json!({ "canvas": canvas, "style": { "size": 24 }, "scenes": [scene] })).baked
}

/// The file's text, and the warnings.
fn lottie(baked: &Baked, duration: Option<f64>) -> (String, Vec<Problem>) {
    let settings = ExportSettings {
        duration,
        ..settings_for(Format::Lottie)
    };
    let exported = export(baked, &settings);
    (std::fs::read_to_string(&exported.path).unwrap(), exported.warnings)
}

/// More glyphs than one section holds, of which the last are still.
fn held_loop() -> Baked {
    scene(json!({
        "text": format!("<wave=3><u>{}</></> still", "Hog ".repeat(9)),
        "style": { "weight": 700, "color": "orange" },
        "effects": ["pop_in", "fade_out"],
        "hold": 21,
    }))
}

#[test]
fn a_lottie_file_grows_in_step_with_its_glyphs() {
    let size = |words: usize| {
        let baked = scene(json!({ "text": "word ".repeat(words), "effects": ["pop_in", "wave"] }));
        lottie(&baked, None).0.len()
    };
    let short = size(20);
    let long = size(200);
    assert!(long < 12 * short, "{short} and {long}");
}

#[test]
fn a_lottie_file_stores_a_cycle_once() {
    let baked = scene(json!({ "text": "A loop that is held for ten minutes", "effects": ["wave"] }));
    let (short, _) = lottie(&baked, Some(6.0));
    let (long, warnings) = lottie(&baked, Some(600.0));
    assert!(long.len() < 2 * short.len(), "{} and {}", short.len(), long.len());
    assert_eq!(warnings, []);
}

#[test]
fn a_large_lottie_file_warns_of_its_size() {
    let restless = json!({ "blueprint": "shake", "overrides": { "speed": std::f64::consts::E } });
    let (file, warnings) = lottie(
        &scene(json!({ "text": "word ".repeat(10), "effects": [restless] })),
        Some(150.0),
    );
    let size = format!("{:.1} MB", file.len() as f64 / 1e6);
    assert!(warnings[0].message().contains(&size), "{size}: {}", warnings[0]);
}

#[test]
fn hidden_pages_cost_a_frame_nothing() {
    let paged =
        |pages: usize| scene(json!({ "text": "<u>One page of text</><page/>".repeat(pages), "effects": ["wave"] }));
    let short = paged(10);
    let long = paged(100);
    assert_eq!(lottie(&short, Some(8.0)), lottie(&long, Some(8.0)));

    let frame = long.frame_at(5.0);
    assert_eq!(frame.glyphs().len(), 16);
    let entry_count = |baked: &Baked| {
        let mut builder = DrawListBuilder::default();
        let view = View::fit([201, 101], [201, 101]);
        let list = builder.build(baked.drawable().unwrap(), &frame, view, Purpose::Tracking);
        list.entries().count()
    };
    assert_eq!(entry_count(&long), entry_count(&short));

    // A player passes over a layer outside its own frames.
    let file: Value = serde_json::from_str(&lottie(&short, Some(8.0)).0).unwrap();
    let is_live = |layer: &&Value| (layer["ip"].as_u64()..layer["op"].as_u64()).contains(&Some(100));
    let live = file["layers"].as_array().unwrap().iter().filter(is_live);
    assert_eq!(
        live.filter(|layer| layer["nm"] == "O" && layer["shapes"].is_array())
            .count(),
        2,
        "a letter and its bar"
    );
}

#[test]
#[ignore = "needs a C compiler and librlottie-dev"]
fn a_stored_cycle_plays_alike_in_rlottie() {
    let folder = folder_with_rlottie();
    let baked = held_loop();
    let (file, _) = lottie(&baked, None);
    assert!(file.contains("\"tm\""));
    std::fs::write(folder.path().join("a.json"), file).unwrap();
    for index in FRAMES {
        let pixels = outside(&format!("@/frame @/a.json 201 101 {index}"), folder.path());
        assert_alike(
            &TestPicture::new(201, &pixels),
            &TestPicture::at(&baked, index as f64 / 20.0),
            48,
            0.02,
        );
    }
}

#[test]
#[ignore = "needs Chromium, and npm ci in web"]
fn a_stored_cycle_plays_alike_in_lottie_web() {
    let baked = held_loop();
    let shots = shots_in_lottie_web(&[export(&baked, &settings_for(Format::Lottie))], &FRAMES);
    for (shot, index) in FRAMES.into_iter().enumerate() {
        assert_alike(
            &picture_of(&shots[0][shot]),
            &TestPicture::at(&baked, index as f64 / 20.0),
            48,
            0.02,
        );
    }
}
