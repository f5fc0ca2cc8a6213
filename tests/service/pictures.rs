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
        let reply = Server::start().post(&format!("{path}?format=svg"), request);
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
        ("/tour", "image/*", "image/svg+xml"),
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
