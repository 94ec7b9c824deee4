//! The files that an export comes to: one for each scene or row, in each language.

use std::path::PathBuf;

use indexmap::IndexSet;

use super::notes::ExportNotes;
use super::order::{ExportOrder, OrderedContent};
use crate::bake::BakeOptions;
use crate::content::file_stems::{TakenStems, file_stem};
use crate::content::{Table, load_table, locale};
use crate::editor::state::table::shown_column;
use crate::project::edits::ProjectItem;
use crate::project::{Scene, scene_for_row};
use crate::runtime::Problem;

/// One file of an export.
pub(super) struct ExportPiece {
    pub scene: Scene,
    pub options: BakeOptions,
    pub path: PathBuf,
}

/// A table may have millions, so each is made when its turn comes.
pub(super) enum Pieces {
    Scenes(Vec<ExportPiece>),
    Rows {
        table: Table,
        /// Each is a row and a column.
        cells: Vec<[usize; 2]>,
    },
}

impl Pieces {
    /// What is wrong with a table's rows goes to `notes`.
    pub fn of(order: &ExportOrder, notes: &mut ExportNotes) -> Result<Self, Problem> {
        let OrderedContent::Rows { table, options } = &order.content else {
            return Ok(Self::Scenes(scene_pieces(order)));
        };
        let table = load_table(table, options)?;
        for problem in &table.problems {
            notes.add(problem, None);
        }
        let shown = shown_column(&table, &order.project, order.locale.as_deref());
        let columns = (0..table.locales.len()).filter(|column| order.all_languages || *column == shown);
        let mut cells = Vec::new();
        for (index, row) in table.rows.iter().enumerate() {
            let present = columns
                .clone()
                .filter(|column| row.absent.binary_search(column).is_err());
            cells.extend(present.map(|column| [index, column]));
        }
        Ok(Self::Rows { table, cells })
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Scenes(pieces) => pieces.len(),
            Self::Rows { cells, .. } => cells.len(),
        }
    }

    pub fn in_turn(self, order: &ExportOrder) -> Box<dyn Iterator<Item = ExportPiece> + '_> {
        match self {
            Self::Scenes(pieces) => Box::new(pieces.into_iter()),
            Self::Rows { table, cells } => Box::new(cells.into_iter().map(move |cell| row_piece(order, &table, cell))),
        }
    }
}

/// Its path is the one that the `batch` command gives it.
fn row_piece(order: &ExportOrder, table: &Table, [row, column]: [usize; 2]) -> ExportPiece {
    let row = &table.rows[row];
    let code = &table.locales[column];
    ExportPiece {
        scene: scene_for_row(&order.project, &order.scene, table, row, column),
        options: options_for(order.scene_index, Some(code)),
        path: order.path.join(code).join(order.kind.file_name(&row.file_stem())),
    }
}

fn scene_pieces(order: &ExportOrder) -> Vec<ExportPiece> {
    if !order.fills_folder {
        return vec![ExportPiece {
            scene: order.scene.clone(),
            options: options_for(order.scene_index, order.locale.as_deref()),
            path: order.path.clone(),
        }];
    }
    let project = &order.project;
    let scenes: Vec<(usize, &Scene)> = match order.content {
        OrderedContent::AllScenes => project.scenes.iter().enumerate().collect(),
        _ => vec![(order.scene_index, &order.scene)],
    };
    let languages = languages_of(order, &scenes);
    let mut taken = TakenStems::default();
    let mut pieces = Vec::new();
    for (index, scene) in scenes {
        for language in &languages {
            let mut name = ProjectItem::Scene(index).name(project).to_string();
            if let Some(code) = language {
                name += &format!("-{code}");
            }
            // Two scenes may have the very same name.
            while taken.has_twin_of(&name) {
                name += &format!(" {}", index + 1);
            }
            pieces.push(ExportPiece {
                scene: scene.clone(),
                options: options_for(index, language.as_deref()),
                path: order.path.join(order.kind.file_name(&file_stem(&name, false))),
            });
        }
    }
    pieces
}

/// None stands for the scenes' own text, where the project does not say which language that is.
fn languages_of(order: &ExportOrder, scenes: &[(usize, &Scene)]) -> IndexSet<Option<String>> {
    if !order.all_languages {
        return [order.locale.clone()].into();
    }
    let translated = scenes.iter().flat_map(|(_, scene)| scene.translated_codes());
    let codes = [order.project.locale.as_ref()].into_iter().chain(translated.map(Some));
    codes.map(|code| code.map(|code| locale::canonical(code))).collect()
}

fn options_for(scene_index: usize, code: Option<&str>) -> BakeOptions {
    BakeOptions {
        locale: code.map(str::to_owned),
        ..BakeOptions::for_scene(scene_index)
    }
}
