//! String tables: one key a row, and one column a language.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::file_stems::{TakenStems, file_stem};
use super::locale;
use super::plural_formula::PluralFormula;
use crate::runtime::{Place, Problem, ProblemKind, Severity, limits};

/// How many bytes of a key or a cell a message shows.
const LONGEST_SHOWN: usize = 120;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Table {
    /// Language codes in their usual spelling.
    pub locales: Vec<String>,
    columns_by_code: HashMap<String, usize>,
    /// How each language chooses a plural form, where the table says.
    pub(super) formulas: Vec<Option<PluralFormula>>,
    pub rows: Vec<TableRow>,
    /// The columns that were not read, as a message names them.
    pub left_out: Vec<String>,
    /// Each error stands for something that could not be read, and is not in `rows`.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TableRow {
    pub key: String,
    pub line: usize,
    /// One for each locale; empty where nothing is translated.
    pub texts: Vec<String>,
    /// The text that was translated, in a file that has no column for it.
    pub source: Option<String>,
    /// In a PO file, the plural of that text. Only an entry's first form has it.
    pub plural_source: Option<String>,
    /// Which of its entry's plural forms it is, from 0.
    pub form: usize,
    /// For a plural form, the columns of the languages that have no such form, in order.
    pub absent: Vec<usize>,
    /// Whether some disks would take an earlier key's file for this one's, as with `Yes` and `YES`.
    pub has_twin: bool,
}

/// Bounds what plural forms add to a table, since each repeats its entry's key and source.
#[derive(Default)]
pub(super) struct KeptBytes(u64);

impl KeptBytes {
    pub fn add_forms(&mut self, count: usize, key: &str, plural: Option<&str>) -> Result<(), Problem> {
        let each = key.len() + plural.map_or(0, str::len);
        self.0 += count.saturating_sub(2) as u64 * each as u64;
        let checked = limits::FILE_BYTES.check(self.0);
        checked.map_err(|error| error.reworded(|limit| format!("its plural forms, written out, are {limit}")))
    }
}

/// As much of a key or a cell as a message shows.
pub(super) fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_SHOWN)]
}

/// None for a row that is a comment.
pub(super) fn missing_text(key: &str, line: usize) -> Option<Problem> {
    if key.is_empty() || key.starts_with(['#', '/']) {
        return None;
    }
    let message = format!("\"{}\" has no text in any language, and is skipped", shortened(key));
    Some(Problem::warning(ProblemKind::MissingValue, message).at(Place::line(line)))
}

pub(super) fn missing_key(line: usize) -> Problem {
    Problem::error(ProblemKind::MissingValue, "the row has text but no key; give it one").at(Place::line(line))
}

impl Table {
    pub(super) fn new(locales: Vec<String>) -> Self {
        Self {
            columns_by_code: locales.iter().cloned().zip(0..).collect(),
            locales,
            ..Self::default()
        }
    }

    /// Which columns were read, and which were not.
    pub fn column_summary(&self) -> String {
        let read = if self.locales.is_empty() {
            "no language".to_owned()
        } else {
            self.locales.join(", ")
        };
        if self.left_out.is_empty() {
            return format!("read {read}");
        }
        format!("read {read}; left out {}", self.left_out.join(", "))
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems
            .iter()
            .filter(|problem| problem.severity() == Severity::Error)
    }

    /// Takes out the rows that cannot be baked, each with an error. A reader calls this last.
    pub(super) fn settle_rows(&mut self) {
        self.remove_huge_rows();
        self.settle_keys();
    }

    fn remove_huge_rows(&mut self) {
        self.rows.retain(|row| {
            let parts = row.texts.iter().chain(&row.source).chain([&row.key]);
            let longest = parts.map(String::len).max().unwrap_or(0);
            let Err(error) = limits::CELL_BYTES.check(longest as u64) else {
                return true;
            };
            self.problems.push(error.at(Place::line(row.line)));
            false
        });
    }

    /// Makes an error of each row whose key an earlier row has, and sees that the rest get different files.
    fn settle_keys(&mut self) {
        let mut first_lines = HashMap::new();
        let mut stems = TakenStems::default();
        self.rows.retain_mut(|row| match first_lines.entry(row.key.clone()) {
            Entry::Vacant(slot) => {
                slot.insert(row.line);
                row.has_twin = stems.has_twin_of(&row.key);
                true
            }
            Entry::Occupied(first) => {
                let message = format!(
                    "the key \"{}\" is on both line {} and line {}; rename one",
                    row.shown_key(),
                    first.get(),
                    row.line
                );
                let error = Problem::error(ProblemKind::Duplicate, message);
                self.problems.push(error.at(Place::line(row.line)));
                false
            }
        });
    }

    /// The columns for a language code, narrowest first: `pt-BR`, then `pt`.
    pub fn columns_for(&self, code: &str) -> Vec<usize> {
        let column_of = |code: &str| self.columns_by_code.get(code).copied();
        locale::widening(&locale::canonical(code))
            .filter_map(column_of)
            .collect()
    }

    /// The column of the project's own language, else the first.
    pub fn source_column(&self, project_locale: Option<&str>) -> usize {
        let own = project_locale.and_then(|code| self.columns_for(code).first().copied());
        own.unwrap_or(0)
    }

    /// The row's text in a column's language, else in a wider one, such as `pt` for `pt-BR`.
    pub fn translation<'a>(&self, row: &'a TableRow, column: usize) -> Option<&'a str> {
        let columns = self.columns_for(&self.locales[column]).into_iter();
        columns
            .map(|column| row.texts[column].as_str())
            .find(|text| !text.is_empty())
    }

    /// What stands in where a row has no translation: its source text, else any text, else its key.
    pub fn source_text<'a>(&self, row: &'a TableRow, project_locale: Option<&str>) -> &'a str {
        match self.stand_in_column(row, project_locale) {
            Some(column) => &row.texts[column],
            None => row.source.as_ref().unwrap_or(&row.key),
        }
    }

    /// The column that [`Self::source_text`] is from, if it is from one.
    pub fn stand_in_column(&self, row: &TableRow, project_locale: Option<&str>) -> Option<usize> {
        if row.source.is_some() {
            return None;
        }
        let mut candidates = [self.source_column(project_locale)]
            .into_iter()
            .chain(0..row.texts.len());
        candidates.find(|column| !row.texts[*column].is_empty())
    }
}

impl TableRow {
    /// The key, or the start of a very long one.
    pub fn shown_key(&self) -> &str {
        shortened(&self.key)
    }

    /// The key as a file name that is safe on every system. Two keys never share one.
    pub fn file_stem(&self) -> String {
        file_stem(&self.key, self.has_twin)
    }
}
