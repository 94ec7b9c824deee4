//! Text that arrives from outside a project: string tables and subtitles.

mod cells;
mod columns;
mod delimited;
mod entry_keys;
mod escapes;
pub(crate) mod file_stems;
mod foreign_markup;
mod header;
mod language;
mod language_names;
mod lines;
mod load;
pub(crate) mod locale;
mod locale_index;
mod options;
mod plural_formula;
mod plurals;
mod po;
mod po_entries;
mod po_string;
mod review;
mod shifted_rows;
mod subtitles;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod text_column;

#[cfg(fuzzing)]
pub(crate) use delimited::parse_delimited;
pub(crate) use foreign_markup::foreign_markup;
pub(crate) use language_names::english_name;
pub(crate) use lines::TableLines;
pub(crate) use load::{TableFile, load_subtitles, load_table, table_from_bytes};
pub(crate) use locale_index::LocaleIndex;
pub(crate) use options::TableOptions;
#[cfg(fuzzing)]
pub(crate) use po::parse_po;
pub(crate) use review::differences;
#[cfg(feature = "editor")]
pub(crate) use subtitles::SubtitleFormat;
pub(crate) use subtitles::{Cue, CuePages, Edge, LinePlace, Subtitles};
pub(crate) use table::{Table, TableRow};
