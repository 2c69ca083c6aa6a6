//! The API as a WebAssembly module. Only bytes cross its edge; web/package/instance.js is the other side.

use std::cell::RefCell;
use std::time::Duration;

use wherefore::Patterns;
use wherefore::api::{Api, Call, Limits, Watch};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since any fixed moment.
    safe fn now() -> f64;
    safe fn progress(done: usize, total: usize);
    /// Writes the call's name, and then its body, from `start` on.
    fn take_request(start: *mut u8);
    /// Reads UTF-8.
    fn give_text(start: *const u8, length: usize);
}

fn give(text: &str) {
    // SAFETY: the host reads these bytes and no others.
    unsafe { give_text(text.as_ptr(), text.len()) }
}

fn api() -> Api {
    // The module traps after a panic, and the host then reports this text.
    std::panic::set_hook(Box::new(|panic| give(&panic.to_string())));
    // Nobody else waits for the worker, and the caller can cancel.
    let mut limits = Limits::default();
    limits.time = Duration::MAX;
    let api = Api::new(Patterns::builder(), || Duration::from_secs_f64(now() / 1000.0));
    api.expect("the built-in patterns compile").with_limits(limits)
}

thread_local! {
    static API: RefCell<Api> = RefCell::new(api());
}

/// Gives the names of the calls that may take long, with spaces between.
#[unsafe(no_mangle)]
pub extern "C" fn list_searches() {
    let searches = Call::all().iter().filter(|call| call.searches());
    give(&searches.map(|call| call.name()).collect::<Vec<_>>().join(" "));
}

/// Takes a request of these lengths, and gives its answer or its error as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn answer(name_length: usize, body_length: usize) {
    let mut request = vec![0; name_length + body_length];
    // SAFETY: the host writes as many bytes as it has announced.
    unsafe { take_request(request.as_mut_ptr()) };
    let (name, body) = request.split_at(name_length);
    let watch = Watch::default().progress(|done, total| progress(done, total));
    let call = String::from_utf8_lossy(name).parse();
    let answer = call.and_then(|call| API.with_borrow_mut(|api| api.answer(call, body, &watch)));
    give(&answer.unwrap_or_else(|problem| problem.json()));
}
