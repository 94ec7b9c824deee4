//! Items that the copies of a project have in common.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde_json::Value;

use super::Item;
use super::field::{Field, SchemaBuilder};
use super::reader::Reader;
use crate::files::JsonLayout;
use crate::runtime::Problem;

/// An item that is copied only when it is changed, so that an edit and its undo step cost little in a large scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedItem(Arc<Item>);

impl SharedItem {
    /// Whether neither has been touched since one was cloned from the other. It reads no field.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl From<Item> for SharedItem {
    fn from(item: Item) -> Self {
        Self(Arc::new(item))
    }
}

impl Deref for SharedItem {
    type Target = Item;

    fn deref(&self) -> &Item {
        &self.0
    }
}

impl DerefMut for SharedItem {
    fn deref_mut(&mut self) -> &mut Item {
        Arc::make_mut(&mut self.0)
    }
}

impl PartialEq for SharedItem {
    fn eq(&self, other: &Self) -> bool {
        self.is_shared_with(other) || self.0 == other.0
    }
}

impl Field for SharedItem {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        Item::read(value, reader).map(Self::from)
    }

    fn write(&self) -> Value {
        self.0.write()
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        Item::schema(builder)
    }

    fn layout() -> JsonLayout {
        Item::layout()
    }

    fn version(&self) -> u32 {
        self.0.version()
    }
}
