//! Request ids, the log, metrics, CORS and compression.

use std::io::Read;

use serde_json::{Value, json};

use crate::server::Server;

#[test]
fn a_plain_request_id_is_kept_and_any_other_is_replaced() {
    let server = Server::start();
    let id = |given: &str| {
        server
            .send("GET", "/nowhere", &[("x-request-id", given)], b"")
            .header("x-request-id")
            .to_owned()
    };
    for plain in ["abc-123_X.y:z", &"a".repeat(128)] {
        assert_eq!(id(plain), plain);
    }
    let made = ["", "a b", "\"quoted\"", &"a".repeat(129)].map(id);
    assert!(
        made.iter()
            .all(|id| id.len() == 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit()))
    );
    assert_ne!(made[0], made[1]);
    server.logged(&made[0]);
}

#[test]
fn a_request_is_one_line_of_the_json_log() {
    let server = Server::with(&["--log-format=json"]);
    server.send("POST", "/tour", &[("x-request-id", "the-one")], b"{}");
    let line: Value = serde_json::from_str(&server.logged("the-one")).unwrap();
    let fields = json!([
        line["level"],
        line["id"],
        line["method"],
        line["path"],
        line["status"]
    ]);
    assert_eq!(fields, json!(["INFO", "the-one", "POST", "/tour", 200]));
    assert!(line["micros"].is_u64());
}

