//! Times what a game does, through the public API, for `run.py`. It prints one JSON object.
//!
//! Its one argument is the path of a large CJK font.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use kinetype::{Animator, Painter, PlayState, Player, Problem, Project, Quads};
use serde_json::{Value, json};

const NUMBERS: usize = 200;
const FRAME_SECONDS: f64 = 1.0 / 60.0;
const DAMAGE: &str = include_str!("../projects/damage.kinetype.json");

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static BYTES_HELD: AtomicIsize = AtomicIsize::new(0);

struct CountingAllocator;

/// The program has one thread, so a count is read and written apart, which costs far less.
fn count_bytes(change: isize) {
    BYTES_HELD.store(BYTES_HELD.load(Relaxed) + change, Relaxed);
}

// SAFETY: every call goes straight to the system's allocator.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.store(ALLOCATIONS.load(Relaxed) + 1, Relaxed);
        count_bytes(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count_bytes(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> Result<(), Problem> {
    let font = std::env::args().nth(1).expect("the path of a CJK font");
    let project = Project::from_json(DAMAGE, "")?;
    let figures = json!({
        "spawn": spawning(&project)?,
        "frame": frames(&project)?,
        "second_text": second_text(&font)?,
    });
    println!("{figures}");
    Ok(())
}

fn microseconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = work();
    (result, start.elapsed().as_secs_f64() * 1e6)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Numbers of three and four digits, none of which comes twice.
fn amount(index: usize) -> String {
    (100 + index * 3571 % 9900).to_string()
}

/// The median time to make one of many things, and the bytes that each adds while all are kept.
fn cost_of_each<T>(count: usize, mut make: impl FnMut(usize) -> Result<T, Problem>) -> Result<Value, Problem> {
    let mut times = Vec::with_capacity(count);
    let held_before = BYTES_HELD.load(Relaxed);
    let mut kept = Vec::with_capacity(count);
    for index in 0..count {
        let (made, time) = microseconds(|| make(index));
        kept.push(made?);
        times.push(time);
    }
    let bytes = (BYTES_HELD.load(Relaxed) - held_before) / count as isize;
    Ok(json!({ "microseconds": median(times), "bytes": bytes }))
}

fn spawning(project: &Project) -> Result<Value, Problem> {
    let mut template = Animator::new(project, Some("hit"))?;
    let spawned = cost_of_each(9000, |index| template.spawn(&[("amount", &amount(index))]))?;
    let animators = cost_of_each(500, |index| {
        let mut animator = Animator::new(project, Some("hit"))?;
        animator.set_argument("amount", amount(index));
        animator.start(false)?;
        Ok(animator)
    })?;
    Ok(json!({ "spawned": spawned, "as_animator": animators }))
}

/// Each number is at its own point of its life, and starts again when it has gone.
fn frames(project: &Project) -> Result<Value, Problem> {
    let mut template = Animator::new(project, Some("hit"))?;
    let mut numbers = Vec::new();
    for index in 0..NUMBERS {
        let mut number = template.spawn(&[("amount", &amount(index))])?;
        number.seek(number.baked().duration() * index as f64 / NUMBERS as f64);
        numbers.push(number);
    }
    let tick = |number: &mut Player| {
        number.tick(FRAME_SECONDS, |event| {
            black_box(event);
        });
        if number.state() == PlayState::Complete {
            number.play();
        }
    };

    let mut quads = Quads::new(2048)?;
    let mut quad_frame = || {
        quads.clear();
        for (index, number) in numbers.iter_mut().enumerate() {
            tick(number);
            quads.add(number, [(index % 20 * 90) as f32, (index / 20 * 100) as f32], 1.0)?;
        }
        while quads.take_change().is_some() {}
        Ok::<_, Problem>(black_box(quads.vertices()).len())
    };
    let (vertices, first) = microseconds(&mut quad_frame);
    for _ in 0..600 {
        quad_frame()?;
    }
    let mut times = Vec::with_capacity(600);
    let allocations_before = ALLOCATIONS.load(Relaxed);
    for _ in 0..600 {
        times.push(microseconds(&mut quad_frame).1);
    }
    let allocations = ALLOCATIONS.load(Relaxed) - allocations_before;

    let mut painters = Vec::from_iter(numbers.iter().map(|_| Painter::default()));
    let mut painted_frame = || {
        for (number, painter) in numbers.iter_mut().zip(&mut painters) {
            tick(number);
            black_box(painter.draw_player(number, number.baked().canvas_size().unwrap_or_default())?);
        }
        Ok::<_, Problem>(())
    };
    let painted = (0..120).map(|_| microseconds(&mut painted_frame).1).collect();
    Ok(json!({
        "quads": median(times),
        "first": first,
        "quad_count": vertices? / 4,
        "allocations": allocations,
        "is_crowded": quads.is_crowded(),
        "painted": median(painted),
    }))
}

fn second_text(font: &str) -> Result<Value, Problem> {
    let lines = [
        "古い門は夜明けに開く",
        "剣を持って行け",
        "狼に気をつけろ",
        "宿屋へようこそ",
    ];
    let scenes = lines.map(|line| json!({ "name": line, "text": line, "effects": ["pop_in"] }));
    let written = json!({ "fonts": [font], "locale": "ja", "scenes": scenes });
    let project = Project::from_json(&written.to_string(), "")?;
    let first = cost_of_each(1, |_| Animator::new(&project, Some(lines[0])))?;
    let further = cost_of_each(3, |index| Animator::new(&project, Some(lines[index + 1])))?;
    Ok(json!({ "first": first, "further": further }))
}
