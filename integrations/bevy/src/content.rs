//! What a text plays, and how that follows its asset.

use std::sync::Arc;

use bevy::prelude::*;
use kinetype::{Animator, Baked, Player, Problem, Project};

use crate::assets::{BakedFile, Pack};

/// Where a text comes from. `seen` is the content that the asset had when it was last looked at.
pub(crate) enum Source {
    Scene {
        pack: Handle<Pack>,
        name: Option<String>,
        seen: Option<Arc<Project>>,
    },
    BakedFile {
        file: Handle<BakedFile>,
        seen: Option<Arc<Baked>>,
    },
    Player,
}

/// An asset's new content.
pub(crate) enum Arrival {
    Project(Arc<Project>),
    Baked(Arc<Baked>),
}

impl Source {
    pub fn scene_name(&self) -> Option<&str> {
        match self {
            Self::Scene { name, .. } => name.as_deref(),
            _ => None,
        }
    }

    pub fn take_arrival(&mut self, packs: &Assets<Pack>, files: &Assets<BakedFile>) -> Option<Arrival> {
        match self {
            Self::Scene { pack, seen, .. } => take_unseen(&packs.get(&*pack)?.0, seen).map(Arrival::Project),
            Self::BakedFile { file, seen } => take_unseen(&files.get(&*file)?.0, seen).map(Arrival::Baked),
            Self::Player => None,
        }
    }
}

fn take_unseen<T>(current: &Arc<T>, seen: &mut Option<Arc<T>>) -> Option<Arc<T>> {
    if seen.as_ref().is_some_and(|seen| Arc::ptr_eq(seen, current)) {
        return None;
    }
    *seen = Some(current.clone());
    Some(current.clone())
}

pub(crate) enum Content {
    Unloaded,
    Animator(Box<Animator>),
    Player(Box<Player>),
}

impl Content {
    /// Starts to play what has arrived, or goes on with it. After an error the old content plays on.
    pub fn receive(&mut self, arrival: Arrival, scene: Option<&str>) -> Result<(), Problem> {
        match arrival {
            Arrival::Project(project) => {
                if let Some(animator) = self.animator_mut() {
                    return animator.set_project(&project);
                }
                let mut animator = Animator::new(&project, scene)?;
                animator.start(false)?;
                *self = Self::Animator(Box::new(animator));
            }
            Arrival::Baked(baked) => {
                let baked = Baked::clone(&baked);
                if let Some(player) = self.player_mut() {
                    player.set_baked(baked);
                    return Ok(());
                }
                let mut player = Player::new(baked);
                player.play();
                *self = Self::Player(Box::new(player));
            }
        }
        Ok(())
    }

    pub fn animator(&self) -> Option<&Animator> {
        match self {
            Self::Animator(animator) => Some(animator),
            _ => None,
        }
    }

    pub fn animator_mut(&mut self) -> Option<&mut Animator> {
        match self {
            Self::Animator(animator) => Some(animator),
            _ => None,
        }
    }

    pub fn player(&self) -> Option<&Player> {
        match self {
            Self::Unloaded => None,
            Self::Animator(animator) => Some(animator.player()),
            Self::Player(player) => Some(player),
        }
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        match self {
            Self::Unloaded => None,
            Self::Animator(animator) => Some(animator.player_mut()),
            Self::Player(player) => Some(player),
        }
    }
}
