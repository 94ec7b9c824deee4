//! Springs, masks and motion blur in exports.

use super::browser::{TIMES, assert_shots};
use super::lottie::{assert_alike_in_rlottie, shots_in_lottie_web};
use super::web_page::shots_in_web_pages;
use super::*;
use crate::runtime::format::tests::scenes_with_motion;

fn scenes() -> Vec<Baked> {
    scenes_with_motion().into_iter().map(|(_, baked)| baked).collect()
}

fn sharp_scenes() -> Vec<Baked> {
    let mut scenes = scenes();
    for baked in &mut scenes {
        std::sync::Arc::make_mut(&mut baked.motion).motion_blur = None;
    }
    scenes
}

fn raw_frames(baked: &Baked, settings: ExportSettings) -> Vec<TestPicture> {
    let exported = export(
        baked,
        &ExportSettings {
            format: Format::Raw,
            ..settings
        },
    );
    pictures(&std::fs::read(&exported.path).unwrap(), [201, 101])
}

fn blurred(effect: &str, canvas: Value) -> Baked {
    let mut project = project("none");
    project["scenes"][0] = json!({ "text": "Hog", "effects": [effect], "canvas": canvas });
    bake(&project).baked
}

#[test]
fn the_shutter_goes_by_the_exports_frame_rate() {
    let settings = ExportSettings {
        time: Some(0.1),
        fps: Some(10.0),
        ..ExportSettings::default()
    };
    let slower = raw_frames(&blurred("slide_in", json!({ "motion_blur": {} })), settings);
    let longer = blurred("slide_in", json!({ "motion_blur": { "shutter": 360 } }));
    assert!(slower[0] == TestPicture::at(&longer, 0.1));
    assert!(slower[0] != TestPicture::at(&blurred("slide_in", json!({})), 0.1));
}

#[test]
fn the_first_frame_of_a_loop_is_blurred_like_any_other() {
    let baked = blurred("wave", json!({ "motion_blur": { "shutter": 360 } }));
    let frames = raw_frames(&baked, ExportSettings::default());
    assert_eq!(frames.len(), 24);
    assert_alike(&frames[0], &TestPicture::at(&baked, 12.0), 2, 0.0);
}

#[test]
fn lottie_warns_of_motion_blur_alone() {
    for (name, baked) in scenes_with_motion() {
        let warnings = export(&baked, &settings_for(Format::Lottie)).warnings;
        let expected = usize::from(baked.motion.motion_blur.is_some());
        assert_eq!(warnings.len(), expected, "{name}: {warnings:?}");
        assert!(warnings.iter().all(|warning| warning.message().contains("motion blur")));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_web_page_masks_and_blurs_alike() {
    let scenes = scenes();
    assert_shots(&shots_in_web_pages(&scenes), &scenes, 0.005);
}

#[test]
#[ignore = "needs Chromium, and npm ci in web"]
fn masks_and_springs_play_alike_in_lottie_web() {
    let scenes = sharp_scenes();
    let exports: Vec<Exported> = scenes
        .iter()
        .map(|baked| export(baked, &settings_for(Format::Lottie)))
        .collect();
    assert_shots(&shots_in_lottie_web(&exports, &TIMES), &scenes, 0.01);
}

#[test]
#[ignore = "needs a C compiler and librlottie-dev"]
fn masks_and_springs_play_alike_in_rlottie() {
    assert_alike_in_rlottie(&sharp_scenes(), &settings_for(Format::Lottie), 0.01);
}
