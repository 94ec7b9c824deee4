//! Words that messages, dialogs and several panels share.

use std::path::Path;

use crate::runtime::{Place, Problem};

/// What a new project is called until it is saved.
pub(crate) const UNTITLED: &str = "Untitled";

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

/// A problem's message, with its subject where that is a node's input.
pub(crate) fn headline(problem: &Problem) -> String {
    match problem.place() {
        Place::Node {
            node,
            input: Some(input),
            ..
        } => format!("Node \"{node}\", input \"{input}\": {}", problem.message()),
        _ => problem.message().to_owned(),
    }
}

/// A problem's message as a sentence of its own.
pub(crate) fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let stop = (!message.ends_with(['.', '?'])).then_some('.');
    first.chain(letters).chain(stop).collect()
}

/// A name for what a file holds, which a tag can use.
pub(crate) fn name_from(path: &Path) -> String {
    let name = file_name(path);
    let stem = name.split('.').next().unwrap_or_default();
    stem.replace(|letter: char| !letter.is_alphanumeric(), "_")
}
