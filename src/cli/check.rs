//! `kinetype check`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::{self, CommandResult};
use super::problem_log::ProblemLog;
use super::rows::{CellProblems, TableBaker, TableCell};
use super::scene_flags::{baker_with, load_project};
use super::table_flags::TableFlags;
use crate::bake::{BakeOptions, BakeOutput, CheckedCues, check_definitions, check_scene};
use crate::content::{differences, foreign_markup};
use crate::export::cores;
use crate::markup::{missing_plural_forms, with_all_branches};
use crate::project::{LoadedProject, Project};
use crate::runtime::{Problem, ProblemKind, counted};
use crate::text::Shaper;

#[derive(Args)]
#[command(after_help = "Example:\n  kinetype check dialogue.kinetype.json --strings lines.csv --strict")]
pub(super) struct CheckCommand {
    /// The projects
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also check each row and language of a CSV, TSV or PO file
    #[arg(long, value_name = "TABLE")]
    strings: Option<PathBuf>,
    /// The scene that plays the table's rows [default: the first]
    #[arg(long, value_name = "NAME", requires = "strings")]
    scene: Option<String>,
    /// The one language of the table to check, which is also that of a table that names none
    #[arg(long, value_name = "CODE", requires = "strings")]
    locale: Option<String>,
    #[command(flatten)]
    table: TableFlags,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

impl CheckCommand {
    pub fn run(self) -> CommandResult {
        let shaper = Shaper::new();
        let mut failed = 0;
        for file in &self.files {
            let mut log = ProblemLog::default();
            if let Err(error) = self.check(file, &shaper, &mut log) {
                log.add([error.in_file(file)]);
            }
            log.print_errors();
            let passes = self.print_verdict(file, &log);
            if !passes {
                failed += 1;
            }
        }
        if failed > 0 {
            let message = format!("{} did not pass", counted(failed, "project"));
            return Err(Problem::error(ProblemKind::Unfinished, message).into());
        }
        Ok(())
    }

    /// Returns whether the project passes.
    fn print_verdict(&self, file: &Path, log: &ProblemLog) -> bool {
        let errors = log.error_count;
        let warnings = log.warning_count;
        let passes = errors == 0 && (warnings == 0 || !self.strict);
        let mut summary = format!("{}: {}", file.display(), if passes { "ok" } else { "failed" });
        for (count, noun) in [(errors, "error"), (warnings, "warning")] {
            if count > 0 {
                summary += &format!(", {}", counted(count, noun));
            }
        }
        // The verdict stands even when nobody reads it.
        let _ = console::print(|out| writeln!(out, "{summary}"));
        passes
    }

    /// Fails with an error that leaves nothing more to check.
    fn check(&self, file: &Path, shaper: &Shaper, log: &mut ProblemLog) -> Result<(), Problem> {
        let LoadedProject { project, warnings } = load_project(file)?;
        let mut problems = warnings;
        problems.extend(check_definitions(&project));
        let mut baker = baker_with(shaper);
        for index in 0..project.scenes.len() {
            problems.extend(check_scene(&mut baker, &project, index, CheckedCues::All));
            baker.forget_scene();
        }
        let located = problems.into_iter().map(|problem| problem.in_file(file));
        log.add(Problem::distinct(located.collect()));
        // This fails for a project with no scenes.
        project.scene_index(None)?;
        match &self.strings {
            Some(path) if log.error_count == 0 => self.check_table(&project, path, shaper, log),
            _ => Ok(()),
        }
    }

    fn check_table(
        &self,
        project: &Project,
        path: &Path,
        shaper: &Shaper,
        log: &mut ProblemLog,
    ) -> Result<(), Problem> {
        let table = self.table.load(path, project, self.locale.as_deref(), log)?;
        let mut template = project.scenes[project.scene_index(self.scene.as_deref())?].clone();
        // Its translations would be copied for each cell.
        template.set_text(String::new(), None);
        let options = BakeOptions {
            locale: self.locale.clone(),
            ..BakeOptions::default()
        };
        let baker = TableBaker {
            project,
            template: &template,
            options: &options,
            shaper,
            table: &table,
            path,
            needs_fingerprints: false,
        };
        let source_column = table.source_column(project.locale.as_deref());
        baker.bake_all(
            cores(),
            |cell, output| Ok(cell_warnings(project, cell, source_column, output)),
            |found| report_cell(found, log),
        )
    }
}

fn report_cell(CellProblems { cell, problems }: CellProblems<'_>, log: &mut ProblemLog) {
    if problems.is_empty() {
        return;
    }
    let count = counted(problems.len(), "problem");
    let _ = console::print(|out| writeln!(out, "{} [{}]: {count}", cell.row.shown_key(), cell.locale));
    log.add(problems);
}

fn cell_warnings(project: &Project, cell: TableCell<'_>, source_column: usize, output: BakeOutput) -> Vec<Problem> {
    let mut warnings = output.warnings;
    // A game gives arguments their values as it runs, so here only a difference from the source is a fault.
    warnings.retain(|warning| warning.kind() != ProblemKind::MissingArgument);
    let source = cell.row.source.as_ref().unwrap_or(&cell.row.texts[source_column]);
    let text = &cell.row.texts[cell.column];
    warnings.extend(foreign_markup(&with_all_branches(text, project)));
    warnings.extend(missing_plural_forms(text, project, cell.locale));
    if !text.is_empty() && !source.is_empty() {
        warnings.extend(differences(source, text, project));
    }
    if output.overflows {
        let message = "the text overflows the canvas; shorten it, or set the style's overflow to shrink or page";
        warnings.push(Problem::warning(ProblemKind::Overflow, message));
    }
    warnings
}
