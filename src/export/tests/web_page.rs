//! The web page in Chromium.

use super::browser::{TIMES, assert_shots, in_chromium, scenes};
use super::*;

/// Writes each scene as a web page, and gives frames that show them at their own size.
fn web_pages<'a>(folder: &Path, scenes: impl IntoIterator<Item = &'a Baked>) -> String {
    let page = |(index, baked)| {
        run(
            baked,
            &settings_for(Format::Html),
            &folder.join(format!("{index}.html")),
        )
        .unwrap();
        format!("<iframe src={index}.html width=201 height=101></iframe>")
    };
    scenes
        .into_iter()
        .map(|baked| baked as &dyn Footage)
        .enumerate()
        .map(page)
        .collect()
}

/// For each scene, a PNG data URL for each of `TIMES`.
pub(super) fn shots_in_web_pages(scenes: &[Baked]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        "return Array.from(frames, ({{ kinetype, document }}) => {TIMES:?}.map((frame) => {{
            kinetype.pause();
            kinetype.seek(frame / 20);
            return document.querySelector('canvas').toDataURL();
        }}));"
    );
    in_chromium(folder.path(), "", &web_pages(folder.path(), scenes), &script)
}

#[test]
#[ignore = "needs Chromium"]
fn the_web_page_draws_our_frames() {
    let scenes = scenes(8);
    assert_shots(&shots_in_web_pages(&scenes), &scenes, 0.005);
}

#[test]
#[ignore = "needs Chromium"]
fn the_web_pages_states_are_ours_on_the_evaluation_cases_and_the_presets() {
    let case = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let times = case["samples"]
            .as_array()
            .unwrap()
            .iter()
            .map(|sample| sample["time"].as_f64().unwrap());
        (bake(&case["project"]).baked, times.collect::<Vec<_>>())
    };
    let mut cases: Vec<_> = include_str!("../../../tests/cases/evaluate.jsonl")
        .lines()
        .map(case)
        .collect();
    let presets = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("assets/presets")
        .read_dir()
        .unwrap();
    let tag = |file: std::fs::DirEntry| {
        format!(
            "<{}>é b</>",
            file.file_name().to_str().unwrap().split('.').next().unwrap()
        )
    };
    let text = presets.map(|file| tag(file.unwrap())).collect::<String>() + "<page/><tint><rainbow>c<wait/>d";
    let baked = bake(&json!({ "scenes": [{ "text": text, "effects": ["pop_in", "scatter"] }] })).baked;
    cases.push((
        baked.clone(),
        (0..30).map(|step| baked.duration() * f64::from(step) / 28.9).collect(),
    ));

    let folder = tempfile::tempdir().unwrap();
    let times: Vec<&Vec<f64>> = cases.iter().map(|(_, times)| times).collect();
    let script = format!("return {times:?}.map((times, at) => times.map((time) => frames[at].kinetype.sample(time)));");
    let pages = web_pages(folder.path(), cases.iter().map(|(baked, _)| baked));
    let found = in_chromium(folder.path(), "--force-prefers-reduced-motion", &pages, &script);
    for (case, (baked, times)) in cases.iter().enumerate() {
        for (sample, &time) in times.iter().enumerate() {
            let frame = baked.frame_at(time);
            for glyph in 0..baked.glyph_count() {
                let found = &found[case][sample][glyph];
                assert_eq!(found["text"].as_str(), baked.glyph_text(glyph));
                for property in baked.motion.listed_properties() {
                    let expected: Vec<f32> = property
                        .channels
                        .iter()
                        .map(|channel| frame.glyph(glyph).get(*channel))
                        .collect();
                    assert_eq!(
                        numbers_in(&found[property.name]),
                        expected,
                        "case {case} at {time}, glyph {glyph}, {property:?}"
                    );
                }
            }
        }
    }
}

fn numbers_in(value: &Value) -> Vec<f32> {
    match value {
        Value::Array(parts) => parts.iter().flat_map(numbers_in).collect(),
        number => vec![number.as_f64().unwrap() as f32],
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_web_page_keeps_text_as_text_and_honours_reduced_motion() {
    let folder = tempfile::tempdir().unwrap();
    let text = "</script><!-- \"a\" & {b} <img src=x>";
    let baked = bake(&json!({ "scenes": [{ "text": text, "markup": false, "effects": ["fade_in"] }] })).baked;
    let script = "const { kinetype, document } = frames[0];
        return [document.querySelector('[role=img]').ariaLabel, document.images.length, kinetype.playing, kinetype.time];";
    let pages = web_pages(folder.path(), [&baked]);
    let calm = in_chromium(folder.path(), "--force-prefers-reduced-motion", &pages, script);
    assert_eq!(calm, json!([baked.plain_text(), 0, false, baked.motion.settle_time()]));
    assert_eq!(in_chromium(folder.path(), "", &pages, script)[2], true);
}
