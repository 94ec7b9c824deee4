//! Typography beside Chromium's, and in Lottie.

use super::browser::{TIMES, assert_shots, in_chromium};
use super::lottie::shots_in_lottie_web;
use super::*;
use crate::runtime::{Bounds, PieceKind};

const INTER: &str = "/usr/share/fonts/truetype/inter-vf/Inter.var.ttf";
const JAPANESE: &str = "Noto Sans CJK JP";

fn at_100_pixels(text: &str, mut style: Value) -> Baked {
    style["size"] = 100.into();
    style["align"] = "left".into();
    style["wrap"] = false.into();
    let output = bake(&json!({ "fonts": [INTER], "locale": "ja", "style": style, "scenes": [{ "text": text }] }));
    assert_eq!(output.warnings, []);
    output.baked
}

/// For each piece of HTML, the left, top and width of each letter.
fn letter_boxes(lines: &[String]) -> Vec<Vec<[f32; 3]>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(INTER, folder.path().join("inter.ttf")).unwrap();
    let sheet = "<style>@font-face { font-family: Own; src: url(inter.ttf); font-weight: 100 900 } body { margin: 0 } \
                 div { font: 100px/1.2 Own; white-space: pre; text-rendering: geometricPrecision; \
                 font-variant-ligatures: no-common-ligatures }</style>";
    let body: String = lines.iter().map(|line| format!("<div lang=ja>{line}</div>")).collect();
    let script = "await document.fonts.ready;
        return [...document.querySelectorAll('div')].map((line) => {
            const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), range = new Range(), boxes = [];
            while (walker.nextNode()) for (let at = 0; at < walker.currentNode.length; at++) {
                range.setStart(walker.currentNode, at);
                range.setEnd(walker.currentNode, at + 1);
                const box = range.getBoundingClientRect();
                boxes.push([box.left, box.top, box.width]);
            }
            return boxes;
        });";
    serde_json::from_value(in_chromium(folder.path(), "", &format!("{sheet}{body}"), script)).unwrap()
}

#[test]
#[ignore = "needs Chromium and fonts-inter-variable"]
fn axes_and_features_place_letters_as_chromium_does() {
    let text = "AVATAR Illa 1170.4";
    let cases = [
        (
            json!({ "axes": { "wght": 550 } }),
            "font-variation-settings: 'wght' 550",
        ),
        (
            json!({ "axes": { "wght": 850, "slnt": -7 } }),
            "font-variation-settings: 'wght' 850, 'slnt' -7",
        ),
        (
            json!({ "features": ["tnum", "zero"] }),
            "font-feature-settings: 'tnum', 'zero'",
        ),
        (
            json!({ "features": ["ss02", "cv11"] }),
            "font-feature-settings: 'ss02', 'cv11'",
        ),
        (json!({ "features": ["-kern"] }), "font-feature-settings: 'kern' 0"),
    ];
    let lines = cases
        .each_ref()
        .map(|(_, css)| format!("<span style=\"{css}\">{text}</span>"));
    for ((mut style, css), boxes) in cases.into_iter().zip(letter_boxes(&lines)) {
        style["font"] = "Inter".into();
        let baked = at_100_pixels(text, style);
        let apart = (0..)
            .zip(boxes)
            .map(|(glyph, [left, ..])| (baked.cell(glyph).unwrap()[0] - left).abs());
        let furthest = apart.fold(0.0, f32::max);
        println!("{css}: {furthest} px");
        assert!(furthest < 0.25, "{css}: {furthest}");
    }
}

/// The bounds of the em of each letter of a Japanese line: first the glyphs' own, and then those of the readings.
fn ems_of(baked: &Baked) -> Vec<Bounds> {
    let artwork = baked.artwork.as_ref().unwrap();
    let mut ems = Vec::new();
    for glyph in 0..baked.glyph_count() {
        let [x, y, ..] = baked.cell(glyph).unwrap();
        for piece in &artwork.figures[artwork.glyph_figures.at(glyph) as usize] {
            assert!(matches!(piece.kind, PieceKind::Letter(_)));
            let size = piece.scale.x * 8192.0;
            // The font's ascent, as a browser's boxes have it.
            let top = y + piece.origin.y - 1.16 * size;
            ems.push(crate::runtime::Rect::new(x + piece.origin.x, top, size, size).bounds());
        }
    }
    ems.sort_by_key(|em| em.width() < 75.0);
    ems
}

