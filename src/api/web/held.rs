//! What a page holds handles to.

#[cfg(feature = "web-baker")]
use std::sync::Arc;

use super::call::mismatch;
use super::drawing::Drawer;
#[cfg(feature = "web-baker")]
use crate::api::Project;
#[cfg(feature = "web-tables")]
use crate::api::Table;
#[cfg(feature = "web-baker")]
use crate::bake::Animator;
use crate::runtime::{Player, Problem};

pub(super) enum Held {
    Player(Box<Player>, Box<Drawer>),
    #[cfg(feature = "web-baker")]
    Animator(Box<Animator>, Box<Drawer>),
    #[cfg(feature = "web-baker")]
    Project(Project),
    #[cfg(feature = "web-tables")]
    Table(Table),
    /// Something that a bake has asked for, which is there for as long as it is held.
    #[cfg(feature = "web-baker")]
    Supply(#[expect(dead_code)] Arc<Vec<u8>>),
}

/// A handle is a place in this list.
#[derive(Default)]
pub(super) struct Handles(Vec<Option<Held>>);

impl Held {
    pub fn of_player(player: Player) -> Self {
        Self::Player(Box::new(player), Box::default())
    }

    pub fn player(&mut self) -> Result<(&mut Player, &mut Drawer), Problem> {
        match self {
            Self::Player(player, drawer) => Ok((player, drawer)),
            #[cfg(feature = "web-baker")]
            Self::Animator(animator, drawer) => Ok((animator.player_mut(), drawer)),
            #[cfg(any(feature = "web-baker", feature = "web-tables"))]
            _ => Err(mismatch()),
        }
    }
}

impl Handles {
    pub fn add(&mut self, held: Held) -> usize {
        let handle = self.0.iter().position(Option::is_none).unwrap_or_else(|| {
            self.0.push(None);
            self.0.len() - 1
        });
        self.0[handle] = Some(held);
        handle
    }

    pub fn get(&mut self, handle: usize) -> Result<&mut Held, Problem> {
        self.0.get_mut(handle).and_then(Option::as_mut).ok_or_else(mismatch)
    }

    pub fn free(&mut self, handle: usize) {
        if let Some(place) = self.0.get_mut(handle) {
            *place = None;
        }
    }
}
