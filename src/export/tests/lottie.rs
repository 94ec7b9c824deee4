//! Lottie in rlottie and lottie-web.

use super::browser::{TIMES, assert_shots, in_chromium, scenes};
use super::*;

const RLOTTIE: &str = include_str!("../../../tests/rlottie_frame.c");

/// It holds the program `frame`.
pub(super) fn folder_with_rlottie() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("frame.c"), RLOTTIE).unwrap();
    outside("cc @/frame.c -o @/frame -lrlottie", folder.path());
    folder
}

/// At most `share` of the pixels may differ.
pub(super) fn assert_alike_in_rlottie(scenes: &[Baked], settings: &ExportSettings, share: f64) {
    let folder = folder_with_rlottie();
    for baked in scenes {
        run(baked, settings, &folder.path().join("a.json")).unwrap();
        for index in TIMES {
            let found = TestPicture::new(
                201,
                &outside(&format!("@/frame @/a.json 201 101 {index}"), folder.path()),
            );
            assert_alike(&found, &TestPicture::at(baked, index as f64 / 20.0), 48, share);
        }
    }
}

#[test]
#[ignore = "needs a C compiler and librlottie-dev"]
fn lottie_plays_alike_in_rlottie() {
    let scenes = scenes(0);
    let settings = settings_for(Format::Lottie);
    for baked in &scenes {
        assert_eq!(export(baked, &settings).warnings, []);
    }
    assert_alike_in_rlottie(&scenes, &settings, 0.02);
}

#[test]
#[ignore = "needs Chromium, and npm ci in web"]
fn lottie_plays_alike_in_lottie_web() {
    let scenes = scenes(8);
    let exports = scenes
        .each_ref()
        .map(|baked| export(baked, &settings_for(Format::Lottie)));
    assert!(exports[1].warnings[0].message().contains("blur"));
    assert_shots(&shots_in_lottie_web(&exports, &TIMES), &scenes, 0.02);
}

/// For each export, a PNG data URL for each of `frames`.
pub(super) fn shots_in_lottie_web(exports: &[Exported], frames: &[usize]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let files = exports
        .iter()
        .map(|exported| std::fs::read_to_string(&exported.path).unwrap());
    let files = files.collect::<Vec<_>>().join(",");
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/node_modules/lottie-web/build/player/lottie.min.js");
    std::fs::copy(library, folder.path().join("lottie.js")).unwrap();
    let script = format!(
        "const shots = [];
        for (const animationData of [{files}]) {{
            const container = document.body.appendChild(document.createElement('div'));
            const player = lottie.loadAnimation({{ container, animationData, renderer: 'svg', autoplay: false }});
            shots.push([]);
            for (const frame of {frames:?}) {{
                player.goToAndStop(frame, true);
                const image = new Image(), canvas = Object.assign(document.createElement('canvas'), {{ width: 201, height: 101 }});
                image.src = 'data:image/svg+xml,' + encodeURIComponent(new XMLSerializer().serializeToString(container.firstChild));
                await new Promise((loaded) => {{ image.onload = loaded; }});
                canvas.getContext('2d').drawImage(image, 0, 0, 201, 101);
                shots.at(-1).push(canvas.toDataURL());
            }}
        }}
        return shots;"
    );
    in_chromium(folder.path(), "", "<script src=lottie.js></script>", &script)
}

#[test]
fn lottie_keys_are_reduced() {
    let mut project = project("none");
    project["blueprints"]["own"]["animations"][0]["channels"] =
        json!({ "rotation": [{ "t": 0, "v": 0 }, { "t": 9, "v": 720 }] });
    project["scenes"][0]["text"] = "H".into();
    let file: Value = serde_json::from_slice(
        &std::fs::read(&export(&bake(&project).baked, &settings_for(Format::Lottie)).path).unwrap(),
    )
    .unwrap();
    let keys = file["layers"][0]["ks"]["r"]["k"].as_array().unwrap();
    assert_eq!(
        keys.iter().map(|key| json!([key["t"], key["s"]])).collect::<Value>(),
        json!([[0, [0]], [180, [720]]])
    );
}

#[test]
fn a_glyph_is_transparent_while_it_is_in_no_draw_list() {
    let mut project = project("none");
    project["scenes"][0] = json!({ "text": "a<page/>b<page/>c", "reveal": { "wait": 0.5, "cps": 1e6 } });
    let exported = export(&bake(&project).baked, &settings_for(Format::Lottie));
    let file: Value = serde_json::from_slice(&std::fs::read(&exported.path).unwrap()).unwrap();
    let is_shape_of_b = |layer: &&Value| layer["nm"] == "b" && layer["shapes"].is_array();
    let keys = &file["layers"].as_array().unwrap().iter().find(is_shape_of_b).unwrap()["ks"]["o"]["k"];
    let held: Value = keys
        .as_array()
        .unwrap()
        .iter()
        .map(|key| json!([key["t"], key["s"][0], key["h"]]))
        .collect();
    assert_eq!(
        held,
        json!([[0, 0, 1], [10, 0, 1], [11, 100, 1], [20, 100, 1], [21, 0, 1]])
    );
}
