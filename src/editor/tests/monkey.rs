//! Random input, which must never panic or leave a project that does not load.
//!
//! A seed gives the same run again. `KINETYPE_MONKEY_SEEDS=100..300` chooses the seeds, each of which is 1,000 actions.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, vec2};
use egui_kittest::kittest::NodeT;
use fastrand::Rng;

use super::harness::{Driver, host_in};
use crate::editor::panels::nodes_overlap;
use crate::editor::state::actions::edit;
use crate::editor::state::{Exporter, Host, Mode, Subject, UiCommand};
use crate::project::{self, Item, Project, samples};

/// With no `/` or `.` at the start of any, no typed path can leave the test's folder.
const TEXTS: [&str; 14] = [
    "a",
    "0",
    "-1",
    "7",
    "1e9",
    "0.001",
    " ",
    "<wave>",
    "<",
    "x</>",
    "{n}",
    "שלום",
    "日本",
    "👩‍🚀",
];
const KEYS: [Key; 9] = [
    Key::Enter,
    Key::Escape,
    Key::Tab,
    Key::Backspace,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::M,
    Key::Enter,
];

/// Parts of the labels of the controls that edit the project.
const EDITORS: [&str; 18] = [
    " key",
    "Keys",
    "Canvas",
    "Scale",
    "Turn",
    "Stretch",
    "Scene text",
    " value",
    " slider",
    "Add ",
    "New ",
    " preset",
    "Resize from",
    "Align ",
    "Fit round",
    "Stand beside",
    "Clip to",
    "Follow",
];

/// Around the dialogs and menus that are open.
fn popups(driver: &Driver) -> Option<Rect> {
    driver.harness.ctx.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let on_top = layers.filter(|layer| matches!(layer.order, egui::Order::Middle | egui::Order::Foreground));
        on_top
            .filter_map(|layer| memory.area_rect(layer.id))
            .reduce(Rect::union)
    })
}

/// Mostly a control, and sometimes anywhere.
fn place(driver: &Driver, random: &mut Rng) -> Pos2 {
    let screen = driver.harness.ctx.content_rect();
    // Most controls only show things, so those that edit get a share of their own.
    let edits = random.bool() && !driver.studio().dialogs.is_open() && !driver.harness.ctx.any_popup_open();
    let is_wanted = move |label: &str| !edits || EDITORS.iter().any(|word| label.contains(word));
    let popups = popups(driver);
    let mut rects = Vec::new();
    for node in driver.controls(is_wanted) {
        if node.accesskit_node().bounding_box().is_some() {
            rects.push(node.rect().intersect(screen));
        }
    }
    rects.retain(|rect| rect.is_positive() && popups.is_none_or(|popups| popups.contains_rect(*rect)));
    // The node canvas draws in another order on each run, and a seed must give the same actions.
    rects.sort_by_key(|rect| [rect.left(), rect.top(), rect.right(), rect.bottom()].map(f32::to_bits));
    let rect = match random.choice(rects) {
        Some(control) if random.u8(..8) > 0 => control,
        _ => screen,
    };
    rect.lerp_inside(vec2(random.f32(), random.f32()))
}

/// Runs one frame with these events.
fn frame(driver: &mut Driver, events: impl IntoIterator<Item = Event>) {
    driver.harness.input_mut().events.extend(events);
    driver.harness.step();
}

fn key_events(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}

