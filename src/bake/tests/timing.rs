use super::*;
use crate::runtime::EventKind;

fn reveal_times(baked: &Baked) -> Vec<f64> {
    let events = baked.events();
    let glyphs = events
        .iter()
        .filter(|event| matches!(event.kind, EventKind::Glyph { .. }));
    rounded(glyphs.map(|event| event.time))
}

fn revealed(text: &str, reveal: Value) -> Vec<f64> {
    reveal_times(&bake_scene(json!({ "text": text, "reveal": reveal })).baked)
}

#[test]
fn a_pause_falls_where_it_is_written_also_after_an_image() {
    assert_eq!(revealed("<b>ab<pause=1/>cd</b>", json!({})), [0.0, 0.1, 1.2, 1.3]);
    assert_eq!(
        revealed("<img src=key/><b>ab<pause=1/>cd</b>", json!({})),
        [0.0, 0.1, 0.2, 1.3, 1.4]
    );
    assert_eq!(revealed("a👩‍🚀<speed=2>🇯🇵👍🏽</>b", json!({})), [0.0, 0.1, 0.2, 0.25, 0.3]);
}

#[test]
fn each_sentence_pauses_once() {
    for text in ["Pi is 3.14. Yes", "Mr. Li left. Bye", "What?! No"] {
        let baked = bake_scene(json!({ "text": text, "reveal": { "sentence_pause": 5 } })).baked;
        assert_eq!(
            rounded([baked.duration()]),
            rounded([text.len() as f64 / 10.0 + 5.0]),
            "{text}"
        );
    }
}

#[test]
fn at_marks_wait_for_their_time_or_hurry_to_it() {
    assert_eq!(
        revealed("ab<at=1/>cdef<at=1.2/>g", json!({})),
        [0.0, 0.1, 1.0, 1.05, 1.1, 1.15, 1.2]
    );
    assert_eq!(revealed("ab<at=1/>cd", Value::Null), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn pages_play_in_turn_with_their_tags_carried_over() {
    let baked = bake_scene(json!({ "text": "<tint>ab<page/>cd</>", "reveal": { "wait": 0.5 }, "hold": 0 })).baked;
    assert_eq!(reveal_times(&baked), [0.0, 0.1, 0.7, 0.8]);
    let shown = |time| {
        let is_tinted = |state: &GlyphState| state.opacity > 0.0 && state.color[3] > 0.0;
        states_at(&baked, time).iter().map(is_tinted).collect::<Vec<_>>()
    };
    assert_eq!(shown(0.6), [true, true, false, false]);
    assert_eq!(shown(0.9), [false, false, true, true]);
}

#[test]
fn pacing_that_does_nothing_warns() {
    for (text, words) in [("a<pause=1/>b", "moves nothing"), ("<speed=2>a</>", "without a reveal")] {
        let warnings = bake_scene(json!({ "text": text })).warnings;
        assert!(warnings[0].message().contains(words), "{text}");
    }
    assert_eq!(
        bake_scene(json!({ "text": "a<pause=1/>b", "effects": ["fade_in"] })).warnings,
        []
    );
}

#[test]
fn a_fitted_scene_ends_on_time_and_hurries_only_when_it_must() {
    let project = project(
        &json!({ "scenes": [{ "text": "abcdefghij", "effects": ["fade_in", "fade_out"], "reveal": {}, "hold": 9 }] }),
    );
    let fitted = |seconds| {
        let options = BakeOptions {
            fit: Some(seconds),
            ..BakeOptions::default()
        };
        bake_with(&project, &options).unwrap().baked
    };
    let long = fitted(10.0);
    let short = fitted(1.0);
    assert_eq!(rounded([long.duration(), short.duration()]), [10.0, 1.0]);
    assert_eq!(reveal_times(&long)[1], 0.1);
    let page = &short.motion.pages[0];
    assert_eq!(rounded([page.settle + page.outro_length]), [0.5]);
    assert_eq!(states_at(&short, page.settle)[9].opacity, 1.0);
    assert_eq!(states_at(&short, 1.0)[9].opacity, 0.0);
}

#[test]
fn a_locale_falls_back_and_anchors_follow_it() {
    let project = project(&json!({ "locale": "en", "locales": { "pt": { "cps": 5 } }, "scenes": [{
        "text": "a Dragon dragon", "translations": { "PT": "os dragões" }, "reveal": {},
        "anchors": { "beast": { "match": { "en": "dragon", "pt": "dragão" }, "entry": "tint" } },
    }] }));
    let bake = |code: &str| {
        let options = BakeOptions {
            locale: Some(code.to_owned()),
            ..BakeOptions::default()
        };
        bake_with(&project, &options).unwrap()
    };
    let ranges = |output: &BakeOutput| {
        let instances = &output.baked.motion.pages[0].instances;
        instances
            .iter()
            .map(|instance| (instance.glyphs.start, instance.glyphs.end))
            .collect::<Vec<_>>()
    };
    let brazil = bake("pt_br");
    assert_eq!(ranges(&brazil), [(3, 7)]);
    assert_eq!(reveal_times(&brazil.baked)[1], 0.2);
    assert_eq!(brazil.warnings, []);
    let france = bake("fr");
    assert_eq!(ranges(&france), [(2, 8), (9, 15)]);
    assert_eq!(france.warnings.len(), 1);
    assert_eq!(bake("en-GB").warnings, []);
}

#[test]
fn a_delay_on_an_out_s_tag_warns_and_points_to_items() {
    let warnings_of = |text: &str| bake_scene(json!({ "text": text })).warnings;
    let warnings = warnings_of("<fade_out start=2>AB</>");
    assert_eq!(warnings.len(), 1);
    assert_eq!(warnings[0].kind(), crate::runtime::ProblemKind::NoEffect);
    assert!(warnings[0].message().contains("make them a text item"));
    assert!(warnings_of("<fade_out>A</><fade_out start=0>B</><fade_in start=2>C</>").is_empty());
}
