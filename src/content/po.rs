//! Gettext `.po` files, read as a table of one language.

use encoding_rs::{Encoding, UTF_8};

use super::entry_keys::{EntryKeys, key_of_form};
use super::plural_formula::PluralFormula;
use super::po_entries::{PoEntry, read_entries};
use super::table::{KeptBytes, shortened};
use super::{Table, TableOptions, TableRow, language, locale};
use crate::files;
use crate::runtime::{Place, Problem, ProblemKind};

/// The header is the first entry, so it lies within this many bytes even under a long list of translators.
const HEADER_BYTES: usize = 1 << 16;

/// The legacy encoding that the header declares. A file that was saved as UTF-8 later often keeps its old header.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if std::str::from_utf8(bytes).is_ok() {
        return None;
    }
    declared_charset(bytes).filter(|encoding| *encoding != UTF_8)
}

fn declared_charset(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEADER_BYTES)]);
    let mut strings = head.lines().filter(|line| !line.starts_with('#'));
    let (_, declaration) = strings.find_map(|line| line.split_once("charset="))?;
    files::encoding_named(declaration.split(['\\', '"']).next()?).ok()
}

/// `file_stem` gives the language where the header does not.
pub(crate) fn parse_po(text: &str, file_stem: &str, options: &TableOptions) -> Result<Table, Problem> {
    if !options.languages.is_empty() {
        let message = "a PO file has one language, and no columns to choose from; name none";
        return Err(Problem::error(ProblemKind::UnclearColumns, message));
    }
    let given_charset = options.encoding.as_deref().map(files::encoding_named).transpose()?;
    let charset = given_charset.or_else(|| declared_charset(text.as_bytes()));
    let entries = read_entries(text, charset.map_or(UTF_8, Encoding::output_encoding))?;
    let named_by_file = || language::language_in(file_stem.rsplit('.').next()?);
    let given = || code_of(options.locale.as_deref()?);
    let Some(code) = declared_language(&entries).or_else(named_by_file).or_else(given) else {
        let message =
            "the language is not given; add \"Language: de\\n\" to the header, name the file de.po, or name one";
        return Err(Problem::error(ProblemKind::MissingLanguage, message).at(Place::line(1)));
    };
    let keys = EntryKeys::new(
        entries
            .iter()
            .filter_map(|entry| entry.context.as_ref().or(entry.id.as_ref())),
    );
    let mut table = Table::new(vec![code]);
    table.formulas = vec![header_field(&entries, "plural-forms").and_then(PluralFormula::read)];
    let mut kept_bytes = KeptBytes::default();
    for mut entry in entries {
        if let Some(error) = entry.error.take() {
            table.problems.push(error);
        } else if entry.id.is_none() || entry.texts.is_empty() {
            let error = Problem::error(ProblemKind::MissingValue, "an entry needs both msgid and msgstr");
            table.problems.push(error.at(Place::line(entry.line)));
        } else if !entry.is_header() {
            let key = keys.key(entry.context.as_deref(), entry.id.as_deref().unwrap_or_default());
            kept_bytes.add_forms(entry.texts.len(), &key, entry.plural.as_deref().or(entry.id.as_deref()))?;
            add_entry(&mut table, entry, &key);
        }
    }
    table.settle_rows();
    Ok(table)
}

fn declared_language(entries: &[PoEntry]) -> Option<String> {
    code_of(header_field(entries, "language")?)
}

fn header_field<'a>(entries: &'a [PoEntry], field: &str) -> Option<&'a str> {
    let header = entries.iter().find(|entry| entry.is_header())?.texts.first()?;
    header.lines().find_map(|line| {
        let (name, value) = line.split_once(':')?;
        name.trim().eq_ignore_ascii_case(field).then(|| value.trim())
    })
}

fn code_of(written: &str) -> Option<String> {
    // As in `sr_RS.UTF-8@latin`, a charset may come between the code and its modifier.
    let (code, modifier) = written.split_once('@').unwrap_or((written, ""));
    let code = locale::canonical(&format!("{}@{modifier}", code.split('.').next()?));
    language::language_in(written).or(locale::is_well_formed(&code).then_some(code))
}

/// Adds a row for each plural form.
fn add_entry(table: &mut Table, entry: PoEntry, key: &str) {
    let id = entry.id.unwrap_or_default();
    table.problems.extend(entry.warning);
    if entry.is_fuzzy {
        let shown = shortened(key);
        let message = format!("\"{shown}\" is marked fuzzy, so its text is not used; have its translation checked");
        let warning = Problem::warning(ProblemKind::Translation, message);
        table.problems.push(warning.at(Place::line(entry.line)));
    }
    for (form, text) in entry.texts.into_iter().enumerate() {
        let source = match &entry.plural {
            Some(plural) if form > 0 => plural,
            _ => &id,
        };
        // A msgid may be a bare key and not a text.
        let is_text = *source != key || source.contains([' ', '<', '{', '%']);
        table.rows.push(TableRow {
            key: key_of_form(key, form),
            form,
            plural_source: if form == 0 { entry.plural.clone() } else { None },
            line: entry.line,
            texts: vec![if entry.is_fuzzy { String::new() } else { text }],
            source: (is_text && !source.is_empty()).then(|| source.clone()),
            ..TableRow::default()
        });
    }
}
