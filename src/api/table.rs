//! A string table, as a host reads it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::content::{self, TableFile, TableLines, TableOptions, table_from_bytes};
use crate::runtime::Problem;

/// The lines of a CSV, TSV or PO file. It is cheap to clone and safe to share between threads.
///
/// ```
/// let table = kinetype::Table::from_bytes("lines.csv", b"key,en,pt\ngate,Halt!,Alto!")?;
/// assert_eq!(table.line("gate", Some("pt-BR"), None), Some("Alto!"));
/// # Ok::<(), kinetype::Problem>(())
/// ```
#[derive(Clone)]
pub struct Table(Arc<TableLines>);

impl Table {
    /// Reads a table. `name` is its file's, which tells a PO file from the others and may give its language.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let table = table_from_bytes(Path::new(name), bytes, &TableOptions::default())?;
        Ok(Self::new(table, None))
    }

    pub(super) fn of_file(file: TableFile) -> Result<Self, Problem> {
        Ok(Self::new(file.read()?, file.options.project_locale))
    }

    fn new(table: content::Table, project_locale: Option<String>) -> Self {
        Self(Arc::new(TableLines::new(table, project_locale)))
    }

    /// The markup of a line: in `locale`, else in a wider one such as `pt` for `pt-BR`, else in the source language.
    /// `None` as the locale is the project's own. The result is `None` only for a key that the table lacks.
    ///
    /// `count` chooses among the plural forms of a PO file or a Godot table. It sets no argument.
    pub fn line(&self, key: &str, locale: Option<&str>, count: Option<u64>) -> Option<&str> {
        self.0.line(key, locale, count)
    }

    /// The codes of its languages, in order.
    pub fn locales(&self) -> impl Iterator<Item = &str> {
        self.0.table.locales.iter().map(String::as_str)
    }

    /// What was odd about the file, such as rows that could not be read and are left out.
    pub fn warnings(&self) -> &[Problem] {
        &self.0.table.problems
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("locales", &self.0.table.locales)
            .finish_non_exhaustive()
    }
}
