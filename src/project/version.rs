//! The `version` at the top of a project or blueprint file.

use serde_json::{Map, Value};

use super::field::Field;
use super::reader::{Reader, object_of};
use crate::files::json_text;
use crate::runtime::{FieldPath, Problem, ProblemKind};

/// The newest version of the format that this release reads.
pub(super) const NEWEST_VERSION: u32 = 2;

/// Reads a whole file. The version is checked first, since a newer file may mean other things by the same fields.
pub(super) fn read_versioned<T: Field>(mut file: Value, reader: &mut Reader) -> Result<T, Problem> {
    let name = object_of(&file)?
        .keys()
        .find(|name| name.trim().eq_ignore_ascii_case("version"))
        .cloned();
    if let Some(name) = name
        && let Some(fields) = file.as_object_mut()
        && let Some(written) = fields.shift_remove(&name)
    {
        check_version(&written, reader)?;
    }
    T::read(&file, reader)
}

fn check_version(written: &Value, reader: &mut Reader) -> Result<(), Problem> {
    if written.is_null() {
        return Ok(());
    }
    reader.range = 1.0..=f64::MAX;
    let version = reader.in_field("version", |reader| f64::read(written, reader))?;
    if version > f64::from(NEWEST_VERSION) {
        let message =
            format!("version {version} is newer than this Kinetype reads ({NEWEST_VERSION}); update Kinetype");
        return Err(Problem::error(ProblemKind::NewerVersion, message).at(FieldPath::of("version")));
    }
    Ok(())
}

/// The text of a whole file, in the oldest version that can hold it, so that earlier releases open all that they can.
/// It is `least_version` or later.
pub(super) fn versioned_text<T: Field>(record: &T, least_version: u32) -> String {
    let mut fields = Map::new();
    fields.insert("version".to_owned(), record.version().max(least_version).into());
    if let Value::Object(rest) = record.write() {
        fields.extend(rest);
    }
    json_text(&Value::Object(fields), T::layout())
}
