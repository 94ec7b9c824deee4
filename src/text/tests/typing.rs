//! Setting a text again after an edit.

use std::path::Path;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::bake::{BakeOptions, BakeOutput, Baker};
use crate::project::{self, Project};
use crate::text::Shaper;

/// What is typed. Between them, these reach all that shaping a paragraph reads.
const PIECES: [&str; 40] = [
    "\n",
    "\n",
    "\n",
    "\n12 (x)\n",
    "\u{2029}",
    "<page/>",
    "office AV ",
    "a few more words ",
    "12, ",
    "\t",
    "soft\u{ad}hyphen",
    "مرحبا ",
    "שלום ",
    "漢字",
    "かな",
    "한글 ",
    "ΟΔΟΣ",
    "กินข้าว",
    "e\u{301}",
    "👩‍🚀",
    "\u{10fffd}",
    "{name}",
    "Ann!",
    "</>",
    "</>",
    "<b>",
    "<size=30>",
    "<color=red>",
    "<font=Varying>",
    "<wide>",
    "<narrow>",
    "<spaced>",
    "<loud>",
    "<figures>",
    "<sup>",
    "<sub>",
    "<ruby=よみ>漢</>",
    "<count to=1250/>",
    "<wave>",
    "<img src=none/>",
];

fn project_of(text: &str) -> Project {
    let json = json!({
        "canvas": { "width": 200, "height": 400 },
        "style": { "size": 20 },
        "fonts": [concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults/variable.ttf")],
        "styles": {
            "wide": { "font": "Varying", "axes": { "wdth": 125 } },
            "narrow": { "font": "Varying", "axes": { "wdth": 75 } },
            "spaced": { "letter_spacing": 3 },
            "loud": { "case": "lower" },
            "figures": { "features": ["tnum"] },
        },
        "scenes": [{ "text": text, "arguments": { "name": "Ann!" } }],
    });
    project::parse(&json.to_string(), Path::new("")).unwrap().project
}

fn baker_of(shaper: &Shaper) -> Baker {
    Baker::new(Some(Box::new(shaper.clone())))
}

fn bake_with(baker: &mut Baker, project: &Project) -> BakeOutput {
    let options = BakeOptions::default();
    baker.bake(project, &project.scenes[0], &options).unwrap()
}

fn edit_text(text: &mut String, random: &mut Rng) {
    let start = text.floor_char_boundary(random.usize(..=text.len()));
    if random.u8(..4) == 0 {
        let end = text.floor_char_boundary(start + random.usize(..12));
        text.replace_range(start..end, "");
    } else {
        text.insert_str(start, random.choice(PIECES).unwrap());
    }
}

/// Changes something that holds for all paragraphs.
fn edit_settings(project: &mut Project, random: &mut Rng) {
    let style: Value = json!({
        "direction": random.choice(["auto", "auto", "rtl", "ltr"]),
        "word_break": random.choice(["normal", "keep_all"]),
        "overflow": random.choice(["visible", "shrink", "page"]),
    });
    let parsed = project::parse(&json!({ "scenes": [{ "style": style }] }).to_string(), Path::new(""));
    project.scenes[0].style = parsed.unwrap().project.scenes.remove(0).style;
    project.locale = random
        .choice([None, Some("ar"), Some("ja")])
        .unwrap()
        .map(str::to_owned);
}

#[test]
fn a_text_that_is_typed_in_bakes_exactly_as_a_fresh_one_does() {
    let fresh_shaper = Shaper::new();
    let shaper = Shaper::new().for_typing();
    let mut spared_paragraphs = 0;
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let mut project = project_of("12 (x)\nשלום {name} עולם\nשלום Ann! עולם\n한글한글한글 한글한글한글한글한글\n");
        let mut baker = baker_of(&shaper);
        for step in 0..60 {
            match random.u8(..8) {
                0 => edit_settings(&mut project, &mut random),
                _ => edit_text(&mut project.scenes[0].text, &mut random),
            }
            let typed = bake_with(&mut baker, &project);
            let fresh = bake_with(&mut baker_of(&fresh_shaper), &project);
            let text = &project.scenes[0].text;
            assert!(typed.baked == fresh.baked, "seed {seed}, step {step}: {text:?}");
            assert_eq!(typed.warnings, fresh.warnings, "seed {seed}, step {step}: {text:?}");
            spared_paragraphs += fresh_shaper
                .last_shaped_paragraphs()
                .saturating_sub(shaper.last_shaped_paragraphs());
        }
    }
    assert!(spared_paragraphs > 2000, "only {spared_paragraphs} were used again");
}

#[test]
fn a_keystroke_shapes_only_its_own_paragraph() {
    let lines: Vec<String> = (0..50).map(|line| format!("Line <b>{line}</> of many")).collect();
    let mut project = project_of(&lines.join("\n"));
    let shaper = Shaper::new().for_typing();
    let mut baker = baker_of(&shaper);
    bake_with(&mut baker, &project);
    assert_eq!(shaper.last_shaped_paragraphs(), 50);
    // A new style before the others changes their numbers, and a line break makes two paragraphs of one.
    for (typed, shaped) in [("x", 1), ("<size=9>y</>", 1), ("<color=red>\u{5d0}</>", 1), ("\n", 2)] {
        project.scenes[0].text.insert_str(2, typed);
        bake_with(&mut baker, &project);
        assert_eq!(shaper.last_shaped_paragraphs(), shaped, "after {typed:?}");
    }
}

#[test]
fn typing_for_long_keeps_a_bounded_number_of_glyphs() {
    let mut project = project_of(&format!("Kept\n{}", "\u{fffc}".repeat(5_000)));
    let shaper = Shaper::new().for_typing();
    let mut baker = baker_of(&shaper);
    bake_with(&mut baker, &project);
    for _ in 0..70 {
        project.scenes[0].text.push('a');
        bake_with(&mut baker, &project);
        assert_eq!(shaper.last_shaped_paragraphs(), 1);
        assert!(shaper.kept_glyphs() < 211_000, "{} are kept", shaper.kept_glyphs());
    }
}

#[test]
fn a_shaper_that_is_not_for_typing_keeps_nothing() {
    let shaper = Shaper::new();
    bake_with(&mut baker_of(&shaper), &project_of("One\nTwo"));
    assert_eq!(shaper.kept_glyphs(), 0);
}
