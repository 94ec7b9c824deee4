//! Draws frames of baked scenes with the chosen back end, and keeps each scene's caches.

use std::sync::Arc;

use super::Surface;
use super::fast::{FastBackend, FastScratch, ShapeCache};
use super::history::{History, Picture};
use super::motion_blur::SampleMean;
use super::skia::{SkiaBackend, SkiaImages};
use crate::runtime::draw::{DrawList, DrawListBuilder, Purpose, Smear, View};
use crate::runtime::{Baked, Frame, choice};

/// How many scenes keep their caches, for frames that show several.
const MOST_SCENES: usize = 8;

choice! {
    /// Which back end turns shapes into pixels. They differ only in how edges are smoothed.
    pub(crate) enum RendererKind {
        Fast = "fast",
        TinySkia = "tiny-skia",
    }
}

/// Keep one from frame to frame, for its caches.
#[derive(Default)]
pub(crate) struct Renderer {
    backends: Backends,
    /// The latest is last.
    scenes: Vec<SceneCache>,
    mean: SampleMean,
    /// None unless the last frame was all that its surface held.
    history: Option<History>,
}

#[derive(Default)]
struct SceneCache {
    builder: DrawListBuilder,
    shapes: BackendCaches,
}

/// What the back ends keep for all scenes.
#[derive(Default)]
pub(super) struct Backends {
    pub kind: RendererKind,
    scratch: FastScratch,
}

/// What the back ends have made of one artwork.
#[derive(Default)]
pub(super) struct BackendCaches {
    fast: ShapeCache,
    skia: SkiaImages,
}

impl Renderer {
    pub fn new(kind: RendererKind) -> Self {
        let mut renderer = Self::default();
        renderer.backends.kind = kind;
        renderer
    }

    /// Draws over what `surface` holds, and not the scene's background. A scene with no artwork draws nothing.
    pub fn draw(&mut self, baked: &Baked, frame: &Frame, view: View, surface: &mut Surface) {
        let Ok(scene) = baked.drawable() else {
            return;
        };
        let known = self
            .scenes
            .iter()
            .position(|cache| Arc::ptr_eq(cache.builder.artwork(), scene.artwork));
        let mut cache = known.map_or_else(SceneCache::default, |index| self.scenes.remove(index));
        let picture = Picture {
            baked,
            scene,
            frame,
            view,
        };
        // Looking for a smear builds other lists, so the last frame's is gone.
        if Smear::is_possible(scene, frame) {
            self.history = None;
        }
        let smear = Smear::find(&mut cache.builder, scene, frame, view, surface.size());
        let must_clear = surface.take_due_clearing();
        if must_clear && smear.is_none() && self.backends.kind == RendererKind::Fast {
            self.replace_picture(picture, &mut cache, surface);
        } else {
            self.history = None;
            surface.picture_number = None;
            if must_clear {
                surface.start_clearing();
                surface.finish_clearing();
            }
            self.draw_over(picture, smear, &mut cache, surface);
        }

        // A scene that only its cache still holds will not be drawn again.
        self.scenes
            .retain(|cache| Arc::strong_count(cache.builder.artwork()) > 1);
        self.scenes.drain(..self.scenes.len().saturating_sub(MOST_SCENES - 1));
        self.scenes.push(cache);
    }

    /// Draws in place of what `surface` holds, and only where that differs.
    fn replace_picture(&mut self, picture: Picture<'_>, cache: &mut SceneCache, surface: &mut Surface) {
        let SceneCache { builder, shapes } = cache;
        let known = self.history.take().filter(|history| history.leads_to(picture, surface));
        let is_known = known.is_some();
        let history = self.history.insert(known.unwrap_or_else(|| History::new(picture)));
        let windows = if is_known {
            history.advance(picture, builder, surface)
        } else {
            builder.build(
                picture.scene,
                picture.frame,
                picture.view,
                Purpose::Picture(surface.size()),
            );
            None
        };
        if let Some(windows) = windows {
            for window in windows {
                surface.set_window(window.clone());
                surface.clear_window();
                self.backends.draw(builder.list(), shapes, surface);
            }
            surface.set_window(surface.area());
        } else {
            surface.start_clearing();
            self.backends.draw(builder.list(), shapes, surface);
            surface.finish_clearing();
        }
        history.sign(surface);
    }

    fn draw_over(
        &mut self,
        picture: Picture<'_>,
        smear: Option<Smear<'_>>,
        cache: &mut SceneCache,
        surface: &mut Surface,
    ) {
        let SceneCache { builder, shapes } = cache;
        if let Some(smear) = &smear {
            self.mean.gather(smear, surface, |index, sample| {
                self.backends.draw(smear.sample(index, builder), shapes, sample);
            });
        }
        let list = builder.build(
            picture.scene,
            picture.frame,
            picture.view,
            Purpose::Picture(surface.size()),
        );
        self.backends.draw(list, shapes, surface);
        if let Some(smear) = &smear {
            self.mean.write(smear, surface);
        }
    }
}

impl Backends {
    /// `caches` must have served no other artwork than the list's.
    pub fn draw(&mut self, list: &DrawList, caches: &mut BackendCaches, surface: &mut Surface) {
        match self.kind {
            RendererKind::Fast => FastBackend::draw(list, &mut caches.fast, &mut self.scratch, surface),
            RendererKind::TinySkia => SkiaBackend::draw(list, &mut caches.skia, surface),
        }
    }
}
