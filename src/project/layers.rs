//! A style's list of outlines, or of shadows.

use serde_json::Value;

use super::field::{Field, SchemaBuilder};
use super::reader::Reader;
use crate::files::JsonLayout;
use crate::runtime::{FieldPath, Problem, limits};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layers<T>(pub Vec<T>);

impl<T: Field> Field for Layers<T> {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let layers = Vec::read(value, reader)?;
        let within_limit = limits::PAINT_LAYERS.check(layers.len() as u64);
        within_limit.map_err(|error| error.at(FieldPath::default()))?;
        Ok(Self(layers))
    }

    fn write(&self) -> Value {
        self.0.write()
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        let mut schema = Vec::<T>::schema(builder);
        schema["maxItems"] = limits::PAINT_LAYERS.most.into();
        schema
    }

    fn layout() -> JsonLayout {
        Vec::<T>::layout()
    }

    fn version(&self) -> u32 {
        self.0.version()
    }
}
