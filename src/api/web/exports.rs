//! The functions of each module.

use std::cell::RefCell;

use super::call::Call;
use super::engine::Engine;

#[derive(Default)]
struct Instance {
    engine: Engine,
    /// Those of the next call, and last its name.
    parts: Vec<Vec<u8>>,
}

thread_local!(static INSTANCE: RefCell<Instance> = RefCell::default());

/// Makes room for a text or a file of the next call, and gives where the page is to write it.
#[unsafe(no_mangle)]
extern "C" fn kt_web_part(length: usize) -> *mut u8 {
    let mut part = vec![0; length];
    let address = part.as_mut_ptr();
    INSTANCE.with_borrow_mut(|instance| instance.parts.push(part));
    address
}

/// Gives the address of the reply.
#[unsafe(no_mangle)]
extern "C" fn kt_web_call(handle: usize, first: f64, second: f64, third: f64, fourth: f64, fifth: f64) -> *const f64 {
    INSTANCE.with_borrow_mut(|Instance { engine, parts }| {
        let name = parts.pop().unwrap_or_default();
        let call = Call {
            name: std::str::from_utf8(&name).unwrap_or_default(),
            handle,
            numbers: [first, second, third, fourth, fifth],
            parts: std::mem::take(parts),
        };
        engine.answer(call).as_ptr()
    })
}
