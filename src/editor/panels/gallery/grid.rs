//! How the gallery's tiles are laid out.

use egui::{Ui, Vec2};

use super::tile::Tile;

/// Tiles get smaller until this many are in sight.
const LEAST_IN_SIGHT: usize = 8;
const USUAL_WIDTH: f32 = 100.0;
/// A smaller tile has no room for its caption.
const LEAST_WIDTH: f32 = 64.0;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    columns: usize,
    tile_width: f32,
}

impl Grid {
    pub fn filling(room: Vec2, gap: Vec2) -> Self {
        let with_columns = |columns: usize| Self {
            columns,
            tile_width: ((room.x + gap.x) / columns as f32 - gap.x).floor().max(8.0),
        };
        let columns_of = |width: f32| (((room.x + gap.x) / (width + gap.x)) as usize).max(1);
        let shows_enough = |grid: &Self| {
            let rows = ((room.y + gap.y) / (Tile::height(grid.tile_width) + gap.y)) as usize;
            rows * grid.columns >= LEAST_IN_SIGHT
        };
        let widest = columns_of(1.4 * USUAL_WIDTH).max(columns_of(USUAL_WIDTH).min(2));
        let narrowest = columns_of(LEAST_WIDTH);
        let mut grids = (widest..=narrowest).map(with_columns);
        grids.find(shows_enough).unwrap_or(with_columns(narrowest))
    }

    /// `show_tile` is given each of `tiles`, and the width of a column.
    pub fn show<T>(self, ui: &mut Ui, tiles: &[T], mut show_tile: impl FnMut(&mut Ui, &T, f32)) {
        for row in tiles.chunks(self.columns) {
            ui.horizontal(|ui| {
                for tile in row {
                    show_tile(ui, tile, self.tile_width);
                }
            });
        }
    }
}
