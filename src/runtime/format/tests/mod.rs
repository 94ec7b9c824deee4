//! Version 2, and the choice between versions. Version 1 is held by the files in `tests/`.

#[cfg(feature = "render")]
mod typography;

use std::path::Path;

use serde_json::{Value, json};

use super::container::{self, ARTWORK, ContainerWriter, LAYOUT, MOTION, NEEDS};
use super::v2;
use crate::runtime::{Baked, ProblemKind};
use crate::text::tests::{bake, bake_in, color_font};

/// Each pinned scene and each worked case, baked now, with its name.
pub(crate) fn varied_scenes() -> Vec<(String, Baked)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read_json = |path: &Path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
    let mut scenes = Vec::new();
    let mut add_project = |path: &Path| {
        let project = read_json(path);
        for index in 0..project["scenes"].as_array().unwrap().len() {
            scenes.push((
                format!("{} {index}", path.display()),
                bake_in(path.parent().unwrap(), &with_scene_first(&project, index)).baked,
            ));
        }
    };
    for entry in root.join("projects").read_dir().unwrap().map(Result::unwrap) {
        if entry.file_name().to_string_lossy().ends_with(".kinetype.json") {
            add_project(&entry.path());
        }
    }
    add_project(&root.join("tests/formats/v1/all.kinetype.json"));
    add_project(&root.join("tests/formats/v2/items.kinetype.json"));
    add_project(&root.join("tests/formats/v2/looks.kinetype.json"));
    add_project(&root.join("tests/formats/v2/typography.kinetype.json"));
    add_project(&root.join("tests/formats/v2/motion.kinetype.json"));
    add_project(&root.join("tests/pinned/stage.kinetype.json"));
    for preset in crate::project::presets::ALL.iter() {
        let project = json!({ "scenes": [{ "text": "é b<page/>c", "effects": [preset.name] }] });
        scenes.push((preset.name.to_owned(), bake(&project).baked));
    }
    for line in include_str!("../../../../tests/cases/evaluate.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        scenes.push((case["name"].to_string(), bake(&case["project"]).baked));
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ttf"), color_font()).unwrap();
    let colored =
        json!({ "fonts": ["a.ttf"], "style": { "font": "Outer", "shadow": {} }, "scenes": [{ "text": "AB" }] });
    scenes.push(("colour glyphs".to_owned(), bake_in(folder.path(), &colored).baked));
    scenes
}

/// The scenes of the kept project that has every kind of paint, each with its name.
pub(crate) fn scenes_with_looks() -> Vec<(String, Baked)> {
    kept_scenes(include_str!("../../../../tests/formats/v2/looks.kinetype.json"))
}

/// Likewise for the one that has springs, masks and motion blur.
pub(crate) fn scenes_with_motion() -> Vec<(String, Baked)> {
    kept_scenes(include_str!("../../../../tests/formats/v2/motion.kinetype.json"))
}

fn kept_scenes(project: &str) -> Vec<(String, Baked)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v2");
    let project: Value = serde_json::from_str(project).unwrap();
    let scenes = project["scenes"].as_array().unwrap();
    let bake_scene = |(index, scene): (usize, &Value)| {
        let output = bake_in(&folder, &with_scene_first(&project, index));
        assert_eq!(output.warnings, []);
        (scene["name"].as_str().unwrap().to_owned(), output.baked)
    };
    scenes.iter().enumerate().map(bake_scene).collect()
}

fn with_scene_first(project: &Value, index: usize) -> Value {
    let mut project = project.clone();
    project["scenes"].as_array_mut().unwrap().swap(0, index);
    project
}

/// A `.ktb` of version 2, whether the scene needs that or not.
pub(crate) fn as_version_2(baked: &Baked) -> Vec<u8> {
    v2::write_ktb(baked, v2::needs_of(baked))
}

fn json_of_version_2(baked: &Baked) -> String {
    v2::write_json(baked, "kinetype-baked", v2::needs_of(baked))
}

fn kept_scene() -> Baked {
    Baked::from_bytes(include_bytes!("../../../../tests/formats/v1/all.ktb")).unwrap()
}

/// The kept scene as a later release might write it: with these needs, and a field in each section that is new.
fn from_the_future(needs: &[&str]) -> Vec<u8> {
    let bytes = as_version_2(&kept_scene());
    let sections = container::sections_of(&bytes).unwrap();
    let mut file = ContainerWriter::new(v2::VERSION, 0);
    file.section(NEEDS, |bytes| bytes.extend(minicbor::to_vec(needs).unwrap()));
    file.section(*b"NEXT", |bytes| bytes.extend(b"anything"));
    for (tag, content) in [
        (MOTION, sections.motion),
        (LAYOUT, sections.layout),
        (ARTWORK, sections.artwork),
    ] {
        // The first byte of a short record counts its fields.
        let (count, fields) = content.unwrap().split_first().unwrap();
        let new_field = [
            minicbor::to_vec("sparkle").unwrap(),
            minicbor::to_vec((1.5, ["x"])).unwrap(),
        ]
        .concat();
        file.section(tag, |bytes| {
            bytes.extend([&[count + 1], &new_field[..], fields].concat())
        });
    }
    file.finish()
}

