//! The node types. Each is described once, here, for the baker, the editor, the schema and the docs.
//! To add one, add it to the list in the file of its family, and what it computes to `bake::nodes`.

mod arithmetic;
mod choices;
mod layers;
mod modifiers;
mod sources;
mod spec;

pub(crate) use arithmetic::COMPONENTS;
pub(crate) use choices::{
    Comparison, GroupUnit, LogicOperation, MaskUnit, MathOperation, RangeShape, StaggerOrder, TweakOperation,
};
pub(crate) use spec::{Family, InputKind, InputSpec, NodeType, PinType};

use crate::runtime::{Channel, Property, choice_index};

pub(crate) fn all() -> impl Iterator<Item = &'static NodeType> {
    [layers::TYPES, modifiers::TYPES, sources::TYPES, arithmetic::TYPES]
        .into_iter()
        .flatten()
}

pub(crate) fn find(name: &str) -> Option<&'static NodeType> {
    all().find(|node| choice_index(&[node.name], name).is_some())
}

/// What an [`InputKind::Property`] may name: each property, followed by its channels if it has several.
pub(crate) fn property_names() -> Vec<&'static str> {
    let mut names = Vec::new();
    for property in Property::all() {
        names.push(property.name);
        if property.channels.len() > 1 {
            names.extend(property.channels.iter().map(|channel| channel.name()));
        }
    }
    names
}

/// The channels that one of [`property_names`] stands for.
pub(crate) fn channels_named(name: &str) -> Option<Vec<Channel>> {
    match Property::from_name(name) {
        Some(property) => Some(property.channels.to_vec()),
        None => Some(vec![Channel::from_name(name)?]),
    }
}
