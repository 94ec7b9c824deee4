use std::path::Path;
use std::sync::Arc;

use super::effects::Joining;
use super::keys::{self, KeySet};
use super::references::uses;
use super::{ProjectItem, blueprint_mut, copy_preset, effects, items, letters, resize_canvas};
use crate::project::history::History;
use crate::project::{Animation, Project, parse, presets, samples};
use crate::runtime::Channel;

const PROJECT: &str = r##"{
  "styles": { "loud": { "weight": 700 } },
  "images": { "coin": "coin.png" },
  "blueprints": { "drop": {
    "variables": { "intensity": { "type": "float" } },
    "animations": [{ "name": "fall" }],
    "graph": {
      "size": { "type": "variable", "name": "intensity" },
      "fall": { "type": "layer", "animation": "FALL", "weight": { "from": "size" } },
      "all": { "type": "factory", "layers": [{ "from": "fall" }] } } } },
  "entries": { "angry": { "blueprint": "drop", "overrides": { "intensity": 3 } } },
  "scenes": [{
    "name": "one",
    "text": "<Angry=2>angry</angry> <anim id='drop' intensity=1><loud>{who} {{who}}</loud></anim> <wave=2 style=loud><img src=coin/></>",
    "effects": ["angry", { "blueprint": "drop", "overrides": { "intensity": 2 } }],
    "arguments": { "who": "Li" },
    "translations": { "ja": "<anim=angry>x</>" },
    "anchors": { "beast": { "match": { "ja": "x" }, "entry": "angry" } } }]
}"##;

fn project() -> Project {
    parse(PROJECT, Path::new("")).unwrap().project
}

#[test]
fn renaming_reaches_every_reference_and_nothing_else() {
    let name = |text: &str| text.to_owned();
    // Each item, with how often its new name then stands in the file.
    let items = [
        (ProjectItem::Entry(name("angry")), 6),
        (ProjectItem::Blueprint(name("drop")), 4),
        (ProjectItem::Style(name("loud")), 4),
        (ProjectItem::Image(name("coin")), 2),
        (ProjectItem::Variable(name("drop"), name("intensity")), 6),
        (ProjectItem::Animation(name("drop"), 0), 2),
        (ProjectItem::Node(name("drop"), name("fall")), 2),
        (ProjectItem::Locale(name("ja")), 2),
        (ProjectItem::Argument(super::TextOwner::of_scene(0), name("who")), 2),
    ];
    for (item, count) in items {
        let mut project = project();
        items::rename(&mut project, &item, "zzz").unwrap();
        assert_eq!(
            project.to_text().matches("zzz").count(),
            count,
            "{item:?}: {}",
            project.to_text()
        );
    }
    let mut project = project();
    let variable = ProjectItem::Variable(name("drop"), name("intensity"));
    items::rename(&mut project, &variable, "how far").unwrap();
    assert!(
        project.scenes[0]
            .text
            .starts_with("<Angry how_far=2>angry</angry> <anim id='drop' how_far=1>")
    );
    assert!(project.scenes[0].text.contains("<wave=2 "));
}

#[test]
fn a_name_that_would_change_what_the_text_means_is_refused() {
    for name in ["", "b", "LOUD", "drop", "wave", "a>b"] {
        let mut changed = project();
        assert!(
            items::rename(&mut changed, &ProjectItem::Entry("angry".to_owned()), name).is_err(),
            "{name}"
        );
        assert_eq!(changed, project());
    }
}

#[test]
fn uses_are_told_by_place() {
    let told = uses(&project(), &ProjectItem::Blueprint("drop".to_owned()));
    assert_eq!(
        told,
        ["the effects of \"one\"", "the text of \"one\"", "the entry \"angry\""]
    );
}

fn random_item(project: &Project, random: &mut fastrand::Rng) -> Option<ProjectItem> {
    let mut items: Vec<ProjectItem> = (0..project.scenes.len()).map(ProjectItem::Scene).collect();
    items.extend(project.entries.keys().cloned().map(ProjectItem::Entry));
    items.extend(project.styles.keys().cloned().map(ProjectItem::Style));
    for (name, slot) in project.blueprints.iter() {
        let blueprint = &slot.blueprint;
        items.push(ProjectItem::Blueprint(name.clone()));
        for index in 0..blueprint.animations.len() {
            items.push(ProjectItem::Animation(name.clone(), index));
        }
        for variable in blueprint.variables.keys() {
            items.push(ProjectItem::Variable(name.clone(), variable.clone()));
        }
        for node in blueprint.graph.keys().take(2) {
            items.push(ProjectItem::Node(name.clone(), node.clone()));
        }
    }
    random.choice(items)
}

