//! The names of fonts, drawn in their own faces. Each is set when its row first comes into sight.

use std::collections::HashMap;

use egui::{Color32, Rect, Ui, vec2};

use super::camera::{CanvasCamera, cell_rect};
use super::painting::paint_text;
use super::picture::BakedPicture;
use super::theme::{self, Palette};
use crate::bake::{BakeOptions, Baker};
use crate::project::{Length, Project, ResolvedStyle, Scene, Style};
use crate::runtime::{Baked, Color};
use crate::text::{FamilySample, Shaper};

/// In points.
const SIZE: f64 = 15.0;
/// Each may read a file, so a fast scroll spreads them over frames.
const MOST_SET_IN_A_FRAME: usize = 4;
/// The most room that a sample takes from a name beside it.
const SAMPLE_WIDTH: f32 = 70.0;

pub(super) struct FontFaces {
    /// It has the font files of the open project, and nothing else.
    project: Project,
    shaper: Shaper,
    /// Those of the rows in sight. None for a face that has nothing to show.
    faces: HashMap<String, Option<SetFace>>,
}

struct SetFace {
    is_name: bool,
    baked: Baked,
    /// Around its letters, on its canvas.
    bounds: Rect,
    picture: BakedPicture,
}

impl FontFaces {
    pub fn new(project: &Project) -> Self {
        Self {
            project: Project {
                fonts: project.fonts.clone(),
                folder: project.folder.clone(),
                assets: project.assets.clone(),
                ..Project::default()
            },
            shaper: Shaper::new(),
            faces: HashMap::new(),
        }
    }

    /// Sets some of the families that have come into sight, and forgets those that have left it.
    pub fn keep_only(&mut self, ui: &Ui, families: &[&str]) {
        self.faces.retain(|family, _| families.contains(&family.as_str()));
        let mut missing = families.to_vec();
        missing.retain(|family| !self.faces.contains_key(*family));
        if missing.len() > MOST_SET_IN_A_FRAME {
            ui.request_repaint();
        }
        for family in missing.into_iter().take(MOST_SET_IN_A_FRAME) {
            let face = self.set(family, Palette::of(ui).text);
            self.faces.insert(family.to_owned(), face);
        }
    }

    fn set(&self, family: &str, color: Color32) -> Option<SetFace> {
        let asked = ResolvedStyle {
            font: Some(family.to_owned()),
            ..ResolvedStyle::default()
        };
        let sample = self.shaper.family_sample(&self.project, &asked)?;
        let scene = Scene {
            text: match &sample {
                FamilySample::Name => family.to_owned(),
                FamilySample::Letters(letters) => letters.clone(),
            },
            markup: false,
            style: Style {
                font: asked.font,
                size: Some(Length::Pixels(SIZE)),
                color: Some(Color::from_rgba8(color.to_array())),
                wrap: Some(false),
                ..Style::default()
            },
            ..Scene::default()
        };
        let mut baker = Baker::new(Some(Box::new(self.shaper.clone())));
        let baked = baker.bake(&self.project, &scene, &BakeOptions::default()).ok()?.baked;
        let layout = baked.layout.as_ref()?;
        let cells = (0..layout.cells.len()).map(|glyph| cell_rect(layout.resting_cell(glyph)));
        let bounds = cells.fold(Rect::NOTHING, Rect::union);
        bounds.is_positive().then(|| SetFace {
            is_name: sample == FamilySample::Name,
            baked,
            bounds,
            picture: BakedPicture::default(),
        })
    }

    /// A name that its face cannot spell is in the editor's font, with some of the face's letters at the right.
    pub fn paint(&mut self, ui: &Ui, family: &str, rect: Rect) {
        let mut name_room = rect;
        if let Some(Some(face)) = self.faces.get_mut(family) {
            if face.is_name {
                return face.paint(ui, rect);
            }
            let sample_room = rect.with_min_x(rect.right() - face.bounds.width().min(SAMPLE_WIDTH));
            face.paint(ui, sample_room);
            name_room.max.x = sample_room.left() - 6.0;
        }
        paint_text(ui.painter(), name_room, family, theme::body(), Palette::of(ui).text);
    }
}

impl SetFace {
    /// From the left of `room`, and smaller if it is too wide for that.
    fn paint(&mut self, ui: &Ui, room: Rect) {
        let zoom = (room.width() / self.bounds.width()).min(1.0);
        let camera = CanvasCamera {
            origin: room.left_center() - self.bounds.left_center().to_vec2() * zoom,
            zoom,
        };
        // A slanted or swashed letter reaches out of its cell.
        let reach = room.expand2(vec2(4.0, 0.0));
        let frame = self.baked.frame_at(0.0);
        self.picture.paint(ui.painter(), reach, &self.baked, &frame, camera);
    }
}