fn act(driver: &mut Driver, random: &mut Rng) {
    let from = place(driver, random);
    let button = match random.usize(..10) {
        8 => PointerButton::Secondary,
        9 => PointerButton::Middle,
        _ => PointerButton::Primary,
    };
    let button_event = |pos, pressed| Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let press = |pos| button_event(pos, true);
    let release = |pos| button_event(pos, false);
    match random.u8(..20) {
        0..=9 => {
            let mut events = vec![Event::PointerMoved(from), press(from), release(from)];
            let is_double_click = random.usize(..3) == 2;
            if is_double_click {
                events.extend([press(from), release(from)]);
            }
            frame(driver, events);
        }
        10..=12 => {
            let to = from + vec2(random.f32() - 0.5, random.f32() - 0.5) * 300.0;
            frame(driver, [Event::PointerMoved(from), press(from)]);
            frame(driver, [Event::PointerMoved(from.lerp(to, 0.5))]);
            frame(driver, [Event::PointerMoved(to)]);
            frame(driver, [release(to)]);
        }
        13 => {
            let wheel = Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta: vec2(0.0, random.f32() * 600.0 - 300.0),
                phase: egui::TouchPhase::Move,
                modifiers: if random.bool() {
                    Modifiers::COMMAND
                } else {
                    Modifiers::NONE
                },
            };
            frame(driver, [Event::PointerMoved(from), wheel]);
        }
        14 | 15 => frame(driver, [Event::Text(random.choice(TEXTS).unwrap().to_owned())]),
        16 if driver.studio().workspace.shows_welcome() => frame(driver, key_events(Key::N, Modifiers::COMMAND)),
        16 => {
            let key = random.choice(KEYS).unwrap();
            // Tab goes through the nodes in their order of drawing.
            if key != Key::Tab || driver.studio().workspace.mode() != Mode::Graph {
                frame(driver, key_events(key, Modifiers::NONE));
            }
        }
        _ => {
            let shortcuts: Vec<_> = UiCommand::ALL.iter().flat_map(|command| command.shortcuts()).collect();
            let keys = random.choice(shortcuts).unwrap();
            frame(driver, key_events(keys.logical_key, keys.modifiers));
        }
    }
}

/// What a run came to.
#[derive(Debug, PartialEq)]
struct Outcome {
    /// The numbers of the actions that changed the project.
    edits: Vec<usize>,
    /// How many of them changed an item.
    item_edit_count: usize,
    project_text: String,
}

/// The editor shows paths, and their widths move its controls. So the folder's name is not random.
fn start(seed: u64) -> Driver {
    let program = std::env::current_exe().unwrap();
    let parent = program.parent().unwrap();
    let name = format!("random-actions-{seed}");
    // A run that was killed has left it behind.
    let _ = fs::remove_dir_all(parent.join(&name));
    let folder = tempfile::Builder::new()
        .prefix(&name)
        .rand_bytes(0)
        .tempdir_in(parent)
        .unwrap();
    let host = Host {
        is_lockstep: true,
        ..host_in(folder.path())
    };
    Driver::start_on(host, Arc::new(folder), None)
}

fn files_of(driver: &Driver) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(driver.folder.path()).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// An export of a huge canvas would only take time. What it has written so far is a matter of luck, so that goes too.
fn undo_any_export(driver: &mut Driver, files_before: &BTreeSet<PathBuf>) {
    if !driver.studio().export.is_running() {
        return;
    }
    driver.studio_mut().export = Exporter::new(&driver.harness.ctx);
    for file in files_of(driver).difference(files_before) {
        if file.is_file() {
            fs::remove_file(file).unwrap();
        } else if !file.ends_with("recovery") {
            fs::remove_dir_all(file).unwrap();
        }
    }
}

/// egui-snarl stacks nodes in the order of a randomly seeded hash set, so a click on two would be a matter of luck.
fn part_overlapping_nodes(driver: &mut Driver) {
    let open = driver.studio().open_blueprint();
    if open.is_some_and(|open| open.editable && nodes_overlap(&open)) {
        edit::blueprint(driver.studio_mut(), "Tidy nodes", |blueprint| {
            for node in blueprint.graph.values_mut() {
                node.pos = None;
            }
        });
        driver.settle();
    }
}

/// Items that lean on each other, so that the actions have links to break.
fn add_items(driver: &mut Driver) {
    for words in [
        "add an ellipse",
        "add a plate",
        "select the item above",
        "clip to",
        "add a path",
    ] {
        driver.command(words);
    }
    assert!(driver.items().len() >= 3);
}

