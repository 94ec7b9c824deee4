//! `kinetype batch`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;

use super::console::{self, CommandResult};
use super::output_flags::OutputTarget;
use super::picture_flags::PictureFlags;
use super::problem_log::ProblemLog;
use super::rows::{TableBaker, TableCell};
use super::scene_flags::{ChosenScene, SceneFlags, hide_text_flag};
use super::staging::Staging;
use super::table_flags::TableFlags;
use super::values;
use super::watch::WatchFlag;
use crate::bake::BakeOutput;
use crate::content::Table;
use crate::export::{ExportFailure, Format, SceneExport, cores};
use crate::files::{self, AtomicFile};
use crate::markup::argument_names;
use crate::project::Project;
use crate::runtime::{Problem, ProblemKind, Severity, counted};

#[derive(Args)]
#[command(after_help = "Examples:
  kinetype batch dialogue.kinetype.json --strings lines.csv -o baked
  kinetype batch banner.kinetype.json --strings de.po -o pictures --format webp")]
#[command(mut_args = hide_text_flag)]
pub(super) struct BatchCommand {
    #[command(flatten)]
    scene: SceneFlags,
    /// A CSV, TSV or PO file: a key column, and one column a language
    #[arg(long, value_name = "TABLE")]
    strings: PathBuf,
    #[command(flatten)]
    table: TableFlags,
    /// The folder to fill, as DIR/LOCALE/KEY.EXT
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// ktb, json, or any format of `render`
    #[arg(long, value_name = "F", default_value = "ktb", value_parser = batch_format)]
    format: BatchFormat,
    /// Leave the layout and artwork out of baked files
    #[arg(long)]
    motion_only: bool,
    #[command(flatten)]
    watch: WatchFlag,
    #[command(flatten)]
    picture: PictureFlags,
}

#[derive(Clone, Copy)]
enum BatchFormat {
    Baked { extension: &'static str },
    Rendered(Format),
}

fn batch_format(name: &str) -> Result<BatchFormat, String> {
    if let Some(extension) = values::baked_extension(name) {
        return Ok(BatchFormat::Baked { extension });
    }
    let format = values::choice(name).map_err(|message| format!("it is not ktb or json, and {message}"))?;
    Ok(BatchFormat::Rendered(format))
}

impl BatchCommand {
    pub fn run(self) -> CommandResult {
        self.scene.refuse_text("batch")?;
        self.watch.repeat(&self.scene, |inputs| self.write_all(inputs))
    }

    fn write_all(&self, inputs: &mut Vec<PathBuf>) -> CommandResult {
        inputs.push(self.strings.clone());
        let chosen = self.scene.choose(inputs)?.into_template()?;
        let mut log = ProblemLog::default();
        let written = self.write_table(&chosen, inputs, &mut log);
        log.print_errors();
        let written = counted(written?, "file");
        console::print(|out| writeln!(out, "wrote {written} to {}", self.output.display()))?;
        if log.error_count > 0 {
            let message = format!("{} above left files unwritten", counted(log.error_count, "error"));
            return Err(Problem::error(ProblemKind::Unfinished, message)
                .in_file(&self.strings)
                .into());
        }
        Ok(())
    }

