//! `kinetype pack`.

use std::collections::HashMap;
use std::path::PathBuf;

use clap::Args;

use super::console::{self, CommandError, CommandResult};
use super::scene_flags::load_project;
use super::table_flags::TableFlags;
use crate::export::{FileSize, FinishedPack, PackJob, TableToPack};
use crate::files;
use crate::runtime::counted;

#[derive(Args)]
#[command(after_help = "Example:\n  kinetype pack dialogue.kinetype.json --table lines.csv -o dialogue.ktp")]
pub(super) struct PackCommand {
    /// The project
    file: PathBuf,
    /// The .ktp file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// A CSV, TSV or PO file to put in too; repeatable
    #[arg(long = "table", alias = "strings", value_name = "TABLE")]
    strings: Vec<PathBuf>,
    /// The language of a table that names none
    #[arg(long, value_name = "CODE", requires = "strings")]
    locale: Option<String>,
    #[command(flatten)]
    table: TableFlags,
}

impl PackCommand {
    pub fn run(self) -> CommandResult {
        let name = self.output.display();
        if !files::has_pack_extension(&self.output) {
            return Err(CommandError::Usage(format!("{name}: a pack's name ends in .ktp")));
        }
        let loaded = load_project(&self.file)?;
        console::report(&loaded.warnings);
        let project = &loaded.project;
        let inputs = [project.named_files(), self.strings.clone(), vec![self.file.clone()]].concat();
        files::ensure_not_input(&self.output, &inputs)?;
        let table_at = |path: &PathBuf| TableToPack {
            path: path.clone(),
            options: self.table.options(project, self.locale.as_deref()),
        };
        let job = PackJob {
            project,
            tables: &Vec::from_iter(self.strings.iter().map(table_at)),
            edited_captions: &HashMap::new(),
            cancel: &console::INTERRUPTED,
        };
        let FinishedPack {
            bytes,
            file_count,
            font_notes,
            warnings,
        } = job.run().map_err(|error| error.in_file(&self.file))?;
        if console::INTERRUPTED.load(std::sync::atomic::Ordering::Relaxed) {
            return Err(CommandError::Interrupted);
        }
        for warning in warnings {
            console::report([&warning.in_file(&self.file)]);
        }
        files::write(&self.output, &bytes)?;
        console::print(|out| {
            for note in font_notes {
                writeln!(out, "{note}")?;
            }
            writeln!(
                out,
                "wrote {name}: {}, {}",
                counted(file_count, "file"),
                FileSize(bytes.len() as u64)
            )
        })
    }
}
