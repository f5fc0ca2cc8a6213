use serde_json::{Value, json};

use crate::server::Server;

struct Picture {
    title: String,
    /// The class of each element, and each text with the class of the nearest group that has one.
    classes: Vec<String>,
    texts: Vec<(String, String)>,
}

impl Picture {
    fn of(path: &str, request: &Value) -> Self {
        let joint = if path.contains('?') { '&' } else { '?' };
        let reply = Server::start().post(&format!("{path}{joint}format=svg"), request);
        assert_eq!(
            (reply.status, reply.header("content-type")),
            (200, "image/svg+xml")
        );
        let text = reply.text();
        let document = roxmltree::Document::parse(&text).unwrap();
        // Ids would collide when two diagrams are inlined in one page.
        assert!(!document.descendants().any(|node| node.has_attribute("id")));
        let title = document
            .root_element()
            .first_element_child()
            .filter(|node| node.has_tag_name("title"));
        let class = |node: roxmltree::Node<'_, '_>| node.attribute("class").map(String::from);
        let texts = document
            .descendants()
            .filter(|node| node.has_tag_name("text"));
        Self {
            title: title.unwrap().text().unwrap().into(),
            classes: document.descendants().filter_map(class).collect(),
            texts: texts
                .map(|node| {
                    (
                        node.ancestors().find_map(class).unwrap_or_default(),
                        node.text().unwrap().into(),
                    )
                })
                .collect(),
        }
    }

    fn count(&self, class: &str) -> usize {
        self.classes.iter().filter(|known| *known == class).count()
    }

    fn texts_in(&self, class: &str) -> Vec<&str> {
        self.texts
            .iter()
            .filter(|text| text.0 == class)
            .map(|text| text.1.as_str())
            .collect()
    }
}

#[test]
fn a_route_is_drawn_with_its_pieces_walls_targets_and_numbered_steps() {
    let mut request = json!({"fen": "8/8/8/3q4/1N6/8/7P/8 w <script>", "from": "b4", "to": "a4", "blocked": ["h8"]});
    assert_eq!(Picture::of("/min-steps", &request).count("attacked"), 0);
    request["safety"] = json!("always");
    let picture = Picture::of("/min-steps", &request);
    assert_eq!(picture.title, "The knight needs 5 moves from b4 to a4.");
    assert_eq!(
        ["mover", "piece", "walls", "target", "attacked"].map(|class| picture.count(class)),
        [1, 2, 1, 1, 1]
    );
    let mut steps = picture.texts_in("route");
    steps.sort_unstable();
    assert_eq!(steps, ["1", "2", "3", "4", "5"]);
    assert_eq!(picture.texts_in("").concat(), "abcdefgh12345678");
}

#[test]
fn a_caption_says_when_there_is_no_route_or_tour() {
    let picture = Picture::of(
        "/min-steps",
        &json!({"board": 3, "origin": 0, "from": [0, 0], "to": [1, 1]}),
    );
    assert_eq!(
        picture.texts_in("caption").join(" "),
        "The knight has no route from [0, 0] to [1, 1]."
    );
    assert_eq!(
        (
            picture.texts_in("route").len(),
            picture.texts_in("").concat()
        ),
        (0, "012012".into())
    );
    assert!(
        Picture::of("/tour", &json!({"board": 4}))
            .title
            .starts_with("There is no tour of 4 x 4.")
    );
}

#[test]
fn a_heat_map_has_each_distance_and_a_tour_each_step() {
    let map = Picture::of("/distances", &json!({"board": 3, "from": "a1"}));
    assert_eq!(
        (map.texts_in("").concat(), map.count("heat")),
        ("3231214abc123".into(), 6)
    );
    assert_eq!(
        Picture::of("/tour", &json!({"board": 30}))
            .texts_in("route")
            .len(),
        899
    );
}

