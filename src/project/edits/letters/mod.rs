//! Typing and formatting by letters, for people who never see the tags. Each edit is a pure function of the markup.

mod aspect;
#[cfg(test)]
mod foreign_tests;
mod formatting;
mod placing;
mod removing;
mod runs;
mod summary;
#[cfg(test)]
mod tests;
mod text;
mod tool;
mod typing;

pub(crate) use aspect::Aspect;
pub(crate) use formatting::Change;
pub(crate) use summary::{EffectOnLetters, LetterSummary, SharedValue};
pub(crate) use text::{Letters, Rewritten};
pub(crate) use tool::TextTool;
