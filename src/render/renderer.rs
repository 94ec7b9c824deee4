//! Draws frames of baked scenes with the chosen back end, and keeps each scene's caches.

use std::sync::Arc;

use super::Surface;
use super::fast::{FastBackend, FastScratch, ShapeCache};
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
        let smear = Smear::find(&mut cache.builder, scene, frame, view, surface.size());
        if let Some(smear) = &smear {
            self.mean.gather(smear, surface, |index, sample| {
                let list = smear.sample(index, &mut cache.builder);
                self.backends.draw(list, &mut cache.shapes, sample);
            });
        }
        let list = cache
            .builder
            .build(scene, frame, view, Purpose::Picture(surface.size()));
        self.backends.draw(list, &mut cache.shapes, surface);
        if let Some(smear) = &smear {
            self.mean.write(smear, surface);
        }

        // A scene that only its cache still holds will not be drawn again.
        self.scenes
            .retain(|cache| Arc::strong_count(cache.builder.artwork()) > 1);
        self.scenes.drain(..self.scenes.len().saturating_sub(MOST_SCENES - 1));
        self.scenes.push(cache);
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