#[test]
fn json_is_the_default_and_svg_must_be_preferred() {
    let server = Server::start();
    let cases = [
        ("/tour", "*/*", "application/json"),
        ("/tour", "text/html", "application/json"),
        (
            "/tour",
            "image/svg+xml, application/json",
            "application/json",
        ),
        ("/tour", "image/svg+xml;q=0.5, */*", "application/json"),
        ("/tour", "image/svg+xml;q=0", "application/json"),
        ("/tour", "image/svg+xml;Q=0", "application/json"),
        ("/tour", "image/svg+xml", "image/svg+xml"),
        ("/tour", "application/json;q=0, */*", "image/svg+xml"),
        ("/tour", "image/*", "image/svg+xml"),
        ("/tour", "image/png", "image/png"),
        ("/tour", "image/png, image/*;q=0.8", "image/png"),
        ("/tour", "image/png, image/svg+xml", "image/svg+xml"),
        ("/tour", "Image/SVG+XML, */*", "image/svg+xml"),
        (
            "/tour",
            "application/json; q=0.9, image/svg+xml",
            "image/svg+xml",
        ),
        ("/tour?format=json", "image/svg+xml", "application/json"),
        ("/tour?format=svg", "application/json", "image/svg+xml"),
        ("/drills", "image/svg+xml", "application/json"),
        ("/distances", "image/svg+xml", "application/problem+json"),
    ];
    for (path, accept, expected) in cases {
        let reply = server.send("POST", path, &[("accept", accept)], b"{}");
        assert_eq!(
            reply.header("content-type"),
            expected,
            "{path} with {accept}"
        );
    }
    assert_eq!(server.post("/tour", &"{}").header("vary"), "accept");
}

