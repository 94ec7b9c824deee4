//! Everything that names an item, found once for both renaming it and saying where it is used.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use super::{ProjectItem, TextOwner, blueprint_mut, tags};
use crate::markup::{Tag, built_in, effect_span};
use crate::project::{Anchor, Blueprint, EffectUse, Entry, Input, Item, Node, Project, Scene, Style, same_name};

/// The places that name `item`, in words.
pub(crate) fn uses(project: &Project, item: &ProjectItem) -> Vec<String> {
    rewrite(&mut project.clone(), item, &item.name(project))
}

/// Writes `name` in every reference to `item`, and says where they were. The item itself keeps its name.
pub(super) fn rewrite(project: &mut Project, item: &ProjectItem, name: &str) -> Vec<String> {
    let before = project.clone();
    let rewriter = Rewriter {
        before: &before,
        item,
        old: item.name(&before),
        name,
    };
    let mut places = Vec::new();
    for (index, scene) in project.scenes.iter_mut().enumerate() {
        let title = ProjectItem::Scene(index).name(&before);
        let item_title = |place: usize| before.scenes[index].items[place].title(place);
        scene.edit_each_text(|text, place| {
            let owner = place
                .map(|place| format!("{} in ", item_title(place)))
                .unwrap_or_default();
            let text_owner = TextOwner {
                scene: index,
                item: place,
            };
            for part in rewriter.rewrite_scene(text_owner, text) {
                places.push(format!("{part} of {owner}\"{title}\""));
            }
        });
        for (place, shown) in scene.items.iter_mut().enumerate() {
            let has_changed = rewriter.rewrite_item(shown);
            if has_changed {
                places.push(format!("{} in \"{title}\"", item_title(place)));
            }
        }
    }
    if rewriter.rewrite_style(&mut project.style) {
        places.push("the project's style".to_owned());
    }
    for (style_name, style) in project.styles.iter_mut() {
        // A style that names itself means the bundled look of that name.
        let is_item = matches!(item, ProjectItem::Style(_)) && rewriter.is_old(style_name);
        if !is_item && rewriter.rewrite_style(style) {
            places.push(format!("the style \"{style_name}\""));
        }
    }
    for (code, locale) in project.locales.iter_mut() {
        if rewriter.rewrite_style(&mut locale.style) {
            places.push(format!("the style of \"{code}\""));
        }
    }
    for (entry_name, entry) in project.entries.iter_mut() {
        let has_changed = rewriter.rewrite_named_entry(entry);
        if has_changed {
            places.push(format!("the entry \"{entry_name}\""));
        }
    }
    for (owner, slot) in before.blueprints.iter() {
        let Some(naming) = rewriter.naming_in_graph(owner) else {
            continue;
        };
        // On a copy, so that a blueprint with no reference stays shared with the history.
        let mut changed = Blueprint::clone(&slot.blueprint);
        let nodes = rewriter.rewrite_graph(&mut changed, naming);
        if !nodes.is_empty()
            && let Some(blueprint) = blueprint_mut(project, owner)
        {
            *blueprint = changed;
        }
        places.extend(nodes.iter().map(|node| format!("the node \"{node}\" of \"{owner}\"")));
    }
    places
}

/// Each `rewrite_` method returns what it changed, or whether it changed anything.
struct Rewriter<'a> {
    before: &'a Project,
    item: &'a ProjectItem,
    old: String,
    name: &'a str,
}

/// How the nodes of a graph name an item.
#[derive(Clone, Copy)]
enum NodeNaming {
    InLinks,
    InInput {
        node_type: &'static str,
        input: &'static str,
    },
}

