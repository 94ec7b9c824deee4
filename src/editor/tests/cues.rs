//! Editing cues in the timeline, the Captions panel and Details.

use std::fs;
use std::sync::Arc;

use egui::{Key, Modifiers, PointerButton, pos2, vec2};

use super::harness::{Driver, FILE};
use crate::content::Subtitles;
use crate::editor::state::actions::{edit, library};
use crate::project::edits::{ProjectItem, cues, items};

pub(super) const SRT: &str = "1\n00:00:01,000 --> 00:00:03,000\nHello their world\n\n\
                              2\n00:00:04,000 --> 00:00:06,000\nTwo lines\nof words\n\n\
                              3\n00:00:07,000 --> 00:00:08,000\nThe last world\n";

pub(super) const WHISPER: &str = r#"{ "language": "en", "segments": [
  { "start": 0.2, "end": 1.4, "text": " Hello their world", "words": [
    { "word": " Hello", "start": 0.2, "end": 0.4 }, { "word": " their", "start": 0.5, "end": 1.1 },
    { "word": " world", "start": 1.2, "end": 1.4 }] },
  { "start": 2, "end": 2.6, "text": " Bye", "words": [{ "word": " Bye", "start": 2, "end": 2.6 }] }] }"#;

pub(super) fn project(file: &str) -> String {
    format!(
        r#"{{ "canvas": {{ "width": 640, "height": 360, "fps": 10 }}, "style": {{ "size": 30 }},
          "scenes": [{{ "items": [{{ "name": "talk", "captions": "{file}" }}] }}] }}"#
    )
}

pub(super) fn open_with(project: &str, file: &str, cues: impl AsRef<[u8]>) -> Driver {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), project).unwrap();
    fs::write(folder.path().join(file), cues).unwrap();
    Driver::start(Arc::new(folder), Some(FILE))
}

pub(super) fn open(file: &str, cues: impl AsRef<[u8]>) -> Driver {
    open_with(&project(file), file, cues)
}

/// Those of the first scene's top item.
pub(super) fn held(driver: &Driver) -> Arc<Subtitles> {
    let project = driver.project();
    cues::of_item(project.scenes[0].items.last().unwrap()).unwrap().clone()
}

pub(super) fn texts(subtitles: &Subtitles) -> Vec<String> {
    subtitles.cues.iter().map(|cue| cue.words().plain.clone()).collect()
}

pub(super) fn word_times(subtitles: &Subtitles, cue: usize) -> Vec<[f64; 2]> {
    let words = subtitles.cues[cue].words().words.iter();
    words.map(|word| [word.times.start, word.times.end]).collect()
}

fn times(driver: &Driver, cue: usize) -> [f64; 2] {
    let cue = &held(driver).cues[cue];
    [cue.start, cue.end]
}

/// Drags a grip of the timeline. The first cue, which is 2 seconds long, gives the scale.
fn drag_by(driver: &mut Driver, grip: &str, seconds: f32) {
    let points = seconds * driver.rect("talk cue 1").width() / 2.0;
    let from = driver.center(grip);
    driver.drag(from, from + vec2(points, 0.0));
}

