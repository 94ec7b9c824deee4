//! Baking every row and language of a string table, on all cores.

use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};

use super::console;
use super::scene_flags::baker_with;
use crate::bake::{BakeOptions, BakeOutput, Baker};
use crate::content::{LocaleIndex, Table, TableRow, english_name, locale};
use crate::project::{Locale, Project, Scene, TableTemplate};
use crate::runtime::{FieldPath, Place, Problem, ProblemKind, Severity, counted, locked};
use crate::text::Shaper;

/// How many cells are baked before their problems are handed on.
const CHUNK_CELLS: usize = 2048;
/// Texts of more bytes than this are baked one at a time, since each may take much of the memory.
const LARGE_TEXT: usize = 50_000;
/// Scenes with more bytes of images than this are written one at a time.
const LARGE_IMAGES: usize = 32 << 20;

/// A table with the scene that is its template.
pub(super) struct TableBaker<'a> {
    pub project: &'a Project,
    pub template: &'a Scene,
    pub options: &'a BakeOptions,
    /// All threads share its fonts.
    pub shaper: &'a Shaper,
    pub table: &'a Table,
    pub path: &'a Path,
    /// Whether the bakes' fingerprints are written anywhere. They hash the anchors' matches in every language.
    pub needs_fingerprints: bool,
}

/// One row in one language.
#[derive(Clone, Copy)]
pub(super) struct TableCell<'a> {
    pub row: &'a TableRow,
    pub row_index: usize,
    pub column: usize,
    pub locale: &'a str,
}

/// What was wrong with one cell: one error, or some warnings. Each names the key and the language.
pub(super) struct CellProblems<'a> {
    pub cell: TableCell<'a>,
    pub problems: Vec<Problem>,
}

/// What one thread keeps from cell to cell, so that its compiled blueprints serve them all.
struct CellBaker<'a> {
    baker: Baker,
    /// With the locales of one language at a time.
    project: Project,
    locales: LocaleIndex<'a, Locale>,
}

impl<'a> TableBaker<'a> {
    /// Row by row, every cell, or those of the language that the options name.
    pub fn cells(&self) -> Result<impl Iterator<Item = TableCell<'a>> + Clone + use<'a>, Problem> {
        let columns = self.columns()?;
        let table = self.table;
        Ok(table.rows.iter().enumerate().flat_map(move |(row_index, row)| {
            let present = columns
                .clone()
                .filter(|column| row.absent.binary_search(column).is_err());
            present.map(move |column| TableCell {
                row,
                row_index,
                column,
                locale: &table.locales[column],
            })
        }))
    }

    pub fn columns(&self) -> Result<Range<usize>, Problem> {
        let code = match &self.options.locale {
            Some(code) if !self.table.locales.is_empty() => code,
            _ => return Ok(0..self.table.locales.len()),
        };
        let Some(&column) = self.table.columns_for(code).first() else {
            let known = self.table.locales.join(", ");
            let message = format!(
                "no column is for \"{}\"; the table has {known}",
                locale::canonical(code)
            );
            return Err(Problem::error(ProblemKind::UnknownName, message).in_file(self.path));
        };
        Ok(column..column + 1)
    }

    /// Bakes each cell and hands it to `finish`, which returns the warnings to keep. `report` is then given every
    /// cell, in order.
    pub fn bake_all(
        &self,
        threads: usize,
        finish: impl Fn(TableCell<'a>, BakeOutput) -> Result<Vec<Problem>, Problem> + Sync,
        mut report: impl FnMut(CellProblems<'a>),
    ) -> Result<(), Problem> {
        let mut cells = self.cells()?;
        let count = cells.clone().count();
        let threads = threads.min(count).max(1);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(|error| {
                Problem::error(
                    ProblemKind::Unfinished,
                    format!("{} could not be started: {error}", counted(threads, "thread")),
                )
            })?;
        let bakers: Vec<Mutex<CellBaker<'a>>> = (0..threads).map(|_| Mutex::new(self.new_baker())).collect();
        let large_baker = Mutex::new(self.new_baker());
        let template = self.ready_template()?;
        let bar = console::progress_bar(count, "texts");
        let problems_of = |&cell: &TableCell<'a>| {
            let scene = if self.needs_fingerprints {
                template.whole_scene(cell.row_index, cell.column)
            } else {
                template.narrowed_scene(cell.row_index, cell.column)
            };
            let is_large = scene.main_text().len() > LARGE_TEXT;
            // What images take is known only after the bake.
            let baker = if is_large || self.may_show_images(&scene) {
                &large_baker
            } else {
                &bakers[rayon::current_thread_index().unwrap_or(0)]
            };
            let mut baker = locked(baker);
            let baked = self.bake(cell, &scene, &mut baker);
            let has_large_images = baked
                .as_ref()
                .is_ok_and(|output| output.baked.image_bytes() > LARGE_IMAGES);
            if !is_large && !has_large_images {
                drop(baker);
            }
            let problems = baked
                .and_then(|output| finish(cell, output))
                .unwrap_or_else(|error| vec![error]);
            bar.inc(1);
            let problems = problems.iter().map(|problem| self.in_cell(cell, problem)).collect();
            CellProblems { cell, problems }
        };
        loop {
            let chunk: Vec<TableCell<'a>> = cells.by_ref().take(CHUNK_CELLS).collect();
            if chunk.is_empty() {
                return Ok(());
            }
            // Cells differ much in cost, so they are handed out one at a time.
            let findings: Vec<_> = pool.install(|| chunk.par_iter().with_max_len(1).map(problems_of).collect());
            bar.suspend(|| findings.into_iter().for_each(&mut report));
        }
    }

    pub fn ready_template(&self) -> Result<TableTemplate<'a>, Problem> {
        TableTemplate::new(self.project, self.template, self.table)
    }

