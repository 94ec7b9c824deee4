//! From the name of an effect to a blueprint with values: entries, overrides and tag attributes.

use std::sync::Arc;

use serde_json::Value;

use super::cache::BakeCache;
use super::hash::{hash_of, sorted_by_name};
use super::program::Program;
use super::value::VariableValue;
use crate::markup::{AttributeRole, TextWarnings, TreeNode, attribute_roles};
use crate::project::{Entry, Project, Start};
use crate::runtime::{FieldPath, Problem, ProblemKind, suggestion};

/// A blueprint as one effect or tag uses it.
#[derive(Clone)]
pub(super) struct ResolvedEffect {
    /// What the author called it.
    pub name: Arc<str>,
    pub blueprint_name: Arc<str>,
    pub program: Arc<Program>,
    pub variables: Vec<VariableValue>,
    pub start: Start,
    pub hide_first_frame: bool,
}

impl ResolvedEffect {
    /// Resolves an entry written in place, whose `blueprint` may itself name an entry. `path` is where it is written.
    pub fn new(
        project: &Project,
        cache: &mut BakeCache,
        written: &Entry,
        path: FieldPath,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let Some((blueprint_name, blueprint)) = project.blueprint_of_effect(&written.blueprint) else {
            return Err(unknown_effect(project, &written.blueprint, path));
        };
        let locate = |problem: Problem| in_own_file(project, blueprint_name, problem);
        let program = cache.program(blueprint_name, blueprint).map_err(locate)?;
        warnings.extend(program.warnings.iter().cloned().map(locate));
        let mut effect = Self {
            name: written.blueprint.as_str().into(),
            blueprint_name: blueprint_name.into(),
            variables: program.defaults.clone(),
            program,
            start: Start::default(),
            hide_first_frame: false,
        };
        if let Some((name, entry)) = project.entries.find_with_name(&written.blueprint) {
            effect.apply_entry(entry, &FieldPath::of("entries").field(name), warnings);
        }
        effect.apply_entry(written, &path, warnings);
        Ok(effect)
    }

    fn apply_entry(&mut self, entry: &Entry, path: &FieldPath, warnings: &mut Vec<Problem>) {
        self.hide_first_frame = entry.hide_first_frame.unwrap_or(self.hide_first_frame);
        self.start = entry.start.unwrap_or(self.start);
        for (name, value) in entry.overrides.iter() {
            if let Err(error) = self.set_variable(name, value) {
                let warning = error.into_warning().reworded(|cause| format!("ignored: {cause}"));
                warnings.push(warning.at(path.clone().field("overrides").field(name)));
            }
        }
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.program.blueprint.variables.position(name).is_some()
    }

    pub fn set_variable(&mut self, name: &str, value: &Value) -> Result<(), Problem> {
        let known = &self.program.blueprint.variables;
        let Some(index) = known.position(name) else {
            let hint = suggestion(name, known.keys());
            let message = format!("\"{}\" has no variable \"{name}\"{hint}", self.blueprint_name);
            return Err(Problem::error(ProblemKind::UnknownName, message));
        };
        let variable = &mut self.variables[index];
        variable.numbers = variable
            .kind
            .parse(value)
            .map_err(|message| Problem::error(ProblemKind::BadValue, message))?;
        Ok(())
    }

    fn set_start(&mut self, text: &str) -> Result<(), Problem> {
        let value = Value::from(text);
        self.start = Start::from_value(&value).ok_or_else(|| {
            let expected = || format!("expected seconds, with a point and no comma, or \"settled\", found \"{text}\"");
            Problem::error(
                ProblemKind::BadValue,
                Start::past_limit(&value).unwrap_or_else(expected),
            )
        })?;
        Ok(())
    }

    /// Lays a tag's attributes over the effect. A bad one warns and is ignored.
    pub fn set_attributes(&mut self, tag: &TreeNode, warnings: &mut TextWarnings) {
        let names = tag.attributes.iter().map(|attribute| attribute.name.as_str());
        let roles = attribute_roles(tag.tag.as_deref().unwrap_or_default(), names);
        for (attribute, role) in tag.attributes.iter().zip(roles) {
            let result = match role {
                AttributeRole::Name => Ok(()),
                AttributeRole::Start => self
                    .set_start(&attribute.value)
                    .inspect(|()| self.warn_of_idle_start(tag, warnings)),
                AttributeRole::Variable(name) => self.set_variable(name, &attribute.value.as_str().into()),
            };
            if let Err(error) = result {
                warnings.add(tag.span.clone(), error.kind(), || {
                    format!("`{}` is ignored: {}", attribute.name, error.message())
                });
            }
        }
    }

    fn warn_of_idle_start(&self, tag: &TreeNode, warnings: &mut TextWarnings) {
        if self.program.only_leaves() && self.start != Start::default() {
            warnings.add(tag.span.clone(), ProblemKind::NoEffect, || {
                "`start` gives these words no time of their own to leave, since all outs start together; \
                 make them a text item, and give that an \"end\""
                    .to_owned()
            });
        }
    }

    /// The blueprint and its variables' values.
    pub fn content_hash(&self) -> u64 {
        let variables = sorted_by_name(&self.program.blueprint.variables, |index, _| self.variables[index]);
        hash_of(&(self.program.hash, variables))
    }

    /// Its content, and how it starts.
    pub fn full_hash(&self) -> u64 {
        let delay = match self.start {
            Start::Delay(seconds) => Some(seconds),
            Start::Settled => None,
        };
        hash_of(&(self.content_hash(), delay, self.hide_first_frame))
    }
}

/// For a name that leads to no blueprint. If it is an entry's, the fault is in that entry and not at `path`.
fn unknown_effect(project: &Project, name: &str, path: FieldPath) -> Problem {
    let Some((entry_name, entry)) = project.entries.find_with_name(name) else {
        let hint = suggestion(name, project.effect_names());
        let message = format!("no entry, blueprint or preset is named \"{name}\"{hint}");
        return Problem::error(ProblemKind::UnknownEffect, message).at(path);
    };
    let hint = suggestion(&entry.blueprint, project.blueprint_names());
    let message = format!("no blueprint or preset is named \"{}\"{hint}", entry.blueprint);
    Problem::error(ProblemKind::UnknownEffect, message)
        .at(FieldPath::of("entries").field(entry_name).field("blueprint"))
}

/// Names the file of a blueprint that has one of its own.
pub(super) fn in_own_file(project: &Project, blueprint: &str, problem: Problem) -> Problem {
    match project.blueprints.find(blueprint).and_then(|slot| slot.file.as_ref()) {
        Some(file) => problem.in_file(&project.resolve(file)),
        None => problem,
    }
}
