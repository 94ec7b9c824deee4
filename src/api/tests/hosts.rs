//! What the tests of hosts' own drawing share.

use serde_json::Value;

use crate::api::Project;
use crate::render::{Renderer, Surface};
use crate::runtime::draw::View;
use crate::runtime::{Baked, Frame, Player};

/// A player that stands at a time.
pub(super) fn player_at(baked: &Baked, time: f64) -> Player {
    let mut player = Player::new(baked.clone());
    player.seek(time);
    player
}

pub(super) fn baked(project: Value) -> Baked {
    Project::from_json(&project.to_string(), "")
        .unwrap()
        .bake(None)
        .unwrap()
}

/// The painter's frame with no background and no motion blur, premultiplied.
pub(super) fn painted(player: &Player, view: View, size: [u32; 2]) -> Vec<u8> {
    let mut sharp = player.baked().clone();
    std::sync::Arc::make_mut(&mut sharp.motion).motion_blur = None;
    let mut frame = Frame::default();
    player_at(&sharp, player.time()).frame(&mut frame);
    let mut surface = Surface::new(size[0], size[1]);
    Renderer::default().draw(&sharp, &frame, view, &mut surface);
    surface.premultiplied_rgba().to_vec()
}

/// The summed difference of two pictures, as a share of the sum of the second. A blank one counts as having a little ink.
pub(super) fn difference(found: &[u8], expected: &[u8]) -> f64 {
    const LEAST_INK: u64 = 20_000;
    assert_eq!(found.len(), expected.len());
    let apart: u64 = found.iter().zip(expected).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
    let ink: u64 = expected.iter().map(|part| u64::from(*part)).sum();
    apart as f64 / ink.max(LEAST_INK) as f64
}
