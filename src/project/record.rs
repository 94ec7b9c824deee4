//! Declares a JSON object once, for the struct, the loader, the saver and the schema.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use super::field::SchemaBuilder;
use super::reader::{Reader, error_here, given_twice, object_of};
use crate::files::{IN_BROWSER, JsonLayout};
use crate::runtime::{Problem, ProblemKind, choice_index, suggestion};

/// Each field is `name: Type = default`. After the name may come `as "json name"`, and after the default:
///
/// - `, in range`: what its numbers may be.
/// - `, since 2`: the version of the format that brought it.
/// - `, required true`: it must be given, and is always saved.
/// - `, saved_if |record| ...`: when it is saved even at its default. It is then an error to misspell it.
/// - `, otherwise value`: what the schema gives as the default, where that is not the field's own.
///
/// They come in that order. Defaults are left out of a saved file, and unknown fields are kept in `unknown`. With
/// `, one_line true` after its name, the record is saved on one line. `, called "Name"` names it in the schema.
macro_rules! record {
    (
        $(#[doc = $doc:literal])*
        struct $name:ident $(, one_line $one_line:literal)? $(, called $called:literal)? {
            $(
                $(#[doc = $field_doc:literal])*
                $field:ident $(as $json:literal)?: $type:ty = $default:expr
                $(, in $range:expr)? $(, since $since:literal)? $(, required $required:literal)?
                $(, saved_if $saved_if:expr)? $(, otherwise $otherwise:expr)?;
            )*
        }
        $(unsaved { $($(#[doc = $unsaved_doc:literal])* $unsaved:ident: $unsaved_type:ty;)* })?
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $name {
            $($(#[doc = $field_doc])* pub $field: $type,)*
            $($($(#[doc = $unsaved_doc])* pub $unsaved: $unsaved_type,)*)?
            /// Fields that this version does not know, kept for the next save.
            pub unknown: Vec<$crate::project::record::UnknownField>,
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* $($($unsaved: Default::default(),)*)? unknown: Vec::new() }
            }
        }

        const _: () = {
            use serde_json::Value;
            use $crate::files::JsonLayout;
            use $crate::project::field::{Field, SchemaBuilder};
            use $crate::project::reader::Reader;
            use $crate::project::record::{FieldRow, RecordTable, for_authors, given_or};

            const TABLE: RecordTable<$name> = RecordTable {
                name: given_or!($($called)?; stringify!($name)),
                about: concat!($($doc),*),
                unknown: |record| &record.unknown,
                unknown_mut: |record| &mut record.unknown,
                fields: &[$(FieldRow {
                    name: given_or!($($json)?; stringify!($field)),
                    about: if $crate::files::IN_BROWSER { "" } else { concat!($($field_doc),*) },
                    range: given_or!($($range)?; $crate::project::reader::ANY_NUMBER),
                    since: given_or!($($since)?; 1),
                    is_required: given_or!($($required)?; false),
                    is_always_saved: given_or!($($saved_if)?; |_| given_or!($($required)?; false)),
                    read: |record, value, reader| {
                        record.$field = Field::read(value, reader)?;
                        Ok(())
                    },
                    write: |record| for_authors(|| record.$field.write()),
                    is_same: |record, other| for_authors(|| record.$field == other.$field),
                    version: |record| for_authors(|| record.$field.version()),
                    shown_default: || for_authors(|| given_or!($($otherwise)?; $name::default().$field).write()),
                    schema: |builder| for_authors(|| <$type>::schema(builder)),
                    layout: || for_authors(<$type>::layout),
                }),*],
            };

            impl Field for $name {
                fn read(value: &Value, reader: &mut Reader) -> Result<Self, $crate::runtime::Problem> {
                    TABLE.read(value, reader, &mut [false; TABLE.fields.len()])
                }

                fn write(&self) -> Value {
                    TABLE.write(self)
                }

                fn schema(builder: &mut SchemaBuilder) -> Value {
                    TABLE.schema(builder)
                }

                fn layout() -> JsonLayout {
                    if given_or!($($one_line)?; false) {
                        JsonLayout::OneLine
                    } else {
                        JsonLayout::Members(|name| TABLE.layout_of(name))
                    }
                }

                fn version(&self) -> u32 {
                    TABLE.version(self)
                }
            }
        };
    };
}
pub(super) use record;

/// The value before the semicolon, or if there is none, the one after it.
macro_rules! given_or {
    (; $otherwise:expr) => {
        $otherwise
    };
    ($given:expr; $otherwise:expr) => {
        $given
    };
}
pub(super) use given_or;

/// For saving and for the schema. A page does neither, and this keeps their code out of its download.
#[inline(always)]
pub(super) fn for_authors<T>(work: impl FnOnce() -> T) -> T {
    if IN_BROWSER {
        unreachable!("a page only reads projects");
    }
    work()
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnknownField {
    pub name: String,
    pub value: Value,
}

/// What `record!` knows about the record `R`.
pub(super) struct RecordTable<R: 'static> {
    pub name: &'static str,
    pub about: &'static str,
    pub unknown: fn(&R) -> &[UnknownField],
    pub unknown_mut: fn(&mut R) -> &mut Vec<UnknownField>,
    pub fields: &'static [FieldRow<R>],
}

pub(super) struct FieldRow<R> {
    pub name: &'static str,
    pub about: &'static str,
    pub range: RangeInclusive<f64>,
    pub since: u32,
    pub is_required: bool,
    pub is_always_saved: fn(&R) -> bool,
    pub read: fn(&mut R, &Value, &mut Reader) -> Result<(), Problem>,
    pub write: fn(&R) -> Value,
    pub is_same: fn(&R, &R) -> bool,
    /// The version that the field's value needs.
    pub version: fn(&R) -> u32,
    pub shown_default: fn() -> Value,
    pub schema: fn(&mut SchemaBuilder) -> Value,
    pub layout: fn() -> JsonLayout,
}

impl<R: Default> RecordTable<R> {
    /// `is_given` has room for a flag for each field, so that reading a record allocates nothing of its own.
    pub fn read(&self, value: &Value, reader: &mut Reader, is_given: &mut [bool]) -> Result<R, Problem> {
        let mut record = R::default();
        for (name, value) in object_of(value)? {
            let Some(index) = self.position(name) else {
                reader.warn_unknown("field", name, self.fields.iter().map(|field| field.name));
                (self.unknown_mut)(&mut record).push(UnknownField {
                    name: name.clone(),
                    value: value.clone(),
                });
                continue;
            };
            if value.is_null() {
                continue;
            }
            let field = &self.fields[index];
            reader.in_field(name, |reader| {
                if is_given[index] {
                    return Err(given_twice());
                }
                reader.range = field.range.clone();
                (field.read)(&mut record, value, reader)
            })?;
            is_given[index] = true;
        }
        for (field, is_given) in self.fields.iter().zip(is_given) {
            let unknown = (self.unknown)(&record);
            let is_misspelled = || (field.is_always_saved)(&record) && misspelling_of(field.name, unknown).is_some();
            if !*is_given && (field.is_required || is_misspelled()) {
                return Err(missing_field(field.name, unknown));
            }
        }
        Ok(record)
    }

    fn position(&self, name: &str) -> Option<usize> {
        let exact = self.fields.iter().position(|field| field.name == name);
        exact.or_else(|| {
            self.fields
                .iter()
                .position(|field| choice_index(&[field.name], name).is_some())
        })
    }

    /// The fields that a save writes.
    fn saved_fields(&self, record: &R) -> impl Iterator<Item = &FieldRow<R>> {
        let default = R::default();
        self.fields
            .iter()
            .filter(move |field| (field.is_always_saved)(record) || !(field.is_same)(record, &default))
    }

    pub fn write(&self, record: &R) -> Value {
        let mut written = Map::new();
        for field in self.saved_fields(record) {
            written.insert(field.name.to_owned(), (field.write)(record));
        }
        for field in (self.unknown)(record) {
            written.insert(field.name.clone(), field.value.clone());
        }
        Value::Object(written)
    }

    pub fn version(&self, record: &R) -> u32 {
        let versions = self
            .saved_fields(record)
            .map(|field| field.since.max((field.version)(record)));
        versions.fold(1, u32::max)
    }

    pub fn layout_of(&self, name: Option<&str>) -> JsonLayout {
        let field = self.fields.iter().find(|field| Some(field.name) == name);
        field.map_or(JsonLayout::Lines, |field| (field.layout)())
    }

    pub fn schema(&self, builder: &mut SchemaBuilder) -> Value {
        let mut properties = Map::new();
        let mut required = Vec::new();
        for field in self.fields {
            properties.insert(field.name.to_owned(), field.described_schema(builder));
            if field.is_required {
                required.push(field.name);
            }
        }
        let description = self.about.trim();
        let schema =
            json!({ "type": "object", "description": description, "properties": properties, "required": required });
        builder.define(self.name, schema)
    }
}

impl<R> FieldRow<R> {
    fn described_schema(&self, builder: &mut SchemaBuilder) -> Value {
        builder.range = self.range.clone();
        let mut schema = (self.schema)(builder);
        let mut description = self.about.trim().to_owned();
        if self.since > 1 {
            description += &format!(" It needs version {} of the format.", self.since);
        }
        schema["description"] = description.into();
        match (self.shown_default)() {
            Value::Null | Value::Object(_) => {}
            Value::String(text) if text.is_empty() => {}
            Value::Array(items) if items.is_empty() => {}
            default => schema["default"] = default,
        }
        schema
    }
}

fn misspelling_of<'a>(name: &str, unknown: &'a [UnknownField]) -> Option<&'a UnknownField> {
    unknown.iter().find(|field| !suggestion(&field.name, [name]).is_empty())
}

/// One of the `unknown` fields may be the missing one, misspelled.
pub(super) fn missing_field(name: &str, unknown: &[UnknownField]) -> Problem {
    let mend = match misspelling_of(name, unknown) {
        Some(near) => format!("is \"{}\" meant to be it?", near.name),
        None => "add it".to_owned(),
    };
    error_here(
        ProblemKind::MissingValue,
        format!("the field \"{name}\" is missing; {mend}"),
    )
}
