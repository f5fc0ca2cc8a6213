//! The real binary on a free port, and a client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::Value;
use socket2::{Domain, Socket, Type};
use ureq::http::{HeaderMap, Request};

/// Long enough for a busy machine. Tests never assert on how much of it they use.
pub const PATIENCE: Duration = Duration::from_secs(40);

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knight-steps"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("KNIGHT_STEPS_")) {
        command.env_remove(name);
    }
    command.env_remove("RUST_LOG").env_remove("PORT");
    command
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(
            began.elapsed() < PATIENCE,
            "it never came about that {what}"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub struct Server {
    child: Child,
    log: Arc<Mutex<Vec<String>>>,
    pub client: Client,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        // No test but those that set a deadline may depend on the speed of the machine.
        let mut command = command();
        command.env("KNIGHT_STEPS_DEADLINE", "35s");
        Self::spawn(command.args(["--bind", "127.0.0.1:0"]).args(flags))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let (server, lines) = Self::with_unread_log(command);
        let sink = Arc::clone(&server.log);
        std::thread::spawn(move || lines.for_each(|line| sink.lock().unwrap().push(line)));
        server
    }

    pub fn with_unread_log(command: &mut Command) -> (Self, impl Iterator<Item = String> + use<>) {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok);
        let first = lines.next().expect("the server logs its address");
        let address = first
            .split("http://")
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap();
        let client = Client::new(address.parse().unwrap());
        let log = Arc::new(Mutex::new(Vec::new()));
        (Self { child, log, client }, lines)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for a line of the log that holds `text`.
    pub fn logged(&self, text: &str) -> String {
        let find = || {
            self.log
                .lock()
                .unwrap()
                .iter()
                .find(|line| line.contains(text))
                .cloned()
        };
        eventually(&format!("the log has {text}"), || find().is_some());
        find().unwrap()
    }

    /// The lines of the log so far.
    pub fn log(&self) -> Vec<String> {
        self.log.lock().unwrap().clone()
    }

    pub fn has_logged(&self, text: &str) -> bool {
        self.log().iter().any(|line| line.contains(text))
    }

    pub fn signal(&self, name: &str) {
        let sent = Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", self.id())])
            .status();
        assert!(sent.unwrap().success());
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        eventually("the server exits", || {
            self.child.try_wait().unwrap().is_some()
        });
        self.child.wait().unwrap()
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Client {
    pub address: SocketAddr,
    agent: ureq::Agent,
}

impl Client {
    pub fn new(address: SocketAddr) -> Self {
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None);
        let config = config.max_redirects(0).timeout_global(Some(PATIENCE));
        Self {
            address,
            agent: config.build().into(),
        }
    }

    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Reply, ureq::Error> {
        let request = Request::builder()
            .method(method)
            .uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, &(name, value)| {
            request.header(name, value)
        });
        let response = match method {
            "POST" => self.agent.run(request.body(body)?),
            _ => self.agent.run(request.body(())?),
        };
        let (head, mut body) = response?.into_parts();
        let body = body.with_config().limit(u64::MAX).read_to_vec()?;
        Ok(Reply {
            status: head.status.as_u16(),
            headers: head.headers,
            body,
        })
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        self.try_send(method, path, headers, body).unwrap()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], b"")
    }

    pub fn post(&self, path: &str, body: &impl ToString) -> Reply {
        self.send("POST", path, &[], body.to_string().as_bytes())
    }

    /// The JSON of an answer that must be a 200.
    pub fn ask(&self, path: &str, body: &impl ToString) -> Value {
        let reply = self.post(path, body);
        assert_eq!(
            (reply.status, reply.header("content-type")),
            (200, "application/json"),
            "{}",
            reply.text()
        );
        reply.json()
    }

    /// The value of one line of `/metrics`, named without its prefix.
    pub fn metric(&self, name: &str) -> u64 {
        let (text, name) = (self.get("/metrics").text(), format!("knight_steps_{name} "));
        let value = text.lines().find_map(|line| line.strip_prefix(&name));
        value.map_or(0, |value| value.parse().unwrap())
    }

    pub fn await_metric(&self, name: &str, value: u64) {
        eventually(&format!("{name} is {value}"), || self.metric(name) == value);
    }

    /// A connection on which `text` has been sent.
    pub fn open(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// The same with the small buffers of a slow link, so that an unread answer stays unsent.
    pub fn open_narrow(&self, text: &str) -> TcpStream {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.set_recv_buffer_size(8 << 10).unwrap();
        #[cfg(unix)]
        socket.set_tcp_mss(1460).unwrap();
        socket.connect(&self.address.into()).unwrap();
        let mut stream = TcpStream::from(socket);
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// A connection on which a whole POST has been sent, and its answer not read.
    pub fn begin(&self, path: &str, body: &impl ToString) -> TcpStream {
        let body = body.to_string();
        self.open(&(head(path, body.len()) + &body))
    }
}

pub fn with(request: &Value, more: &Value) -> Value {
    let mut request = request.as_object().unwrap().clone();
    request.extend(more.as_object().unwrap().clone());
    request.into()
}

pub fn head(path: &str, length: usize) -> String {
    format!(
        "POST {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n"
    )
}

/// All that the server sends before it closes the connection.
pub fn read_to_close(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    /// Checks the form of a problem, its status, code and pointer, and a part of its detail.
    #[track_caller]
    pub fn assert_problem(&self, status: u16, code: &str, pointer: &str, detail: &str) {
        let (problem, shown) = (self.json(), format!("{:.400}", self.text()));
        assert_eq!(
            (self.status, problem["code"].as_str()),
            (status, Some(code)),
            "{shown}"
        );
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert!(
            problem["status"] == status && problem["title"].is_string(),
            "{shown}"
        );
        assert_eq!(
            problem["pointer"].as_str().unwrap_or_default(),
            pointer,
            "{shown}"
        );
        assert!(
            problem["detail"].as_str().unwrap().contains(detail),
            "no {detail:?} in {shown}"
        );
    }
}
