//! The calls that any player takes.

use super::call::{Call, mismatch};
use super::drawing::Drawer;
use super::held::{Handles, Held};
use super::reply::Reply;
use crate::files::IN_BROWSER;
use crate::runtime::format::read_ktb;
use crate::runtime::{Baked, Choice, Frame, PlayMode, Player, Problem, ProblemKind};

pub(super) fn carry_out(call: &mut Call<'_>, handles: &mut Handles, reply: &mut Reply) -> Result<bool, Problem> {
    match call.name {
        // A page loads baked files in the player alone, so the bakers are built without their reader.
        "load" if !IN_BROWSER => {
            let baked = read_ktb(&call.take_file())?;
            baked.drawable()?;
            reply.count(handles.add(Held::of_player(Player::new(baked))));
        }
        "new_player" => {
            let (player, _) = handles.get(call.handle)?.player()?;
            let fresh = Player::new(player.baked().clone());
            reply.count(handles.add(Held::of_player(fresh)));
        }
        "set_baked" => {
            let (other, _) = handles.get(call.index())?.player()?;
            let baked = other.baked().clone();
            let (player, _) = handles.get(call.handle)?.player()?;
            player.set_baked(baked);
        }
        _ => {
            let (player, drawer) = handles.get(call.handle)?.player()?;
            ask_player(call, player, drawer, reply)?;
        }
    }
    Ok(true)
}

fn ask_player(call: &Call<'_>, player: &mut Player, drawer: &mut Drawer, reply: &mut Reply) -> Result<(), Problem> {
    match call.name {
        "tick" => player.tick(call.number(), reply.events()),
        "draw" => drawer.draw(player, call.size(), reply)?,
        "geometry" => drawer.geometry(call.numbers, reply),
        "fill" => drawer.fill(call.index(), reply),

        "play" => player.play(),
        "pause" => player.pause(),
        "resume" => player.resume(),
        "stop" => player.stop(),
        "seek" => player.seek(call.number()),
        "advance" => player.advance(reply.events()),
        "dismiss" => player.dismiss(reply.events()),
        "skip_to_end" => player.skip_to_end(reply.events()),

        "set_play_mode" => player.set_play_mode(PlayMode::from_name(call.text(0)).ok_or_else(unknown_mode)?),
        "set_speed" => player.set_speed(call.number())?,
        "set_loops" => player.set_loops(call.number() as u32),
        "set_reveal_speed" => player.set_reveal_speed(call.number())?,
        "set_auto_advance" => player.set_auto_advance(call.flag().then_some(call.numbers[1]))?,
        "play_through_waits" => player.play_through_waits(),
        "set_motion" => player.set_motion(call.number() as f32)?,
        "set_hitch_guard" => player.set_hitch_guard(call.flag()),

        "time" => reply.number(player.time()),
        "state" => reply.number(player.state() as u8),
        "stage" => reply.number(player.stage() as u8),
        "page" => reply.count(player.page()),
        "is_waiting" => reply.number(player.is_waiting()),
        "is_at_rest" => reply.number(player.is_at_rest()),
        "revealed_count" => reply.count(player.revealed_count()),
        "display_text" => reply.text(&player.display_text()),
        "glyph_at" => reply.optional(player.glyph_at(call.point()), Reply::count),
        "link_at" => reply.optional(player.link_at(call.point()), Reply::text),
        "states" => {
            let mut frame = Frame::default();
            player.frame(&mut frame);
            write_states(player.baked(), &frame, reply);
        }
        _ => describe(call, player.baked(), reply)?,
    }
    Ok(())
}

/// The calls that ask about the scene, and not about the present.
fn describe(call: &Call<'_>, baked: &Baked, reply: &mut Reply) -> Result<(), Problem> {
    let motion = &baked.motion;
    match call.name {
        "duration" => reply.number(baked.duration()),
        "glyph_count" => reply.count(baked.glyph_count()),
        "page_count" => reply.count(baked.page_count()),
        "plain_text" => reply.text(baked.plain_text()),
        "texts" => write_texts(baked, reply),
        "canvas_size" => reply.numbers(baked.drawable()?.layout.size()),
        "background" => reply.numbers(baked.drawable()?.artwork.background.to_array()),
        "cell" => reply.optional(baked.cell(call.index()), Reply::numbers),
        "page_bounds" => reply.optional(baked.page_bounds(call.index()), Reply::numbers),
        "item_bounds" => reply.optional(baked.item_bounds(call.text(0)), Reply::numbers),
        "fingerprints" => {
            for hash in [motion.text_fingerprint.0, motion.blueprint_fingerprint.0] {
                reply.numbers([(hash >> 32) as u32, hash as u32]);
            }
        }
        "poster" => {
            reply.number(motion.first_settle_time());
            reply.number(settles_whole(baked));
        }
        "sample" => write_states(baked, &baked.frame_at(call.number()), reply),
        _ => return Err(mismatch()),
    }
    Ok(())
}

fn unknown_mode() -> Problem {
    let message = "there is no such play mode; give normal, fast_forward, reverse, ping_pong or loop";
    Problem::error(ProblemKind::BadValue, message)
}

/// Whether all of the scene is on show once it has settled: it has one page, and no item leaves early.
fn settles_whole(baked: &Baked) -> bool {
    let mut items = baked.items.iter().flat_map(|items| &items.all);
    baked.page_count() == 1 && items.all(|item| item.timing.end.is_none())
}

/// The text of each item that is drawn, for a screen reader.
fn write_texts(baked: &Baked, reply: &mut Reply) {
    let Some(items) = &baked.items else {
        return reply.text(baked.plain_text());
    };
    for item in items.all.iter().filter(|item| !item.hidden) {
        let motion = item.glyphs.as_ref().map_or(&baked.motion, |glyphs| &glyphs.motion);
        reply.text(&motion.glyphs.text);
    }
}

/// Each listed property with its channel count, and then each glyph's text and channels.
fn write_states(baked: &Baked, frame: &Frame, reply: &mut Reply) {
    let properties = baked.motion.listed_properties();
    reply.count(properties.len());
    for property in &properties {
        reply.text(property.name);
        reply.count(property.channels.len());
    }
    reply.count(baked.glyph_count());
    for glyph in 0..baked.glyph_count() {
        reply.text(baked.motion.glyphs.text_of(glyph));
        let values = frame.glyph(glyph);
        for property in &properties {
            reply.numbers(property.channels.iter().map(|channel| values.get(*channel)));
        }
    }
}
