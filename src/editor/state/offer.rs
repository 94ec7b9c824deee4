//! What can be previewed under the pointer and then taken with a click.

use std::sync::Arc;

use super::kept_gallery::KeptEntry;
use crate::markup::Styling;
use crate::project::{effect_label, title_case};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Offer {
    /// By its name in the project.
    Effect(String),
    /// By its name in the project.
    Look(String),
    Kept(Arc<KeptEntry>),
    /// A font or a look from a list in Details, for whatever that form is about.
    Setting(Styling),
}

impl Offer {
    pub fn title(&self) -> String {
        match self {
            Self::Effect(name) => effect_label(name),
            Self::Look(name) | Self::Setting(Styling::Look(name)) => title_case(name),
            Self::Kept(entry) => entry.kept.title().to_owned(),
            Self::Setting(Styling::Font(family)) => family.clone(),
            Self::Setting(_) => String::new(),
        }
    }

    /// The effect or look that a kept one is, under the name that a project has for it.
    pub(super) fn of_copy(entry: &KeptEntry, name: String) -> Self {
        match entry.kept.kind() {
            Some(_) => Self::Effect(name),
            None => Self::Look(name),
        }
    }
}