/// Where square letters of this size start. In a browser the room before a spread run is in its first letter's box, and
/// the same room after it in its last one's.
fn letter_lefts(boxes: &[[f32; 3]], size: f32) -> Vec<f32> {
    let mut lefts: Vec<f32> = boxes.iter().map(|[left, ..]| *left).collect();
    let [.., last_width] = boxes[boxes.len() - 1];
    let margins_in_last = if boxes.len() == 1 { 2.0 } else { 1.0 };
    lefts[0] += (last_width - size) / margins_in_last;
    lefts
}

#[test]
#[ignore = "needs Chromium, fonts-inter-variable and the Noto CJK fonts"]
fn readings_stand_where_chromium_puts_them() {
    let cases = [
        ("漢字", "かんじ"),
        ("木", "き"),
        ("東京", "とうきよ"),
        ("抽象", "ちゅうしょう"),
        ("承", "うけたまわ"),
    ];
    let html = |(word, reading)| {
        format!(
            "<span style=\"font-family: '{JAPANESE}'; font-kerning: none\"><ruby>{word}<rt>{reading}</rt></ruby></span>"
        )
    };
    for ((word, reading), boxes) in cases.into_iter().zip(letter_boxes(&cases.map(html))) {
        let style = json!({ "font": JAPANESE, "features": ["-kern"] });
        let ems = ems_of(&at_100_pixels(&format!("<ruby={reading}>{word}</>"), style));
        assert_eq!(ems.len(), boxes.len());
        let (of_word, of_reading) = boxes.split_at(word.chars().count());
        let lefts = [letter_lefts(of_word, 100.0), letter_lefts(of_reading, 50.0)].concat();
        for ((em, left), [_, top, _]) in ems.iter().zip(lefts).zip(&boxes) {
            let across = em.left - left;
            let down = em.top - ems[0].top - (top - boxes[0][1]);
            println!("{word}: {across} px across, {down} px down");
            assert!(across.abs() < 0.5 && down.abs() < 1.5, "{word}: {boxes:?}");
        }
    }
}

/// A ring that turns, a count and a scrambled word.
fn changing_scenes() -> [Baked; 3] {
    let with = |text: &str, style: Value, channels: Value| {
        let mut project = project("#204060");
        project["style"] = style;
        project["scenes"][0]["text"] = text.into();
        project["blueprints"]["own"]["animations"][0]["channels"] = channels;
        bake(&project).baked
    };
    let ramp = |to: f64| json!([{ "t": 0, "v": 0 }, { "t": 0.5, "v": to }]);
    let ring = json!({ "size": 22, "weight": 700, "path": { "arc": 360 } });
    [
        with(
            "ROUND AND ROUND",
            ring,
            json!({ "path_offset": ramp(150.0), "translation.y": ramp(9.0) }),
        ),
        with(
            "$<count to=1250 duration=0.5/>",
            json!({ "size": 50 }),
            json!({ "rotation": ramp(20.0) }),
        ),
        with("Code", json!({ "size": 60 }), json!({ "scramble": ramp(1.2) })),
    ]
}

#[test]
#[ignore = "needs Chromium, and `npm ci` in web"]
fn paths_counts_and_stand_ins_play_alike_in_lottie_web() {
    let scenes = changing_scenes();
    let exports = scenes
        .each_ref()
        .map(|baked| export(baked, &settings_for(Format::Lottie)));
    assert!(exports.iter().all(|exported| exported.warnings.is_empty()));
    assert_shots(&shots_in_lottie_web(&exports, &TIMES), &scenes, 0.005);
}

#[test]
fn lottie_warns_of_stepped_weights_and_bent_plates() {
    let mut project = project("none");
    project["style"] = json!({ "path": { "arc": 40 }, "plate": {} });
    project["blueprints"]["own"]["animations"][0]["channels"] =
        json!({ "weight": [{ "t": 0, "v": 0 }, { "t": 1, "v": 200 }] });
    let warnings = export(&bake(&project).baked, &settings_for(Format::Lottie)).warnings;
    for words in ["changes in steps", "bend a plate"] {
        assert!(
            warnings.iter().any(|warning| warning.message().contains(words)),
            "{warnings:?}"
        );
    }
}
