//! Putting effects on scenes, and what a new blueprint starts as.

use serde_json::json;

use crate::project::field::{Field, Reader};
use crate::project::{Blueprint, EffectUse, Input, Project, presets, same_name};
use crate::runtime::{Choice, Stage};

/// The blueprint that an entry, a blueprint or a preset of that name plays, with its own name.
pub(crate) fn blueprint_of<'a>(project: &'a Project, effect: &str) -> Option<(&'a str, &'a Blueprint)> {
    let name = project.entries.find(effect).map_or(effect, |entry| &entry.blueprint);
    project.blueprint(name).map(|(name, blueprint)| (name, &**blueprint))
}

/// The first stage that a blueprint bakes: whether it is an in, a loop or an out.
pub(crate) fn stage_of(blueprint: &Blueprint) -> Stage {
    let bakes = blueprint.graph.values().filter(|node| node.kind == "bake" && !node.muted);
    let stages = bakes.map(|node| match node.inputs.find("stage") {
        Some(Input::Literal(name)) => name.as_str().and_then(Stage::from_name).unwrap_or_default(),
        _ => Stage::Default,
    });
    stages.min_by_key(|stage| (*stage != Stage::Intro, *stage)).unwrap_or_default()
}

/// Adds an effect to a scene. Unless it is to `stack`, it takes the place of a preset of its own kind, so that trying
/// one after another does not pile them up.
pub(crate) fn apply(project: &mut Project, scene: usize, name: &str, stack: bool) {
    let stage = blueprint_of(project, name).map(|(_, blueprint)| stage_of(blueprint));
    let Project { scenes, entries, blueprints, .. } = project;
    let Some(effects) = scenes.get_mut(scene).map(|scene| &mut scene.effects) else { return };
    let is_rival = |EffectUse(used): &EffectUse| {
        let is_own = entries.find(&used.blueprint).is_some() || blueprints.find(&used.blueprint).is_some();
        !is_own && presets::find(&used.blueprint).map(|preset| preset.stage) == stage
    };
    match effects.iter().rposition(is_rival) {
        _ if effects.iter().any(|used| same_name(&used.0.blueprint, name)) => {}
        Some(rival) if !stack => effects[rival] = EffectUse::named(name),
        _ => effects.push(EffectUse::named(name)),
    }
}

/// A working in, loop or out with its letters staggered, or with no stage a blueprint of one empty animation.
pub(crate) fn new_blueprint(stage: Option<Stage>) -> Blueprint {
    let (name, channels) = match stage {
        None => ("motion", json!({})),
        Some(Stage::Intro) => (
            "enter",
            json!({
                "opacity": [{ "t": 0, "v": 0 }, { "t": 0.3, "v": 1 }],
                "translation.y": [{ "t": 0, "v": 30, "interp": "out_cubic" }, { "t": 0.5, "v": 0 }],
            }),
        ),
        Some(Stage::Default) => (
            "sway",
            json!({ "translation.y": [
                { "t": 0, "v": 0, "interp": "cubic" }, { "t": 0.5, "v": -12, "interp": "cubic" }, { "t": 1, "v": 0 },
            ] }),
        ),
        Some(Stage::Outro) => (
            "leave",
            json!({
                "opacity": [{ "t": 0, "v": 1 }, { "t": 0.4, "v": 0 }],
                "translation.y": [{ "t": 0, "v": 0, "interp": "in_cubic" }, { "t": 0.4, "v": -30 }],
            }),
        ),
    };
    let mut blueprint = json!({ "animations": [{ "name": name, "channels": channels }] });
    if let Some(stage) = stage {
        let gap = json!({ "type": "float", "default": 0.05, "min": 0, "max": 0.5, "description": "Seconds between letters." });
        blueprint["variables"] = json!({ "gap": gap });
        blueprint["graph"] = json!({
            name: { "type": "layer", "animation": name, "pos": [0, 0] },
            "timing": { "type": "play_mode", "in": { "from": name }, "loops": u8::from(stage != Stage::Default), "pos": [280, 0] },
            "gap": { "type": "variable", "name": "gap", "pos": [280, 280] },
            "spread": { "type": "stagger", "in": { "from": "timing" }, "step": { "from": "gap" }, "pos": [560, 0] },
            "out": { "type": "bake", "in": { "from": "spread" }, "stage": stage.name(), "pos": [840, 0] },
        });
    }
    Blueprint::read(&blueprint, &mut Reader::new()).expect("a test bakes each kind of new blueprint")
}
