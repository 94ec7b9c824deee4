//! CSV and TSV files, read as a table.

use super::cells::CellRow;
use super::columns::Columns;
use super::entry_keys::EntryKeys;
use super::escapes::EscapeReader;
use super::header::{Header, LanguageColumn};
use super::plurals::{PluralForm, PluralRules, TableEntry};
use super::shifted_rows::RowShape;
use super::survey::Survey;
use super::table::{KeptBytes, missing_key, missing_text};
use super::text_column::read_text_column;
use super::{Table, TableOptions};
use crate::runtime::{Place, Problem, ProblemKind, Severity, limits};

/// Reads a table with one column a language.
struct EntryReader<'a> {
    header: &'a Header,
    languages: &'a [LanguageColumn],
    context_column: Option<usize>,
    plural_column: Option<usize>,
    escapes: EscapeReader,
    rules: PluralRules,
    entries: Vec<TableEntry>,
    /// Whether a row with no key would be another plural form of the last entry.
    takes_more_forms: bool,
    problems: Vec<Problem>,
}

/// Reads delimited text whose lines end in LF.
pub(crate) fn parse_delimited(text: &str, options: &TableOptions) -> Result<Table, Problem> {
    let header = Header::find(text, options)?;
    let survey = Survey::of(text, &header)?;
    let columns = Columns::choose(&header, &survey, options)?;
    let mut table = if !columns.languages.is_empty() {
        read_language_columns(text, &header, &survey, &columns, options)?
    } else if let Some(text_column) = header.text_column() {
        let language_column = header.column_headed(&["language", "lang", "locale", "culture"]);
        let shape = RowShape {
            header: &header,
            usual_width: survey.usual_width,
            last_text_column: text_column,
        };
        let mut table = read_text_column(text, &shape, language_column, options)?;
        table.left_out = columns.left_out(&[Some(text_column), language_column]);
        table
    } else {
        let message = format!(
            "no header was found that names a language, only {}; head each column of texts with a code such as en",
            columns.left_out(&[]).join(", ")
        );
        return Err(Problem::error(ProblemKind::UnclearColumns, message).at(Place::line(header.row.line)));
    };
    table.problems.splice(0..0, columns.warnings);
    table.settle_rows();
    Ok(table)
}

fn read_language_columns(
    text: &str,
    header: &Header,
    survey: &Survey,
    columns: &Columns<'_>,
    options: &TableOptions,
) -> Result<Table, Problem> {
    let languages = &columns.languages[..];
    limits::TABLE_TEXTS.check(survey.row_count as u64 * languages.len() as u64)?;
    let shape = RowShape {
        header,
        usual_width: survey.usual_width,
        last_text_column: languages.last().map_or(0, |language| language.column),
    };
    let mut reader = EntryReader::new(header, languages, options);
    for row in header.rows_in(text) {
        let fault = shape.fault_in(&row);
        if fault.as_ref().is_some_and(|fault| fault.severity() == Severity::Error) {
            reader.takes_more_forms = false;
        } else {
            reader.read(&row);
        }
        reader.problems.extend(fault);
    }
    let left_out = columns.left_out(&[reader.context_column, reader.plural_column]);
    let mut table = reader.into_table()?;
    table.left_out = left_out;
    Ok(table)
}

impl<'a> EntryReader<'a> {
    fn new(header: &'a Header, languages: &'a [LanguageColumn], options: &TableOptions) -> Self {
        Self {
            header,
            languages,
            context_column: header.column_headed(&["?context"]),
            plural_column: header.column_headed(&["?plural"]),
            escapes: EscapeReader::new(header, options),
            rules: PluralRules {
                form_counts: vec![None; languages.len()],
                formulas: Vec::new(),
                key_language: languages
                    .iter()
                    .position(|language| language.column == header.key_column),
            },
            entries: Vec::new(),
            takes_more_forms: false,
            problems: Vec::new(),
        }
    }

    fn read(&mut self, row: &CellRow) {
        let line = row.line;
        let name = row.text(self.header.key_column);
        let is_comment = name.starts_with(['#', '/']) && row.cells.len() == self.header.key_column + 1;
        if is_comment {
            return;
        }
        let text_of = |language: &LanguageColumn| self.escapes.read(row.text(language.column), line);
        let texts: Vec<String> = self.languages.iter().map(text_of).collect();
        let has_text = texts.iter().any(|text| !text.is_empty());
        if name.eq_ignore_ascii_case("?pluralrule") {
            self.rules.read(&texts);
        } else if !has_text {
            self.takes_more_forms &= name.is_empty();
            self.problems.extend(missing_text(name, line));
        } else if !name.is_empty() {
            self.add_entry(row, PluralForm { line, texts });
        } else if self.takes_more_forms
            && let Some(entry) = self.entries.last_mut()
        {
            entry.forms.push(PluralForm { line, texts });
        } else {
            self.problems.push(missing_key(line));
        }
    }

    fn add_entry(&mut self, row: &CellRow, first_form: PluralForm) {
        let filled = |column: Option<usize>| Some(row.text(column?)).filter(|text| !text.is_empty());
        let plural = filled(self.plural_column).map(|plural| self.escapes.read(plural, row.line));
        self.takes_more_forms = plural.is_some();
        self.entries.push(TableEntry {
            name: row.text(self.header.key_column).to_owned(),
            context: filled(self.context_column).map(str::to_owned),
            plural,
            forms: vec![first_form],
        });
    }

    fn into_table(self) -> Result<Table, Problem> {
        let mut table = Table::new(self.languages.iter().map(|language| language.code.clone()).collect());
        table.problems = self.problems;
        table.formulas.clone_from(&self.rules.formulas);
        table.problems.extend(self.escapes.warning());
        let keys = EntryKeys::new(
            self.entries
                .iter()
                .map(|entry| entry.context.as_ref().unwrap_or(&entry.name)),
        );
        let mut kept_bytes = KeptBytes::default();
        for entry in self.entries {
            let key = keys.key(entry.context.as_deref(), &entry.name);
            kept_bytes.add_forms(entry.forms.len(), &key, entry.plural.as_deref())?;
            table.rows.extend(self.rules.rows_of(entry, &key));
        }
        Ok(table)
    }
}
