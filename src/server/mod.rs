//! The process: settings, log, connections and shutdown.

mod address;
mod connection;
mod half_sent;
mod healthcheck;
mod listener;
mod log;
mod peer;
mod settings;
mod workers;

use std::io;
use std::process::ExitCode;

use tokio::net::TcpListener;
use tokio::time::timeout;

use crate::http::Api;
use settings::{Command, Settings};
use workers::Workers;

/// Runs the `knight-steps` command.
#[must_use]
pub fn run() -> ExitCode {
    let outcome = Settings::from_command_line().and_then(|settings| match settings.command {
        Some(Command::Healthcheck) => healthcheck::check(settings.address()?),
        None => serve(settings),
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("knight-steps: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn serve(mut settings: Settings) -> Result<(), String> {
    let wanted = settings.address()?;
    let log = log::start(settings.log_format)?;
    let cannot_start = |error: io::Error| format!("cannot start: {error}");
    let api = Api::new(settings.api(log.dropped_lines())).map_err(cannot_start)?;
    let threads = workers::count()?;
    let workers = Workers::start(threads).map_err(cannot_start)?;
    workers::runtime().map_err(cannot_start)?.block_on(async {
        let signals = Signals::new().map_err(cannot_start)?;
        let (listener, address) = listener::bind(wanted).map_err(|error| {
            format!("cannot listen on {wanted}: {error}; choose another --bind or PORT")
        })?;
        tracing::info!("listening on http://{address}");
        for name in Settings::unknown_variables() {
            tracing::warn!(name, "this variable is not a setting; see --help");
        }
        settings.max_connections =
            listener::connections_that_fit(settings.max_connections, threads.get());
        serve_until_stopped(api, listener, &workers, &settings, signals).await;
        Ok(())
    })
}

async fn serve_until_stopped(
    api: Api,
    listener: TcpListener,
    workers: &Workers,
    settings: &Settings,
    mut signals: Signals,
) {
    let mut server = listener::Server::new(api, settings);
    let (api, mut is_hurried) = (server.api(), false);
    let until_drained = async {
        signals.next().await;
        tracing::info!("draining; a second signal stops at once");
        api.start_draining();
        // A gateway goes on sending for a moment after the signal.
        is_hurried = timeout(settings.drain_delay, signals.next()).await.is_ok();
    };
    tokio::select! {
        () = server.accept(&listener, workers) => {}
        () = until_drained => {}
    }
    drop(listener);
    if !is_hurried {
        tokio::select! {
            finished = timeout(settings.shutdown_grace, server.finish()) => if finished.is_err() {
                tracing::warn!("closing the connections that outlasted --shutdown-grace");
            },
            () = signals.next() => {}
        }
    }
    tracing::info!("stopped");
}

/// SIGTERM and Ctrl-C.
#[cfg(unix)]
struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([
            signal(SignalKind::terminate())?,
            signal(SignalKind::interrupt())?,
        ]))
    }

    async fn next(&mut self) {
        let [terminate, interrupt] = &mut self.0;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

/// Ctrl-C.
#[cfg(windows)]
struct Signals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl Signals {
    fn new() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
