//! What a user can say about a table that the file itself leaves open.

use serde::{Deserialize, Serialize};

use crate::files::TableReading;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TableOptions {
    /// The name of a legacy encoding.
    pub encoding: Option<String>,
    /// The columns that are languages, each as a heading, a code or `HEADING=CODE`. If empty, the headings decide.
    pub languages: Vec<String>,
    /// Whether `\n` and the like are escapes. If none, the header decides.
    pub escapes: Option<bool>,
    /// The language of a table that names none.
    pub locale: Option<String>,
    /// Stands in for `locale`, except in a PO file, which is a translation.
    pub project_locale: Option<String>,
}

impl TableOptions {
    /// What a pack keeps of them.
    pub fn reading(&self) -> TableReading {
        TableReading {
            encoding: self.encoding.clone(),
            languages: self.languages.clone(),
            escapes: self.escapes,
            locale: self.locale.clone(),
        }
    }

    /// Takes from a pack whatever has not been said here.
    pub fn fill_from(&mut self, packed: TableReading) {
        self.encoding = self.encoding.take().or(packed.encoding);
        self.escapes = self.escapes.or(packed.escapes);
        // A command's locale also chooses among the languages, so it cannot overrule what the table's own is.
        self.locale = packed.locale.or(self.locale.take());
        if self.languages.is_empty() {
            self.languages = packed.languages;
        }
    }
}
