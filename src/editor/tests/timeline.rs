//! The timeline's Items view: bars, their stages and rows, and snapping.

use egui::{Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use serde_json::{Value, json};

use super::harness::{Driver, FILE};
use crate::editor::state::{ItemBar, TimeView};
use crate::project::field::Field;
use crate::runtime::Channel;

/// At 10 frames a second, so that a frame is wider than a snap's reach.
pub(super) fn open_scene(scene: Value) -> Driver {
    let project = json!({ "canvas": { "width": 400, "height": 200, "fps": 10 }, "scenes": [scene] });
    Driver::open(&project.to_string())
}

fn three_items() -> Driver {
    let effects = ["fade_in", "fade_out"];
    let mut driver = open_scene(json!({ "items": [
        { "name": "one", "text": "One", "effects": effects, "start": 0.5, "end": 3 },
        { "name": "two", "text": "Two <wave>words</>", "effects": effects, "start": 1, "end": 4.03 },
        { "name": "plate", "shape": "rect", "effects": effects },
    ], "hold": 5 }));
    driver.fill("Playhead", "0");
    driver
}

impl Driver {
    pub(super) fn bar(&self, item: usize) -> ItemBar {
        self.studio().item_bars().unwrap().bar(item)
    }

    /// A field of one of the first scene's items, as it is saved.
    pub(super) fn saved(&self, item: usize, field: &str) -> Value {
        self.project().scenes[0].items[item].write()[field].clone()
    }

    fn times(&self, item: usize) -> (f64, f64) {
        let bar = self.bar(item);
        (bar.start, bar.end)
    }

    /// The width of a second on the screen, by the first bar.
    pub(super) fn second(&self) -> f32 {
        let label = self.studio().item_bars().unwrap().label(0);
        let bar = self.bar(0);
        self.rect(&format!("{label} bar")).width() / (bar.end - bar.start) as f32
    }

    fn ends_of_drag(&self, grip: &str, seconds: f32) -> (Pos2, Pos2) {
        let from = self.center(grip);
        (from, from + vec2(seconds * self.second(), 0.0))
    }

    pub(super) fn drag_by(&mut self, grip: &str, seconds: f32) {
        let (from, to) = self.ends_of_drag(grip, seconds);
        self.drag(from, to);
        assert!(self.preview().error().is_none(), "{:?}", self.preview().error());
    }

    fn selected(&self) -> Vec<usize> {
        self.studio().selection.items().iter().copied().collect()
    }
}

#[track_caller]
pub(super) fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-3, "{found} is not {wanted}");
}

#[test]
fn a_bar_moves_by_frames_in_one_undo_step_and_escape_cancels() {
    let mut driver = three_items();
    assert_eq!(driver.studio().selection.time_view(), TimeView::Items);
    let before = driver.project();
    driver.drag_by("one bar", 1.52);
    assert_eq!(driver.times(0), (2.0, 4.5));
    assert_eq!(driver.selected(), [0]);
    driver.ctrl(Key::Z);
    assert_eq!(driver.project(), before);

    let (from, to) = driver.ends_of_drag("one bar", 1.5);
    driver.hold_and_move(from, to);
    assert_ne!(driver.project(), before);
    driver.press(Key::Escape);
    driver.move_to(to + vec2(30.0, 0.0));
    driver.button_up(to, PointerButton::Primary);
    driver.settle();
    assert_eq!(driver.project(), before);
}

#[test]
fn selected_bars_move_together_and_stop_at_zero() {
    let mut driver = three_items();
    driver.tap("one bar");
    driver.holding(Modifiers::SHIFT, |driver| driver.tap("two bar"));
    driver.drag_by("two bar", -0.9);
    assert_eq!([driver.times(0), driver.times(1)], [(0.0, 2.5), (0.5, 3.53)]);

    let empty = driver.center("one end") + vec2(3.0 * driver.second(), 0.0);
    driver.click_at(empty + vec2(0.0, 60.0));
    assert!(driver.selected().is_empty());
    driver.drag(empty, driver.center("two bar"));
    assert_eq!(driver.selected(), [0, 1]);
}

#[test]
fn the_ends_trim_and_never_cross() {
    let mut driver = three_items();
    driver.drag_by("one start", 0.8);
    driver.drag_by("one end", 0.5);
    assert_eq!(driver.times(0), (1.3, 3.5));
    driver.drag_by("two end", -4.0);
    assert_eq!(driver.times(1), (1.0, 1.1));

    driver.drag_by("plate end", -1.0);
    assert!(driver.bar(2).has_end);
    driver.right_click_at(driver.center("plate bar"));
    driver.click("Stay until the scene leaves");
    assert!(!driver.bar(2).has_end);
}

