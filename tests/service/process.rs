//! Settings, start and shutdown.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::server::{Client, Server, command, eventually, head, read_to_close};
use crate::stalling::{LARGE_RUNNING, endless_batch};

#[track_caller]
fn assert_fails_in_one_line(command: &mut Command, expected: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(1), 1),
        "{message}"
    );
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_bad_setting_or_a_taken_port_gives_one_line_and_a_failure() {
    let cases = [
        ("--bind=8080", "0.0.0.0:8080"),
        ("--deadline=5", "500ms or 5s"),
        ("--deadline=0s", "above 0"),
        ("--max-body=lots", "8MiB"),
        ("--large-searches=0", "--large-searches"),
        ("--cors-origins=https://example.org/", "without a path"),
        ("--cors-origins=https://*.a.example", "each subdomain"),
        ("--cors-origins=https://me@a.example", "a scheme and a host"),
        (
            "--cors-origins=https://a.example:99999",
            "a scheme and a host",
        ),
        ("--log-format=xml", "json"),
        ("--dedline=5s", "--deadline"),
    ];
    for (flag, expected) in cases {
        assert_fails_in_one_line(command().arg(flag), expected);
    }
    assert_fails_in_one_line(
        command().env("KNIGHT_STEPS_DEADLINE", "soon"),
        "KNIGHT_STEPS_DEADLINE",
    );
    assert_fails_in_one_line(command().env("RUST_LOG", "knight_steps=loud"), "RUST_LOG");
    assert_fails_in_one_line(command().env("TOKIO_WORKER_THREADS", "0"), "above 0");
    let server = Server::start();
    assert_fails_in_one_line(
        command().arg(format!("--bind={}", server.address)),
        "choose another --bind",
    );
}

#[test]
fn settings_come_from_the_environment_and_a_misspelt_one_is_reported() {
    let variables = [
        ("KNIGHT_STEPS_BIND", "127.0.0.1:0"),
        ("KNIGHT_STEPS_MAX_BODY", "1KiB"),
        ("KNIGHT_STEPS_CORS_ORIGINS", ""),
        ("KNIGHT_STEPS_DEDLINE", "1s"),
    ];
    let server = Server::spawn(command().envs(variables));
    server
        .post("/tour", &" ".repeat(1025))
        .assert_problem(413, "body_too_large", "", "1024");
    server.logged("KNIGHT_STEPS_DEDLINE");
}

#[test]
fn after_a_signal_health_turns_to_draining_while_requests_are_still_served() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::with(&["--drain-delay=1h"]);
        let mut healthcheck = command();
        healthcheck.args([
            "healthcheck",
            "--bind",
            &format!("0.0.0.0:{}", server.address.port()),
        ]);
        assert!(healthcheck.status().unwrap().success());

        server.signal(signal);
        eventually("it drains", || server.get("/healthz").status == 503);
        assert_eq!(server.get("/healthz").json()["status"], "draining");
        assert_fails_in_one_line(&mut healthcheck, "503");
        let reply = server.post("/min-steps", &json!({"from": "a1", "to": "h8"}));
        assert_eq!((reply.status, reply.header("connection")), (200, "close"));

        server.signal(signal);
        assert!(server.exit_status().success());
        assert_fails_in_one_line(&mut healthcheck, "does not answer");
    }
}

#[test]
fn a_connection_that_waits_for_a_slot_is_still_served_after_a_signal() {
    let server = Server::with(&[
        "--max-connections=1",
        "--client-timeout=1h",
        "--drain-delay=1h",
    ]);
    let pause = || std::thread::sleep(std::time::Duration::from_millis(200));
    let busy = server.open("GET");
    let waiting = server.begin("/min-steps", &json!({"from": "a1", "to": "h8"}));
    pause();
    server.signal("TERM");
    pause();
    drop(busy);
    assert!(read_to_close(waiting).starts_with("HTTP/1.1 200"));
}

#[test]
fn running_requests_finish_before_the_process_exits() {
    let mut server = Server::with(&[
        "--drain-delay=0s",
        "--shutdown-grace=1h",
        "--deadline=2s",
        "--client-timeout=1h",
    ]);
    let mut sending = server.open(&(head("/tour", 2) + "{"));
    let searching = server.begin("/min-steps/batch", &endless_batch());
    server.await_metric(LARGE_RUNNING, 1);
    server.signal("TERM");
    eventually("it stops listening", || {
        TcpStream::connect(server.address).is_err()
    });

    sending.write_all(b"}").unwrap();
    for client in [sending, searching] {
        let answer = read_to_close(client);
        assert!(answer.starts_with("HTTP/1.1 200") && answer.ends_with("]}\n"));
    }
    assert!(server.exit_status().success());
}