    fn may_show_images(&self, scene: &Scene) -> bool {
        let has_image_tag = || scene.main_text().to_ascii_lowercase().contains("img");
        !self.project.images.is_empty() && (!scene.items.is_empty() || has_image_tag())
    }

    /// The way to a field of the text that each cell replaces.
    fn main_field(&self, name: &str) -> FieldPath {
        let options = BakeOptions {
            item_index: self.template.main_item(),
            ..BakeOptions::default()
        };
        options.path_of(name)
    }

    fn new_baker(&self) -> CellBaker<'a> {
        CellBaker {
            baker: baker_with(self.shaper),
            project: self.project.clone(),
            locales: LocaleIndex::new(&self.project.locales),
        }
    }

    fn bake(&self, cell: TableCell<'_>, scene: &Scene, kept: &mut CellBaker<'_>) -> Result<BakeOutput, Problem> {
        let options = BakeOptions {
            locale: Some(cell.locale.to_owned()),
            scene_index: None,
            ..self.options.clone()
        };
        kept.project.locales.0 = kept.locales.narrowed(&[cell.locale]);
        let mut output = kept.baker.bake(&kept.project, scene, &options)?;
        // The bake does not know what stands in for a missing text, so its warning gives way to one that does.
        let translations = Place::Field(self.main_field("translations"));
        output.warnings.retain(|warning| *warning.place() != translations);
        output.warnings.splice(0..0, self.missing_translation(cell));
        Ok(output)
    }

    fn missing_translation(&self, cell: TableCell<'_>) -> Option<Problem> {
        if self.table.translation(cell.row, cell.column).is_some() {
            return None;
        }
        let own = self.project.locale.as_deref().map(locale::canonical);
        let stand_in = self.table.stand_in_column(cell.row, own.as_deref());
        let stand_in = stand_in.map(|column| self.table.locales[column].as_str());
        let is_cells_language = |code: &str| locale::language_of(code) == locale::language_of(cell.locale);
        if own.as_deref().is_some_and(is_cells_language) && stand_in.is_none_or(is_cells_language) {
            return None;
        }
        let shown = match stand_in.map(|code| (code, english_name(code))) {
            Some((code, Some(name))) => format!("the {name} text (\"{code}\")"),
            Some((code, None)) => format!("the text for \"{code}\""),
            None => "the source text".to_owned(),
        };
        let message = format!(
            "there is no text for \"{}\", so {shown} is shown; add a translation",
            cell.locale
        );
        Some(Problem::warning(ProblemKind::Translation, message))
    }

    /// The same problem, placed at the cell's line of the table.
    fn in_cell(&self, cell: TableCell<'_>, problem: &Problem) -> Problem {
        let detail = match problem.place() {
            Place::Text { line: 1, column, .. } => format!("column {column}: {}", problem.message()),
            Place::Text { line, column, .. } => format!("line {line}, column {column}: {}", problem.message()),
            Place::Field(path) if *path == self.main_field("text") => problem.message().to_owned(),
            _ => problem.to_string(),
        };
        let message = format!("{} [{}]: {detail}", cell.row.shown_key(), cell.locale);
        let moved = match problem.severity() {
            Severity::Error => Problem::error(problem.kind(), message),
            Severity::Warning => Problem::warning(problem.kind(), message),
        };
        moved.at(Place::line(cell.row.line)).in_file(self.path)
    }
}
