//! Loading, controlling and reading a player.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

use super::boundary::{CList, CText, FAILURE, SUCCESS, attempt, given, guarded, make};
use super::events::{KtEvent, stage_number};
use super::handle::{KtPlayer, PlayerSource, control, player_of};
use crate::runtime::{Baked, GlyphState, PlayState, Player};

#[repr(C)]
struct KtStatus {
    time: f64,
    duration: f64,
    state: c_int,
    stage: c_int,
    is_waiting: c_int,
    page: u32,
    glyph_count: u32,
    revealed_count: u32,
    width: u32,
    height: u32,
}

#[unsafe(no_mangle)]
extern "C" fn kt_load_file(path: CText) -> Option<Box<KtPlayer>> {
    make(|| Ok(KtPlayer::of_player(Player::new(Baked::load(path.required("path")?)?))))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kt_load_memory(bytes: CList<u8>, length: usize) -> Option<Box<KtPlayer>> {
    make(|| {
        // SAFETY: the two were passed together.
        let baked = Baked::from_bytes(unsafe { bytes.items(length, "bytes") }?)?;
        Ok(KtPlayer::of_player(Player::new(baked)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_clone(player: Option<&KtPlayer>) -> Option<Box<KtPlayer>> {
    make(|| Ok(KtPlayer::of_player(player_of(player)?.clone())))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kt_set_baked(player: Option<&mut KtPlayer>, bytes: CList<u8>, length: usize) -> c_int {
    attempt(|| {
        // SAFETY: the two were passed together.
        let baked = Baked::from_bytes(unsafe { bytes.items(length, "bytes") }?)?;
        given(player, "player")?.source.player_mut().set_baked(baked);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_free(player: Option<Box<KtPlayer>>) {
    drop(player);
}

#[unsafe(no_mangle)]
extern "C" fn kt_play(player: Option<&mut KtPlayer>) -> c_int {
    attempt(|| {
        match &mut given(player, "player")?.source {
            PlayerSource::Baked(player) => player.play(),
            #[cfg(feature = "capi")]
            PlayerSource::Live(animator) => animator.start(false)?,
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_paused(player: Option<&mut KtPlayer>, paused: c_int) -> c_int {
    control(
        player,
        |player, _| if paused != 0 { player.pause() } else { player.resume() },
    )
}

#[unsafe(no_mangle)]
extern "C" fn kt_stop(player: Option<&mut KtPlayer>) -> c_int {
    control(player, |player, _| player.stop())
}

#[unsafe(no_mangle)]
extern "C" fn kt_seek(player: Option<&mut KtPlayer>, time: f64) -> c_int {
    control(player, |player, _| player.seek(time))
}

#[unsafe(no_mangle)]
extern "C" fn kt_tick(player: Option<&mut KtPlayer>, seconds: f64) -> c_int {
    attempt(|| {
        let KtPlayer { source, events, .. } = given(player, "player")?;
        match source {
            PlayerSource::Baked(player) => player.tick(seconds, |event| events.push(event)),
            #[cfg(feature = "capi")]
            PlayerSource::Live(animator) => animator.tick(seconds, |event| events.push(event))?,
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_hitch_guard(player: Option<&mut KtPlayer>, on: c_int) -> c_int {
    control(player, |player, _| player.set_hitch_guard(on != 0))
}

#[unsafe(no_mangle)]
extern "C" fn kt_advance(player: Option<&mut KtPlayer>) -> c_int {
    control(player, |player, queue| player.advance(|event| queue.push(event)))
}

#[unsafe(no_mangle)]
extern "C" fn kt_dismiss(player: Option<&mut KtPlayer>) -> c_int {
    control(player, |player, queue| player.dismiss(|event| queue.push(event)))
}

#[unsafe(no_mangle)]
extern "C" fn kt_skip_to_end(player: Option<&mut KtPlayer>) -> c_int {
    control(player, |player, queue| player.skip_to_end(|event| queue.push(event)))
}

#[unsafe(no_mangle)]
extern "C" fn kt_poll_event(player: Option<&mut KtPlayer>, event: Option<&mut MaybeUninit<KtEvent>>) -> c_int {
    guarded(FAILURE, || {
        let handle = given(player, "player")?;
        let target = given(event, "event")?;
        let Some(next) = handle.events.pop() else {
            return Ok(0);
        };
        target.write(next);
        Ok(1)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_event_is_space(player: Option<&KtPlayer>) -> c_int {
    guarded(FAILURE, || Ok(given(player, "player")?.events.polled().is_space.into()))
}

#[unsafe(no_mangle)]
extern "C" fn kt_event_is_skipped(player: Option<&KtPlayer>) -> c_int {
    guarded(FAILURE, || {
        Ok(given(player, "player")?.events.polled().is_skipped.into())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_event_attribute(
    player: Option<&KtPlayer>,
    index: usize,
    attribute: Option<&mut MaybeUninit<[*const c_char; 2]>>,
) -> c_int {
    guarded(FAILURE, || {
        let target = given(attribute, "attribute")?;
        let Some(found) = given(player, "player")?.events.polled_attribute(index) else {
            return Ok(0);
        };
        target.write(found);
        Ok(1)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_status(player: Option<&KtPlayer>, status: Option<&mut MaybeUninit<KtStatus>>) -> c_int {
    guarded(FAILURE, || {
        let player = player_of(player)?;
        let [width, height] = player.baked().canvas_size().unwrap_or_default();
        given(status, "status")?.write(KtStatus {
            time: player.time(),
            duration: player.baked().duration(),
            state: match player.state() {
                PlayState::Stopped => 0,
                PlayState::Playing => 1,
                PlayState::Paused => 2,
                PlayState::Complete => 3,
            },
            stage: stage_number(player.stage()),
            is_waiting: player.is_waiting().into(),
            page: player.page() as u32,
            glyph_count: player.baked().glyph_count() as u32,
            revealed_count: player.revealed_count() as u32,
            width,
            height,
        });
        Ok(SUCCESS)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kt_states(player: Option<&mut KtPlayer>, states: *mut GlyphState, capacity: usize) -> c_int {
    guarded(FAILURE, || {
        let handle = given(player, "player")?;
        let target = given(NonNull::new(states), "states")?;
        let player = handle.source.player();
        let count = capacity.min(player.baked().glyph_count());
        handle.states.resize(count, GlyphState::IDENTITY);
        player.states(&mut handle.states);
        // SAFETY: the header asks for room for `capacity` states. They are copied, since C may not have set them.
        unsafe { ptr::copy_nonoverlapping(handle.states.as_ptr(), target.as_ptr(), count) };
        Ok(count as c_int)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_text(player: Option<&mut KtPlayer>, display: c_int) -> *const c_char {
    guarded(ptr::null(), || {
        let handle = given(player, "player")?;
        let player = handle.source.player();
        Ok(if display != 0 {
            handle.text.give(&player.display_text())
        } else {
            handle.text.give(player.plain_text())
        })
    })
}
