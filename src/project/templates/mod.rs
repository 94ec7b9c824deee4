//! Finished pieces that need only their words, colours and logo.

mod catalogue;
mod template;

pub(crate) use catalogue::{ALL, find};
pub(crate) use template::Template;
#[cfg(feature = "editor")]
pub(crate) use template::{LOGO, TemplateUse};
