//! Makes the draw list of a frame.

use std::sync::Arc;

use super::glyphs::GlyphGatherer;
use super::items::{ItemDrawer, ScenePlace};
use super::run::{GlyphRun, PlacedRun, Role};
use super::{DrawList, Purpose, Shapes, View};
use crate::runtime::{Artwork, Drawable, Frame};

/// Keep one from frame to frame: it then allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct DrawListBuilder {
    list: DrawList,
    gatherer: GlyphGatherer,
    /// Room for one item's glyphs at a time.
    item_frame: Frame,
}

impl DrawListBuilder {
    /// The artwork of the last list.
    pub fn artwork(&self) -> &Arc<Artwork> {
        self.list.shapes().artwork()
    }

    /// Trades what it knows of an artwork for `shapes`. So one builder serves many scenes in turn, and allocates nothing.
    #[cfg(feature = "render")]
    pub fn swap_shapes(&mut self, shapes: &mut Shapes) {
        std::mem::swap(self.list.shapes_mut(), shapes);
    }

    /// The list of one frame, without the scene's background.
    pub fn build(&mut self, scene: Drawable<'_>, frame: &Frame, view: View, purpose: Purpose) -> &DrawList {
        self.start_list(scene);
        let Some(items) = scene.items else {
            self.gatherer
                .add(&mut self.list, main_text(scene, frame, view, purpose));
            return &self.list;
        };
        let mut drawer = ItemDrawer {
            scene,
            items,
            text_frame: frame,
            view: view.matrix(),
            purpose,
            list: &mut self.list,
            gatherer: &mut self.gatherer,
            frame: &mut self.item_frame,
        };
        let place = ScenePlace {
            clock: scene.motion.clock_of(frame),
            to_output: view.matrix(),
        };
        drawer.add_items(0..items.own_count, place);
        &self.list
    }

    /// The list of some glyphs, which are in order, of a scene that [`super::draws_glyphs_alone`].
    #[cfg(feature = "render")]
    pub fn build_glyphs(
        &mut self,
        scene: Drawable<'_>,
        frame: &Frame,
        view: View,
        purpose: Purpose,
        glyphs: &[usize],
    ) -> &DrawList {
        self.start_list(scene);
        let text = main_text(scene, frame, view, purpose);
        self.gatherer.add_glyphs(&mut self.list, text, glyphs);
        &self.list
    }

    /// The last one that was built.
    pub fn list(&self) -> &DrawList {
        &self.list
    }

    /// The list for tracking one item's glyphs, which `frame` holds, in the coordinates of their layout.
    #[cfg(feature = "export")]
    pub fn build_item(
        &mut self,
        scene: Drawable<'_>,
        item: &crate::runtime::BakedItem,
        frame: &Frame,
        role: Role,
    ) -> &DrawList {
        self.start_list(scene);
        let glyphs = PlacedRun {
            run: GlyphRun::of_item(scene, item),
            frame,
            to_output: View::default().matrix(),
            view: View::default().matrix(),
            purpose: Purpose::Tracking,
            role,
        };
        self.gatherer.add(&mut self.list, glyphs);
        &self.list
    }

    fn start_list(&mut self, scene: Drawable<'_>) {
        if !Arc::ptr_eq(self.artwork(), scene.artwork) {
            self.list = DrawList::new(Shapes::new(scene.artwork.clone()));
        }
        self.list.clear();
    }
}

fn main_text<'a>(scene: Drawable<'a>, frame: &'a Frame, view: View, purpose: Purpose) -> PlacedRun<'a> {
    PlacedRun {
        run: GlyphRun::main_text(scene),
        frame,
        to_output: view.matrix(),
        view: view.matrix(),
        purpose,
        role: Role::Ink,
    }
}
