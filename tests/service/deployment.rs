//! The files in `deploy/` against the service.

use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread;

use serde_json::{Value, json};

use crate::documents::{read, settings};
use crate::server::{Client, PATIENCE, Server, eventually, read_to_close};
use crate::stalling::{LARGE_RUNNING, endless_batch};

/// The number at the start of a time or a size.
fn number(text: &str) -> u32 {
    text.trim_end_matches(|letter: char| !letter.is_ascii_digit())
        .parse()
        .unwrap()
}

fn default(flag: &str) -> u32 {
    number(
        &settings()
            .iter()
            .find(|setting| setting[0] == flag)
            .unwrap()[2],
    )
}

#[test]
fn the_gateway_and_the_orchestrators_agree_with_the_default_settings() {
    let nginx = read("deploy/nginx.conf");
    let directive = |name: &str| {
        number(
            nginx
                .lines()
                .find_map(|line| line.trim().strip_prefix(name))
                .unwrap()
                .trim(),
        )
    };
    assert_eq!(directive("client_max_body_size"), default("--max-body"));
    assert_eq!(
        directive("client_header_timeout"),
        default("--client-timeout")
    );
    assert!(directive("keepalive_timeout") < default("--idle-timeout"));
    assert!(directive("proxy_read_timeout") > default("--deadline"));

    // An even line is a stable one, and 1.28 gets no more security fixes.
    let compose = read("docker-compose.yml");
    let line = number(&compose.split_once("nginx:1.").unwrap().1[..2]);
    assert!(line >= 30 && line.is_multiple_of(2));

    assert!(default("--shutdown-grace") > default("--deadline"));
    assert!(
        default("--drain-delay") + default("--shutdown-grace") < 10,
        "Docker kills after 10 s"
    );
    let deployment: Value =
        yaml_serde::from_str(read("deploy/kubernetes.yaml").split("---").next().unwrap()).unwrap();
    let pod = &deployment["spec"]["template"]["spec"];
    let variables = pod["containers"][0]["env"].as_array().unwrap();
    assert!(variables.iter().all(|variable| {
        settings()
            .iter()
            .any(|setting| variable["name"] == setting[1])
    }));
    let delay = variables
        .iter()
        .find(|variable| variable["name"] == "KNIGHT_STEPS_DRAIN_DELAY")
        .unwrap();
    let needed = number(delay["value"].as_str().unwrap()) + default("--shutdown-grace");
    assert!(pod["terminationGracePeriodSeconds"].as_u64().unwrap() > needed.into());
}

/// A name server that gives 127.0.0.1 for `replica-1`, and for any other name once `knows_all`.
fn name_server(knows_all: Arc<AtomicBool>) -> SocketAddr {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let address = socket.local_addr().unwrap();
    thread::spawn(move || {
        let mut query = [0; 512];
        while let Ok((length, asker)) = socket.recv_from(&mut query) {
            let mut answer = query[..length].to_vec();
            let is_known =
                query[13..].starts_with(b"replica-1") || knows_all.load(Ordering::Relaxed);
            // The flags, with "no such name" as code 3, and the number of records.
            (answer[2], answer[3], answer[7]) =
                (0x81, if is_known { 0x80 } else { 0x83 }, is_known.into());
            if is_known {
                answer.extend([0xC0, 12, 0, 1, 0, 1, 0, 0, 0, 1, 0, 4, 127, 0, 0, 1]);
            }
            socket.send_to(&answer, asker).unwrap();
        }
    });
    address
}

struct Nginx {
    process: Child,
    address: SocketAddr,
    folder: std::path::PathBuf,
}

impl Nginx {
    fn before(replicas: &[Server; 2]) -> Self {
        let nginx = Self::asking(name_server(Arc::new(true.into())), replicas);
        nginx.await_use_of(&replicas[0]);
        nginx.await_use_of(&replicas[1]);
        nginx
    }

