//! The C functions, called as a program that was compiled against the first release's header calls them.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::MaybeUninit;
#[cfg(unix)]
use std::mem::offset_of;
use std::ptr::{null, null_mut};

use kinetype::{Baked, GlyphState, Painter, Player};

const SCENE: &[u8] = include_bytes!("../formats/v1/all.ktb");
const FLOATS_A_STATE: usize = 21;

const PLAYING: c_int = 1;
const PAUSED: c_int = 2;
const GLYPH: c_int = 0;
const MARKER: c_int = 1;
const WAITING: c_int = 2;

#[repr(C)]
struct Event {
    time: f64,
    kind: c_int,
    index: u32,
    text: *const c_char,
}

#[repr(C)]
struct Status {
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

unsafe extern "C" {
    safe fn kt_last_error() -> *const c_char;
    fn kt_load_file(path: *const c_char) -> *mut c_void;
    fn kt_load_memory(bytes: *const u8, length: usize) -> *mut c_void;
    fn kt_free(player: *mut c_void);
    fn kt_play(player: *mut c_void) -> c_int;
    fn kt_set_paused(player: *mut c_void, paused: c_int) -> c_int;
    fn kt_stop(player: *mut c_void) -> c_int;
    fn kt_seek(player: *mut c_void, time: f64) -> c_int;
    fn kt_tick(player: *mut c_void, seconds: f64) -> c_int;
    fn kt_set_hitch_guard(player: *mut c_void, on: c_int) -> c_int;
    fn kt_advance(player: *mut c_void) -> c_int;
    fn kt_dismiss(player: *mut c_void) -> c_int;
    fn kt_skip_to_end(player: *mut c_void) -> c_int;
    fn kt_poll_event(player: *mut c_void, event: *mut Event) -> c_int;
    fn kt_status(player: *const c_void, status: *mut Status) -> c_int;
    fn kt_states(player: *mut c_void, states: *mut f32, capacity: usize) -> c_int;
    fn kt_glyph_cell(player: *const c_void, glyph: u32, cell: *mut f32) -> c_int;
    fn kt_text(player: *mut c_void, display: c_int) -> *const c_char;
    fn kt_draw(player: *mut c_void, pixels: *mut u8, width: u32, height: u32, stride: usize) -> c_int;
}

// SAFETY, for this whole file: each pointer is NULL, or is what the header asks for.

struct CPlayer(*mut c_void);

impl CPlayer {
    fn of(bytes: &[u8]) -> Self {
        let player = unsafe { kt_load_memory(bytes.as_ptr(), bytes.len()) };
        assert!(!player.is_null(), "{}", last_error());
        Self(player)
    }

    fn status(&self) -> Status {
        let mut status = MaybeUninit::uninit();
        assert_eq!(unsafe { kt_status(self.0, status.as_mut_ptr()) }, 0);
        unsafe { status.assume_init() }
    }

