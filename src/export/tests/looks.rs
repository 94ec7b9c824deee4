//! Looks in other players, and beside Chromium's own gradients and blur.

use super::browser::{TIMES, assert_shots, in_chromium, picture_of};
use super::lottie::{assert_alike_in_rlottie, shots_in_lottie_web};
use super::web_page::shots_in_web_pages;
use super::*;
use crate::runtime::format::tests::scenes_with_looks;

/// The scenes of which Lottie carries all that shows.
fn carried_by_lottie() -> Vec<Baked> {
    let scenes = scenes_with_looks().into_iter();
    let carried = scenes.filter(|(name, _)| ["block", "drawn", "swept", "word plates"].contains(&name.as_str()));
    carried.map(|(_, baked)| baked).collect()
}

/// Some scenes end before the last of the times that are compared.
fn a_second_of_lottie() -> ExportSettings {
    ExportSettings {
        duration: Some(1.0),
        ..settings_for(Format::Lottie)
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_web_page_paints_every_look_alike() {
    let scenes: Vec<Baked> = scenes_with_looks().into_iter().map(|(_, baked)| baked).collect();
    assert_shots(&shots_in_web_pages(&scenes), &scenes, 0.01);
}

#[test]
#[ignore = "needs Chromium, and npm ci in web"]
fn looks_play_alike_in_lottie_web() {
    let scenes = carried_by_lottie();
    let exports: Vec<Exported> = scenes
        .iter()
        .map(|baked| export(baked, &a_second_of_lottie()))
        .collect();
    assert_shots(&shots_in_lottie_web(&exports, &TIMES), &scenes, 0.02);
}

#[test]
#[ignore = "needs a C compiler and librlottie-dev"]
fn looks_play_alike_in_rlottie() {
    assert_alike_in_rlottie(&carried_by_lottie(), &a_second_of_lottie(), 0.02);
}

#[test]
fn lottie_warns_of_the_looks_that_it_cannot_carry() {
    let lost = [
        ("joined plates", "join"),
        ("neon", "glow"),
        ("images", "mean colour"),
        ("pixels", "pixel art"),
        ("shapes", "radial"),
    ];
    for (name, baked) in scenes_with_looks() {
        let warnings = export(&baked, &settings_for(Format::Lottie)).warnings;
        for (scene, words) in lost {
            let is_warned = warnings.iter().any(|warning| warning.message().contains(words));
            assert!(is_warned || scene != name, "{name}: {warnings:?}");
        }
        assert!(name != "swept" || warnings.is_empty(), "{warnings:?}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn gradients_and_blur_match_css() {
    let stops = json!([[0.1, "#ff0000"], [0.5, "#00ff0040"], [0.9, "#0000ff"]]);
    let css_stops = "#ff0000 10%, #00ff0040 50%, #0000ff 90%";
    let mut cases = vec![(
        json!({ "type": "radial", "stops": stops }),
        format!("radial-gradient({css_stops})"),
        0,
    )];
    for (angle, blur) in [(180, 0), (90, 0), (33, 0), (-110, 0), (90, 2), (180, 9)] {
        cases.push((
            json!({ "angle": angle, "stops": stops }),
            format!("linear-gradient({angle}deg, {css_stops})"),
            blur,
        ));
    }
    let styles: Vec<String> = cases
        .iter()
        .map(|(_, css, blur)| format!("background: {css}; filter: blur({blur}px)"))
        .collect();
    let script = format!(
        "const shots = [];
        for (const style of {}) {{
            const box = `<div xmlns='http://www.w3.org/1999/xhtml' style='position: absolute; left: 30px; top: 25px;
                width: 140px; height: 50px; ${{style}}'/>`;
            const image = new Image();
            image.src = 'data:image/svg+xml,' + encodeURIComponent(`<svg xmlns='http://www.w3.org/2000/svg' width='201'
                height='101'><foreignObject width='201' height='101'>${{box}}</foreignObject></svg>`);
            await new Promise((resolve) => {{ image.onload = resolve; }});
            const canvas = Object.assign(document.createElement('canvas'), {{ width: 201, height: 101 }});
            canvas.getContext('2d').drawImage(image, 0, 0);
            shots.push(canvas.toDataURL());
        }}
        return shots;",
        json!(styles)
    );
    let shots = in_chromium(tempfile::tempdir().unwrap().path(), "", "", &script);
    for (index, (fill, _, blur)) in cases.into_iter().enumerate() {
        let item = json!({ "shape": "rect", "box": [30, 25, 140, 50], "style": { "fill": fill }, "effects": ["haze"] });
        let haze = json!({ "animations": [{ "name": "a", "channels": { "blur": [{ "t": 0, "v": blur }] } }] });
        let project = json!({ "canvas": { "width": 201, "height": 101 }, "blueprints": { "haze": haze }, "scenes": [{ "items": [item] }] });
        // Chromium blurs with three boxes, which are only near to a Gaussian.
        let tolerance = if blur == 0 { 3 } else { 12 };
        assert_alike(
            &TestPicture::at(&bake(&project).baked, 0.0),
            &picture_of(&shots[index]),
            tolerance,
            0.0,
        );
    }
}