#[test]
fn a_border_changes_the_speed_or_the_hold() {
    let mut driver = three_items();
    // The intro ends at 1.01 s, and the outro starts a little after 2.5 s.
    driver.drag_by("one intro border", 0.5);
    assert_near(driver.bar(0).intro().unwrap().end, 1.5);
    assert_eq!(driver.saved(0, "effects")[0]["overrides"], json!({ "speed": 0.51 }));
    let outro_start = driver.bar(0).outro().unwrap().start;
    driver.drag_by("one outro border", (2.0 - outro_start) as f32);
    assert_near(driver.bar(0).outro().unwrap().start, 2.0);
    assert_eq!(driver.times(0), (0.5, 3.0));

    let outro_start = driver.bar(2).outro().unwrap().start;
    driver.drag_by("plate outro border", (4.5 - outro_start) as f32);
    assert_near(driver.baked().motion.outro_start(), 4.5);
    driver.holding(Modifiers::SHIFT, |driver| driver.drag_by("plate outro border", 0.3));
    assert_near(driver.baked().motion.outro_start(), 4.5);
    assert_eq!(driver.saved(2, "leave"), json!(0.3));
}

#[test]
fn the_in_border_paces_a_reveal_and_says_when_nothing_has_a_speed() {
    let mut driver = open_scene(json!({ "text": "Ten glyphs", "reveal": { "cps": 10 }, "hold": 2 }));
    let intro_end = driver.bar(0).intro().unwrap().end;
    driver.drag_by("Text intro border", (2.0 - intro_end) as f32);
    assert_near(driver.bar(0).intro().unwrap().end, 2.0);

    let mut driver = open_scene(json!({ "text": "A<pause=0.4/> pause", "effects": ["fade_in"], "hold": 2 }));
    let intro_end = driver.bar(0).intro().unwrap().end;
    driver.drag_by("Text intro border", (2.0 - intro_end) as f32);
    assert_near(driver.bar(0).intro().unwrap().end, 2.0);

    let mut driver = open_scene(json!({ "text": "<fade_in>Tagged</>", "hold": 2 }));
    let before = driver.project();
    driver.drag_by("Text intro border", 0.5);
    assert_eq!(driver.project(), before);
    assert!(driver.message().contains("\"speed\""), "{}", driver.message());
}

#[test]
fn a_drag_snaps_to_bars_and_the_playhead_unless_that_is_turned_off() {
    let mut driver = three_items();
    let (from, to) = driver.ends_of_drag("one end", 1.01);
    driver.hold_and_move(from, to);
    assert!(driver.shows("4.03 s, at the end of two"));
    driver.button_up(to, PointerButton::Primary);
    driver.settle();
    assert_eq!(driver.bar(0).end, 4.03);
    assert!(!driver.shows("at the end of two"));

    // A bar that is moved snaps by its end too.
    driver.fill("Playhead", "5.26");
    driver.drag_by("one bar", 1.21);
    assert_eq!(driver.times(0), (1.73, 5.26));

    driver.holding(Modifiers::COMMAND, |driver| driver.drag_by("two end", 1.21));
    assert_near(driver.bar(1).end, 5.24);
    driver.press(Key::S);
    driver.drag_by("two start", 0.72);
    assert_near(driver.bar(1).start, 1.72);
}

#[test]
fn keys_nudge_trim_and_move_the_selected_bars() {
    let mut driver = three_items();
    driver.tap("one bar");
    driver.press_with(Modifiers::ALT, Key::ArrowRight);
    assert_eq!(driver.times(0), (0.6, 3.1));
    driver.press_with(Modifiers::ALT | Modifiers::SHIFT, Key::ArrowLeft);
    assert_eq!(driver.times(0), (0.0, 2.5));
    driver.fill("Playhead", "1");
    driver.press_with(Modifiers::SHIFT, Key::I);
    assert_eq!(driver.times(0), (1.0, 3.5));
    driver.press(Key::ArrowRight);
    driver.press_with(Modifiers::ALT, Key::I);
    driver.fill("Playhead", "3");
    driver.press_with(Modifiers::ALT, Key::O);
    assert_eq!(driver.times(0), (1.1, 3.0));
}

#[test]
fn followers_keep_their_gaps_and_lengths() {
    let mut driver = open_scene(json!({ "items": [
        { "name": "a", "text": "A", "end": 2 },
        { "name": "b", "text": "B", "start": { "after": "a" }, "end": 3 },
        { "name": "c", "text": "C", "start": { "after": "b", "gap": 0.5 }, "end": 8 },
    ] }));
    driver.drag_by("a end", 1.2);
    assert_eq!([driver.times(1), driver.times(2)], [(3.2, 4.2), (4.7, 9.2)]);
    driver.drag_by("b bar", -0.6);
    assert_eq!(driver.saved(1, "start"), json!({ "after": "a", "gap": -0.6 }));
    assert_eq!(driver.saved(2, "start"), json!({ "after": "b", "gap": 0.5 }));
    assert_near(driver.bar(2).end, 8.6);

    driver.click_through(&["Timing", "Stay until the scene leaves"]);
    assert!(driver.bar(1).has_end);
    assert!(driver.message().contains("must keep its end"));
}

