//! Things that users name. Names match without regard to case.

use std::collections::HashSet;
use std::ops::{Deref, DerefMut};

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::field::{Field, SchemaBuilder};
use super::reader::{Reader, error_here, object_of};
use crate::content::locale;
use crate::files::JsonLayout;
use crate::markup::ArgumentValues;
use crate::runtime::{Problem, ProblemKind};

/// A map in the author's order. Use [`Named::find`] for a name that a user typed.
#[derive(Clone, Debug)]
pub(crate) struct Named<T>(pub IndexMap<String, T>);

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    let lower_a = a.chars().flat_map(char::to_lowercase);
    let lower_b = b.chars().flat_map(char::to_lowercase);
    lower_a.eq(lower_b)
}

impl<T> Named<T> {
    pub fn position(&self, name: &str) -> Option<usize> {
        let exact = self.0.get_index_of(name);
        exact.or_else(|| self.0.keys().position(|known| same_name(known, name)))
    }

    pub fn find(&self, name: &str) -> Option<&T> {
        self.position(name).map(|index| &self.0[index])
    }

    /// The item, with its name as it is spelled here.
    pub fn find_with_name(&self, name: &str) -> Option<(&str, &T)> {
        let (spelled, item) = self.0.get_index(self.position(name)?)?;
        Some((spelled, item))
    }

    /// The items whose names are language codes that fit a canonical `code`, narrowest first, with their names.
    pub fn for_locale(&self, code: &str) -> impl Iterator<Item = (&String, &T)> {
        locale::widening(code).filter_map(|code| self.iter().find(|(name, _)| locale::canonical(name) == code))
    }

    /// Replaces the item of that name, or adds one at the end.
    pub fn set(&mut self, name: &str, item: T) {
        if let Some(index) = self.position(name) {
            self.0[index] = item;
        } else {
            self.0.insert(name.to_owned(), item);
        }
    }

    /// Changes a name, and keeps its place in the order. Returns whether it was there.
    pub fn rename(&mut self, old: &str, name: &str) -> bool {
        let Some(index) = self.position(old) else { return false };
        let Some((_, item)) = self.0.shift_remove_index(index) else {
            return false;
        };
        // A file may not hold two names that differ only in case.
        self.remove(name);
        self.0.shift_insert(index.min(self.0.len()), name.to_owned(), item);
        true
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|known, _| !same_name(known, name));
    }
}

impl ArgumentValues for Named<String> {
    fn value_of(&self, name: &str) -> Option<&str> {
        self.find(name).map(String::as_str)
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

/// Order counts, since it shows in the saved file.
impl<T: PartialEq> PartialEq for Named<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().eq(other.0.iter())
    }
}

impl<T> Deref for Named<T> {
    type Target = IndexMap<String, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Named<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<T: Field> Field for Named<T> {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let mut items = IndexMap::new();
        let mut lower_names = HashSet::new();
        for (name, value) in object_of(value)? {
            let is_new = lower_names.insert(name.to_lowercase());
            let item = reader.in_field(name, |reader| {
                if !is_new {
                    let message = "another name here differs from this one only in case; rename one";
                    return Err(error_here(ProblemKind::Duplicate, message));
                }
                T::read(value, reader)
            })?;
            items.insert(name.clone(), item);
        }
        Ok(Self(items))
    }

    fn write(&self) -> Value {
        Value::Object(self.iter().map(|(name, item)| (name.clone(), item.write())).collect())
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        json!({ "type": "object", "additionalProperties": T::schema(builder) })
    }

    fn layout() -> JsonLayout {
        JsonLayout::Members(|_| T::layout())
    }

    fn version(&self) -> u32 {
        let versions = self.values().map(|value| value.version_among(|name| self.find(name)));
        versions.fold(1, u32::max)
    }
}
