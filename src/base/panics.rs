//! Runs a user's code so that its panic becomes a message.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// `Some` while this thread is guarded; then the panic's message, once there is one.
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The result of `work`, or what it panicked with and where. Panics elsewhere print as before.
pub fn guard<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let place = info.location().map_or_else(String::new, |location| format!(" at {location}"));
            let message = format!("panicked{place}: {}", info.payload_as_str().unwrap_or("no message"));
            if CAUGHT.with_borrow_mut(|caught| caught.as_mut().map(|caught| *caught = message)).is_none() {
                usual(info);
            }
        }));
    });
    let outer = CAUGHT.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let message = CAUGHT.replace(outer).unwrap_or_default();
    result.map_err(|_| message)
}
