//! Questions by GET, and their caching.

use serde_json::json;

use crate::server::{Server, read_to_close};

#[test]
fn a_get_has_the_answer_of_the_post_with_the_same_fields() {
    let server = Server::start();
    let fen = "8/8/8/8/8/8/8/1N3N2";
    let cases = [
        (
            "/min-steps?from=a1&to=h8&blocked=b3,c3&blocked=d4&path=true&count=TRUE",
            json!({"from": "a1", "to": "h8", "blocked": ["b3", "c3", "d4"], "path": true, "count": true}),
        ),
        (
            "/min-steps?board=infinite&from=-1,1&to=[5,5]&blocked=1,2&blocked=[0,3]&blocked=[[1,0],[3,4]]&path=true",
            json!({"board": "infinite", "from": [-1, 1], "to": [5, 5], "blocked": [[1, 2], [0, 3], [1, 0], [3, 4]], "path": true}),
        ),
        (
            "/min-steps?piece=%7B%22leaps%22:[[1,0]]%7D&board=6x2&from=a1&to_any=f1,e1&blocked=",
            json!({"piece": {"leaps": [[1, 0]]}, "board": {"width": 6, "height": 2}, "from": "a1", "to_any": ["f1", "e1"]}),
        ),
        (
            "/distances?grid=..%23&grid=...&piece=king&from=0,0&origin=0&axes=row_col",
            json!({"grid": ["..#", "..."], "piece": "king", "from": [0, 0], "origin": 0, "axes": "row_col"}),
        ),
        (
            "/review?fen=[FEN+%228/8/8/8/8/8/8/1N3N2%22]&movers=all&targets=c3,e3&played=1.+Nc3+2.+Ne3",
            json!({"fen": fen, "movers": "all", "targets": ["c3", "e3"], "played": ["b1c3", "f1e3"]}),
        ),
        (
            "/review?fen=8/8/8/8/8/8/8/1N3N2&movers=f1,b1&to=d2&played=Nfd2",
            json!({"fen": fen, "movers": ["f1", "b1"], "to": "d2", "played": ["f1d2"]}),
        ),
        (
            "/drills?seed=9007199254740991&distance=%7B%22min%22:3%7D&how_many=2",
            json!({"seed": 9_007_199_254_740_991_u64, "distance": {"min": 3}, "how_many": 2}),
        ),
        ("//tour/?", json!({})),
        (
            "/min-steps?from=a1&to=z9",
            json!({"from": "a1", "to": "z9"}),
        ),
        (
            "/min-steps?from=a1&to=h8&blokced=b3",
            json!({"from": "a1", "to": "h8", "blokced": "b3"}),
        ),
        (
            "/min-steps?from=a1&to=d5,f5",
            json!({"from": "a1", "to": ["d5", "f5"]}),
        ),
    ];
    for (address, body) in cases {
        let (get, post) = (
            server.get(address),
            server.post(address.split('?').next().unwrap(), &body),
        );
        assert_eq!(
            (get.status, get.json()),
            (post.status, post.json()),
            "{address}"
        );
    }
    let walls = "&blocked=b3".repeat(500);
    assert_eq!(
        server
            .get(&format!("/min-steps?from=a1&to=h8{walls}"))
            .json()["distance"],
        6
    );
}

#[test]
fn a_get_ignores_nothing() {
    let server = Server::start();
    for (address, pointer, detail) in [
        ("/min-steps?from=a1&to=h8&to=b3", "/to", "twice"),
        ("/min-steps?from=a1&to=h8&path", "/path", "boolean"),
        ("/min-steps?from=a1&to=[1,2],%22path%22:true", "/to", "JSON"),
        (
            "/min-steps?from=a1&to=h8&blocked=1,2,3,4",
            "/blocked/0",
            "too long",
        ),
        ("/min-steps?from=a1%22,%22to%22:%22h8", "/from", "a square"),
        (
            "/min-steps?from=a1&to=h8&%00%22=1",
            "/\0\"",
            "unknown field",
        ),
        ("/min-steps", "/from", "missing"),
    ] {
        server
            .get(address)
            .assert_problem(422, "invalid_request", pointer, detail);
    }
    let with_body = "GET /tour HTTP/1.1\r\nConnection: close\r\nContent-Length: 2\r\n\r\n{}";
    assert!(read_to_close(server.open(with_body)).contains("use POST"));
}

#[test]
fn no_header_of_a_request_comes_back_in_its_answer() {
    let server = Server::start();
    for address in ["/min-steps?from=a1&to=h8", "/"] {
        let head = format!("GET {address} HTTP/1.1\r\nConnection: close\r\nCookie: crumb\r\n\r\n");
        let answer = read_to_close(server.open(&head));
        assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
        assert!(!answer.contains("crumb"), "{answer}");
    }
}

#[test]
fn a_repeatable_answer_to_a_get_may_be_cached_by_its_tag() {
    let server = Server::start();
    let tags = [
        "",
        "&format=svg",
        "&format=png",
        "&format=svg&orientation=black",
    ]
    .map(|format| {
        let address = format!("/min-steps?from=a1&to=h8{format}");
        let (get, head) = (
            server.get(&address),
            server.send("HEAD", &address, &[], b""),
        );
        let again = server.send(
            "GET",
            &address,
            &[("if-none-match", get.header("etag"))],
            b"",
        );
        assert_eq!(
            (
                get.status,
                head.status,
                head.body.len(),
                again.status,
                again.body.len()
            ),
            (200, 200, 0, 304, 0)
        );
        assert_eq!(get.header("cache-control"), "max-age=86400");
        for name in ["etag", "cache-control", "vary"] {
            assert_eq!(
                [head.header(name), again.header(name)],
                [get.header(name); 2],
                "{name}"
            );
        }
        get.header("etag").to_owned()
    });
    assert_eq!(
        tags.iter().collect::<std::collections::HashSet<_>>().len(),
        4
    );
    assert!(
        server
            .get("/drills?seed=1")
            .header("cache-control")
            .starts_with("max-age=")
    );
    for address in [
        "/drills",
        "/min-steps?from=a1",
        "/nowhere",
        "/healthz",
        "/metrics",
    ] {
        let reply = server.get(address);
        assert_eq!(
            (reply.header("cache-control"), reply.header("etag")),
            ("no-store", ""),
            "{address}"
        );
    }
    assert_eq!(server.post("/tour", &"{}").header("etag"), "");
}

#[test]
fn a_304_states_no_length() {
    let server = Server::start();
    for address in ["/min-steps?from=a1&to=h8", "/"] {
        let answer = server.get(address);
        for method in ["GET", "HEAD"] {
            let headers = [("if-none-match", answer.header("etag"))];
            let again = server.send(method, address, &headers, b"");
            assert_eq!((again.status, again.header("content-length")), (304, ""));
        }
    }
}
