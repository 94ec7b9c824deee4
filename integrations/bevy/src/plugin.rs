//! The plug-in and its settings.

use bevy::prelude::*;
use bevy::render::RenderApp;

use crate::assets::{BakedFile, BakedFileLoader, Pack, PackLoader};
use crate::drawing;
use crate::event::TextEvent;
use crate::text::play_texts;

/// Loads, plays and draws every [`AnimatedText`](crate::AnimatedText). Add it after `DefaultPlugins`. In an app with no
/// renderer, texts play and send their events all the same.
#[derive(Clone, Debug)]
pub struct KinetypePlugin {
    atlas_side: u32,
    uses_system_fonts: bool,
}

/// The systems in `PostUpdate` that load and tick the texts, and send their events.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct KinetypeSystems;

impl Default for KinetypePlugin {
    fn default() -> Self {
        Self {
            atlas_side: 2048,
            uses_system_fonts: true,
        }
    }
}

impl KinetypePlugin {
    /// Sets the side of the atlas that all texts share, from 256 to 8192 texels. It is 2048 at first.
    #[must_use]
    pub fn with_atlas_side(mut self, side: u32) -> Self {
        self.atlas_side = side;
        self
    }

    /// Packs that are loaded from files never look for installed fonts, and so look the same on every machine.
    #[must_use]
    pub fn without_system_fonts(mut self) -> Self {
        self.uses_system_fonts = false;
        self
    }
}

impl Plugin for KinetypePlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<Pack>()
            .init_asset::<BakedFile>()
            .register_asset_loader(PackLoader {
                uses_system_fonts: self.uses_system_fonts,
            })
            .register_asset_loader(BakedFileLoader)
            .add_message::<TextEvent>()
            .add_systems(
                PostUpdate,
                play_texts.in_set(KinetypeSystems).before(TransformSystems::Propagate),
            );
        if app.get_sub_app(RenderApp).is_some() {
            drawing::add_to(app, self.atlas_side);
        }
    }
}
