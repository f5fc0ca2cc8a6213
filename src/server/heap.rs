//! Keeps the process's memory near what is in use.
//!
//! glibc gives threads heaps of their own, and each keeps as much as it ever held, so memory grows
//! with the number of threads. One shared heap prevents that. Safe code can ask for it only
//! through the environment, which glibc reads before `main`, so the process starts itself again.

use std::os::unix::process::CommandExt;
use std::process::Command;

const SETTING: &str = "MALLOC_ARENA_MAX";
/// glibc hides `SETTING` from a privileged binary, which would otherwise restart for ever.
const RESTARTED: &str = "_KNIGHT_STEPS_RESTARTED";

/// Returns if the heaps are set already, or cannot be.
pub(super) fn restart_with_one_heap() {
    if [SETTING, RESTARTED]
        .iter()
        .any(|name| std::env::var_os(name).is_some())
    {
        return;
    }
    let failure = std::env::current_exe().map(|binary| {
        let mut again = Command::new(binary);
        again
            .args(std::env::args_os().skip(1))
            .env(SETTING, "1")
            .env(RESTARTED, "1")
            .exec()
    });
    let (Ok(error) | Err(error)) = failure;
    tracing::warn!(%error, "cannot restart with {SETTING}=1; set it, or memory may double under load");
}