    fn await_use_of(&self, replica: &Server) {
        eventually("the replica is used", || {
            Client::new(self.address).get("/healthz");
            replica.metric(r#"requests_total{route="/healthz",status="200"}"#) > 0
        });
    }

    /// Runs the shipped configuration, with only its ports and its name server replaced.
    fn asking(name_server: SocketAddr, replicas: &[Server; 2]) -> Self {
        let address = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap();
        let configuration = read("deploy/nginx.conf")
            .replace(
                "replica-1:8080",
                &format!("replica-1:{}", replicas[0].address.port()),
            )
            .replace(
                "replica-2:8080",
                &format!("replica-2:{}", replicas[1].address.port()),
            )
            .replace("127.0.0.11", &name_server.to_string())
            .replace("listen 8080", &format!("listen {address}"));
        // Not in the target folder, which nginx's unprivileged workers may be unable to enter.
        let folder = std::env::temp_dir().join(format!("knight-steps-nginx-{}", address.port()));
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("nginx.conf"), configuration).unwrap();
        let mut nginx = Command::new("nginx");
        // The user matters to root only, and not every build has Debian's group as its default.
        nginx
            .args(["-g", "user nobody nogroup;"])
            .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
            .arg(&folder);
        let process = nginx
            .stderr(std::fs::File::create(folder.join("errors")).unwrap())
            .spawn()
            .unwrap();
        let nginx = Self {
            process,
            address,
            folder,
        };
        eventually("nginx listens", || TcpStream::connect(address).is_ok());
        nginx
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        // SIGKILL would leave its workers running.
        let _ = Command::new("sh")
            .args(["-c", &format!("kill {}", self.process.id())])
            .status();
        let _ = self.process.wait();
        let _ = std::fs::remove_dir_all(&self.folder);
    }
}

#[test]
#[ignore = "needs nginx"]
fn no_request_through_nginx_fails_when_a_replica_is_stopped_or_killed() {
    const ANSWERED: &str = r#"requests_total{route="/min-steps",status="200"}"#;
    let quick = json!({"from": "a1", "to": "h8"});
    let searching = json!({"board": 500, "piece": "rook", "blocked": [[1, 2], [2, 1]], "from": [500, 500], "to": [1, 1]});
    for signal in ["TERM", "KILL"] {
        let mut replicas = [Server::start(), Server::start()];
        let nginx = Nginx::before(&replicas);
        // Each client goes on until this is 0, or it has sent its most.
        let left = AtomicU32::new(u32::MAX);
        let press = |query: &Value, distance: i32| {
            let client = Client::new(nginx.address);
            let goes_on = |_: &u32| {
                left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| {
                    left.checked_sub(1)
                })
                .is_ok()
            };
            for _ in (0..100_000).take_while(goes_on) {
                assert_eq!(client.ask("/min-steps", query)["distance"], distance);
            }
        };
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| press(&quick, 6));
                scope.spawn(|| press(&searching, -1));
            }
            eventually("both replicas serve", || {
                replicas
                    .iter()
                    .all(|replica| replica.metric(ANSWERED) > 500)
            });
            replicas[0].signal(signal);
            assert_eq!(replicas[0].exit_status().success(), signal == "TERM");
            left.store(2000, Ordering::Relaxed);
        });
        assert_eq!(left.into_inner(), 0, "the load should outlast the replica");
    }
}