#[test]
fn a_review_is_drawn_with_each_verdict_and_the_pieces_where_they_stand() {
    let request = json!({"fen": "8/8/8/8/8/1r6/8/N7", "from": "a1", "to": "d4", "captures": "any", "safety": "always", "played": ["b3", "a5", "a6"]});
    let picture = Picture::of("/review", &request);
    assert_eq!(
        ["best", "slow", "illegal"].map(|class| picture.texts_in(class)),
        [["1"], ["2"], ["×"]]
    );
    assert_eq!(
        ["mover", "piece", "attacked", "head"].map(|class| picture.count(class)),
        [1, 0, 0, 3]
    );
    assert_eq!(
        picture.title,
        "Move 3: Your knight on a5 cannot go to a6, because a knight jumps in an L: two squares one way and one to the side."
    );
    let text = Server::start().post("/review?format=svg", &request).text();
    assert!(text.contains(r#"data-what="white knight" data-on="a5""#));
}

#[test]
fn an_illegal_move_is_drawn_from_the_square_that_it_names() {
    let server = Server::start();
    let drawn = |played: &str| {
        let request =
            json!({"fen": "8/8/8/8/8/8/8/N6N", "movers": "all", "to": "d4", "played": played});
        server.post("/review?format=svg", &request).text()
    };
    assert_ne!(drawn("a1e5"), drawn("h1e5"));
}

#[test]
fn a_notation_that_cannot_apply_is_refused_in_a_picture_too() {
    let request = json!({"board": 10, "from": "a1", "to": "h8", "notation": "san"});
    Server::start()
        .post("/min-steps?format=svg", &request)
        .assert_problem(422, "invalid_request", "/notation", "SAN");
}

#[test]
fn a_target_with_more_turns_than_fit_says_so() {
    let targets = ["c3", "b1", "c3", "b1", "c3", "b1", "c3"];
    let request = json!({"from": "b1", "ordered": true, "targets": targets});
    let picture = Picture::of("/min-steps?solution=false", &request);
    assert_eq!(picture.texts_in("order"), ["1", "3", "…", "2", "4", "6"]);
}

#[test]
fn ordered_targets_keep_their_numbers_while_a_pupil_plays() {
    let request = json!({"from": "b1", "ordered": true, "targets": ["e4", "g5"], "played": ["c3"]});
    let picture = Picture::of("/review?solution=false", &request);
    assert_eq!(picture.texts_in("order"), ["1", "2"]);
}

#[test]
fn without_its_solution_a_picture_tells_nothing_of_the_route() {
    let server = Server::start();
    // The two puzzles look alike but for a wall, which leaves one of them without a route.
    for (path, played) in [("/min-steps", None), ("/review", Some(["c2"]))] {
        let [open, shut] = ["h1", "f7"].map(|wall| {
            let mut request =
                json!({"from": "a1", "to": "h8", "blocked": ["g6", wall], "path": true});
            played.inspect(|played| request["played"] = json!(played));
            let text = server
                .post(&format!("{path}?format=svg&solution=false"), &request)
                .text();
            text.replace(
                &format!("Wall: {}.", if wall == "h1" { "g6, h1" } else { "f7, g6" }),
                "",
            )
            .lines()
            .filter(|line| !line.contains("walls"))
            .collect::<String>()
        });
        assert!(open == shut && open.contains("target"), "{path}");
    }
    let tour = Picture::of("/tour?solution=false", &json!({}));
    assert_eq!(
        (tour.count("route"), tour.texts_in("").concat()),
        (0, "abcdefgh12345678".into())
    );
}

#[test]
fn a_caption_stays_text() {
    let caption = |text: &str| Picture::of(&format!("/tour?caption={text}"), &json!({"board": 1}));
    let hostile = caption("%3C/text%3E%3Cscript%3E%26amp;%00%1B%EF%BF%BF%0A]]%3E");
    assert_eq!(
        hostile.title,
        "</text><script>&amp;\u{FFFD}\u{FFFD}\u{FFFD} ]]>"
    );
    assert_eq!(caption("").texts_in("caption").len(), 0);
    let long = caption(
        &"Ж"
            .repeat(200)
            .bytes()
            .map(|byte| format!("%{byte:X}"))
            .collect::<Vec<_>>()
            .concat(),
    );
    assert!(long.texts_in("caption").len() > 5 && long.texts_in("caption").concat() == long.title);
    let too_long = format!("/tour?format=svg&caption={}", "x".repeat(201));
    Server::start()
        .get(&too_long)
        .assert_problem(422, "invalid_request", "", "200");
}

#[test]
fn a_png_has_its_size_its_orientation_and_the_letters_of_its_caption() {
    let server = Server::start();
    let pixels = |parameters: &str| {
        let reply = server.get(&format!(
            "/min-steps?format=png&from=a1&to=a1&blocked=h8&{parameters}"
        ));
        assert_eq!(reply.header("content-type"), "image/png");
        let mut reader = png::Decoder::new(std::io::Cursor::new(reply.body))
            .read_info()
            .unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        (reader.next_frame(&mut bytes).unwrap().width, bytes)
    };
    assert_eq!([pixels("size=64").0, pixels("size=2048").0], [64, 2048]);
    // At this size a unit of the diagram is a pixel, and the point is within the top right square.
    let is_wall =
        |side: &str| pixels(&format!("size=376&orientation={side}")).1[(30 * 376 + 330) * 3] < 100;
    assert_eq!(["white", "black"].map(is_wall), [true, false]);
    // A letter that the font lacks would be drawn as the same box as any other.
    let captions = ["%CE%A9", "%D0%96", "%C3%A9", "%E4%B8%AD"]
        .map(|letter| pixels(&format!("caption={letter}")));
    assert_eq!(
        captions
            .iter()
            .collect::<std::collections::HashSet<_>>()
            .len(),
        4
    );
    assert_eq!(captions[3], pixels("caption=%E6%96%87"));
    server
        .get("/distances?format=png&size=2048&board=1x64&from=a1")
        .assert_problem(422, "limit_exceeded", "", "`size`");
}

#[test]
fn a_fork_is_marked_once_it_is_shown() {
    let mut request = json!({"fen": "r3k3/8/p7/1N6/8/8/8/8", "from": "b5", "goal": "fork"});
    let marks = |path, request: &Value| Picture::of(path, request).count("forked");
    assert_eq!(marks("/min-steps", &request), 2);
    assert_eq!(marks("/min-steps?solution=false", &request), 0);
    assert_eq!(marks("/review", &request), 0);
    request["played"] = json!(["Nc7"]);
    assert_eq!(marks("/review", &request), 2);
}

#[test]
fn all_frames_and_arrows_of_several_movers_have_one_colour() {
    let address = "/min-steps?format=svg&fen=8/8/8/8/8/8/8/RNB5&movers=all&targets=a8,c3,h6";
    let svg = Server::start().get(address).text();
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let frames = picture
        .descendants()
        .filter(|node| node.attribute("class") == Some("mark"));
    let heads = picture
        .descendants()
        .filter(|node| node.attribute("class") == Some("head"));
    let colours: Vec<_> = frames
        .chain(heads)
        .map(|node| node.attribute("fill"))
        .collect();
    assert_eq!(colours, [Some("#0b5ea8"); 6]);
}
