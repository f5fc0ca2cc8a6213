//! The `knight-steps` service.

fn main() -> std::process::ExitCode {
    knight_steps::run()
}
