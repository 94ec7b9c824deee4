//! The entries of a table with a column a language, and the rows that their plural forms become.

use super::TableRow;
use super::entry_keys::key_of_form;
use super::plural_formula::PluralFormula;

/// A keyed row, with any rows under it that hold its other plural forms.
pub(super) struct TableEntry {
    pub name: String,
    pub context: Option<String>,
    /// The plural of `name`.
    pub plural: Option<String>,
    pub forms: Vec<PluralForm>,
}

pub(super) struct PluralForm {
    pub line: usize,
    /// One for each language.
    pub texts: Vec<String>,
}

pub(super) struct PluralRules {
    /// How many forms each language has, where the table says.
    pub form_counts: Vec<Option<usize>>,
    pub formulas: Vec<Option<PluralFormula>>,
    /// The language whose column is also the key.
    pub key_language: Option<usize>,
}

impl PluralRules {
    /// Takes the counts from a rule for each language, such as `nplurals=2; plural=(n > 1);`.
    pub fn read(&mut self, rules: &[String]) {
        let count_in = |rule: &String| {
            let (_, rest) = rule.split_once("nplurals")?;
            rest.split(';').next()?.trim_matches([' ', '=']).parse().ok()
        };
        self.form_counts = rules.iter().map(count_in).collect();
        self.formulas = rules.iter().map(|rule| PluralFormula::read(rule)).collect();
    }

    /// One for each form that some language has.
    pub fn rows_of(&self, mut entry: TableEntry, key: &str) -> Vec<TableRow> {
        if let (Some(language), Some(plural)) = (self.key_language, &entry.plural) {
            if entry.forms.len() == 1 {
                entry.forms.push(PluralForm {
                    line: entry.forms[0].line,
                    texts: vec![String::new(); self.form_counts.len()],
                });
            }
            entry.forms[1].texts[language] = plural.clone();
        }
        let is_translated: Vec<bool> = entry.forms[0].texts.iter().map(|text| !text.is_empty()).collect();
        let mut rows = Vec::new();
        for (form, PluralForm { line, texts }) in entry.forms.into_iter().enumerate() {
            let lacks_form = |language: &usize| {
                let count = self.form_counts[*language].unwrap_or(if is_translated[*language] { 1 } else { 2 });
                texts[*language].is_empty() && form >= count.max(1)
            };
            let is_source_missing = self.key_language.is_some_and(|language| texts[language].is_empty());
            rows.push(TableRow {
                key: key_of_form(key, form),
                form,
                line,
                absent: (0..texts.len()).filter(lacks_form).collect(),
                source: if is_source_missing { entry.plural.clone() } else { None },
                texts,
                ..TableRow::default()
            });
        }
        rows
    }
}
