//! The `knight-steps` service.

use std::ffi::c_long;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use mimalloc::sys::mi_option_arena_purge_immediate_size;

// glibc's allocator keeps a heap for each thread at its peak size, so under load it takes half as much
// again, and keeps that. Only the binary chooses: the library's users have their own allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A block of this size goes back to the system as soon as it is freed, which bounds the peak. With half
/// of it, page faults halve the speed of a search on 1024 x 1024.
const RETURNED_AT_ONCE_KIB: c_long = 1024;
/// Smaller blocks go back only when the allocator is next busy, so an idle process must ask for it.
const RETURN_INTERVAL: Duration = Duration::from_secs(3);

fn main() -> ExitCode {
    mimalloc::option_set(mi_option_arena_purge_immediate_size, RETURNED_AT_ONCE_KIB);
    thread::spawn(|| {
        loop {
            thread::sleep(RETURN_INTERVAL);
            mimalloc::collect(true);
        }
    });
    knight_steps::run()
}
