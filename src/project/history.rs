//! Undo and redo, as snapshots of the project.

use std::sync::Arc;

use super::Project;

/// Older steps are forgotten.
const MOST_STEPS: usize = 1000;

/// A project and the states that it has been in. Changes gather in an open step until it is committed or discarded.
pub(crate) struct History {
    current: Arc<Project>,
    open: Option<UndoStep>,
    undone: Vec<UndoStep>,
    done: Vec<UndoStep>,
}

struct UndoStep {
    label: String,
    /// The project on the other side of the step.
    project: Arc<Project>,
}

impl History {
    pub fn new(project: Arc<Project>) -> Self {
        Self {
            current: project,
            open: None,
            undone: Vec::new(),
            done: Vec::new(),
        }
    }

    pub fn current(&self) -> &Arc<Project> {
        &self.current
    }

    /// Applies `change` as part of the open step, which `label` names if this opens it.
    pub fn change<R>(&mut self, label: &str, change: impl FnOnce(&mut Project) -> R) -> R {
        let mut changed = Project::clone(&self.current);
        let result = change(&mut changed);
        share_equal_items(&mut changed, &self.current);
        if changed != *self.current {
            let before = std::mem::replace(&mut self.current, Arc::new(changed));
            self.open.get_or_insert_with(|| UndoStep {
                label: label.to_owned(),
                project: before,
            });
        }
        result
    }

    pub fn open_label(&self) -> Option<&str> {
        self.open.as_ref().map(|step| step.label.as_str())
    }

    /// Closes the open step. One that ends where it began records nothing.
    pub fn commit(&mut self) {
        let Some(step) = self.open.take() else { return };
        if step.project != self.current {
            self.undone.clear();
            self.done.push(step);
            self.done.drain(..self.done.len().saturating_sub(MOST_STEPS));
        }
    }

    pub fn discard(&mut self) {
        if let Some(step) = self.open.take() {
            self.current = step.project;
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.open.as_ref().or(self.done.last()).map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        if self.open.is_some() {
            return None;
        }
        self.undone.last().map(|step| step.label.as_str())
    }

    pub fn undo(&mut self) {
        self.commit();
        Self::take_step(&mut self.current, &mut self.done, &mut self.undone);
    }

    pub fn redo(&mut self) {
        self.commit();
        Self::take_step(&mut self.current, &mut self.undone, &mut self.done);
    }

    /// Takes the latest step of `from`, and leaves the way back in `to`.
    fn take_step(current: &mut Arc<Project>, from: &mut Vec<UndoStep>, to: &mut Vec<UndoStep>) {
        if let Some(mut step) = from.pop() {
            std::mem::swap(current, &mut step.project);
            to.push(step);
        }
    }

    /// Changes every state alike, as when the project moves to another folder.
    pub fn rewrite(&mut self, change: impl Fn(&mut Project)) {
        let steps = self.open.iter_mut().chain(&mut self.done).chain(&mut self.undone);
        for project in steps.map(|step| &mut step.project).chain([&mut self.current]) {
            change(Arc::make_mut(project));
        }
    }
}

/// An edit that goes through all items has copied each, though it may have changed few.
fn share_equal_items(changed: &mut Project, before: &Project) {
    for (scene, old_scene) in changed.scenes.iter_mut().zip(&before.scenes) {
        for (item, old) in scene.items.iter_mut().zip(&old_scene.items) {
            if !item.is_shared_with(old) && item == old {
                *item = old.clone();
            }
        }
    }
}