fn random_key_edit(animation: &mut Animation, random: &mut fastrand::Rng) {
    let mut ids: KeySet = keys::all(animation).map(|(id, _)| id).collect();
    ids.retain(|_| random.bool());
    match random.u8(..4) {
        0 => {
            let time = random.f64();
            let channel = *random.choice(Channel::ALL).unwrap();
            keys::set(animation, time, &[(channel, random.f64())]);
        }
        1 => {
            keys::stretch(animation, &ids, random.f64(), random.f64() * 3.0);
        }
        2 => {
            keys::reverse(animation, &ids);
        }
        _ => keys::set_tangents(animation, &ids, keys::Tangents::Broken),
    }
}

/// None for an edit that could not be made.
fn random_edit(project: &mut Project, random: &mut fastrand::Rng) -> Option<()> {
    let item = random_item(project, random)?;
    let preset = random.choice(&presets::ALL)?.name;
    match (random.u8(..8), &item) {
        (0, _) => {
            items::rename(project, &item, &format!("name {}", random.u8(..20))).ok()?;
        }
        (1, _) => {
            items::duplicate(project, &item)?;
        }
        // As in the editor, the last scene stays.
        (2, ProjectItem::Scene(_)) if project.scenes.len() == 1 => return None,
        (2, _) => items::remove(project, &item)?,
        (3, _) => copy_preset(project, preset),
        (_, ProjectItem::Animation(owner, index)) => {
            random_key_edit(blueprint_mut(project, owner)?.animations.get_mut(*index)?, random)
        }
        (4, _) => resize_canvas(project, 0, [random.u32(1..2000), random.u32(1..2000)]),
        (5, _) => {
            let joining = if random.bool() {
                Joining::Stack
            } else {
                Joining::Replace
            };
            effects::apply(project, 0, None, preset, joining);
        }
        _ => {
            let scene = project.scenes.first()?;
            let text = &scene.text;
            let a = text.floor_char_boundary(random.usize(..=text.len()));
            let b = text.floor_char_boundary(random.usize(..=text.len()));
            let letters = letters::Letters::new(Arc::new(project.clone()), scene, text, None).ok()?;
            let change = letters::Change::AddEffect(preset.to_owned());
            project.scenes[0].text = letters.format(a.min(b)..a.max(b), &change).ok()?.source;
        }
    }
    Some(())
}

/// Makes and sometimes discards random gestures, and returns the saved text at the start and after each step.
fn random_steps(history: &mut History, seed: u64) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut states = vec![history.current().to_text()];
    for _ in 0..60 {
        for _ in 0..random.u8(1..4) {
            history.change("Edit", |project| random_edit(project, &mut random));
        }
        if random.u8(..6) == 0 {
            history.discard();
        } else {
            history.commit();
        }
        let text = history.current().to_text();
        let reloaded = parse(&text, Path::new("")).unwrap().project;
        assert_eq!(reloaded.to_text(), text, "seed {seed}");
        states.push(text);
    }
    // A gesture that changed nothing is no step.
    states.dedup();
    states
}

#[test]
fn undoing_random_edits_gives_back_the_bytes_of_every_step() {
    let starts = samples::ALL.iter().map(|sample| sample.project()).chain([project()]);
    for (seed, start) in (0..).zip(starts) {
        let mut history = History::new(Arc::new(start));
        let states = random_steps(&mut history, seed);
        assert!(states.len() > 15, "seed {seed} made only {} steps", states.len());
        for state in states.iter().rev().skip(1) {
            history.undo();
            assert_eq!(history.current().to_text(), *state, "seed {seed}");
        }
        assert_eq!(history.undo_label(), None);
        for state in &states[1..] {
            history.redo();
            assert_eq!(history.current().to_text(), *state, "seed {seed}");
        }
    }
}
