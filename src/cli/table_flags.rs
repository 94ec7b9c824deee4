//! The flags that say how `batch`, `check` and `pack` read a string table.

use std::path::Path;

use clap::Args;
use clap::builder::BoolishValueParser;

use super::console;
use super::problem_log::ProblemLog;
use crate::content::{Table, TableOptions, load_table, table_from_bytes};
use crate::project::Project;
use crate::runtime::Problem;

#[derive(Args)]
pub(super) struct TableFlags {
    /// The table's encoding, if it is not Unicode: windows-1251, shift_jis and so on
    #[arg(long, value_name = "NAME", requires = "strings")]
    encoding: Option<String>,
    /// The table's columns that are languages, each as its heading, its code or HEADING=CODE
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "strings")]
    languages: Vec<String>,
    /// Whether \n in a CSV or TSV file is a line break: on or off [default: on for Unreal's and Godot's]
    #[arg(long, value_name = "WHEN", value_parser = BoolishValueParser::new(), hide_possible_values = true, requires = "strings")]
    escapes: Option<bool>,
}

impl TableFlags {
    pub fn options(&self, project: &Project, locale: Option<&str>) -> TableOptions {
        TableOptions {
            encoding: self.encoding.clone(),
            languages: self.languages.clone(),
            escapes: self.escapes,
            locale: locale.map(str::to_owned),
            project_locale: project.locale.clone(),
        }
    }

    /// Reads the table from the disk, or else from the project's pack, says which of its columns were read, and moves its problems to `log`.
    pub fn load(
        &self,
        path: &Path,
        project: &Project,
        locale: Option<&str>,
        log: &mut ProblemLog,
    ) -> Result<Table, Problem> {
        let mut options = self.options(project, locale);
        let mut table = match project.assets.pack().and_then(|pack| pack.table(path)) {
            Some(packed) if !path.exists() => {
                options.fill_from(packed.entry.table.clone().unwrap_or_default());
                table_from_bytes(path, &packed.bytes, &options)?
            }
            _ => load_table(path, &options)?,
        };
        // The work goes on even when nobody reads this.
        let _ = console::print(|out| writeln!(out, "{}: {}", path.display(), table.column_summary()));
        log.add(std::mem::take(&mut table.problems));
        Ok(table)
    }
}