fn items_of(project: &Project) -> Vec<&Item> {
    project
        .scenes
        .iter()
        .flat_map(|scene| &scene.items)
        .map(|item| &**item)
        .collect()
}

fn run(seed: u64, action_count: usize) -> Outcome {
    // The output of a test that fails is shown, and ends with the seed at fault.
    println!("seed {seed}");
    let sample = samples::ALL
        .iter()
        .rev()
        .cycle()
        .nth(seed as usize % samples::ALL.len());
    let mut driver = start(seed);
    let mut random = Rng::with_seed(seed);
    driver.harness.set_size(vec2(1280.0, 720.0));
    driver.click_through(&["Samples", sample.unwrap().title, "New blueprint", "Start from an in"]);
    if seed.is_multiple_of(2) {
        add_items(&mut driver);
    }
    let mut edits = Vec::new();
    let mut item_edit_count = 0;
    for action in 0..action_count {
        let before = driver.project();
        let files_before = files_of(&driver);
        act(&mut driver, &mut random);
        if driver.project() != before {
            edits.push(action);
            item_edit_count += usize::from(items_of(&driver.project()) != items_of(&before));
        }
        undo_any_export(&mut driver, &files_before);
        if driver.project() != before {
            part_overlapping_nodes(&mut driver);
        }
    }
    let path = driver.path("monkey.kinetype.json");
    let studio = driver.studio_mut();
    studio.document.save_to(&path).unwrap();
    let project_text = studio.project().to_text();
    assert_eq!(project::load(&path).unwrap().project.to_text(), project_text);
    println!(
        "seed {seed} made {} edits, {item_edit_count} of them to items, hash {:x}",
        edits.len(),
        cityhasher::hash::<u64>(format!("{edits:?}{project_text}"))
    );
    Outcome {
        edits,
        item_edit_count,
        project_text,
    }
}

fn chosen_seeds() -> Option<Range<u64>> {
    let seeds = std::env::var("KINETYPE_MONKEY_SEEDS").ok()?;
    let (first, end) = seeds.split_once("..").expect("write the seeds as 100..300");
    Some(first.parse().unwrap()..end.parse().unwrap())
}

#[test]
fn thousands_of_random_actions_leave_a_project_that_saves_and_loads() {
    let seeds = chosen_seeds().unwrap_or(0..5);
    let outcomes: Vec<Outcome> = seeds.map(|seed| run(seed, 1000)).collect();
    let edits: usize = outcomes.iter().map(|outcome| outcome.edits.len()).sum();
    let item_edits: usize = outcomes.iter().map(|outcome| outcome.item_edit_count).sum();
    // This shows that the actions still reach the controls. Other seeds may make few edits by chance.
    if chosen_seeds().is_none() {
        assert!(edits > 200, "only {edits} actions changed anything");
        assert!(item_edits > 50, "only {item_edits} actions changed an item");
    }
}

#[test]
fn a_seed_gives_the_same_run_again() {
    // Far from the seeds of the other test, whose folders must not be shared.
    let seed = 1 << 30;
    let first = run(seed, 400);
    assert!(first.edits.len() > 5, "{first:?}");
    assert_eq!(run(seed, 400), first);
}

/// A drag of the dock's dividers can leave a panel narrower than the controls in it.
#[test]
fn forms_are_drawn_in_panels_that_are_too_narrow_for_them() {
    let mut driver = Driver::welcome();
    driver.click("New project");
    driver.click_through(&["New blueprint", "Start from an in"]);
    for subject in [Subject::Blueprint, Subject::Scene, Subject::Project] {
        driver.studio_mut().selection.set_subject(subject);
        for width in (300..900).step_by(50) {
            driver.harness.set_size(vec2(width as f32, 1000.0));
            driver.harness.run_steps(2);
        }
    }
    assert!(driver.shows("Weight"));
}