impl Rewriter<'_> {
    fn is_old(&self, name: &str) -> bool {
        same_name(name, &self.old)
    }

    /// Whether an effect of that name is the item. An entry hides a blueprint of its name.
    fn is_effect(&self, effect: &str) -> bool {
        let is_reachable = match self.item {
            ProjectItem::Entry(_) => true,
            ProjectItem::Blueprint(_) => self.before.entries.find(effect).is_none(),
            _ => false,
        };
        is_reachable && self.is_old(effect.trim())
    }

    fn is_variable_of_blueprint(&self, blueprint: &str) -> bool {
        matches!(self.item, ProjectItem::Variable(owner, _) if same_name(blueprint, owner))
    }

    fn is_variable_of_effect(&self, effect: &str) -> bool {
        let played = self.before.blueprint_of_effect(effect.trim());
        played.is_some_and(|(blueprint, _)| self.is_variable_of_blueprint(blueprint))
    }

    /// For one of the project's `entries`, which names a blueprint and never another entry.
    fn rewrite_named_entry(&self, entry: &mut Entry) -> bool {
        if matches!(self.item, ProjectItem::Blueprint(_)) && self.is_old(&entry.blueprint) {
            entry.blueprint = self.name.to_owned();
            return true;
        }
        if self.is_variable_of_blueprint(&entry.blueprint) {
            return entry.overrides.rename(&self.old, self.name);
        }
        false
    }

    fn rewrite_scene_effect(&self, effect: &mut Entry) -> bool {
        if self.is_effect(&effect.blueprint) {
            effect.blueprint = self.name.to_owned();
            return true;
        }
        if self.is_variable_of_effect(&effect.blueprint) {
            return effect.overrides.rename(&self.old, self.name);
        }
        false
    }

    /// For an item that shows an image or a scene, or plays a sound.
    fn rewrite_item(&self, item: &mut Item) -> bool {
        if let Some(EffectUse(spoken)) = &mut item.spoken
            && self.rewrite_scene_effect(spoken)
        {
            return true;
        }
        let shown = match self.item {
            ProjectItem::Image(_) => &mut item.image,
            ProjectItem::Sound(_) => &mut item.sound,
            ProjectItem::Scene(_) => &mut item.scene,
            _ => return false,
        };
        let names_it = shown.as_ref().is_some_and(|name| self.is_old(name));
        if names_it {
            *shown = Some(self.name.to_owned());
        }
        names_it
    }

    /// For a style whose look is the item, or that fills with it.
    fn rewrite_style(&self, style: &mut Style) -> bool {
        let mut names = Vec::new();
        match self.item {
            ProjectItem::Style(_) => names.extend(&mut style.look),
            ProjectItem::Image(_) => {
                let fills = style.fills_mut().into_iter();
                names.extend(fills.filter_map(|(_, fill)| Arc::make_mut(&mut fill.0).image.as_mut()));
            }
            _ => {}
        }
        names.retain(|name| self.is_old(name));
        for name in &mut names {
            self.name.clone_into(name);
        }
        !names.is_empty()
    }

    fn rewrite_anchor(&self, anchor: &mut Anchor) -> bool {
        if let ProjectItem::Locale(_) = self.item {
            return anchor.matches.0.rename(&self.old, self.name);
        }
        let names_item = anchor.entry.as_ref().is_some_and(|entry| self.is_effect(entry));
        if names_item {
            anchor.entry = Some(self.name.to_owned());
        }
        names_item
    }

    /// Whether `{old}` in a text is the argument of `owner`. An item's own argument hides its scene's.
    fn reads_argument_of(&self, text: TextOwner, owner: TextOwner) -> bool {
        let has_own = text
            .arguments(self.before)
            .is_some_and(|own| own.find(&self.old).is_some());
        text == owner || (owner == TextOwner::of_scene(text.scene) && !has_own)
    }

    fn rewrite_scene(&self, text_owner: TextOwner, scene: &mut Scene) -> Vec<String> {
        let mut parts = Vec::new();
        let mut note = |has_changed: bool, part: String| {
            if has_changed && !parts.contains(&part) {
                parts.push(part);
            }
        };
        for effect in &mut scene.effects {
            note(self.rewrite_scene_effect(&mut effect.0), "the effects".to_owned());
        }
        note(self.rewrite_style(&mut scene.style), "the style".to_owned());
        for (name, anchor) in scene.anchors.iter_mut() {
            note(self.rewrite_anchor(anchor), format!("the anchor \"{name}\""));
        }
        if let ProjectItem::Locale(_) = self.item {
            note(
                scene.translations.rename(&self.old, self.name),
                "a translation".to_owned(),
            );
        }
        if let (ProjectItem::Sound(_), Some(reveal)) = (self.item, &mut scene.reveal) {
            for sound in reveal.sound_names_mut().filter(|sound| self.is_old(sound)) {
                self.name.clone_into(sound);
                note(true, "the typing sounds".to_owned());
            }
        }
        // A literal text still has arguments, and an argument belongs to one scene.
        let may_name_item = match self.item {
            ProjectItem::Argument(owner, _) => self.reads_argument_of(text_owner, *owner),
            _ => scene.markup,
        };
        if may_name_item {
            note(self.rewrite_text(&mut scene.text), "the text".to_owned());
            for (code, text) in scene.translations.iter_mut() {
                note(self.rewrite_text(text), format!("the \"{code}\" text"));
            }
        }
        parts
    }

    fn rewrite_text(&self, text: &mut String) -> bool {
        let renamed = match self.item {
            ProjectItem::Argument(..) => tags::rename_argument(self.before, text, &self.old, self.name),
            _ => tags::rename(self.before, text, self.name, |tag, source| self.spans_in(tag, source)),
        };
        let Some(renamed) = renamed else { return false };
        *text = renamed;
        true
    }

    /// Where an opening tag names the item.
    fn spans_in(&self, tag: &Tag, source: &str) -> Vec<Range<usize>> {
        let value_span = |name: &str| tag.attribute(source, name).map(|attribute| attribute.value.clone());
        let mut spans = Vec::new();
        match self.item {
            ProjectItem::Entry(_) | ProjectItem::Blueprint(_) => {
                let effect = effect_span(tag, source, self.before);
                spans.extend(effect.filter(|span| self.is_effect(&source[span.clone()])));
            }
            ProjectItem::Style(_) => {
                spans.push(tag.name.clone());
                spans.extend(value_span("style"));
                if tag.name_in(source).eq_ignore_ascii_case("look") {
                    spans.extend(value_span("value").or_else(|| value_span("name")));
                }
            }
            ProjectItem::Image(_) => {
                let names = built_in(tag.name_in(source)).and_then(|known| known.image_attribute());
                spans.extend(names.unwrap_or_default().iter().find_map(|name| value_span(name)));
            }
            ProjectItem::Sound(_) => spans.extend(tags::sound_span(tag, source)),
            ProjectItem::Variable(..) => return self.variable_spans_in(tag, source),
            _ => {}
        }
        spans.retain(|span| self.is_old(source[span.clone()].trim()));
        spans
    }

    fn variable_spans_in(&self, tag: &Tag, source: &str) -> Vec<Range<usize>> {
        let effect = effect_span(tag, source, self.before);
        if !effect.is_some_and(|span| self.is_variable_of_effect(&source[span])) {
            return Vec::new();
        }
        let own = tags::settings(tag, source).filter(|setting| self.is_old(setting.variable));
        own.map(|setting| setting.attribute.name.clone()).collect()
    }

    /// None if the graph of the blueprint `owner` cannot name the item.
    fn naming_in_graph(&self, owner: &str) -> Option<NodeNaming> {
        let in_input = |node_type, input| Some(NodeNaming::InInput { node_type, input });
        let texts_with = |anchor: &str| {
            let scenes = self.before.scenes.iter();
            let lists = scenes.flat_map(|scene| scene.items.iter().map(|item| &item.anchors).chain([&scene.anchors]));
            lists.filter(|anchors| anchors.find(anchor).is_some()).count()
        };
        match self.item {
            ProjectItem::Animation(blueprint, _) if same_name(blueprint, owner) => in_input("layer", "animation"),
            ProjectItem::Variable(blueprint, _) if same_name(blueprint, owner) => in_input("variable", "name"),
            // A name that another text has too must go on working there.
            ProjectItem::Anchor(_, anchor) if texts_with(anchor) == 1 => in_input("anchor", "name"),
            ProjectItem::Node(blueprint, _) if same_name(blueprint, owner) => Some(NodeNaming::InLinks),
            _ => None,
        }
    }

    fn rewrite_graph(&self, blueprint: &mut Blueprint, naming: NodeNaming) -> Vec<String> {
        let mut changed_nodes = Vec::new();
        for (node_name, node) in blueprint.graph.iter_mut() {
            let mut names = names_in(node, naming);
            names.retain(|name| self.is_old(name));
            if !names.is_empty() {
                changed_nodes.push(node_name.clone());
            }
            for name in names {
                *name = self.name.to_owned();
            }
        }
        changed_nodes
    }
}

fn names_in(node: &mut Node, naming: NodeNaming) -> Vec<&mut String> {
    let mut names = Vec::new();
    for (input_name, written) in node.inputs.iter_mut() {
        match (naming, written) {
            (NodeNaming::InLinks, Input::Link(link)) => names.push(&mut link.from),
            (NodeNaming::InLinks, Input::Links(links)) => names.extend(links.iter_mut().map(|link| &mut link.from)),
            (NodeNaming::InInput { node_type, input }, Input::Literal(Value::String(name)))
                if node.kind == node_type && input_name == input =>
            {
                names.push(name)
            }
            _ => {}
        }
    }
    names
}
