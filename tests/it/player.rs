//! The player and the animator, through the public API.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use kinetype::{Animator, Event, EventKind, GlyphState, PlayState, Player, Project, Stage};
use serde_json::{Value, json};

struct CountingAllocator;

thread_local!(pub static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

// SAFETY: every call goes straight to the system's allocator.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

pub fn animator(scene: Value) -> Animator {
    let project = Project::from_json(&json!({ "scenes": [scene] }).to_string(), "").unwrap();
    let mut animator = Animator::new(&project, None).unwrap();
    animator.start(false).unwrap();
    animator
}

pub fn playing(scene: Value) -> Player {
    animator(scene).player().clone()
}

/// Glyphs as their text and other events in brackets; stages and settling are left out.
pub fn note(log: &mut String) -> impl FnMut(Event<'_>) {
    |event| match event.kind {
        EventKind::Glyph { text, .. } => log.push_str(text),
        EventKind::Marker(name) => log.push_str(&format!("[{name}]")),
        EventKind::StageChanged(_) | EventKind::Settled => {}
        other => log.push_str(&format!("[{other:?}]")),
    }
}

pub fn run(player: &mut Player, seconds: f64) -> String {
    let mut log = String::new();
    let ticks = (seconds * 100.0).round() as usize;
    for _ in 0..ticks {
        player.tick(0.01, note(&mut log));
    }
    log
}

pub fn advance(player: &mut Player) -> String {
    let mut log = String::new();
    player.advance(note(&mut log));
    log
}

fn opacities(player: &Player) -> Vec<f32> {
    let states = (0..).map_while(|glyph| player.glyph_state(glyph));
    states.map(|state| state.opacity).collect()
}

#[test]
fn events_are_the_same_at_any_tick_size() {
    let mut random = fastrand::Rng::with_seed(3);
    for mode in ["normal", "fast_forward", "reverse", "ping_pong", "loop"] {
        let scene = json!({
            "text": "<event name=a/>Hi, <pause=0.3/><event name=b/><wave>you</>.<event name=c/>",
            "effects": ["pop_in", "fade_out"],
            "reveal": { "cps": 20, "unit": "word" }, "play": { "mode": mode, "max_loops": 3 },
        });
        let mut events = |longest: f64| {
            let mut player = playing(scene.clone());
            let mut log = Vec::new();
            player.set_hitch_guard(random.bool());
            while player.state() != PlayState::Complete {
                player.tick(random.f64() * longest, |event| {
                    log.push(format!("{:.6} {:?}", event.time, event.kind))
                });
            }
            log
        };
        let fine = events(0.003);
        assert!(fine.last().unwrap().ends_with("Complete") && fine.len() > 2, "{mode}");
        for longest in [0.02, 0.1, 0.7, 3.0, 100.0] {
            assert_eq!(events(longest), fine, "{mode}");
        }
    }
}

#[test]
fn each_mode_sends_glyphs_once_a_forward_pass() {
    let modes = [
        ("normal", 0.2, "ab[Complete]"),
        ("fast_forward", 0.1, "ab[Complete]"),
        ("reverse", 0.2, "[Complete]"),
        ("loop", 0.4, "ab[LoopRestarted]ab[Complete]"),
        ("ping_pong", 0.8, "ab[LoopRestarted]ab[Complete]"),
    ];
    for (mode, seconds, expected) in modes {
        let mut player = playing(json!({ "text": "ab", "reveal": {}, "play": { "mode": mode, "max_loops": 2 } }));
        let early = run(&mut player, seconds - 0.01);
        assert_eq!(player.state(), PlayState::Playing, "{mode}");
        assert_eq!(
            early + &run(&mut player, 0.01) + &run(&mut player, 1.0),
            expected,
            "{mode}"
        );
    }
}

#[test]
fn two_hundred_glyphs_take_one_second_at_30_and_144_hertz() {
    for rate in [30, 144] {
        let mut player = playing(json!({ "text": "x".repeat(200), "reveal": { "cps": 200 } }));
        let mut log = String::new();
        let mut ticks = 0;
        while player.state() == PlayState::Playing {
            player.tick(1.0 / f64::from(rate), note(&mut log));
            ticks += 1;
        }
        assert_eq!(ticks, rate);
        assert_eq!(log, "x".repeat(200) + "[Complete]");
    }
}

#[test]
fn skipping_sends_each_marker_and_complete_once_at_once() {
    for (text, head_start) in [("a<event name=\"x\"/>b", 0.0), ("a<pause=2/><event name=\"x\"/>b", 1.0)] {
        let mut player = playing(json!({ "text": text, "reveal": {} }));
        let mut log = run(&mut player, head_start);
        player.skip_to_end(note(&mut log));
        player.skip_to_end(note(&mut log));
        assert_eq!(log, "a[x]b[Complete]");
        assert_eq!(run(&mut player, 3.0), "");
    }
    assert_eq!(
        run(&mut playing(json!({ "text": "<event name=\"x\"/>" })), 0.01),
        "[x][Complete]"
    );
}

#[test]
fn a_hitch_is_spread_over_later_ticks_and_seeking_is_silent() {
    let mut player = playing(json!({ "text": "<b>abcdefghij</>", "reveal": {}, "canvas": { "fps": 50 } }));
    let times = [0.25, 0.0, 0.0, 0.0].map(|seconds| {
        player.tick(seconds, |_| ());
        (player.time() * 100.0).round()
    });
    assert_eq!(times, [10.0, 20.0, 25.0, 25.0]);
    player.seek(0.65);
    assert_eq!(player.revealed_count(), 7);
    assert_eq!(player.display_text(), "<b>abcdefg</>");
    player.pause();
    assert_eq!(run(&mut player, 1.0), "");
    player.resume();
    assert_eq!(run(&mut player, 1.0), "hij[Complete]");
}

#[test]
fn one_button_drives_a_dialogue_box() {
    let mut player = playing(json!({
        "text": "<wave>ab</><event name=m/><wait/>cd<page/>ef",
        "effects": ["fade_in", "fade_out"], "reveal": {}, "play": { "wait": true },
    }));
    assert_eq!(run(&mut player, 0.05) + &advance(&mut player), "ab[m][Waiting]");
    let before = player.glyph_state(0);
    assert_eq!(run(&mut player, 5.0), "");
    assert!(player.is_waiting() && player.glyph_state(0) != before);
    assert_eq!(opacities(&player), [1.0, 1.0, 0.0, 0.0, 0.0, 0.0]);

    assert_eq!(advance(&mut player) + &run(&mut player, 0.05), "c");
    assert!((0.01..0.5).contains(&opacities(&player)[2]));
    assert_eq!(run(&mut player, 5.0), "d[Waiting]");
    assert_eq!(advance(&mut player), "");
    assert_eq!(player.stage(), Stage::Outro);
    assert_eq!(run(&mut player, 9.0), "ef[Prompt]");
    assert_eq!(opacities(&player), [0.0, 0.0, 0.0, 0.0, 1.0, 1.0]);
    assert_eq!(player.page(), 1);
    assert_eq!(player.display_text(), "ef");
    assert!(player.is_waiting());
    assert_eq!(advance(&mut player) + &run(&mut player, 0.5), "[Complete]");
}

#[test]
fn what_is_unrevealed_at_a_dismissal_stays_so() {
    let mut player = playing(json!({ "text": "abcd<event name=x/><page/>e", "effects": ["fade_out"], "reveal": {} }));
    assert_eq!(run(&mut player, 0.15), "ab");
    player.dismiss(|_| ());
    assert_eq!(run(&mut player, 0.2), "");
    let is_visible: Vec<bool> = opacities(&player).iter().map(|opacity| *opacity > 0.0).collect();
    assert_eq!(is_visible, [true, true, false, false, false]);
    assert_eq!(run(&mut player, 5.0), "[Complete]");
}

#[test]
fn injected_states_replace_the_evaluated_ones() {
    let mut player = playing(json!({ "text": "ab" }));
    let mut state = GlyphState::IDENTITY;
    state.opacity = 0.25;
    player.inject_states(Some(&[state]));
    assert_eq!(opacities(&player), [0.25, 1.0]);
    player.inject_states(None);
    assert_eq!(opacities(&player), [1.0, 1.0]);
}

#[test]
fn a_tick_allocates_nothing() {
    let text = "Some <shake>words</><event name=x/><wait/> ".repeat(20);
    let mut animator = animator(json!({
        "text": text, "effects": ["pop_in", "scatter"], "reveal": { "cps": 400 }, "play": { "mode": "loop" },
    }));
    let mut states = vec![GlyphState::IDENTITY; 300];
    let mut loops = 0;
    let mut count_loops = |event: Event<'_>| {
        if event.kind == EventKind::LoopRestarted {
            loops += 1;
        }
    };
    let before = ALLOCATIONS.get();
    for _ in 0..400 {
        animator.tick(0.05, &mut count_loops).unwrap();
        animator.player_mut().advance(|_| ());
        animator.player().states(&mut states);
    }
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(loops > 1);
}

#[test]
fn a_changing_value_bakes_once_in_three_ticks_and_ends_on_the_last() {
    let mut animator = animator(json!({ "text": "{n}", "arguments": { "n": "-" } }));
    let mut shown = String::new();
    for tick in 0..11 {
        if tick < 8 {
            animator.set_argument("n", tick);
        }
        animator.tick(0.01, |_| ()).unwrap();
        shown += animator.player().plain_text();
    }
    assert_eq!(shown, "00033366677");
    assert!(!animator.is_stale());

    animator.set_effects(&["nonsense"]);
    assert!(animator.start(false).unwrap_err().to_string().contains("nonsense"));
    assert_eq!(animator.player().plain_text(), "7");
    animator.set_effects(&["fade_in"]);
    animator.set_text("<b>new</>");
    animator.start(true).unwrap();
    assert_eq!(opacities(animator.player()), [1.0; 3]);
}
