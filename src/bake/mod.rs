//! From a project to baked scenes.

mod typeset;

pub(crate) use typeset::{Typeset, TypesetRequest, Typesetter};