    /// Returns how many cells were written.
    fn write_table(&self, chosen: &ChosenScene, inputs: &[PathBuf], log: &mut ProblemLog) -> Result<usize, Problem> {
        let table = self
            .table
            .load(&self.strings, &chosen.project, chosen.options.locale.as_deref(), log)?;
        let baker = TableBaker {
            project: &chosen.project,
            template: &chosen.scene,
            options: &chosen.options,
            shaper: &chosen.shaper,
            table: &table,
            path: &self.strings,
            needs_fingerprints: matches!(
                self.format,
                BatchFormat::Baked { .. } | BatchFormat::Rendered(Format::Html)
            ),
        };
        if table.rows.is_empty() {
            return Ok(0);
        }
        let template = baker.ready_template()?;
        chosen.check_variables(
            baker
                .cells()?
                .map(|cell| template.whole_scene(cell.row_index, cell.column)),
        )?;
        log.add(self.sample_argument_warning(chosen, &table));
        self.name_twins(&table);
        for code in &table.locales[baker.columns()?] {
            let folder = self.output.join(code);
            std::fs::create_dir_all(&folder).map_err(|error| files::write_error(&folder, &error))?;
        }
        // One thread more than there are cores, since one at a time waits for the disk.
        let threads = self.picture.threads().unwrap_or(cores() + 1);
        let staging = Staging::default();
        let mut written = 0;
        baker.bake_all(
            threads,
            |cell, mut output| {
                let more_warnings = self.write_cell(cell, &chosen.project, &output, inputs, &staging)?;
                output.warnings.extend(more_warnings);
                Ok(output.warnings)
            },
            |found| {
                let has_failed = found
                    .problems
                    .iter()
                    .any(|problem| problem.severity() == Severity::Error);
                written += usize::from(!has_failed);
                log.add(found.problems);
            },
        )?;
        let failures = staging.finish();
        written -= failures.len();
        log.add(failures);
        Ok(written)
    }

    /// A scene's arguments are mostly there to be seen in the editor, and a baked file cannot be given others.
    fn sample_argument_warning(&self, chosen: &ChosenScene, table: &Table) -> Option<Problem> {
        let arguments = &chosen.scene.arguments;
        if arguments.is_empty() {
            return None;
        }
        let texts = table.rows.iter().flat_map(|row| row.texts.iter().chain(&row.source));
        let names = texts.flat_map(|text| argument_names(text));
        let mut used: BTreeSet<(&str, &String)> = names.filter_map(|name| arguments.find_with_name(name)).collect();
        used.retain(|(name, _)| !self.scene.gives_argument(name));
        if used.is_empty() {
            return None;
        }
        let listed: Vec<String> = used
            .iter()
            .map(|(name, value)| format!("{{{name}}} as \"{value}\""))
            .collect();
        let message = format!(
            "the scene's own arguments are baked into the rows that use them: {}; \
             give the value that you mean with --arg",
            listed.join(", ")
        );
        Some(chosen.locate(Problem::warning(ProblemKind::MissingArgument, message)))
    }

    /// A game could not guess these files' names.
    fn name_twins(&self, table: &Table) {
        let _ = console::print(|out| {
            for row in table.rows.iter().filter(|row| row.has_twin) {
                let key = row.shown_key();
                let stem = row.file_stem();
                writeln!(
                    out,
                    "\"{key}\" is written as {stem}, since some disks take it for an earlier key"
                )?;
            }
            Ok(())
        });
    }

    /// Returns the export's warnings.
    fn write_cell(
        &self,
        cell: TableCell<'_>,
        project: &Project,
        output: &BakeOutput,
        inputs: &[PathBuf],
        staging: &Staging,
    ) -> Result<Vec<Problem>, Problem> {
        let path = self.path_of(cell);
        let baked = &output.baked;
        let BatchFormat::Rendered(format) = self.format else {
            files::ensure_not_input(&path, inputs)?;
            let baked = if self.motion_only { &baked.motion_only() } else { baked };
            staging.add(AtomicFile::holding(&path, &baked.content_for(&path)?)?);
            return Ok(Vec::from_iter(output.media.left_out_of_baked_file()));
        };
        let scene = SceneExport::new(project, output);
        let exported = self
            .picture
            .export_on_this_thread(&scene, OutputTarget { path: &path, format }, inputs);
        exported.map_err(|failure| match failure {
            ExportFailure::Problem(problem) => problem,
            ExportFailure::Cancelled | ExportFailure::PipeClosed => {
                Problem::error(ProblemKind::Unfinished, "interrupted")
            }
        })
    }

    fn path_of(&self, cell: TableCell<'_>) -> PathBuf {
        let stem = cell.row.file_stem();
        let name = match self.format {
            BatchFormat::Baked { extension } => format!("{stem}.{extension}"),
            BatchFormat::Rendered(format) => format.file_name(&stem),
        };
        self.output.join(cell.locale).join(name)
    }
}
