//! Looking a line up in a table by its key, a language and a count.

use std::collections::HashMap;

use super::{Table, TableRow, locale};
use crate::markup::PluralLanguage;

pub(crate) struct TableLines {
    pub table: Table,
    rows_by_key: HashMap<String, usize>,
    project_locale: Option<String>,
}

impl TableLines {
    pub fn new(table: Table, project_locale: Option<String>) -> Self {
        Self {
            rows_by_key: table.rows.iter().map(|row| row.key.clone()).zip(0..).collect(),
            table,
            project_locale,
        }
    }

    /// The text in the language, else in a wider one, else the source's. None for a key that the table lacks.
    pub fn line(&self, key: &str, code: Option<&str>, count: Option<u64>) -> Option<&str> {
        let table = &self.table;
        let forms = self.forms_at(*self.rows_by_key.get(key)?);
        let first = &forms[0];
        let own = self.project_locale.as_deref();
        let in_column = |column: usize| self.form_in(forms, column, count);
        let mut wanted = code.or(own).into_iter().flat_map(|code| table.columns_for(code));
        if let Some(text) = wanted.find_map(in_column) {
            return Some(text);
        }
        // As in gettext, the source has one form for 1 and one for any other count.
        if let Some(plural) = &first.plural_source {
            let singular = first.source.as_ref().unwrap_or(&first.key);
            return Some(if count.is_none_or(|count| count == 1) {
                singular
            } else {
                plural
            });
        }
        let stand_in = table.stand_in_column(first, own).and_then(in_column);
        Some(stand_in.unwrap_or_else(|| table.source_text(first, own)))
    }

    /// A row, and those after it that are its other plural forms.
    fn forms_at(&self, index: usize) -> &[TableRow] {
        let rows = &self.table.rows[index..];
        let later = rows[1..].iter().zip(1..).take_while(|(row, form)| row.form == *form);
        &rows[..=later.count()]
    }

    fn form_in<'a>(&self, forms: &'a [TableRow], column: usize, count: Option<u64>) -> Option<&'a str> {
        let form = match count {
            Some(count) if forms.len() > 1 => match self.table.formulas.get(column) {
                Some(Some(formula)) => formula.form(count),
                _ => PluralLanguage::new(Some(locale::language_of(&self.table.locales[column]))).form(count),
            },
            _ => 0,
        };
        // A language may be written with fewer forms than its rule has.
        let last = forms.iter().rposition(|row| !row.absent.contains(&column))?;
        let text = &forms[form.min(last)].texts[column];
        (!text.is_empty()).then_some(text)
    }
}
