//! A reader keeps their place through a change of size, language, pace or project.

use kinetype::{Animator, EventKind, PlayState, Project};
use serde_json::{Value, json};

use crate::player::{advance, animator, run};

const ENGLISH: &str = "Good evening.<event name=bow/> Stay a while.<wait/> The road is long <event name=point/>and the night \
    is dark, so take this lamp<event name=give/> with you.<page/>Farewell.<event name=wave/>";
const GERMAN: &str = "Guten Abend, mein Freund. Bleib doch noch ein wenig.<event name=bow/><wait/> Nimm die Lampe<event \
    name=give/> mit, der Weg ist weit.<event name=point/><page/><event name=wave/>Lebe wohl.";

fn dialogue() -> Value {
    json!({
        "text": ENGLISH,
        "translations": { "de": GERMAN },
        "effects": ["slide_in", "fade_out"],
        "reveal": { "cps": 40 },
        "play": { "wait": true },
        "canvas": { "width": 900, "height": 120 },
        "style": { "size": 30, "overflow": "page", "padding": 10 },
    })
}

fn resize(text: &mut Animator, width: u32) {
    text.set_size([width, 120]).unwrap();
    text.refresh().unwrap();
}

fn translate(text: &mut Animator, locale: Option<&str>) {
    text.set_locale(locale);
    text.refresh().unwrap();
}

#[test]
fn a_new_size_wraps_again_and_shows_the_page_that_the_reader_is_on() {
    let mut text = animator(dialogue());
    run(text.player_mut(), 30.0);
    advance(text.player_mut());
    run(text.player_mut(), 1.0);
    let revealed = text.player().revealed_count();
    let time = text.player().time();
    resize(&mut text, 260);
    assert!(text.player().page() > 0);
    assert_eq!((text.player().revealed_count(), text.player().time()), (revealed, time));
    resize(&mut text, 900);
    assert_eq!((text.player().page(), text.player().revealed_count()), (0, revealed));
    let rest = run(text.player_mut(), 9.0).replace("[give]", "");
    let page_end = text.player().plain_text().find("Farewell").unwrap();
    assert_eq!(
        rest,
        format!("{}[Waiting]", &text.player().plain_text()[revealed..page_end])
    );
}

#[test]
fn a_new_language_waits_where_the_old_one_did() {
    let mut text = animator(dialogue());
    run(text.player_mut(), 30.0);
    translate(&mut text, Some("de"));
    assert!(text.player().is_waiting());
    assert!(text.player().display_text().ends_with("ein wenig."));
    assert_eq!(run(text.player_mut(), 1.0), "");
    assert_eq!(advance(text.player_mut()), " ");

    text.player_mut().skip_to_end(|_| ());
    run(text.player_mut(), 1.0);
    translate(&mut text, None);
    assert!(text.player().is_waiting());
    assert_eq!(text.player().display_text(), "Farewell.");
    assert_eq!(run(text.player_mut(), 1.0), "");

    text.player_mut().dismiss(|_| ());
    run(text.player_mut(), 0.1);
    translate(&mut text, Some("de"));
    assert!(!text.player().is_waiting());
    assert_eq!(run(text.player_mut(), 5.0), "[Complete]");
    translate(&mut text, None);
    assert_eq!(run(text.player_mut(), 5.0), "");
}

