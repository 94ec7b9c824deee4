//! Logs each of a text's problems once, though it may come up in every frame.

use bevy::prelude::*;
use kinetype::Problem;

/// A text with more problems than this logs no more, since they may differ in every frame.
const MOST_MESSAGES: usize = 100;

#[derive(Default)]
pub(crate) struct ProblemLog {
    /// Those of the last bake, which are looked at in every frame.
    warnings: Vec<Problem>,
    logged: Vec<String>,
    unlogged: Vec<Entry>,
}

struct Entry {
    message: String,
    is_error: bool,
}

impl ProblemLog {
    pub fn check(&mut self, result: Result<(), Problem>) {
        if let Err(problem) = result {
            self.error(problem);
        }
    }

    pub fn error(&mut self, problem: impl ToString) {
        self.add(problem.to_string(), true);
    }

    pub fn set_warnings(&mut self, warnings: &[Problem]) {
        if self.warnings != warnings {
            self.warnings = warnings.to_vec();
            for warning in warnings {
                self.add(warning.to_string(), false);
            }
        }
    }

    fn add(&mut self, message: String, is_error: bool) {
        if self.logged.len() < MOST_MESSAGES && !self.logged.contains(&message) {
            self.logged.push(message.clone());
            self.unlogged.push(Entry { message, is_error });
        }
    }

    /// After a reload, the author is told of whatever is still wrong.
    pub fn forget(&mut self) {
        self.warnings.clear();
        self.logged.clear();
    }

    pub fn write(&mut self, entity: Entity, scene: Option<&str>) {
        for Entry { message, is_error } in self.unlogged.drain(..) {
            if is_error {
                error!(%entity, scene, "{message}");
            } else {
                warn!(%entity, scene, "{message}");
            }
        }
    }
}
