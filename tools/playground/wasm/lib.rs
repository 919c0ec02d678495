//! The service as a WebAssembly module. `web/page/worker.js` is its only caller.
//!
//! Questions and answers pass through one buffer. The caller gets [`room`] in it, writes the job's name and the
//! question there, and calls [`answer`]. So little crosses the border that the site needs no generator of bindings.

#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;
use std::time::Duration;

use qigen_loader::Loader;
use qigen_playground_service::Service;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The browser's time since some fixed moment.
    safe fn milliseconds() -> f64;
}

thread_local! {
    static SERVICE: Service = Service::new(Loader::new(), qigen_variants::NAMES, clock);
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

fn clock() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// Gives the buffer this length, keeping what it holds, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn room(bytes: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(bytes, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the buffer's content by the answer, and returns the answer's length. Before the call, the first `job_bytes`
/// of the buffer name the job, and the rest is the question.
#[unsafe(no_mangle)]
pub extern "C" fn answer(job_bytes: usize) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        let (job, question) = buffer.split_at(job_bytes);
        let answer = SERVICE.with(|service| service.answer(&String::from_utf8_lossy(job), question));
        *buffer = answer.to_string().into_bytes();
        buffer.len()
    })
}