#[test]
fn every_scene_survives_both_forms_of_version_2() {
    for (name, baked) in varied_scenes() {
        assert!(Baked::from_bytes(&as_version_2(&baked)).unwrap() == baked, "{name}");
        assert!(
            Baked::from_bytes(json_of_version_2(&baked).as_bytes()).unwrap() == baked,
            "{name}"
        );
    }
}

#[test]
fn the_kept_files_of_version_2_open_whole() {
    let ktb = include_bytes!("../../../../tests/formats/v2/all.ktb");
    let json = include_bytes!("../../../../tests/formats/v2/all.baked.json");
    assert_eq!(container::version_of(ktb), Ok(2));
    assert!(Baked::from_bytes(ktb).unwrap() == kept_scene());
    assert!(Baked::from_bytes(json).unwrap() == kept_scene());
}

#[test]
fn a_scene_that_needs_nothing_new_is_written_as_version_1() {
    let read_from_version_2 = Baked::from_bytes(&as_version_2(&kept_scene())).unwrap();
    assert!(read_from_version_2.to_ktb() == include_bytes!("../../../../tests/formats/v1/all.ktb"));
}

#[test]
fn fields_and_sections_that_are_not_needed_are_skipped() {
    assert!(Baked::from_bytes(&from_the_future(&[])).unwrap() == kept_scene());
}

#[test]
fn a_file_that_needs_something_unknown_is_refused_by_its_name() {
    let mut json: Value = serde_json::from_str(&json_of_version_2(&kept_scene())).unwrap();
    json["needs"] = json!(["artwork.sparkle", "easing.wobble"]);
    // The unknown choice must not make it read as a damaged file.
    json["motion"]["effects"][0]["fade_ease"] = json!("wobble");
    for bytes in [
        from_the_future(&["artwork.sparkle", "easing.wobble"]),
        json.to_string().into_bytes(),
    ] {
        let error = Baked::from_bytes(&bytes).unwrap_err();
        assert_eq!(error.kind(), ProblemKind::NewerVersion);
        assert!(
            error.message().contains("\"artwork.sparkle\", \"easing.wobble\""),
            "{error}"
        );
    }
}

#[test]
fn kept_files_of_items_and_of_looks_draw_as_their_projects_do() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v2");
    for name in ["items", "looks"] {
        let project = std::fs::read(folder.join(name).with_extension("kinetype.json")).unwrap();
        let fresh = bake_in(&folder, &serde_json::from_slice(&project).unwrap()).baked;
        let kept = Baked::load(folder.join(name).with_extension("ktb")).unwrap();
        assert_eq!(kept.events(), fresh.events());
        #[cfg(feature = "render")]
        for time in [0.3, 1.0, 2.5] {
            use crate::render::tests::{TestPicture, assert_alike};
            assert_alike(&TestPicture::at(&kept, time), &TestPicture::at(&fresh, time), 2, 0.0);
        }
    }
}

#[test]
fn damage_to_version_2_is_an_error_or_plays() {
    let whole = as_version_2(&kept_scene());
    let mut random = fastrand::Rng::with_seed(2);
    let mut refused = 0;
    for _ in 0..600 {
        let mut bytes = whole[..whole.len() - 4].to_vec();
        bytes[random.usize(8..whole.len() - 4)] = random.u8(..);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        match Baked::from_bytes(&bytes) {
            Ok(baked) => assert!(baked.frame_at(1.0).glyphs().end <= baked.glyph_count()),
            Err(_) => refused += 1,
        }
    }
    assert!((30..570).contains(&refused), "{refused}");
}

#[test]
fn springs_masks_and_motion_blur_are_needs_and_their_damage_is_refused() {
    let scenes = scenes_with_motion();
    let scene = |name: &str| &scenes.iter().find(|(known, _)| known == name).unwrap().1;
    assert_eq!(v2::needs_of(scene("spring")), ["shape.spring"]);
    assert_eq!(v2::needs_of(scene("rise")), ["stage.mask", "unit.line"]);
    assert_eq!(v2::needs_of(scene("blurred text")), ["motion.motion_blur"]);
    assert!(v2::needs_of(&scene("blurred text").motion_only()).is_empty());
    for (name, good, bad) in [
        ("spring", r#""spring":0.3"#, r#""spring":7.3"#),
        ("blurred text", r#""samples":16"#, r#""samples":4000000000"#),
        ("blurred text", r#""shutter":360"#, r#""shutter":-360"#),
        ("peek", r#""mask":["glyph"]"#, r#""mask":["glyph",null]"#),
    ] {
        let damaged = scene(name).to_json().replace(good, bad);
        assert!(Baked::from_bytes(damaged.as_bytes()).is_err(), "{bad}");
    }
}

#[test]
fn the_kept_file_with_a_spring_a_mask_and_motion_blur_reads_as_it_was_written() {
    let kept = Baked::from_bytes(include_bytes!("../../../../tests/formats/v2/motion.ktb")).unwrap();
    let blur = kept.motion.motion_blur.unwrap();
    assert_eq!((blur.shutter, blur.samples), (90.0, 8));
    let (_, fresh) = scenes_with_motion()
        .into_iter()
        .find(|(name, _)| name == "peek")
        .unwrap();
    for time in [0.0, 0.2, 1.0] {
        assert_eq!(kept.frame_at(time), fresh.frame_at(time));
    }
}
