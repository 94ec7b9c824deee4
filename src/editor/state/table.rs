//! A string table whose rows are played with the scene as their template.

use std::path::{Path, PathBuf};

use crate::content::{Table, TableOptions, locale};
use crate::project::{Project, Scene, scene_for_row};
use crate::runtime::Problem;

/// It may have no rows, so that its problems can be seen and it can be read another way.
pub(crate) struct OpenTable {
    path: PathBuf,
    options: TableOptions,
    table: Table,
    row: usize,
}

impl OpenTable {
    /// Opens on `row`, or on the last if there are fewer.
    pub(super) fn new(path: &Path, options: TableOptions, mut table: Table, row: usize) -> Self {
        table.problems.sort_by_key(Problem::severity);
        Self {
            path: path.to_owned(),
            options,
            row: row.min(table.rows.len().saturating_sub(1)),
            table,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How it was read.
    pub fn options(&self) -> &TableOptions {
        &self.options
    }

    /// Errors are first.
    pub(super) fn problems(&self) -> &[Problem] {
        &self.table.problems
    }

    /// Notes why the file cannot be read with `options`. The last good rows stay.
    pub(super) fn set_unreadable(&mut self, options: TableOptions, error: Problem) {
        self.options = options;
        self.table.problems = vec![error];
    }

    pub fn locales(&self) -> &[String] {
        &self.table.locales
    }

    pub fn row(&self) -> usize {
        self.row
    }

    pub fn row_count(&self) -> usize {
        self.table.rows.len()
    }

    /// Past the last row, it goes round to the first.
    pub fn go_to_row(&mut self, row: usize) {
        self.row = row % self.row_count().max(1);
    }

    pub fn key(&self) -> &str {
        self.table.rows.get(self.row).map_or("", |row| row.shown_key())
    }

    /// `template` with the row as its text, in the language on show.
    pub(super) fn scene(&self, project: &Project, template: &Scene, locale: Option<&str>) -> Option<Scene> {
        let row = self.table.rows.get(self.row)?;
        let column = shown_column(&self.table, project, locale);
        let mut scene = scene_for_row(project, template, &self.table, row, column);
        let text = match &row.source {
            Some(source) if locale.is_none() => source.clone(),
            _ => scene.main_text().to_owned(),
        };
        // The scene is baked in the language on show, which need not be the column's.
        scene.set_text(text, locale);
        Some(scene)
    }
}

/// The column of the language on show, else that of the project's own.
pub(super) fn shown_column(table: &Table, project: &Project, code: Option<&str>) -> usize {
    let code = code.map(locale::canonical).unwrap_or_default();
    let column = table.columns_for(&code).first().copied();
    column.unwrap_or(table.source_column(project.locale.as_deref()))
}
