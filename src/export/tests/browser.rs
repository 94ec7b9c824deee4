//! Scenes for other players to show, and running a page in Chromium.

use base64::Engine;

use super::*;
use crate::text::tests::{bake_in, color_font};

/// The frames that are compared.
pub(super) const TIMES: [usize; 4] = [0, 3, 6, 10];

/// The sample; one with a shadow, which does not fade; one with an outline; one with an image and colour glyphs; and
/// two with items.
pub(super) fn scenes(blur: u32) -> [Baked; 6] {
    let without = |project: &mut Value, channel: &str| {
        project["blueprints"]["own"]["animations"][0]["channels"]
            .as_object_mut()
            .unwrap()
            .remove(channel);
    };
    let mut outlined = project("#204060");
    outlined["style"]["outline"] = json!({ "width": 3, "color": "white" });
    let mut shadowed = outlined.clone();
    shadowed["style"]["shadow"] = json!({ "offset": [5, 6], "color": "#000", "blur": blur });
    without(&mut shadowed, "opacity");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ttf"), color_font()).unwrap();
    image::RgbaImage::from_fn(64, 64, |x, y| image::Rgba([x as u8 * 4, y as u8 * 4, 99, 255]))
        .save(folder.path().join("a.png"))
        .unwrap();
    let mut pictured = project("none");
    pictured["fonts"] = json!(["a.ttf"]);
    pictured["images"] = json!({ "a": "a.png" });
    pictured["style"]["font"] = "Outer".into();
    pictured["scenes"][0]["text"] = "AB<img src=a>".into();
    without(&mut pictured, "color.a");
    [
        sample("none"),
        bake(&shadowed).baked,
        bake(&outlined).baked,
        bake_in(folder.path(), &pictured).baked,
        bake_in(folder.path(), &project_of_items(false)).baked,
        bake_in(folder.path(), &project_of_items(true)).baked,
    ]
}

/// Items that are wiped, clipped, keyed and timed; or with `is_nested`, a scene that turns a scene of those.
fn project_of_items(is_nested: bool) -> Value {
    let ramp = |from: f64, to: f64| json!([{ "t": 0, "v": from }, { "t": 0.5, "v": to }]);
    let wipe =
        |angle: f64| json!({ "blueprint": "wipe_in", "overrides": { "intensity": 0, "speed": 0.6, "angle": angle } });
    let hollow = json!({ "size": 40, "color": "transparent", "outline": { "width": 3, "color": "gold" } });
    let mut scenes = vec![
        json!({ "name": "inner", "hold": 0.5, "canvas": { "background": "#203040" }, "items": [
        { "name": "plate", "shape": "rect", "box": [10, 5, 120, 50], "radius": 9, "style": { "color": "blue" }, "effects": [wipe(0.0)],
          "keys": { "translation.x": ramp(0.0, 30.0) } },
        { "text": "WWWW", "box": [0, 5, 201, 50], "style": { "size": 50, "weight": 700 }, "clip": "plate" },
        { "text": "Hollow", "box": [0, 55, 130, 45], "style": hollow, "effects": [wipe(30.0)] },
        { "image": "a", "box": [150, 55, 90, 45], "sizing": "stretch", "start": 0.1, "effects": [wipe(90.0)] },
        { "shape": "ellipse", "box": [150, 0, 50, 50], "end": 0.4, "clip": true, "effects": ["slide_in"],
          "keys": { "wipe.from": ramp(0.0, 0.8), "opacity": ramp(1.0, 0.5) } },
    ] }),
    ];
    if is_nested {
        let keys = json!({ "rotation": ramp(0.0, 25.0), "scale.y": ramp(1.0, 0.8) });
        let item = json!({ "scene": "inner", "box": [20, 10, 160, 80], "effects": ["fade_in"], "keys": keys });
        scenes.insert(0, json!({ "items": [item] }));
    }
    json!({ "canvas": { "width": 201, "height": 101, "fps": 20 }, "images": { "a": "a.png" }, "scenes": scenes })
}

/// Opens a page that holds `body`, and gives the JSON that the async function body `script` returns.
pub(super) fn in_chromium(folder: &Path, flags: &str, body: &str, script: &str) -> Value {
    let report = "const report = (value) => { document.body.textContent = `RESULT${JSON.stringify(value)}RESULT`; };";
    let run =
        format!("onload = () => (async () => {{ {script} }})().then(report, (error) => report(`${{error.stack}}`));");
    std::fs::write(
        folder.join("test.html"),
        format!("<meta charset=utf-8><body>{body}<script>{report}{run}</script>"),
    )
    .unwrap();
    let options = "--headless --disable-gpu --allow-file-access-from-files --virtual-time-budget=5000";
    let offline = "--disable-background-networking --disable-component-update --no-first-run";
    // Chromium refuses to start as root with its sandbox on.
    let is_root = outside("id -u", folder) == b"0\n";
    let sandbox = if is_root { "--no-sandbox" } else { "" };
    let line = format!(
        "chromium {options} {offline} {sandbox} {flags} --user-data-dir=@/profile --dump-dom file://@/test.html"
    );
    let page = String::from_utf8(outside(&line, folder)).unwrap();
    let text = page
        .split("RESULT")
        .nth(1)
        .unwrap()
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&");
    let result: Value = serde_json::from_str(&text).unwrap();
    assert!(!result.is_string(), "{result}");
    result
}

/// Reads a PNG data URL.
pub(super) fn picture_of(shot: &Value) -> TestPicture {
    let data = shot.as_str().unwrap().split_once(',').unwrap().1;
    let png = base64::engine::general_purpose::STANDARD.decode(data).unwrap();
    TestPicture::new(201, &image::load_from_memory(&png).unwrap().into_rgba8())
}

/// Compares PNG data URLs, for each scene one for each of `TIMES`.
pub(super) fn assert_shots(shots: &Value, scenes: &[Baked], share: f64) {
    for (scene, baked) in scenes.iter().enumerate() {
        for (shot, index) in TIMES.into_iter().enumerate() {
            let found = picture_of(&shots[scene][shot]);
            assert_alike(&found, &TestPicture::at(baked, index as f64 / 20.0), 48, share);
        }
    }
}