#[test]
#[ignore = "needs nginx"]
fn nginx_passes_the_largest_body_and_gives_its_own_errors_as_problems() {
    let replicas = [Server::start(), Server::start()];
    let nginx = Nginx::before(&replicas);
    let gateway = Client::new(nginx.address);
    let largest = "{}".to_owned() + &" ".repeat((8 << 20) - 2);
    gateway.ask("/tour", &largest);
    gateway
        .post("/tour", &(largest + " "))
        .assert_problem(413, "body_too_large", "", "8388608");
    gateway
        .get("/metrics")
        .assert_problem(404, "not_found", "", "gateway");
    gateway
        .get("/nowhere")
        .assert_problem(404, "not_found", "", "/min-steps");
    for (bytes, status) in [(30_000, 200), (33_000, 431)] {
        let cookie = [("cookie", &*"c".repeat(bytes))];
        assert_eq!(gateway.send("GET", "/healthz", &cookie, b"").status, status);
    }
    for (request, status) in [
        ("NOT HTTP\r\n\r\n".into(), "400"),
        ("GET / HTTP/1.1\r\n\r\n".into(), "400"),
        ("TRACE / HTTP/1.0\r\n\r\n".into(), "405"),
        (
            format!("GET /?{} HTTP/1.0\r\n\r\n", "q".repeat(33_000)),
            "431",
        ),
    ] {
        let answer = read_to_close(gateway.open(&request));
        for part in [
            "application/problem+json",
            "X-Request-Id: ",
            &format!(r#""status":{status}"#),
        ] {
            assert!(answer.contains(part), "{answer}");
        }
    }
    for path in ["/metrics", "/healthz"] {
        let reply = gateway.send("GET", path, &[("x-request-id", "mine")], b"");
        assert_eq!(reply.header("x-request-id"), "mine");
    }
    drop(replicas);
    gateway
        .post("/tour", &"{}")
        .assert_problem(503, "overloaded", "", "no replica");
}

#[test]
#[ignore = "needs nginx"]
fn nginx_does_not_reset_a_connection_whose_request_it_left_unread() {
    let replicas = [Server::start(), Server::start()];
    let nginx = Nginx::before(&replicas);
    let request = format!("GET /?{} HTTP/1.0\r\n\r\n", "q".repeat(33_000));
    // A reset depends on how the bytes arrive, so one try may miss it.
    for _ in 0..500 {
        let answer = read_to_close(Client::new(nginx.address).open(&request));
        assert!(answer.contains(r#""status":431"#), "{answer}");
    }
}

#[test]
#[ignore = "needs nginx"]
fn nginx_leaves_a_frozen_replica_out() {
    let replicas = [Server::start(), Server::start()];
    let nginx = Nginx::before(&replicas);
    replicas[0].signal("STOP");
    for _ in 0..8 {
        Client::new(nginx.address).ask("/tour", &"{}");
    }
    let errors = std::fs::read_to_string(nginx.folder.join("errors")).unwrap();
    assert_eq!(errors.matches("upstream timed out").count(), 1, "{errors}");
}

#[test]
#[ignore = "needs nginx"]
fn nginx_starts_without_a_replicas_name_and_uses_it_once_it_is_there() {
    let (replicas, knows_all) = ([Server::start(), Server::start()], Arc::default());
    let nginx = Nginx::asking(name_server(Arc::clone(&knows_all)), &replicas);
    nginx.await_use_of(&replicas[0]);
    knows_all.store(true, Ordering::Relaxed);
    nginx.await_use_of(&replicas[1]);
}

#[test]
#[ignore = "needs nginx"]
fn nginx_hides_every_spelling_of_the_metrics() {
    let replicas = [Server::start(), Server::start()];
    let nginx = Nginx::before(&replicas);
    let spellings = "/metrics /metrics/ /metrics// //metrics /metrics/?a /metrics#a /%6detrics/ http://a/metrics/";
    for address in spellings.split(' ') {
        let request = format!("GET {address} HTTP/1.0\r\n\r\n");
        let answer = read_to_close(Client::new(nginx.address).open(&request));
        assert!(answer.starts_with("HTTP/1.1 404"), "{address}");
    }
}

#[test]
#[ignore = "needs nginx"]
fn the_errors_of_nginx_have_their_headers_and_can_be_read_across_origins() {
    let replicas = [Server::start(), Server::start()];
    let nginx = Nginx::before(&replicas);
    drop(replicas);
    for (method, path, expected) in [
        ("GET", "/metrics", (404, "", "")),
        ("TRACE", "/", (405, "GET, HEAD, POST", "")),
        ("GET", "/tour", (503, "", "1")),
    ] {
        let origin = [("origin", "https://a.example")];
        let reply = Client::new(nginx.address).send(method, path, &origin, b"");
        let (allow, retry) = (reply.header("allow"), reply.header("retry-after"));
        assert_eq!((reply.status, allow, retry), expected);
        assert_eq!(reply.header("access-control-allow-origin"), "*");
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
    }
}

#[test]
#[ignore = "needs nginx"]
fn nginx_passes_the_answer_to_a_long_preflight() {
    let replicas = [(); 2].map(|()| Server::with(&["--cors-origins=*"]));
    let nginx = Nginx::before(&replicas);
    let wanted = "x-header,".repeat(500);
    let headers = [
        ("origin", "https://a.example"),
        ("access-control-request-method", "POST"),
        ("access-control-request-headers", &wanted),
    ];
    assert_eq!(
        Client::new(nginx.address)
            .send("OPTIONS", "/review", &headers, b"")
            .status,
        200
    );
}

#[test]
#[ignore = "needs nginx"]
fn nginx_takes_a_half_close_for_leaving_and_nobody_speaks_http_2() {
    let replicas = [Server::start(), Server::start()];
    let nginx = Nginx::before(&replicas);
    let gateway = Client::new(nginx.address);
    let client = gateway.begin("/min-steps/batch", &endless_batch());
    let total = |name: &str| -> u64 { replicas.iter().map(|replica| replica.metric(name)).sum() };
    eventually("the search runs", || total(LARGE_RUNNING) == 1);
    client.shutdown(Shutdown::Write).unwrap();
    assert_eq!(read_to_close(client), "");
    eventually("it is cancelled", || total("searches_cancelled_total") == 1);

    for client in [&gateway, &replicas[0]] {
        let answer = read_to_close(client.open("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"));
        assert!(
            answer.is_empty() || answer.contains("Bad Request"),
            "{answer}"
        );
        let upgrade = "GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close, Upgrade\r\nUpgrade: h2c\r\n\r\n";
        assert!(read_to_close(client.open(upgrade)).starts_with("HTTP/1.1 200"));
    }
}
