//! The functions of `engine.wasm`. One instance of the module plays one scene.
//!
//! Each gives the address of its reply, which lasts until the next call.

use std::cell::RefCell;

use super::answers::WebScene;
use super::reply::Reply;

#[derive(Default)]
struct WebInstance {
    file: Vec<u8>,
    scene: Option<WebScene>,
    reply: Reply,
}

thread_local!(static INSTANCE: RefCell<WebInstance> = RefCell::default());

/// The reply is empty while no scene is open.
fn ask(question: impl FnOnce(&mut WebScene, &mut Reply)) -> *const f64 {
    INSTANCE.with_borrow_mut(|WebInstance { scene, reply, .. }| {
        let numbers = reply.answer(|reply| {
            if let Some(scene) = scene {
                question(scene, reply);
            }
        });
        numbers.as_ptr()
    })
}

/// Makes room for a `.ktb` of `length` bytes, and gives where the page is to write it.
#[unsafe(no_mangle)]
extern "C" fn kt_web_file(length: usize) -> *mut u8 {
    INSTANCE.with_borrow_mut(|instance| {
        instance.file = vec![0; length];
        instance.file.as_mut_ptr()
    })
}

/// Opens that file. The reply is an error's message, if there is one, or else the scene's description.
#[unsafe(no_mangle)]
extern "C" fn kt_web_open() -> *const f64 {
    INSTANCE.with_borrow_mut(|instance| {
        let opened = WebScene::open(&std::mem::take(&mut instance.file));
        let numbers = instance.reply.answer(|reply| {
            reply.optional(opened.as_ref().err(), |reply, problem| reply.text(problem.message()));
            if let Ok(scene) = &opened {
                scene.describe(reply);
            }
        });
        instance.scene = opened.ok();
        numbers.as_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_web_sample(time: f64) -> *const f64 {
    ask(|scene, reply| scene.sample(time, reply))
}

#[unsafe(no_mangle)]
extern "C" fn kt_web_draw(time: f64, width: u32, height: u32) -> *const f64 {
    ask(|scene, reply| scene.draw(time, [width, height], reply))
}

/// The arguments are those of a shape in a draw list.
#[unsafe(no_mangle)]
extern "C" fn kt_web_geometry(kind: u8, figure: u32, piece: u32, offset_x: f32, offset_y: f32) -> *const f64 {
    ask(|scene, reply| scene.geometry(kind, figure, piece, [offset_x, offset_y].into(), reply))
}

/// The index is that of a fill in a draw list.
#[unsafe(no_mangle)]
extern "C" fn kt_web_fill(index: u32) -> *const f64 {
    ask(|scene, reply| scene.fill(index, reply))
}
