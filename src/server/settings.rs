//! The command line and the environment.

use std::net::SocketAddr;
use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use clap::{CommandFactory, Parser, Subcommand, ValueEnum};
use prometheus_client::metrics::counter::Counter;

use super::address::Bind;
use crate::http::{Config, LaneSize};

const PREFIX: &str = "KNIGHT_STEPS_";

/// An HTTP JSON service that tells the fewest moves a knight needs between two squares.
///
/// Times are written as 500ms or 5s, and sizes as 8MiB or in bytes. RUST_LOG filters the log.
#[derive(Debug, Parser)]
#[command(version)]
#[expect(clippy::doc_markdown, reason = "these comments are the text of --help")]
pub(super) struct Settings {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The address to listen on; if it has no port, that is the variable PORT, or else 8080
    #[arg(long, env = "KNIGHT_STEPS_BIND", default_value = "127.0.0.1", value_parser = Bind::parse, global = true)]
    bind: Bind,

    /// The longest that a request may wait and search
    #[arg(long, env = "KNIGHT_STEPS_DEADLINE", default_value = "5s", value_parser = positive_time)]
    deadline: Duration,

    /// The largest request body
    #[arg(long, env = "KNIGHT_STEPS_MAX_BODY", default_value = "8MiB", value_parser = size)]
    max_body: usize,

    /// Threads in each pool for short work: two pools for searches of up to a millisecond, and one for pictures
    #[arg(long, env = "KNIGHT_STEPS_SMALL_SEARCHES", default_value = "2", value_parser = count(1, 256))]
    small_searches: usize,

    /// Requests that may wait for each of those pools
    #[arg(long, env = "KNIGHT_STEPS_SMALL_QUEUE", default_value = "1024", value_parser = count(0, 1_000_000))]
    small_queue: usize,

    /// Threads for all longer searches; each can take a core and 64 MiB
    #[arg(long, env = "KNIGHT_STEPS_LARGE_SEARCHES", default_value = "2", value_parser = count(1, 256))]
    large_searches: usize,

    /// Large searches that may wait
    #[arg(long, env = "KNIGHT_STEPS_LARGE_QUEUE", default_value = "64", value_parser = count(0, 1_000_000))]
    large_queue: usize,

    /// The memory for all request bodies above 32 KiB together
    #[arg(long, env = "KNIGHT_STEPS_BODY_MEMORY", default_value = "32MiB", value_parser = size)]
    body_memory: usize,

    /// The memory for all unsent answers above 32 KiB together
    #[arg(long, env = "KNIGHT_STEPS_ANSWER_MEMORY", default_value = "32MiB", value_parser = size)]
    answer_memory: usize,

    /// The most open connections; beyond it, the longest idle one is closed, or the new one waits
    #[arg(long, env = "KNIGHT_STEPS_MAX_CONNECTIONS", default_value = "1024", value_parser = count(1, 1_000_000))]
    pub max_connections: usize,

    /// The time that a client has to send its headers, again to send its body, and again to read the answer
    #[arg(long, env = "KNIGHT_STEPS_CLIENT_TIMEOUT", default_value = "10s", value_parser = positive_time)]
    pub client_timeout: Duration,

    /// How long a connection is kept between requests; the default is above that of most gateways
    #[arg(long, env = "KNIGHT_STEPS_IDLE_TIMEOUT", default_value = "620s", value_parser = positive_time)]
    pub idle_timeout: Duration,

    /// How long new requests are still served after SIGTERM or Ctrl-C
    #[arg(long, env = "KNIGHT_STEPS_DRAIN_DELAY", default_value = "2s", value_parser = time)]
    pub drain_delay: Duration,

    /// How long running requests then have to finish
    #[arg(long, env = "KNIGHT_STEPS_SHUTDOWN_GRACE", default_value = "6s", value_parser = time)]
    pub shutdown_grace: Duration,

    /// The origins that browsers may call from, separated by commas, or *; none by default
    #[arg(long, env = "KNIGHT_STEPS_CORS_ORIGINS", value_delimiter = ',', value_parser = origin)]
    cors_origins: Vec<Origin>,

    /// The form of the log, which goes to standard output
    #[arg(
        long,
        env = "KNIGHT_STEPS_LOG_FORMAT",
        default_value = "text",
        ignore_case = true
    )]
    pub log_format: LogFormat,
}