#[test]
fn whatever_changes_and_whenever_each_marker_comes_once_and_each_wait_is_told() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = animator(dialogue());
        let mut markers = Vec::new();
        let mut glyphs = Vec::new();
        let mut is_told = false;
        let changes_language = seed % 2 == 0;
        for _ in 0..2000 {
            match random.u32(0..40) {
                0 => text.set_size([random.u32(200..1000), 120]).unwrap(),
                1 if changes_language => text.set_locale(random.bool().then_some("de")),
                2 => text
                    .player_mut()
                    .set_reveal_speed([0.7, 1.0, 3.0, f64::INFINITY][random.usize(0..4)])
                    .unwrap(),
                3 => text.set_variable("intensity", random.f32()),
                4 => text.set_rate(random.f64() * 50.0 + 20.0).unwrap(),
                _ => {}
            }
            let presses = random.u32(0..12) == 0;
            let mut has_prompted = false;
            let mut note = |event: kinetype::Event<'_>| match event.kind {
                EventKind::Marker(name) => markers.push(name.to_owned()),
                EventKind::Glyph { index, .. } => glyphs.push(index),
                EventKind::Waiting | EventKind::Prompt => has_prompted = true,
                _ => {}
            };
            if presses && text.player().is_waiting() {
                text.player_mut().advance(&mut note);
                is_told = false;
            }
            text.tick(0.05, &mut note).unwrap();
            is_told |= has_prompted;
            assert!(is_told || !text.player().is_waiting(), "seed {seed}");
            if text.player().state() == PlayState::Complete {
                break;
            }
        }
        assert_eq!(text.player().state(), PlayState::Complete, "seed {seed}");
        markers.sort();
        assert_eq!(markers, ["bow", "give", "point", "wave"], "seed {seed}");
        if !changes_language {
            assert_eq!(
                glyphs,
                Vec::from_iter(0..text.player().baked().glyph_count()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_reloaded_project_keeps_the_place_and_all_that_the_host_has_set() {
    let project = |size: u32, name: &str| {
        let scene = json!({ "name": name, "text": "Hi {name}.<wait/> Bye.", "reveal": {}, "style": { "size": size } });
        Project::from_json(&json!({ "scenes": [{ "text": "other" }, scene] }).to_string(), "").unwrap()
    };
    let mut text = Animator::new(&project(20, "line"), Some("line")).unwrap();
    text.set_argument("name", "Ada");
    text.start(false).unwrap();
    run(text.player_mut(), 5.0);
    let width = text.player().baked().page_bounds(0).unwrap()[2];
    text.set_project(&project(40, "line")).unwrap();
    text.refresh().unwrap();
    assert!(text.player().is_waiting());
    assert_eq!(text.player().display_text(), "Hi Ada.");
    assert!(text.player().baked().page_bounds(0).unwrap()[2] > 1.8 * width);
    assert!(text.set_project(&project(40, "renamed")).is_err());
    assert_eq!(advance(text.player_mut()), " ");
}

#[test]
fn a_baked_file_is_reloaded_in_place_and_a_typed_name_moves_no_wait() {
    let scene = |text: &str| json!({ "text": text, "reveal": {}, "arguments": { "name": "A" } });
    let mut player = animator(scene("abcd")).player().clone();
    player.set_speed(0.5).unwrap();
    assert_eq!(run(&mut player, 0.3), "ab");
    player.set_baked(animator(scene("ABCDEFGH")).player().baked().clone());
    assert_eq!(player.display_text(), "ABCD");
    assert_eq!(run(&mut player, 0.2), "E");

    let mut text = animator(scene("{name}.<wait/>xy<event name=m/>z"));
    run(text.player_mut(), 1.0);
    assert_eq!(advance(text.player_mut()), "x");
    text.set_argument("name", "A far longer name");
    text.refresh().unwrap();
    assert_eq!(run(text.player_mut(), 0.35), "y[m]z[Complete]");
}

#[test]
fn the_other_items_do_not_start_again() {
    let mut line = dialogue();
    line["items"] = json!([{ "shape": "rect", "start": 3 }]);
    line["markers"] = json!([{ "t": 3, "name": "shown" }]);
    let mut text = animator(line);
    assert!(run(text.player_mut(), 10.0).contains("[shown]"));
    translate(&mut text, Some("de"));
    assert!((text.player().time() - 10.0).abs() < 1e-6);
    assert_eq!(run(text.player_mut(), 10.0), "");
}
