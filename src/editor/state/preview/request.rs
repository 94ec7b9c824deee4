//! What the preview wants baked, and the copy of the project that the bake reads.

use std::sync::Arc;

use super::source::PreviewSource;
use crate::editor::state::fonts::SharedFonts;
use crate::editor::state::selection::Selection;
use crate::project::{
    Blueprint, BlueprintSlot, EffectUse, Input, Link, Node, Project, Scene, edits, presets, same_name,
};

/// Where a job's project keeps the blueprint that is shown alone. Under its own name, tags would play it too.
pub(super) const ALONE_SLOT: &str = "the blueprint that is shown alone";

/// All that a job is made from, besides the project.
#[derive(Clone, PartialEq)]
pub(super) struct PreviewRequest {
    scene: usize,
    locale: Option<String>,
    alone: Option<ShownAlone>,
    stand_in: Option<Scene>,
    fonts: SharedFonts,
    captions_time: f64,
}

#[derive(Clone, PartialEq)]
struct ShownAlone {
    blueprint: String,
    node: Option<String>,
    /// The item to play it on, if that is a text.
    item: Option<usize>,
}

/// A scene, in a project that has other scenes only if it shows some. Two equal jobs give the same bake.
#[derive(Clone, PartialEq)]
pub(super) struct PreviewJob {
    pub project: Arc<Project>,
    pub scene: Scene,
    pub locale: Option<String>,
    /// The name of the blueprint that is in [`ALONE_SLOT`].
    pub alone: Option<String>,
    pub fonts: SharedFonts,
    /// Only the cues near this scene time are baked.
    pub captions_time: f64,
    /// Tells one opened project from the next.
    pub project_number: u64,
}

impl PreviewRequest {
    pub fn new(source: &PreviewSource, selection: &Selection, fonts: &SharedFonts, stand_in: Option<Scene>) -> Self {
        let open_blueprint = |node| {
            let blueprint = selection.blueprint()?.to_owned();
            Some(ShownAlone {
                blueprint,
                node,
                item: selection.lone_item(),
            })
        };
        let alone = match source {
            PreviewSource::Static | PreviewSource::Scene | PreviewSource::Stage(_) => None,
            PreviewSource::Blueprint | PreviewSource::Animation => open_blueprint(None),
            PreviewSource::Node(node) => open_blueprint(Some(node.clone())),
        };
        Self {
            scene: selection.scene(),
            locale: selection.locale().map(str::to_owned),
            alone,
            stand_in,
            fonts: fonts.clone(),
            captions_time: 0.0,
        }
    }

    /// For the cues near a scene time.
    pub fn near(self, captions_time: f64) -> Self {
        Self { captions_time, ..self }
    }

    /// None where the project has no scene.
    pub fn job(&self, project: &Project, project_number: u64) -> Option<PreviewJob> {
        let scene = self.stand_in.as_ref().or(project.scenes.get(self.scene))?;
        let mut scene = match &self.alone {
            Some(alone) => lone_text(project, scene, alone.item),
            None => scene.clone(),
        };
        let mut project = project.clone();
        if scene.items.iter().all(|item| item.scene.is_none()) {
            project.scenes.clear();
        }
        forget_node_places(&mut project);
        if let Some(alone) = &self.alone {
            isolate(&mut project, &mut scene, alone);
        }
        Some(PreviewJob {
            project: Arc::new(project),
            scene,
            locale: self.locale.clone(),
            alone: self.alone.as_ref().map(|alone| alone.blueprint.clone()),
            fonts: self.fonts.clone(),
            captions_time: self.captions_time,
            project_number,
        })
    }
}

/// One text of a scene, alone: the chosen item's, else the main text, else a word to try an effect on.
fn lone_text(project: &Project, scene: &Scene, chosen: Option<usize>) -> Scene {
    let chosen = chosen
        .and_then(|index| scene.items.get(index))
        .filter(|item| item.text.is_some());
    if let Some(item) = chosen.or(scene.main_item().map(|index| &scene.items[index])) {
        return project.item_as_scene(scene, item);
    }
    let mut alone = scene.clone();
    alone.items.clear();
    if !scene.has_own_text() {
        alone.text = "Kinetype".to_owned();
    }
    alone
}

/// So that moving a node makes no new job.
fn forget_node_places(project: &mut Project) {
    for slot in project.blueprints.values_mut() {
        if slot.blueprint.graph.values().any(|node| node.pos.is_some()) {
            for node in Arc::make_mut(&mut slot.blueprint).graph.values_mut() {
                node.pos = None;
            }
        }
    }
}

/// Makes one blueprint the scene's only effect. Tags keep their styles and lose their motion.
fn isolate(project: &mut Project, scene: &mut Scene, alone: &ShownAlone) {
    let Some((_, shown)) = project.blueprint(&alone.blueprint) else {
        return;
    };
    let mut shown = Blueprint::clone(shown);
    if let Some(node) = &alone.node
        && shown.graph.find(node).is_some()
    {
        keep_only_node(&mut shown, node);
    }
    for preset in presets::ALL.iter() {
        edits::copy_preset(project, preset.name);
    }
    for slot in project.blueprints.values_mut() {
        slot.blueprint = Arc::new(Blueprint {
            variables: slot.blueprint.variables.clone(),
            ..Blueprint::default()
        });
    }
    for entry in project.entries.values_mut() {
        entry.hide_first_frame = None;
    }
    let slot = BlueprintSlot {
        file: None,
        blueprint: Arc::new(shown),
    };
    project.blueprints.set(ALONE_SLOT, slot);
    scene.effects = vec![EffectUse::named(ALONE_SLOT)];
    scene.reveal = None;
    scene.hold = None;
}

/// Leaves `node` as the input of the only `bake`. If it is a `bake` itself, it stays.
fn keep_only_node(blueprint: &mut Blueprint, node: &str) {
    blueprint
        .graph
        .retain(|name, other| other.kind != "bake" || same_name(name, node));
    if blueprint.graph.find(node).is_some_and(|node| node.kind != "bake") {
        let mut bake = Node {
            kind: "bake".to_owned(),
            ..Node::default()
        };
        let link = Link {
            from: node.to_owned(),
            ..Link::default()
        };
        bake.inputs.set("in", Input::Link(link));
        let name = edits::free_name("solo", |name| blueprint.graph.find(name).is_some());
        blueprint.graph.set(&name, bake);
    }
}