#[test]
fn neither_half_sent_requests_nor_a_search_hold_the_exit_past_the_grace() {
    let mut server = Server::with(&[
        "--drain-delay=0s",
        "--shutdown-grace=200ms",
        "--deadline=1h",
        "--client-timeout=1h",
    ]);
    let _open = [
        server.open("POST /min-"),
        server.open(&head("/tour", 2)),
        server.begin("/min-steps/batch", &endless_batch()),
    ];
    server.await_metric(LARGE_RUNNING, 1);
    server.signal("TERM");
    assert!(server.exit_status().success());
    server.logged("outlasted");
    assert!(server.logged("/min-steps/batch").contains("status=499"));
}

#[test]
fn an_unread_log_drops_lines_and_holds_up_neither_requests_nor_the_exit() {
    let flags = ["--bind=127.0.0.1:0", "--drain-delay=0s"];
    let (mut server, _unread) = Server::with_unread_log(command().args(flags));
    let id = "x".repeat(128);
    // All on one connection, without waiting for each answer.
    let request = format!("GET /healthz HTTP/1.1\r\nX-Request-Id: {id}\r\n\r\n");
    let last = "GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n";
    for _ in 0..40 {
        let answers = read_to_close(server.open(&(request.repeat(199) + last)));
        assert_eq!(answers.matches("HTTP/1.1 200").count(), 200);
    }
    assert!(server.metric("log_lines_dropped_total") > 0);
    server.signal("TERM");
    assert!(server.exit_status().success());
}

#[test]
fn a_filter_that_silences_the_log_by_mistake_gets_a_warning() {
    // A taken port ends each run, just after the log has been set up.
    let taken = Server::start();
    for (filter, is_warned) in [
        ("inof", true),
        ("knigth_steps=info", true),
        ("off", false),
        ("error", false),
        ("knight_steps::request=info", false),
    ] {
        let mut command = command();
        command.arg(format!("--bind={}", taken.address));
        let mut child = command
            .env("RUST_LOG", filter)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut message = String::new();
        child
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut message)
            .unwrap();
        child.wait().unwrap();
        assert_eq!(message.contains("silences"), is_warned, "{filter}");
    }
}

#[test]
fn an_idle_connection_outlasts_the_ten_minutes_for_which_gateways_keep_theirs() {
    let mut settings = crate::documents::settings().into_iter();
    let [.., default] = settings
        .find(|[flag, ..]| flag == "--idle-timeout")
        .unwrap();
    assert!(default.strip_suffix('s').unwrap().parse::<u32>().unwrap() > 600);
}

#[test]
fn a_platform_can_assign_the_port_and_the_health_check_follows_it() {
    let server = Server::spawn(command().env("PORT", "0"));
    assert!(server.address.ip().is_loopback() && server.address.port() != 8080);
    let port = server.address.port().to_string();
    let check = command().arg("healthcheck").env("PORT", &port).status();
    assert!(check.unwrap().success());

    let bound = Server::spawn(command().arg("--bind=127.0.0.1:0").env("PORT", &port));
    assert_ne!(bound.address, server.address);
    for port in ["http", "65536", "tcp://10.0.0.1:80"] {
        assert_fails_in_one_line(command().env("PORT", port), "PORT is");
    }
}

#[test]
fn with_the_images_settings_it_listens_on_ipv4_and_ipv6() {
    let dockerfile = crate::documents::read("Dockerfile");
    let variables = dockerfile
        .lines()
        .filter_map(|line| line.strip_prefix("ENV "));
    let variables: Vec<_> = variables
        .map(|line| line.split_once('=').unwrap())
        .collect();
    let server = Server::spawn(command().envs(variables.clone()).env("PORT", "0"));
    let port = server.address.port();
    let has_ipv6 = std::net::TcpListener::bind("[::1]:0").is_ok();
    for host in ["127.0.0.1"].into_iter().chain(has_ipv6.then_some("[::1]")) {
        let client = Client::new(format!("{host}:{port}").parse().unwrap());
        assert_eq!(client.get("/healthz").status, 200, "{host}");
    }
    let mut check = command();
    check
        .arg("healthcheck")
        .envs(variables)
        .env("PORT", port.to_string());
    assert!(check.status().unwrap().success());
}