#[test]
fn metrics_are_labelled_by_route_and_never_by_a_clients_text() {
    let server = Server::start();
    for (path, body) in [
        ("/tour", "{}"),
        ("/tour?format=svg", "{}"),
        ("/tour", "{"),
        ("/made-up", ""),
    ] {
        server.post(path, &body);
    }
    assert_eq!(
        server.metric(r#"requests_total{route="/tour",status="200"}"#),
        2
    );
    assert_eq!(
        server.metric(r#"request_duration_seconds_count{route="/tour",status="400"}"#),
        1
    );
    assert_eq!(
        server.metric(r#"requests_total{route="other",status="404"}"#),
        1
    );
    assert!(!server.get("/metrics").text().contains("made-up"));
}

#[test]
fn cors_is_off_unless_origins_are_set() {
    let allowed = |server: &Server, method: &str, origin: &str| {
        let headers = [
            ("origin", origin),
            ("access-control-request-method", "POST"),
        ];
        server
            .send(method, "/min-steps", &headers, b"")
            .header("access-control-allow-origin")
            .to_owned()
    };
    let (off, any) = (Server::start(), Server::with(&["--cors-origins=*"]));
    let some = Server::with(&["--cors-origins=https://a.example, HTTPS://b.example:443"]);
    for method in ["OPTIONS", "POST"] {
        assert_eq!(allowed(&off, method, "https://b.example"), "");
        assert_eq!(
            allowed(&some, method, "https://b.example"),
            "https://b.example"
        );
        assert_eq!(allowed(&some, method, "https://c.example"), "");
        assert_eq!(allowed(&any, method, "https://c.example"), "*");
    }
}

#[test]
fn a_browser_may_send_the_headers_that_a_gateway_wants() {
    let wanted = "authorization,content-type,traceparent";
    let headers = [
        ("origin", "https://a.example"),
        ("access-control-request-method", "POST"),
        ("access-control-request-headers", wanted),
    ];
    let reply = Server::with(&["--cors-origins=*"]).send("OPTIONS", "/review", &headers, b"");
    assert_eq!(reply.header("access-control-allow-headers"), wanted);
}

#[test]
fn a_long_preflight_gets_a_short_answer_that_allows_its_headers() {
    let wanted = "x-header,".repeat(500);
    let headers = [
        ("origin", "https://a.example"),
        ("access-control-request-method", "POST"),
        ("access-control-request-headers", &wanted),
    ];
    let reply = Server::with(&["--cors-origins=*"]).send("OPTIONS", "/review", &headers, b"");
    assert_eq!(
        reply.header("access-control-allow-headers"),
        "*, authorization"
    );
}

#[test]
fn every_answer_has_one_line_of_vary_at_most_and_forbids_sniffing() {
    let server = Server::with(&["--cors-origins=https://a.example"]);
    let origin = [("origin", "https://a.example")];
    let question = "/min-steps?from=a1&to=h8";
    for path in [
        question,
        "/min-steps",
        "/",
        "/healthz",
        "/metrics",
        "/nowhere",
    ] {
        let reply = server.send("GET", path, &origin, b"");
        assert!(reply.headers.get_all("vary").iter().count() <= 1, "{path}");
        assert_eq!(reply.header("x-content-type-options"), "nosniff", "{path}");
    }
    let reply = server.send("GET", question, &origin, b"");
    assert!(
        reply
            .header("vary")
            .starts_with("accept-encoding, accept, origin")
    );
}

#[test]
fn large_answers_are_compressed_on_request() {
    let server = Server::start();
    let (gzip, large) = (
        [("accept-encoding", "gzip")],
        r#"{"board":100,"from":[1,1]}"#,
    );
    let (plain, packed) = (
        server.post("/distances", &large),
        server.send("POST", "/distances", &gzip, large.as_bytes()),
    );
    assert_eq!(
        (
            plain.header("content-encoding"),
            packed.header("content-encoding")
        ),
        ("", "gzip")
    );
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&packed.body[..])
        .read_to_end(&mut unpacked)
        .unwrap();
    assert!(unpacked == plain.body && packed.body.len() < plain.body.len() / 2);
    assert_eq!(
        server
            .send("POST", "/tour", &gzip, b"{}")
            .header("content-encoding"),
        ""
    );
    // A client that takes no encoding at all that we have still gets an answer.
    let fussy = server.send(
        "POST",
        "/tour",
        &[("accept-encoding", "br, identity;q=0")],
        br#"{"board":50}"#,
    );
    assert_eq!(fussy.status, 200);
}

#[test]
fn a_static_file_has_a_tag_for_each_encoding_and_is_sent_whole() {
    let server = Server::start();
    for path in ["/assets/swagger-ui-bundle.js", "/openapi.yaml"] {
        let tags = [("gzip", "gzip"), ("gzip;Q=0, *", "")].map(|(accepted, encoding)| {
            let accepted = ("accept-encoding", accepted);
            let [get, head] =
                ["GET", "HEAD"].map(|method| server.send(method, path, &[accepted], b""));
            for reply in [&get, &head] {
                assert_eq!(reply.header("content-encoding"), encoding);
                assert_eq!(reply.header("vary"), "accept-encoding");
                assert_eq!(reply.header("content-length"), get.body.len().to_string());
            }
            let known = format!("\"other\", W/{}", get.header("etag"));
            let again = server.send("GET", path, &[accepted, ("if-none-match", &known)], b"");
            assert_eq!((again.status, again.body.len()), (304, 0));
            assert_eq!(again.header("etag"), get.header("etag"));
            get.header("etag").to_owned()
        });
        assert_ne!(tags[0], tags[1]);
        assert_eq!(
            server
                .send("GET", path, &[("if-none-match", &tags[0])], b"")
                .status,
            200
        );
    }
}

#[test]
fn only_the_exact_path_serves_the_metrics() {
    let server = Server::start();
    for path in ["/metrics/", "//metrics", "/metrics//", "//metrics/?a"] {
        server
            .get(path)
            .assert_problem(404, "not_found", "", "/metrics");
    }
    assert_eq!(server.get("/metrics").status, 200);
    assert_eq!(server.get("//healthz/").status, 200);
}

#[test]
fn the_series_of_failures_exist_before_the_first_failure() {
    let metrics = Server::start().get("/metrics").text();
    for route in ["/min-steps", "/drills", "other"] {
        for status in [500, 503, 504] {
            let series = format!(r#"requests_total{{route="{route}",status="{status}"}} 0"#);
            assert!(metrics.contains(&series), "{series}");
        }
    }
}