#[test]
fn effects_and_tags_drag_in_an_unfolded_row() {
    let mut driver = three_items();
    driver.tap("Unfold two");
    driver.drag_by("Fade in bar", 0.3);
    assert_eq!(
        driver.saved(1, "effects")[0],
        json!({ "blueprint": "fade_in", "start": 0.3 })
    );
    let width = driver.rect("Fade in bar").width();
    driver.drag_by("Fade in speed", 0.5);
    assert!(driver.rect("Fade in bar").width() > width + 0.4 * driver.second());

    // A tag's delay counts from when its words appear, and is written only once.
    for _ in 0..2 {
        driver.holding(Modifiers::COMMAND, |driver| driver.drag_by("Wave on “words” bar", 0.25));
    }
    let text = driver.saved(1, "text");
    let delay = text.as_str().unwrap().strip_prefix("Two <wave start=").unwrap();
    assert_near(delay.strip_suffix(">words</>").unwrap().parse().unwrap(), 0.5);
}

#[test]
fn rows_unfold_to_glyphs_which_start_with_their_item() {
    let mut driver = three_items();
    driver.tap("one bar");
    driver.press(Key::U);
    assert!(driver.shows("Unfold the word One") && !driver.shows("Letter 2 row"));
    driver.press(Key::U);
    driver.tap("Letter 2 row");
    assert_eq!(driver.studio().selection.glyph(), Some(1));
    assert_near(driver.preview().glyph_schedule(1).bars[0].start(), 0.53);

    let layer = pos2(
        driver.rect("one bar").left() + 0.2 * driver.second(),
        driver.center("Letter 2 row").y,
    );
    driver.double_click_at(layer);
    assert_eq!(driver.studio().selection.blueprint(), Some("fade_in"));
    assert!(driver.shows("Opacity key 2"));
    driver.click("Items");
    driver.press(Key::U);
    assert!(driver.shows("Unfold one"));
}

#[test]
fn a_lone_text_stays_version_1_until_it_is_moved() {
    let mut driver = open_scene(json!({ "text": "Hello", "effects": ["fade_in", "fade_out"] }));
    driver.drag_by("Text outro border", -0.4);
    driver.drag_by("Text intro border", -0.2);
    driver.ctrl(Key::S);
    let saved: Value = serde_json::from_str(&driver.read(FILE)).unwrap();
    assert_eq!(saved["version"], 1);
    assert!(saved["scenes"][0]["hold"].as_f64().unwrap() < 0.7);

    let before = driver.project();
    let opacities = driver.values_at(0.2, Channel::Opacity);
    driver.drag_by("Text bar", 0.5);
    assert_eq!(driver.saved(0, "text"), "Hello");
    assert_eq!(driver.selected(), [0]);
    for (moved, unmoved) in driver.values_at(0.7, Channel::Opacity).into_iter().zip(opacities) {
        assert_near(moved.into(), unmoved.into());
    }
    driver.ctrl(Key::Z);
    assert_eq!(driver.project(), before);
}

#[test]
fn bars_with_broken_links_are_shown_and_can_be_dragged() {
    let mut driver = open_scene(json!({ "items": [
        { "name": "a", "text": "A", "start": { "after": "b" }, "end": 1 },
        { "name": "b", "text": "B", "start": { "after": "a" }, "end": 1 },
        { "name": "c", "text": "C", "start": { "after": "nobody" }, "end": 0.5 },
    ] }));
    assert!(driver.preview().error().is_some());
    driver.tap("Unfold a");
    let (from, to) = driver.ends_of_drag("c bar", 0.3);
    driver.drag(from, to);
    assert_eq!(driver.times(2), (0.3, 0.8));
}

#[test]
fn only_the_rows_in_sight_are_drawn() {
    let item = |number: usize| {
        let start = number % 10;
        json!({ "name": format!("n{number}"), "shape": "rect", "box": [0, 0, 4, 4], "start": start, "end": start + 3 })
    };
    let mut driver = open_scene(json!({ "items": (0..10_000).map(item).collect::<Vec<_>>() }));
    assert!(driver.controls(|label| label.ends_with(" bar")).len() < 30);
    driver.studio_mut().selection.select_items([0]);
    driver.harness.run_steps(30);
    driver.drag_by("n0 bar", 2.0);
    assert_eq!(driver.times(0), (2.0, 5.0));
}
