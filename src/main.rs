//! The `knight-steps` service.

// glibc's allocator keeps a heap for each thread at its peak size, so under load it takes half as much
// again, and keeps that. Only the binary chooses: the library's users have their own allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    knight_steps::run()
}