    /// Glyphs as their text, markers in brackets and waits as an ellipsis.
    fn polled(&self) -> String {
        let mut log = String::new();
        let mut event = Event {
            time: 0.0,
            kind: 0,
            index: 0,
            text: null(),
        };
        while unsafe { kt_poll_event(self.0, &mut event) } == 1 {
            match event.kind {
                GLYPH => log += &text_at(event.text),
                MARKER => log += &format!("[{}]", text_at(event.text)),
                WAITING => log += "…",
                _ => assert_eq!(text_at(event.text), ""),
            }
        }
        log
    }
}

impl Drop for CPlayer {
    fn drop(&mut self) {
        unsafe { kt_free(self.0) }
    }
}

fn text_at(pointer: *const c_char) -> String {
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().to_owned()
}

fn last_error() -> String {
    text_at(kt_last_error())
}

fn floats_of(state: &GlyphState) -> Vec<f32> {
    let scalars = [state.opacity, state.letter_spacing, state.rotation];
    let pairs = [
        state.translation,
        state.scale,
        state.shear,
        state.pivot,
        state.shadow_offset,
    ];
    [&scalars[..], pairs.as_flattened(), &state.color, &state.shadow_color].concat()
}

#[test]
fn one_button_drives_a_dialogue() {
    let player = CPlayer::of(SCENE);
    unsafe {
        assert_eq!(kt_set_hitch_guard(player.0, 0), 0);
        assert_eq!(kt_play(player.0), 0);
        assert_eq!(kt_tick(player.0, 30.0), 0);
        assert_eq!(player.polled(), "Hi 7[x]…");
        let status = player.status();
        assert_eq!([status.state, status.is_waiting], [PLAYING, 1]);
        assert_eq!([status.page, status.glyph_count, status.revealed_count], [0, 7, 4]);
        assert_eq!([status.width, status.height], [320, 120]);
        assert_eq!(text_at(kt_text(player.0, 0)), "Hi 7\u{fffc}go");
        assert_eq!(text_at(kt_text(player.0, 1)), "<danger>Hi</> 7");

        assert_eq!(kt_advance(player.0), 0);
        assert_eq!(player.polled(), "\u{fffc}");
        assert_eq!(kt_skip_to_end(player.0), 0);
        assert_eq!(player.polled(), "go");
        assert_eq!(player.status().page, 1);
        assert_eq!(kt_dismiss(player.0), 0);
        assert_eq!(kt_set_paused(player.0, 1), 0);
        assert_eq!(player.status().state, PAUSED);
        assert_eq!(kt_stop(player.0), 0);
        assert_eq!(player.status().time, 0.0);
    }
}

#[test]
fn states_fill_84_bytes_a_glyph_and_no_more_than_the_capacity() {
    let player = CPlayer::of(SCENE);
    let mut expected = Player::new(Baked::from_bytes(SCENE).unwrap());
    expected.seek(0.35);
    assert_eq!(unsafe { kt_seek(player.0, 0.35) }, 0);
    let mut buffer = [f32::MAX; 9 * FLOATS_A_STATE];
    for (capacity, count) in [(3, 3), (9, 7)] {
        assert_eq!(
            unsafe { kt_states(player.0, buffer.as_mut_ptr(), capacity) },
            count as c_int
        );
        let (written, rest) = buffer.split_at(count * FLOATS_A_STATE);
        for (glyph, floats) in written.chunks(FLOATS_A_STATE).enumerate() {
            assert_eq!(floats, floats_of(&expected.glyph_state(glyph).unwrap()));
        }
        assert!(rest.iter().all(|value| *value == f32::MAX));
    }
    let mut cell = [0.0; 4];
    assert_eq!(unsafe { kt_glyph_cell(player.0, 1, cell.as_mut_ptr()) }, 0);
    assert_eq!(Some(cell), expected.baked().cell(1));
}

#[test]
fn a_frame_is_the_painters_and_leaves_the_rest_of_each_row() {
    let path = CString::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v1/all.baked.json")).unwrap();
    let player = CPlayer(unsafe { kt_load_file(path.as_ptr()) });
    let row = 160 * 4;
    let stride = row + 12;
    let mut pixels = vec![7; stride * 60];
    assert_eq!(unsafe { kt_seek(player.0, 0.9) }, 0);
    assert_eq!(unsafe { kt_draw(player.0, pixels.as_mut_ptr(), 160, 60, stride) }, 0);

    let baked = Baked::from_bytes(SCENE).unwrap();
    let mut states = vec![GlyphState::IDENTITY; baked.glyph_count()];
    baked.sample(0.9, &mut states);
    let mut painter = Painter::default();
    let expected = painter.draw(&baked, &states, [160, 60]).unwrap();
    assert!(expected.chunks(4).any(|pixel| pixel != &expected[..4]));
    for (found, expected) in pixels.chunks(stride).zip(expected.chunks(row)) {
        assert_eq!(found, [expected, &[7; 12]].concat());
    }
}

#[test]
fn a_frame_shows_every_item_and_states_are_the_main_texts() {
    let bytes = include_bytes!("../formats/v2/items.ktb");
    let player = CPlayer::of(bytes);
    let mut pixels = vec![0; 160 * 4 * 90];
    assert_eq!(unsafe { kt_seek(player.0, 0.9) }, 0);
    assert_eq!(unsafe { kt_draw(player.0, pixels.as_mut_ptr(), 160, 90, 160 * 4) }, 0);

    let baked = Baked::from_bytes(bytes).unwrap();
    let mut states = vec![GlyphState::IDENTITY; baked.glyph_count()];
    baked.sample(0.9, &mut states);
    assert_eq!(player.status().glyph_count as usize, states.len());
    let mut painter = Painter::default();
    assert_ne!(pixels, painter.draw(&baked, &states, [160, 90]).unwrap());

    let mut expected = Player::new(baked);
    expected.seek(0.9);
    assert_eq!(pixels, painter.draw_player(&expected, [160, 90]).unwrap());
}

#[test]
fn bad_arguments_fail_with_a_reason() {
    let player = CPlayer::of(SCENE);
    let motion_only = CPlayer::of(&Baked::from_bytes(SCENE).unwrap().motion_only().to_ktb());
    let mut pixels = [0; 16];
    let assert_refused =
        |failed: bool, words: &str| assert!(failed && last_error().contains(words), "{}", last_error());
    unsafe {
        assert_refused(kt_load_memory(null(), 0).is_null(), "`bytes` is NULL");
        assert_refused(kt_load_memory(b"text".as_ptr(), 4).is_null(), "not a baked file");
        assert_refused(kt_load_memory(SCENE.as_ptr(), 40).is_null(), "damaged");
        assert_refused(kt_load_file(null()).is_null(), "`path` is NULL");
        assert_refused(kt_load_file(c"missing.ktb".as_ptr()).is_null(), "missing.ktb");
        assert_refused(kt_tick(null_mut(), 1.0) == -1, "`player` is NULL");
        assert_refused(kt_poll_event(player.0, null_mut()) == -1, "`event` is NULL");
        assert_refused(kt_states(player.0, null_mut(), 1) == -1, "`states` is NULL");
        assert_refused(kt_text(null_mut(), 0).is_null(), "`player` is NULL");
        assert_refused(kt_glyph_cell(player.0, 7, [0.0; 4].as_mut_ptr()) == -1, "no such glyph");
        assert_refused(kt_draw(player.0, pixels.as_mut_ptr(), 2, 2, 7) == -1, "`stride`");
        assert_refused(
            kt_draw(motion_only.0, pixels.as_mut_ptr(), 2, 2, 8) == -1,
            "motion only",
        );
        kt_free(null_mut());
    }
}

#[cfg(unix)]
#[test]
fn the_headers_structs_have_these_layouts() {
    let layouts = [
        ("sizeof(KtGlyphState)", FLOATS_A_STATE * size_of::<f32>()),
        ("offsetof(KtGlyphState, pivot)", offset_of!(GlyphState, pivot)),
        (
            "offsetof(KtGlyphState, shadow_color)",
            offset_of!(GlyphState, shadow_color),
        ),
        ("sizeof(KtEvent)", size_of::<Event>()),
        ("offsetof(KtEvent, text)", offset_of!(Event, text)),
        ("sizeof(KtStatus)", size_of::<Status>()),
        ("offsetof(KtStatus, revealed_count)", offset_of!(Status, revealed_count)),
    ];
    let mut source = "#include <stddef.h>\n#include \"kinetype.h\"\n".to_owned();
    for (measure, bytes) in layouts {
        source += &format!("_Static_assert({measure} == {bytes}, \"{measure}\");\n");
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("layouts.c");
    std::fs::write(&file, source).unwrap();
    let include = concat!(env!("CARGO_MANIFEST_DIR"), "/include");
    let output = std::process::Command::new("cc")
        .args(["-std=c11", "-fsyntax-only", "-I", include])
        .arg(file)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
