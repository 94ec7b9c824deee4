//! Putting effects on scenes, and what a new blueprint starts as.

use serde_json::{Value, json};

use super::blueprint_mut;
use crate::project::field::Field;
use crate::project::reader::Reader;
use crate::project::{
    Blueprint, EffectKind, EffectUse, Entry, Input, Item, Node, Project, Scene, Variable, VariableType, presets,
    same_name,
};
use crate::runtime::{Choice, Stage};

/// How an effect joins those that a scene has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Joining {
    /// It takes the place of a preset of its own kind, so that trying one after another does not pile them up.
    Replace,
    Stack,
}

/// The first stage that a blueprint bakes: whether it is an in, a loop or an out.
pub(crate) fn stage_of(blueprint: &Blueprint) -> Stage {
    let stage_baked_by = |node: &Node| match node.inputs.find("stage") {
        Some(Input::Literal(Value::String(name))) => Stage::from_name(name).unwrap_or_default(),
        _ => Stage::Default,
    };
    let bakes = blueprint
        .graph
        .values()
        .filter(|node| node.kind == "bake" && !node.muted);
    let baked: Vec<Stage> = bakes.map(stage_baked_by).collect();
    let mut in_playing_order = [Stage::Intro, Stage::Default, Stage::Outro].into_iter();
    in_playing_order.find(|stage| baked.contains(stage)).unwrap_or_default()
}

/// Whether one of its layers is endless, or is told by a wire how often to play.
fn may_loop(blueprint: &Blueprint) -> bool {
    let mut play_modes = blueprint
        .graph
        .values()
        .filter(|node| node.kind == "play_mode" && !node.muted);
    play_modes.any(|node| match node.inputs.find("loops") {
        Some(Input::Literal(loops)) => loops.as_f64() == Some(0.0),
        other => other.is_some(),
    })
}

pub(crate) fn kind_of(blueprint: &Blueprint) -> EffectKind {
    match stage_of(blueprint) {
        _ if blueprint.spoken.is_some() => EffectKind::Spoken,
        Stage::Intro => EffectKind::In,
        Stage::Default if blueprint.once || !may_loop(blueprint) => EffectKind::Once,
        Stage::Default => EffectKind::Loop,
        Stage::Outro => EffectKind::Out,
    }
}

/// Adds an effect to one of a scene's items, or with none to its own text, unless that has it already.
pub(crate) fn apply(project: &mut Project, scene: usize, item: Option<usize>, name: &str, joining: Joining) {
    let kind = project
        .blueprint_of_effect(name)
        .map(|(_, blueprint)| kind_of(blueprint));
    let Some(owner) = project.scenes.get_mut(scene) else {
        return;
    };
    if let Some(captions) = item.and_then(|index| owner.items.get_mut(index))
        && captions.captions.is_some()
        && kind == Some(EffectKind::Spoken)
    {
        captions.spoken.take_if(|effect| !same_name(&effect.0.blueprint, name));
        captions.spoken.get_or_insert_with(|| EffectUse::named(name));
        return;
    }
    let effects = owner.edit_text_of(item, |text| text.effects.clone());
    if effects.iter().any(|effect| same_name(&effect.0.blueprint, name)) {
        return;
    }
    let is_preset_of_same_kind = |EffectUse(other): &EffectUse| {
        let name = &other.blueprint;
        let is_own = project.entries.find(name).is_some() || project.blueprints.find(name).is_some();
        !is_own && presets::find(name).map(|preset| preset.kind) == kind
    };
    let replaced = match joining {
        Joining::Replace => effects.iter().rposition(is_preset_of_same_kind),
        Joining::Stack => None,
    };
    project.scenes[scene].edit_text_of(item, |text| match replaced {
        Some(index) => text.effects[index] = EffectUse::named(name),
        None => text.effects.push(EffectUse::named(name)),
    });
}

