//! Drawing a player: into pixels, as quads, or step by step.

use std::ffi::{c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

use super::boundary::{FAILURE, attempt, bad_argument, given, guarded, make};
use super::handle::{KtPlayer, player_of};
use crate::api::{DrawStep, Quads, Walker};
use crate::render::Vertex;

#[repr(C)]
struct KtDrawStep {
    kind: c_int,
    paint: c_int,
    color: [f32; 4],
    opacity: f32,
    matrix: [f32; 6],
    grow: f32,
    paint_matrix: [f32; 6],
    blur: f32,
    gain: f32,
    verbs: *const c_char,
    verb_count: usize,
    points: *const [f32; 2],
    stops: *const [f32; 5],
    stop_count: usize,
    image: *const u8,
    image_size: [u32; 2],
}

type StepVisitor = unsafe extern "C" fn(*mut c_void, *const KtDrawStep);

impl KtDrawStep {
    fn of(step: &DrawStep<'_>) -> Self {
        Self {
            kind: step.kind as c_int,
            paint: step.paint as c_int,
            color: step.color,
            opacity: step.opacity,
            matrix: step.matrix,
            grow: step.grow,
            paint_matrix: step.paint_matrix,
            blur: step.blur,
            gain: step.gain,
            verbs: step.verbs.as_ptr().cast(),
            verb_count: step.verbs.len(),
            points: step.points.as_ptr(),
            stops: step.stops.as_ptr(),
            stop_count: step.stops.len(),
            image: step.image.as_ptr(),
            image_size: step.image_size,
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kt_draw(
    player: Option<&mut KtPlayer>,
    pixels: *mut u8,
    width: u32,
    height: u32,
    stride: usize,
) -> c_int {
    attempt(|| {
        let KtPlayer { source, painter, .. } = given(player, "player")?;
        let target = given(NonNull::new(pixels), "pixels")?;
        let row = width as usize * 4;
        if stride < row {
            return Err(bad_argument(format!(
                "`stride` is {stride} bytes, but a row of this width needs {row}"
            )));
        }
        let frame = painter
            .get_or_insert_default()
            .draw_player(source.player(), [width, height])?;
        for (number, line) in frame.chunks_exact(row).enumerate() {
            // SAFETY: the header asks for `height` rows, `stride` bytes apart.
            unsafe { ptr::copy_nonoverlapping(line.as_ptr(), target.as_ptr().add(number * stride), row) };
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_quads_new(atlas_side: u32) -> Option<Box<Quads>> {
    make(|| Quads::new(atlas_side))
}

#[unsafe(no_mangle)]
extern "C" fn kt_quads_free(quads: Option<Box<Quads>>) {
    drop(quads);
}

#[unsafe(no_mangle)]
extern "C" fn kt_quads_clear(quads: Option<&mut Quads>) -> c_int {
    attempt(|| given(quads, "quads").map(Quads::clear))
}

#[unsafe(no_mangle)]
extern "C" fn kt_quads_add(quads: Option<&mut Quads>, player: Option<&KtPlayer>, x: f32, y: f32, scale: f32) -> c_int {
    guarded(FAILURE, || {
        let added = given(quads, "quads")?.add(player_of(player)?, [x, y], scale)?;
        Ok(added.len() as c_int)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_quads_vertices(quads: Option<&Quads>, count: Option<&mut MaybeUninit<usize>>) -> *const Vertex {
    guarded(ptr::null(), || {
        let vertices = given(quads, "quads")?.vertices();
        given(count, "count")?.write(vertices.len());
        Ok(vertices.as_ptr())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_quads_atlas(quads: Option<&Quads>) -> *const u8 {
    guarded(ptr::null(), || Ok(given(quads, "quads")?.atlas().as_ptr()))
}

#[unsafe(no_mangle)]
extern "C" fn kt_quads_take_change(quads: Option<&mut Quads>, area: Option<&mut MaybeUninit<[u32; 4]>>) -> c_int {
    guarded(FAILURE, || {
        let target = given(area, "area")?;
        let Some(change) = given(quads, "quads")?.take_change() else {
            return Ok(0);
        };
        target.write(change);
        Ok(1)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_quads_is_crowded(quads: Option<&Quads>) -> c_int {
    guarded(FAILURE, || Ok(given(quads, "quads")?.is_crowded().into()))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kt_walk(
    player: Option<&KtPlayer>,
    x: f32,
    y: f32,
    scale: f32,
    visit: Option<StepVisitor>,
    user: *mut c_void,
) -> c_int {
    attempt(|| {
        let visit = given(visit, "visit")?;
        // SAFETY: the header asks for a function that takes `user` and a step, and returns.
        let for_c = |step: &DrawStep<'_>| unsafe { visit(user, &KtDrawStep::of(step)) };
        Walker::default().walk(player_of(player)?, [x, y], scale, for_c)
    })
}
