//! What a `KtPlayer *` points to.

use std::ffi::c_int;

use super::boundary::{GivenText, attempt, given};
use super::events::EventQueue;
use crate::api::Painter;
#[cfg(feature = "capi")]
use crate::bake::Animator;
use crate::runtime::{GlyphState, Player, Problem};

/// All but its player is empty until it is used, so that a spawned text is small.
pub(super) struct KtPlayer {
    pub source: PlayerSource,
    pub painter: Option<Box<Painter>>,
    pub states: Vec<GlyphState>,
    pub events: EventQueue,
    /// For `kt_text`.
    pub text: GivenText,
    /// For every other function that gives a string.
    pub answer: GivenText,
}

pub(super) enum PlayerSource {
    Baked(Box<Player>),
    #[cfg(feature = "capi")]
    Live(Box<Animator>),
}

impl KtPlayer {
    pub fn new(source: PlayerSource) -> Self {
        Self {
            source,
            painter: None,
            states: Vec::new(),
            events: EventQueue::default(),
            text: GivenText::default(),
            answer: GivenText::default(),
        }
    }

    pub fn of_player(player: Player) -> Self {
        Self::new(PlayerSource::Baked(Box::new(player)))
    }
}

impl PlayerSource {
    pub fn player(&self) -> &Player {
        match self {
            Self::Baked(player) => player,
            #[cfg(feature = "capi")]
            Self::Live(animator) => animator.player(),
        }
    }

    pub fn player_mut(&mut self) -> &mut Player {
        match self {
            Self::Baked(player) => player,
            #[cfg(feature = "capi")]
            Self::Live(animator) => animator.player_mut(),
        }
    }
}

pub(super) fn player_of(handle: Option<&KtPlayer>) -> Result<&Player, Problem> {
    Ok(given(handle, "player")?.source.player())
}

pub(super) fn control(handle: Option<&mut KtPlayer>, call: impl FnOnce(&mut Player, &mut EventQueue)) -> c_int {
    attempt(|| {
        let handle = given(handle, "player")?;
        call(handle.source.player_mut(), &mut handle.events);
        Ok(())
    })
}
