use fastrand::Rng;
use serde_json::json;

use crate::server::{Server, head, read_to_close};

const INVALID: &str = "invalid_request";

/// Each case is the fields of a request, and the code, pointer and part of the detail that it gets.
fn assert_refused(path: &str, cases: &[(&str, &str, &str, &str)]) {
    let server = Server::start();
    for (fields, code, pointer, detail) in cases {
        println!("{fields}");
        server
            .post(path, &format!("{{{fields}}}"))
            .assert_problem(422, code, pointer, detail);
    }
}

#[test]
#[rustfmt::skip]
fn a_bad_field_is_named_with_its_mend() {
    assert_refused("/min-steps", &[
        (r#""to":"a1""#, INVALID, "/from", "`from` is missing"),
        (r#""from":null,"to":"a1""#, INVALID, "/from", "missing"),
        (r#""from":"a1""#, INVALID, "/to", "`targets`"),
        (r#""from":"a1","to":"b3","targets":["b3"]"#, INVALID, "/targets", "not both"),
        (r#""from":"a1","targets":[]"#, INVALID, "/to", "`targets`"),
        (r#""from":"a1","targets":3"#, INVALID, "/targets", "a list"),
        (r#""from":"a1","to":null,"to":"b3""#, INVALID, "/to", "twice"),
        (r#""from":"a1","to":"b3","blokced":[]"#, INVALID, "/blokced", "`blocked`"),
        (r#""from":"a1","to":"b3","a/b~":1"#, INVALID, "/a~1b~0", "unknown field"),
        (r#""from":"a1","to":"b3","path":"yes""#, INVALID, "/path", "true or false"),
        (r#""from":[1.5,1],"to":"b3""#, INVALID, "/from/0", "a whole number"),
        (r#""from":[1e999,1],"to":"b3""#, INVALID, "/from/0", "out of range"),
        (r#""from":[1],"to":"b3""#, INVALID, "/from", "too short"),
        (r#""from":[1,1,1],"to":"b3""#, INVALID, "/from", "too long"),
        (r#""from":{"x":1,"y":1},"to":"b3""#, INVALID, "/from", "[x, y]"),
        (r#""from":"a1","to":["b3","c5"]"#, INVALID, "/to/0", "`targets`"),
        (r#""from":"a1","to":"b3","grid":[[0,1]]"#, INVALID, "/grid/0/0", "could mean either"),
        (r#""from":"a1","to":"b1","grid":[["."," ","."]]"#, INVALID, "/grid/0/1", "blank"),
        (r#""from":"a1","to":"b1","grid":"..\n..\n.x""#, INVALID, "/grid", "character 2 of row 3"),
        (r#""from":"a1","to":"b3","grid":["01"]"#, INVALID, "/grid/0", "could mean either"),
        (r#""from":"a1","to":["b3","c5"]"#, INVALID, "/to/0", "`to_any`"),
        (r#""from":"a1","to":"b3","to_any":["b3"]"#, INVALID, "/to_any", "not both"),
        (r#""fen":"start","goal":"capture_all","ordered":true"#, INVALID, "/ordered", "`targets`"),
        (r#""from":"a1","goal":"check""#, INVALID, "/goal", "`fen`"),
        (r#""from":"a1","to":"b3","safety":"no_loss""#, INVALID, "/safety", "`fen`"),
        (r#""from":"a1","to":"b3","captures":"always""#, INVALID, "/captures", "`fen`"),
        (r#""movers":"all","to":"b3""#, INVALID, "/movers", "`fen`"),
        (r#""fen":"startpos","movers":"all","from":"b1","to":"b3""#, INVALID, "/movers", "not both"),
        (r#""fen":"startpos","movers":["b1","b4"],"to":"b3""#, INVALID, "/movers/1", "nothing on b4"),
        (r#""fen":"startpos","movers":"all","piece":"rook","to":"b3""#, INVALID, "/piece", "leave `piece` out"),
        (r#""from":"a1","to":"b3","max_moves":-1"#, INVALID, "/max_moves", "0 or more"),
        (r#""from":"a1","to":"b3","max_moves":1.5"#, INVALID, "/max_moves", "from 0 up"),
        (r#""from":"a1","to":"b3","max_paths":0"#, INVALID, "/max_paths", "from 1"),
        (r#""from":[1,1],"to":"b3","notation":"san""#, INVALID, "/notation", "names"),
        (r#""from":"a1","to":"b3","board":9,"notation":"san""#, INVALID, "/notation", "8 x 8"),
        (r#""from":"a1","to":"b3","piece":{"leaps":[[1,2],[1,2]]}"#, INVALID, "/piece/leaps/1", "twice"),
        (r#""from":"a1","to":"b3","piece":{"rides":[[0,0]]}"#, INVALID, "/piece/rides/0", "nowhere"),
        (r#""from":"a1","to":"b3","piece":{"leaps":[1,2]}"#, INVALID, "/piece/leaps/0", "a step"),
        (r#""from":"a1","to":"b3","board":"6x7","axes":"row_col""#, INVALID, "/board", "width"),
        (r#""from":"a1","to":"b3","board":"infinite""#, INVALID, "/from", "a pair"),
        (r#""from":[0,1000000001],"to":[0,0],"board":"infinite""#, "off_board", "/from", "1000000000"),
        (r#""from":[9,1],"to":"b3","axes":"row_col""#, "off_board", "/from", "[row, column]"),
        (r#""n":8"#, INVALID, "/n", "did you mean `board`"),
        (r#""KnightPos":[1,1]"#, INVALID, "/KnightPos", "did you mean `from`"),
        (r#""target":[1,1]"#, INVALID, "/target", "did you mean `to`"),
        (r#""maxPaths":1"#, INVALID, "/maxPaths", "did you mean `max_paths`"),
        (r#""from":"a1b3","to":"b3""#, INVALID, "/from", "a name"),
        (r#""from":"a1","to":"b3","blocked":[1,2]"#, INVALID, "/blocked/0", "a square"),
        (r#""from":"a1","to":"b3","board":"eight""#, INVALID, "/board", "a number"),
        (r#""from":"a1","to":"b3","board":[8,8]"#, INVALID, "/board", "width"),
        (r#""from":"a1","to":"b3","board":-3"#, INVALID, "/board", "at least 1"),
        (r#""from":"a1","to":"b3","board":{"width":8}"#, INVALID, "/board/height", "missing"),
        (r#""from":"a1","to":"b3","board":{"width":8,"heigth":8}"#, INVALID, "/board/heigth", "`height`"),
        (r#""from":"a1","to":"b3","board":27"#, INVALID, "/from", "26 columns"),
        (r#""from":"a1","to":"b3","origin":2"#, INVALID, "/origin", "0 or 1"),
        (r#""from":"a1","to":"b3","piece":"pawn""#, INVALID, "/piece", "`fen`"),
        (r#""from":"a1","to":"b3","piece":"horse""#, INVALID, "/piece", "knight"),
        (r#""from":"a1","to":"b3","piece":{"leaper":[0,0]}"#, INVALID, "/piece", "at least 1"),
        (r#""from":"a1","to":"b3","piece":{"leaper":[-1,2]}"#, INVALID, "/piece/leaper", "from 0 up"),
        (r#""from":"a1","to":"b3","safety":"yes""#, INVALID, "/safety", "en_route"),
        (r#""from":[0,1],"to":"b3""#, "off_board", "/from", r#""origin": 0"#),
        (r#""from":[-1,1],"to":"b3","origin":0"#, "off_board", "/from", "[0, 0] to [7, 7]"),
        (r#""from":[4294967297,1],"to":"b3""#, "off_board", "/from", "[1, 1] to [8, 8]"),
        (r#""from":[-4294967295,1],"to":"b3""#, "off_board", "/from", "8 x 8"),
        (r#""from":"a1","to":"a0""#, "off_board", "/to", "a1 to h8"),
        (r#""from":"a1","to":"a4294967297""#, "off_board", "/to", "a1 to h8"),
        (r#""from":"a1","targets":["b3","i1"]"#, "off_board", "/targets/1", "a1 to h8"),
    ]);
}

#[test]
#[rustfmt::skip]
fn fields_that_disagree_are_refused() {
    assert_refused("/distances", &[
        (r#""from":"a1","blocked":["a1"]"#, INVALID, "/from", "wall"),
        (r##""from":"a1","grid":["..","#."]"##, INVALID, "/from", "wall"),
        (r#""from":"a1","grid":[""]"#, INVALID, "/grid", "empty"),
        (r#""from":"a1","grid":["..","."]"#, INVALID, "/grid/1", "1 squares"),
        (r#""from":"a1","grid":["..",".0"]"#, INVALID, "/grid/1", "'0'"),
        (r#""from":"a1","grid":[".."],"board":2"#, INVALID, "/board", "2 x 1"),
        (r#""from":"a1","grid":[".."],"fen":"8/8/8/8/8/8/8/N7""#, INVALID, "/grid", "`blocked`"),
        (r#""from":"a1","fen":"8/8/8/8/8/8/8/N7","board":9"#, INVALID, "/board", "8 x 8"),
        (r#""from":"a1","fen":"8/8/8/8/8/8/8/Np6","blocked":["c1","b1"]"#, INVALID, "/blocked/1", "b1"),
        (r#""from":"a1","fen":"8/8/8/8/8/8/8/N7","piece":"rook""#, INVALID, "/piece", "white knight"),
        (r#""from":"a1","fen":"8/8/8/8/8/8/8/N7","color":"black""#, INVALID, "/color", "white knight"),
        (r#""from":"b1","fen":"8/8/8/8/8/8/8/N7""#, INVALID, "/from", "`piece`"),
        (r#""from":"a1","fen":"8/8/8/7/8/8/8/N7""#, "invalid_fen", "/fen", "rank 5"),
        (r#""from":"a1","to":"b3""#, INVALID, "/to", "unknown field"),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_other_routes_refuse_their_own_bad_fields() {
    assert_refused("/review", &[
        (r#""from":"a1","to":"h8","played":["a2","b3z9"]"#, "off_board", "/played/1", "a1 to h8"),
        (r#""from":"a1","to":"h8","played":["a7a8k"]"#, INVALID, "/played/0", "UCI"),
        (r#""from":"a1","to":"h8","played":[{"from":"a1"}]"#, INVALID, "/played/0", "`to`"),
    ]);
    assert_refused("/drills", &[
        (r#""fen":"8/8/8/8/8/8/8/N7""#, INVALID, "/from", "need `from`"),
        (r#""distance":0"#, INVALID, "/distance", "at least 1"),
        (r#""distance":{"min":4,"max":3}"#, INVALID, "/distance", "above"),
        (r#""distance":{"max":0}"#, INVALID, "/distance", "at least 1"),
        (r#""distance":7"#, "no_such_drill", "/distance", "from 1 to 6"),
        (r#""board":3,"distance":4,"unique":true"#, "no_such_drill", "/distance", "one solution"),
        (r#""board":2"#, "no_such_drill", "", "too few"),
        (r#""how_many":0"#, INVALID, "/how_many", "at least 1"),
        (r#""seed":-1"#, INVALID, "/seed", "9007199254740991"),
        (r#""seed":9007199254740992"#, INVALID, "/seed", "9007199254740991"),
        (r#""random_blocked":-1"#, INVALID, "/random_blocked", "0 or more"),
        (r#""random_blocked":33"#, INVALID, "/random_blocked", "32"),
        (r#""goal":"check""#, INVALID, "/goal", "`random_enemies`"),
        (r#""goal":"check","random_enemies":"pp""#, INVALID, "/goal", "one black king"),
        (r#""random_enemies":"px""#, INVALID, "/random_enemies", "kqrbnp"),
        (r#""random_enemies":"p","board":9"#, INVALID, "/random_enemies", "8 x 8"),
        (r#""random_enemies":"k","goal":"mate","random_targets":2"#, INVALID, "/random_targets", "not both"),
        (r#""min_detour":2"#, INVALID, "/min_detour", "`random_blocked`"),
        (r#""min_detour":2,"random_enemies":"p","goal":"capture_all""#, INVALID, "/min_detour", "leave"),
        (r#""movers":"all""#, INVALID, "/movers", "give a `fen`"),
        (r#""random_targets":0"#, INVALID, "/random_targets", "at least 1"),
    ]);
    assert_refused("/tour", &[
        (r#""from":"i9""#, "off_board", "/from", "a1 to h8"),
        (r#""piece":"rook""#, INVALID, "/piece", "`closed`"),
        (r#""played":["b3"]"#, INVALID, "/from", "needs `from`"),
        (r#""from":"a1","played":["b3","b4"]"#, INVALID, "/played/1", "no knight's move"),
        (r#""from":"a1","played":["b3","a1"]"#, INVALID, "/played/1", "visited before"),
        (r#""from":"a1","played":["b3"],"blocked":["b3"]"#, INVALID, "/played/0", "wall"),
    ]);
    assert_refused("/walks", &[
        (r#""from":"a1""#, INVALID, "/moves", "missing"),
        (r#""from":"a1","moves":-1"#, INVALID, "/moves", "0 or more"),
        (r#""from":"a1","moves":1,"fen":"startpos""#, INVALID, "/fen", "unknown field"),
    ]);
    assert_refused("/min-steps/batch", &[("", INVALID, "/queries", "missing")]);
    Server::start().post("/min-steps/batch", &"[{}]").assert_problem(422, INVALID, "", "queries");
}

#[test]
fn what_is_not_json_is_refused_with_its_place_and_cause() {
    let server = Server::start();
    let cases: [(&[u8], &str); 17] = [
        (b"'{from:b1,to:c3}'", "Windows"),
        (b"{from:b1,to:c3}", "-d @file"),
        (b"", "send an object"),
        (b"from=a1&to=h8", "send an object"),
        (b"{from:1}", "double quotes"),
        (b"{\"board\":NaN}", "in digits"),
        (b"{\"board\":8,\r\n}", "remove the last comma"),
        (b"```json\n{}\n```", "Markdown"),
        (b"{\"from\":\"a1\",\n\"to\":\"h8\",}", "line 2 column 11"),
        (b"{\"from\":\"a1\",\"to\":\"h8\"} {}", "trailing characters"),
        (b"{\"unknown\":1,", "line 1"),
        (b"{'from':'a1'}", "double quotes"),
        (b"{ // start\n}", "comments"),
        (b"{\n\"from\":\"\xE9\"}", "not UTF-8 at line 2 column 9"),
        (b"{\0}\0", "UTF-16"),
        (b"\xFF\xFE{\0}", "UTF-16"),
        (&[b'['; 10_000], "line 1"),
    ];
    for (body, detail) in cases {
        server.send("POST", "/min-steps", &[], body).assert_problem(
            400,
            "malformed_json",
            "",
            detail,
        );
    }
    for body in [r#"["a1","h8"]"#, "null", "8"] {
        server
            .post("/min-steps", &body)
            .assert_problem(422, INVALID, "", "a JSON object");
    }
}

#[test]
fn a_query_parameter_is_never_ignored() {
    let server = Server::start();
    let cases = [
        ("/min-steps?path=true", "`path`"),
        ("/min-steps?format=gif", "json, svg or png"),
        ("/min-steps?caption=x", "format=svg"),
        ("/min-steps?format=png&size=63", "from 64 to 2048"),
        ("/min-steps?format=svg&orientation=up", "white or black"),
        ("/distances?format=svg&solution=false", "`solution`"),
        ("/min-steps?format=svg&format=json", "once"),
        ("/drills?format=svg", "`format`"),
    ];
    for (path, detail) in cases {
        server
            .post(path, &json!({"from": "a1", "to": "h8"}))
            .assert_problem(422, INVALID, "", detail);
    }
}

#[test]
fn a_long_text_is_not_quoted_back_whole() {
    let (server, long) = (Server::start(), "é".repeat(100_000));
    for request in [
        json!({"from": long}),
        json!({&long: 1}),
        json!({"from": "a1", "path": long}),
        json!(long),
    ] {
        let reply = server.post("/min-steps", &request);
        assert!(
            reply.status == 422 && reply.body.len() < 1000,
            "{:.300}",
            reply.text()
        );
    }
}

#[test]
fn a_body_in_chunks_is_read_whole() {
    let start = head("/min-steps", 0).replace("Content-Length: 0", "Transfer-Encoding: chunked");
    let chunks = "d\r\n{\"from\":\"a1\",\r\na\r\n\"to\":\"h8\"}\r\n0\r\n\r\n";
    assert!(read_to_close(Server::start().open(&(start + chunks))).contains(r#""distance":6"#));
}

fn word(rng: &mut Rng, text: &str) -> String {
    let mixed: String = text
        .chars()
        .map(|c| {
            if rng.bool() {
                c.to_ascii_uppercase()
            } else {
                c
            }
        })
        .collect();
    let [before, after] = [(); 2].map(|()| ["", " ", "\\t", "\\u00a0"][rng.usize(..4)]);
    format!("\"{before}{mixed}{after}\"")
}

fn number(rng: &mut Rng, number: u8) -> String {
    let quote = ["", "\""][rng.usize(..2)];
    format!(
        "{quote}{number}{}{quote}",
        ["", ".0", "e0", ".00E+0"][rng.usize(..4)]
    )
}

fn square(rng: &mut Rng, (x, y): (u8, u8), origin: u8) -> String {
    if rng.bool() {
        return word(rng, &format!("{}{}", char::from(b'a' + x), y + 1));
    }
    format!("[{}, {}]", number(rng, x + origin), number(rng, y + origin))
}

#[test]
fn every_spelling_and_encoding_of_a_request_gets_the_same_answer() {
    let (server, rng) = (Server::start(), &mut Rng::with_seed(1));
    for _ in 0..300 {
        let [from, to] = [0, 7].map(|x| (x, rng.u8(..11)));
        let (wall, origin) = ((rng.u8(1..7), rng.u8(..11)), rng.u8(..2));
        let piece = ["knight", "king", "queen", "rook", "bishop"][rng.usize(..5)];
        let plain = json!({"board": 11, "origin": 0, "from": from, "to": to, "blocked": [wall], "piece": piece, "count": true});

        let (width, height) = (number(rng, 11), number(rng, 11));
        let mut fields = [
            format!(r#""board": {{"height": {height}, "width": {width}}}"#),
            format!(r#""origin": {}"#, number(rng, origin)),
            format!(r#""from": {}"#, square(rng, from, origin)),
            format!(r#""t\u006f": {}"#, square(rng, to, origin)),
            format!(r#""blocked": [{}]"#, square(rng, wall, origin)),
            format!(r#""piece": {}"#, word(rng, piece)),
            format!(r#""safety": {}"#, word(rng, "none")),
            r#""count": true, "path": null, "fen": null, "grid": null, "targets": null"#.into(),
        ];
        rng.shuffle(&mut fields);
        let marked = format!("\u{FEFF}{{{}}}\r\n", fields.join(",\r\n\t"));
        let body: Vec<u8> = match rng.u8(..4) {
            0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            2 => marked.bytes().collect(),
            _ => marked.bytes().skip(3).collect(),
        };
        let kind = [
            "application/json",
            "text/plain",
            "application/x-www-form-urlencoded",
        ][rng.usize(..3)];
        let reply = server.send("POST", "/min-steps", &[("content-type", kind)], &body);
        assert_eq!(reply.json(), server.ask("/min-steps", &plain), "{marked}");
    }
}

#[test]
fn a_compressed_body_is_refused_as_such() {
    let server = Server::start();
    let body = br#"{"from":"a1","to":"h8"}"#;
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut gzip, body).unwrap();
    let send = |coding, body: &[u8]| {
        server.send("POST", "/min-steps", &[("content-encoding", coding)], body)
    };
    let reply = send("GZIP", &gzip.finish().unwrap());
    reply.assert_problem(415, "unsupported_media_type", "", "as it is");
    assert_eq!(reply.header("accept-encoding"), "identity");
    for harmless in ["identity", "utf-8"] {
        assert_eq!(send(harmless, body).status, 200);
    }
}

#[test]
#[ignore = "slow"]
fn a_detour_that_no_drill_has_is_named_as_the_cause() {
    let request = json!({"board": 4, "random_blocked": 1, "min_detour": 30});
    let reply = Server::start().post("/drills", &request);
    reply.assert_problem(422, "no_such_drill", "/min_detour", "fall short");
}
