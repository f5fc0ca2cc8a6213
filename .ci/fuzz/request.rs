//! Any body or query gets an answer or a problem. The first byte picks which, the route and the format.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [selector, body @ ..] = bytes {
        knight_steps::fuzz_request(*selector, body);
    }
});
