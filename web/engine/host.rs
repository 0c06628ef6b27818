//! The border with the worker in `src/engine/worker.ts`: bytes in, and bytes out.

// Exports and imports are unsafe to declare. No pointer is followed on this side.
#![allow(unsafe_code)]

use serde::Serialize;
use serde_json::{Value, json};
use std::cell::RefCell;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The worker copies the message before this returns.
    fn post(message: *const u8, length: usize);
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the place where the worker is to write a request of this length.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(length, 0);
        request.as_mut_ptr()
    })
}

/// Works on that request, and posts the answer.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn serve() {
    send(&crate::answer(&REQUEST.take()));
}

/// Posts part of an answer, while the work goes on.
pub fn report(progress: impl Serialize) {
    send(&json!({ "progress": progress }));
}

fn send(message: &Value) {
    let text = message.to_string();
    // SAFETY: the text outlives the call, and the worker only reads it.
    unsafe { post(text.as_ptr(), text.len()) }
}