/// A working in, loop or out with its letters staggered, or with no stage a blueprint of one empty animation.
pub(crate) fn new_blueprint(stage: Option<Stage>) -> Blueprint {
    let name = match stage {
        None => "motion",
        Some(Stage::Intro) => "enter",
        Some(Stage::Default) => "sway",
        Some(Stage::Outro) => "leave",
    };
    let channels = stage.map_or(json!({}), starting_channels);
    let mut blueprint = json!({ "animations": [{ "name": name, "channels": channels }] });
    if let Some(stage) = stage {
        let about_gap = "Seconds between letters.";
        let gap = json!({ "type": "float", "default": 0.05, "min": 0, "max": 0.5, "description": about_gap });
        let loops = if stage == Stage::Default { 0 } else { 1 };
        blueprint["variables"] = json!({ "gap": gap });
        blueprint["graph"] = json!({
            name: { "type": "layer", "animation": name, "pos": [0, 0] },
            "timing": { "type": "play_mode", "in": { "from": name }, "loops": loops, "pos": [280, 0] },
            "gap": { "type": "variable", "name": "gap", "pos": [280, 280] },
            "spread": { "type": "stagger", "in": { "from": "timing" }, "step": { "from": "gap" }, "pos": [560, 0] },
            "out": { "type": "bake", "in": { "from": "spread" }, "stage": stage.name(), "pos": [840, 0] },
        });
    }
    Blueprint::read(&blueprint, &mut Reader::new()).expect("a test bakes each kind of new blueprint")
}

fn starting_channels(stage: Stage) -> Value {
    match stage {
        Stage::Intro => json!({
            "opacity": [{ "t": 0, "v": 0 }, { "t": 0.3, "v": 1 }],
            "translation.y": [{ "t": 0, "v": 30, "interp": "out_cubic" }, { "t": 0.5, "v": 0 }],
        }),
        Stage::Default => json!({
            "translation.y": [
                { "t": 0, "v": 0, "interp": "cubic" }, { "t": 0.5, "v": -12, "interp": "cubic" }, { "t": 1, "v": 0 },
            ],
        }),
        Stage::Outro => json!({
            "opacity": [{ "t": 0, "v": 1 }, { "t": 0.4, "v": 0 }],
            "translation.y": [{ "t": 0, "v": 0, "interp": "in_cubic" }, { "t": 0.4, "v": -30 }],
        }),
    }
}

/// A variable with a value that shows when it is used.
pub(crate) fn new_variable(kind: VariableType) -> Variable {
    let default = match kind {
        VariableType::Float | VariableType::Int => json!(1),
        VariableType::Bool => json!(true),
        VariableType::Vec2 => json!([0, 0]),
        VariableType::Vec3 => json!([0, 0, 0]),
        VariableType::Color => json!("#ffffff"),
    };
    let max = match kind {
        VariableType::Float => Some(3.0),
        VariableType::Int => Some(10.0),
        _ => None,
    };
    Variable {
        kind,
        default: Some(default),
        min: max.is_some().then_some(0.0),
        max,
        ..Variable::default()
    }
}

/// Every entry and scene effect that plays a blueprint.
pub(super) fn entries_playing<'a>(project: &'a mut Project, blueprint: &str) -> Vec<&'a mut Entry> {
    let before = project.clone();
    let mut entries: Vec<&mut Entry> = project.entries.values_mut().collect();
    entries.retain(|entry| same_name(&entry.blueprint, blueprint));
    let effects_of = |scene: &'a mut Scene| {
        let of_items = scene.items.iter_mut().flat_map(|item| {
            let item: &mut Item = item;
            item.effects.iter_mut().chain(&mut item.spoken)
        });
        scene.effects.iter_mut().chain(of_items)
    };
    for EffectUse(effect) in project.scenes.iter_mut().flat_map(effects_of) {
        let played = before.blueprint_of_effect(&effect.blueprint);
        if played.is_some_and(|(name, _)| same_name(name, blueprint)) {
            entries.push(effect);
        }
    }
    entries
}

/// Changes a variable's type. Its default and overrides are kept where the new type can hold them.
pub(crate) fn retype_variable(project: &mut Project, blueprint: &str, name: &str, kind: VariableType) -> Option<()> {
    let converted = |value: &Value| kind.parse(value).ok().map(|numbers| kind.to_value(numbers));
    let variable = blueprint_mut(project, blueprint)?.variables.get_mut(name)?;
    variable.kind = kind;
    variable.default = variable
        .default
        .as_ref()
        .and_then(converted)
        .or(new_variable(kind).default);
    for entry in entries_playing(project, blueprint) {
        match entry.overrides.find(name).and_then(converted) {
            Some(value) => entry.overrides.set(name, value),
            None => entry.overrides.remove(name),
        }
    }
    Some(())
}
