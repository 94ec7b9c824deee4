//! The things in a project that have names.

use crate::markup::{RESERVED_ATTRIBUTES, built_in};
use crate::project::{Anchor, Named, Project, same_name};

/// A scene, or one of its items. Each has arguments and anchors of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextOwner {
    pub scene: usize,
    pub item: Option<usize>,
}

impl TextOwner {
    pub fn of_scene(scene: usize) -> Self {
        Self { scene, item: None }
    }

    pub fn arguments(self, project: &Project) -> Option<&Named<String>> {
        let scene = project.scenes.get(self.scene)?;
        match self.item {
            Some(index) => Some(&scene.items.get(index)?.arguments),
            None => Some(&scene.arguments),
        }
    }

    pub fn arguments_mut(self, project: &mut Project) -> Option<&mut Named<String>> {
        let scene = project.scenes.get_mut(self.scene)?;
        match self.item {
            Some(index) => Some(&mut scene.items.get_mut(index)?.arguments),
            None => Some(&mut scene.arguments),
        }
    }

    pub fn anchors(self, project: &Project) -> Option<&Named<Anchor>> {
        let scene = project.scenes.get(self.scene)?;
        match self.item {
            Some(index) => Some(&scene.items.get(index)?.anchors),
            None => Some(&scene.anchors),
        }
    }

    pub fn anchors_mut(self, project: &mut Project) -> Option<&mut Named<Anchor>> {
        let scene = project.scenes.get_mut(self.scene)?;
        match self.item {
            Some(index) => Some(&mut scene.items.get_mut(index)?.anchors),
            None => Some(&mut scene.anchors),
        }
    }
}

/// Where an item has an owner, that comes first: a blueprint's name or a text's owner.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ProjectItem {
    Scene(usize),
    Blueprint(String),
    Animation(String, usize),
    Variable(String, String),
    Node(String, String),
    Entry(String),
    Style(String),
    Font(usize),
    Image(String),
    Sound(String),
    Locale(String),
    Anchor(TextOwner, String),
    Argument(TextOwner, String),
}

impl ProjectItem {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Scene(_) => "scene",
            Self::Blueprint(_) => "blueprint",
            Self::Animation(..) => "animation",
            Self::Variable(..) => "variable",
            Self::Node(..) => "node",
            Self::Entry(_) => "entry",
            Self::Style(_) => "style",
            Self::Font(_) => "font",
            Self::Image(_) => "image",
            Self::Sound(_) => "sound",
            Self::Locale(_) => "language",
            Self::Anchor(..) => "anchor",
            Self::Argument(..) => "argument",
        }
    }

    /// A scene or an animation with no name is called by its number.
    pub fn name(&self, project: &Project) -> String {
        let named_or_numbered = |name: Option<&String>, noun: &str, index: usize| match name {
            Some(name) if !name.is_empty() => name.clone(),
            _ => format!("{noun} {}", index + 1),
        };
        match self {
            Self::Scene(index) => {
                let scene = project.scenes.get(*index);
                named_or_numbered(scene.map(|scene| &scene.name), "Scene", *index)
            }
            Self::Animation(owner, index) => {
                let animation = project
                    .blueprint(owner)
                    .and_then(|(_, blueprint)| blueprint.animations.get(*index));
                named_or_numbered(animation.map(|animation| &animation.name), "Animation", *index)
            }
            Self::Font(index) => project.fonts.get(*index).cloned().unwrap_or_default(),
            Self::Blueprint(name)
            | Self::Entry(name)
            | Self::Style(name)
            | Self::Image(name)
            | Self::Sound(name)
            | Self::Locale(name)
            | Self::Variable(_, name)
            | Self::Node(_, name)
            | Self::Anchor(_, name)
            | Self::Argument(_, name) => name.clone(),
        }
    }

    /// The item of this kind and owner that is called `name`, for the kinds that are known by name.
    pub(super) fn called(&self, name: &str) -> Self {
        let name = name.to_owned();
        match self.clone() {
            known_by_index @ (Self::Scene(_) | Self::Animation(..) | Self::Font(_)) => known_by_index,
            Self::Blueprint(_) => Self::Blueprint(name),
            Self::Entry(_) => Self::Entry(name),
            Self::Style(_) => Self::Style(name),
            Self::Image(_) => Self::Image(name),
            Self::Sound(_) => Self::Sound(name),
            Self::Locale(_) => Self::Locale(name),
            Self::Variable(owner, _) => Self::Variable(owner, name),
            Self::Node(owner, _) => Self::Node(owner, name),
            Self::Anchor(owner, _) => Self::Anchor(owner, name),
            Self::Argument(owner, _) => Self::Argument(owner, name),
        }
    }

    /// Whether its name stands in markup, and so must be one that a tag can have.
    pub(super) fn is_named_in_markup(&self) -> bool {
        !matches!(
            self,
            Self::Scene(_) | Self::Animation(..) | Self::Node(..) | Self::Anchor(..) | Self::Font(_)
        )
    }

    pub(super) fn is_effect(&self) -> bool {
        matches!(self, Self::Blueprint(_) | Self::Entry(_))
    }

    /// Whether an item of this kind, with this owner, may not be called `name` because something else is.
    pub fn is_taken(&self, project: &Project, name: &str) -> bool {
        let blueprint = |owner: &str| project.blueprint(owner).map(|(_, blueprint)| blueprint);
        match self {
            Self::Scene(_) => project.scenes.iter().any(|scene| same_name(&scene.name, name)),
            Self::Blueprint(_) | Self::Entry(_) | Self::Style(_) => is_tag_taken(project, name),
            Self::Animation(owner, _) => {
                blueprint(owner).is_some_and(|owner| owner.animations.iter().any(|known| same_name(&known.name, name)))
            }
            Self::Variable(owner, _) => {
                let is_reserved = RESERVED_ATTRIBUTES.iter().any(|reserved| same_name(reserved, name));
                is_reserved || blueprint(owner).is_some_and(|owner| owner.variables.find(name).is_some())
            }
            Self::Node(owner, _) => blueprint(owner).is_some_and(|owner| owner.graph.find(name).is_some()),
            Self::Font(_) => project.fonts.iter().any(|font| font == name),
            Self::Image(_) => project.images.find(name).is_some(),
            Self::Sound(_) => project.sounds.find(name).is_some(),
            Self::Locale(_) => languages(project).iter().any(|code| same_name(code, name)),
            Self::Anchor(owner, _) => owner.anchors(project).is_some_and(|all| all.find(name).is_some()),
            Self::Argument(owner, _) => owner.arguments(project).is_some_and(|all| all.find(name).is_some()),
        }
    }
}

/// Whether a tag of that name means something already.
fn is_tag_taken(project: &Project, name: &str) -> bool {
    built_in(name).is_some()
        || project.styles.find(name).is_some()
        || project.effect_names().any(|known| same_name(known, name))
}

/// The codes of the languages that have settings or translations, as they are first spelled.
pub(crate) fn languages(project: &Project) -> Vec<String> {
    let translated = project.scenes.iter().flat_map(|scene| scene.translated_codes());
    let mut codes: Vec<String> = Vec::new();
    for code in project.locales.keys().chain(translated) {
        if !codes.iter().any(|known| same_name(known, code)) {
            codes.push(code.clone());
        }
    }
    codes
}
