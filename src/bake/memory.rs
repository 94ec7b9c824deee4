//! How much memory baked values take. A layer's cost depends on which of its values differ by glyph, so no count of
//! glyphs and layers could bound it.

use std::collections::HashSet;
use std::sync::Arc;

use super::value::{LayerPlan, Modifications, WireValue};
use crate::runtime::{BakedStage, Column, Image, Layer, Problem, Tweak, limits};

/// About what a warning takes, with its place and its message.
pub(super) const WARNING_BYTES: usize = 1000;

/// Bytes so far, which may not pass the limit on one bake's motion.
#[derive(Clone, Copy, Default)]
pub(super) struct MemoryTally(usize);

/// The images of one scene so far. One that is shown in many places counts once.
#[derive(Default)]
pub(crate) struct ImageTally {
    addresses: HashSet<usize>,
    bytes: u64,
}

/// A list that is shared counts by its share, so that all its holders add up to its size.
pub(super) trait HeldBytes {
    fn held_bytes(&self) -> usize;
}

impl MemoryTally {
    pub fn bytes(self) -> usize {
        self.0
    }

    pub fn add(&mut self, bytes: usize) -> Result<(), Problem> {
        self.0 = self.0.saturating_add(bytes);
        limits::MOTION_BYTES.check(self.0 as u64)
    }
}

impl ImageTally {
    /// `name` gives what an error calls the image.
    pub fn add(&mut self, image: &Arc<Image>, name: impl Fn() -> String) -> Result<(), Problem> {
        if self.addresses.insert(Arc::as_ptr(image).addr()) {
            self.bytes += image.rgba.len() as u64;
        }
        let within_limit = limits::IMAGE_BYTES.check(self.bytes);
        within_limit.map_err(|error| error.reworded(|cause| format!("{} takes the scene {cause}", name())))
    }
}

impl<T> HeldBytes for Column<T> {
    fn held_bytes(&self) -> usize {
        match self {
            Self::Same(_) => 0,
            Self::Each(values) => size_of_val(&**values) / Arc::strong_count(values),
        }
    }
}

impl<T: HeldBytes> HeldBytes for [T] {
    fn held_bytes(&self) -> usize {
        size_of_val(self) + self.iter().map(T::held_bytes).sum::<usize>()
    }
}

impl HeldBytes for Tweak {
    fn held_bytes(&self) -> usize {
        self.gain.held_bytes() + self.offset.held_bytes()
    }
}

impl HeldBytes for Layer {
    fn held_bytes(&self) -> usize {
        let times = [&self.start, &self.from, &self.to, &self.speed].map(Column::held_bytes);
        let others = self.span.held_bytes() + self.direction.held_bytes() + self.weight.held_bytes();
        times.iter().sum::<usize>() + others + self.tweaks.held_bytes()
    }
}

impl HeldBytes for BakedStage {
    fn held_bytes(&self) -> usize {
        self.layers.held_bytes()
            + self.tweaks.held_bytes()
            + self.hide_first_frame.held_bytes()
            + self.mask.held_bytes()
    }
}

impl HeldBytes for Modifications {
    fn held_bytes(&self) -> usize {
        let times = [&self.delay, &self.front, &self.back].map(Column::held_bytes);
        let tweaks = self.tweaks.values().map(Column::held_bytes);
        times.into_iter().chain(tweaks).sum::<usize>() + self.skip.held_bytes() + self.mask.held_bytes()
    }
}

impl HeldBytes for LayerPlan {
    fn held_bytes(&self) -> usize {
        let numbers = [&self.weight, &self.speed, &self.loops].map(Column::held_bytes);
        numbers.iter().sum::<usize>() + self.direction.held_bytes() + self.modifications.held_bytes()
    }
}

impl HeldBytes for WireValue {
    fn held_bytes(&self) -> usize {
        match self {
            Self::Numbers(_) | Self::Bool(_) => self.parts().held_bytes(),
            Self::Layer(plan) => plan.held_bytes(),
            Self::Factory(plan) => {
                plan.layers.held_bytes() / Arc::strong_count(&plan.layers) + plan.modifications.held_bytes()
            }
            Self::Stage(stage) => stage.held_bytes(),
        }
    }
}
