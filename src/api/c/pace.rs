//! Setting a player's pace.

use std::ffi::c_int;

use super::boundary::{attempt, bad_argument, given};
use super::handle::KtPlayer;
use crate::runtime::{Choice, PlayMode, Player, Problem};

fn set(handle: Option<&mut KtPlayer>, call: impl FnOnce(&mut Player) -> Result<(), Problem>) -> c_int {
    attempt(|| call(given(handle, "player")?.source.player_mut()))
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_play_mode(player: Option<&mut KtPlayer>, mode: c_int) -> c_int {
    set(player, |player| {
        let known = usize::try_from(mode).ok().and_then(|index| PlayMode::ALL.get(index));
        player.set_play_mode(*known.ok_or_else(|| bad_argument(format!("`mode` is {mode}; pass a KT_MODE_ value")))?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_speed(player: Option<&mut KtPlayer>, speed: f64) -> c_int {
    set(player, |player| player.set_speed(speed))
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_loops(player: Option<&mut KtPlayer>, loops: u32) -> c_int {
    set(player, |player| {
        player.set_loops(loops);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_reveal_speed(player: Option<&mut KtPlayer>, speed: f64) -> c_int {
    set(player, |player| player.set_reveal_speed(speed))
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_auto_advance(player: Option<&mut KtPlayer>, seconds: f64) -> c_int {
    let seconds = if seconds < 0.0 { None } else { Some(seconds) };
    set(player, |player| player.set_auto_advance(seconds))
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_motion(player: Option<&mut KtPlayer>, share: f32) -> c_int {
    set(player, |player| player.set_motion(share))
}