#[test]
fn cues_drag_trim_snap_and_nudge_and_the_item_still_moves() {
    let shifted = project("talk.srt").replace(r#""name""#, r#""start": 2, "from": 0.5, "name""#);
    let mut driver = open_with(&shifted, "talk.srt", SRT);
    driver.click("Hello their world");
    assert!((2.5..3.0).contains(&driver.preview().scene_time()));

    drag_by(&mut driver, "talk cue 2", 0.5);
    assert_eq!(times(&driver, 1), [4.5, 6.5]);
    drag_by(&mut driver, "talk cue 2 start", -1.48);
    assert_eq!(times(&driver, 1), [3.0, 6.5]);
    driver.press_with(Modifiers::ALT, Key::ArrowRight);
    assert_eq!(times(&driver, 1), [3.1, 6.6]);
    for _ in 0..3 {
        driver.ctrl(Key::Z);
    }
    assert!(!driver.studio().document.is_unsaved(), "each is one step");

    let from = driver.center("talk cue 2");
    driver.hold_and_move(from, from + vec2(40.0, 0.0));
    assert_ne!(times(&driver, 1), [4.0, 6.0]);
    driver.press(Key::Escape);
    driver.button_up(from + vec2(40.0, 0.0), PointerButton::Primary);
    assert_eq!(times(&driver, 1), [4.0, 6.0]);

    let cue = driver.rect("talk cue 1");
    let under_cue = pos2(cue.center().x, cue.bottom() + 3.0);
    driver.drag(under_cue, under_cue + vec2(cue.width() / 2.0, 0.0));
    assert_eq!(driver.studio().item_bars().unwrap().spans()[0].start, 3.0);
    assert_eq!(times(&driver, 0), [1.0, 3.0]);

    driver.tap("talk cue 1");
    driver.press(Key::Delete);
    driver.press(Key::Delete);
    assert_eq!(texts(&held(&driver)), ["The last world"]);
}

#[test]
fn words_unfold_and_drag() {
    let mut driver = open("talk.json", WHISPER);
    driver.tap("Unfold talk");
    let second = driver.rect("talk cue 1").width() / 1.2;
    let end = driver.center("talk cue 1 word 2 end");
    driver.drag(end, end - vec2(0.3 * second, 0.0));
    let middle = driver.center("talk cue 1 word 2");
    driver.drag(middle, middle + vec2(0.2 * second, 0.0));
    assert_eq!(word_times(&held(&driver), 0), [[0.2, 0.4], [0.7, 1.0], [1.2, 1.4]]);
}

#[test]
fn a_word_that_is_erased_and_typed_again_keeps_its_times_and_escape_drops_the_typing() {
    let mut driver = open("talk.json", WHISPER);
    let before = word_times(&held(&driver), 0);
    driver.click("Hello their world");
    driver.press(Key::Enter);
    for _ in 0.."their world".len() {
        driver.press(Key::Backspace);
    }
    assert_eq!(texts(&held(&driver))[0], "Hello");
    driver.type_text("there world");
    driver.press(Key::Enter);
    assert_eq!(texts(&held(&driver))[0], "Hello there world");
    assert_eq!(word_times(&held(&driver), 0), before);

    driver.press(Key::ArrowDown);
    driver.press(Key::Enter);
    driver.type_text(" now");
    assert_eq!(texts(&held(&driver))[1], "Bye now");
    driver.press(Key::Escape);
    assert_eq!(texts(&held(&driver)), ["Hello there world", "Bye"]);
}

#[test]
fn the_panel_retypes_splits_joins_shifts_finds_and_replaces() {
    let mut driver = open("talk.srt", SRT);
    driver.click("Two lines\nof words");
    driver.fill("Cue line 2", "of speech");
    assert_eq!(texts(&held(&driver))[1], "Two lines\nof speech");
    driver.click_through(&["Break the cue's lines", "of", "Split the cue", "speech"]);
    assert_eq!(texts(&held(&driver))[1..3], ["Two lines of", "speech"]);
    driver.click("Join the cue with the next");
    assert_eq!(times(&driver, 1), [4.0, 6.0]);
    driver.fill("Cue end", "6.5");

    driver.click("Shift all cues");
    driver.fill("Shift by", "-0.5");
    driver.click("Shift all");
    assert_eq!([times(&driver, 0), times(&driver, 1)], [[0.5, 2.5], [3.5, 6.0]]);

    driver.click("Find and replace");
    driver.fill("Find in cues", "world");
    assert_eq!(driver.studio().selection.cue().unwrap().cue, 2);
    driver.fill("Replace with", "moon");
    driver.click_through(&["Replace all", "Two lines of speech", "Remove the cue"]);
    assert_eq!(texts(&held(&driver)), ["Hello their moon", "The last moon"]);
}

#[test]
fn a_long_file_lays_out_only_what_is_in_sight_and_the_list_follows_the_playhead() {
    let cue = |number: usize| {
        let [minutes, seconds] = [number / 30, number % 30 * 2];
        let time = format!("{:02}:{:02}:{seconds:02}", minutes / 60, minutes % 60);
        format!("{time},000 --> {time},900\nLine {number}\n\n")
    };
    let mut driver = open("talk.srt", String::from_iter((0..3600).map(cue)));
    driver.studio_mut().preview.seek(6000.5);
    driver.settle();
    assert!(driver.rect("Line 3000").bottom() < driver.rect("Cue start").top());
    assert!(driver.controls(|label| label.starts_with("Line ")).len() < 40);
    assert!(driver.controls(|label| label.starts_with("talk cue")).is_empty());
}

#[test]
fn the_panel_comes_and_goes_with_the_captions() {
    let mut driver = open("talk.srt", SRT);
    driver.tap("talk cue 1");
    assert!(driver.shows("are in the Captions panel"));
    edit::scene(driver.studio_mut(), "Clear", |scene| scene.items.clear());
    driver.settle();
    assert!(!driver.shows("Captions panel") && driver.shows("Text panel"));
    driver.ctrl(Key::Z);
    assert!(driver.shows("Captions panel"));
    driver.ctrl(Key::Num2);
    driver.click("Captions panel");
    assert!(driver.shows("The last world"));
}

#[test]
fn details_and_the_gallery_choose_the_spoken_effect_which_follows_its_blueprint() {
    let mut driver = open("talk.srt", SRT);
    let spoken = |driver: &Driver| {
        let project = driver.project();
        Some(project.scenes[0].items[0].spoken.clone()?.0.blueprint)
    };
    assert!(!driver.shows("Spoken"));
    driver.click_through(&["Hello their world", "Pop in preset", "Spoken", "Spoken pill preset"]);
    assert_eq!(spoken(&driver).unwrap(), "spoken_pill");
    driver.click("Spoken pill preset");
    assert_eq!(spoken(&driver), None);
    driver.click_through(&["Regroup", "Spoken word", "Spoken pop"]);
    driver.fill("Words at once", "2");
    let item = driver.project().scenes[0].items[0].clone();
    assert_eq!((item.words, item.effects.len()), (Some(2), 1));

    library::copy_preset(driver.studio_mut(), "spoken_pop");
    let mut project = Arc::unwrap_or_clone(driver.project());
    items::rename(&mut project, &ProjectItem::Blueprint("spoken_pop".to_owned()), "mine").unwrap();
    assert_eq!(project.scenes[0].items[0].spoken.as_ref().unwrap().0.blueprint, "mine");
    items::remove(&mut project, &ProjectItem::Blueprint("mine".to_owned()));
    assert_eq!(project.scenes[0].items[0].spoken, None);
}