#[derive(Debug, Clone, Copy, Subcommand)]
pub(super) enum Command {
    /// Exits with 0 if the service at --bind is healthy, and otherwise with 1
    Healthcheck,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub(super) enum LogFormat {
    Text,
    Json,
}

/// `None` for an empty entry, which is how a template leaves a variable unset.
#[derive(Debug, Clone)]
struct Origin(Option<HeaderValue>);

impl Settings {
    /// Reads the settings, or says in one line what is wrong. `--help` and `--version` exit here.
    pub fn from_command_line() -> Result<Self, String> {
        Self::try_parse().map_err(|error| {
            if !error.use_stderr() {
                error.exit();
            }
            Self::in_one_line(&error)
        })
    }

    /// clap's own message, and the variable that a value may have come from, since it names only the flag.
    fn in_one_line(error: &clap::Error) -> String {
        let message = error.render().to_string();
        let lines = message
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        let mut parts: Vec<String> = (lines.take_while(|line| !line.starts_with("Usage:")))
            .map(String::from)
            .collect();
        // Not the usage line, which lists flags that are not at fault.
        let fault = parts.join(" ");
        for setting in Self::command().get_arguments() {
            if let (Some(flag), Some(variable)) = (setting.get_long(), setting.get_env())
                && fault.contains(&format!("--{flag} "))
                && std::env::var_os(variable).is_some()
            {
                parts.insert(1.min(parts.len()), format!("{} is set", variable.display()));
            }
        }
        parts.join("; ")
    }

    /// Variables that look like settings but are none. Kubernetes sets such ones for a Service
    /// named knight-steps, so they are reported and not refused.
    pub fn unknown_variables() -> Vec<String> {
        let command = Self::command();
        let names = std::env::vars_os().map(|(name, _)| name);
        let unknown = names.filter(|name| {
            command
                .get_arguments()
                .all(|arg| arg.get_env() != Some(name))
        });
        let unknown = unknown.map(|name| name.to_string_lossy().into_owned());
        unknown.filter(|name| name.starts_with(PREFIX)).collect()
    }

    pub fn address(&self) -> Result<SocketAddr, String> {
        self.bind.address(std::env::var_os("PORT").as_deref())
    }

    pub fn api(&self, dropped_log_lines: Counter) -> Config {
        Config {
            dropped_log_lines,
            deadline: self.deadline,
            client_timeout: self.client_timeout,
            max_body: self.max_body,
            body_memory: self.body_memory,
            answer_memory: self.answer_memory,
            small_lane: LaneSize {
                threads: self.small_searches,
                queue: self.small_queue,
            },
            large_lane: LaneSize {
                threads: self.large_searches,
                queue: self.large_queue,
            },
            cors_origins: self
                .cors_origins
                .iter()
                .filter_map(|origin| origin.0.clone())
                .collect(),
        }
    }
}

fn count(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    (least..=most).into()
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text)
        .ok()
        .filter(|&time| time <= Duration::from_hours(24));
    time.ok_or("give a time of at most 24h with its unit, such as 500ms or 5s")
}

fn positive_time(text: &str) -> Result<Duration, &'static str> {
    Some(time(text)?)
        .filter(|time| !time.is_zero())
        .ok_or("give a time above 0")
}

fn size(text: &str) -> Result<usize, &'static str> {
    let sane = |size: &ByteSize| (ByteSize::b(1)..=ByteSize::gib(2)).contains(size);
    let size = text
        .parse()
        .ok()
        .filter(sane)
        .map(|size: ByteSize| size.as_u64() as usize);
    size.ok_or("give a size from 1 byte to 2GiB, such as 65536 or 8MiB")
}

/// An origin as a browser sends it, since it is compared letter by letter.
fn origin(text: &str) -> Result<Origin, &'static str> {
    const FORM: &str = "give * or a scheme and a host without a path, such as https://example.org";
    let text = text.trim().to_ascii_lowercase();
    match text.as_str() {
        "" => return Ok(Origin(None)),
        "*" => return Ok(Origin(Some(HeaderValue::from_static("*")))),
        _ if text.contains('*') => return Err("* stands alone; list each subdomain's origin"),
        _ => {}
    }
    let uri: Uri = text.parse().or(Err(FORM))?;
    let (scheme, host) = uri.scheme_str().zip(uri.host()).ok_or(FORM)?;
    let bare = format!("{scheme}://{host}");
    let port = match text.strip_prefix(&bare).ok_or(FORM)? {
        "" => None,
        rest => Some(
            rest.strip_prefix(':')
                .ok_or(FORM)?
                .parse::<u16>()
                .or(Err(FORM))?,
        ),
    };
    let origin = match (scheme, port) {
        (_, None) | ("http", Some(80)) | ("https", Some(443)) => bare,
        (_, Some(port)) => format!("{bare}:{port}"),
    };
    Ok(Origin(Some(origin.try_into().or(Err(FORM))?)))
}
