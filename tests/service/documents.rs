//! The spec, the README and the docs say what the service does.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::server::{Server, command};

pub fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn read(name: &str) -> String {
    fs::read_to_string(project_file(name))
        .unwrap()
        .replace("\r\n", "\n")
}

/// Compares a generated file with what the service gives now.
pub fn assert_current(name: &str, fresh: &str) {
    if std::env::var_os("RENEW").is_some() {
        fs::write(project_file(name), fresh).unwrap();
    }
    assert!(
        read(name) == fresh,
        "{name} is stale; run this test with RENEW=1 to renew it"
    );
}

/// Each flag of `--help`, with its variable and its default.
pub fn settings() -> Vec<[String; 3]> {
    let help = String::from_utf8(command().arg("-h").output().unwrap().stdout).unwrap();
    let between = |entry: &str, start: &str| {
        entry
            .split_once(start)
            .map_or("", |(_, rest)| rest.split([']', '=']).next().unwrap())
            .to_owned()
    };
    let entries = help.split("      --").skip(1);
    entries
        .map(|entry| {
            [
                format!("--{}", entry.split(' ').next().unwrap()),
                between(entry, "[env: "),
                between(entry, "[default: "),
            ]
        })
        .collect()
}

#[test]
fn the_examples_of_the_spec_run_and_each_shown_answer_is_a_real_one() {
    let server = Server::start();
    let spec: Value = yaml_serde::from_str(&server.get("/openapi.yaml").text()).unwrap();
    let mut compared = 0;
    for (path, item) in spec["paths"].as_object().unwrap() {
        let shown = &item["post"]["responses"]["200"]["content"]["application/json"]["examples"];
        for (title, answer) in shown.as_object().into_iter().flatten() {
            let request =
                &item["post"]["requestBody"]["content"]["application/json"]["examples"][title];
            assert_eq!(
                server.ask(path, &request["value"]),
                answer["value"],
                "{title}"
            );
            compared += 1;
        }
    }
    assert!(compared >= 20, "only {compared} examples were found");
}

/// An example is `curl localhost:8080/PATH -d 'BODY'` or `curl 'localhost:8080/ADDRESS'`, and then either `-o FILE` or its answer.
/// The answer ends at an empty line or at the end of its block, and may be a comment.
#[test]
fn the_curl_examples_of_the_readme_and_the_docs_give_the_answers_shown() {
    let server = Server::start();
    let mut examples = 0;
    let pages = fs::read_dir(project_file("docs"))
        .unwrap()
        .map(|page| format!("docs/{}", page.unwrap().file_name().display()));
    for page in pages
        .filter(|page| Path::new(page).extension().unwrap() == "md")
        .chain(["README.md".into()])
    {
        for example in read(&page).split("\ncurl ").skip(1) {
            let (address, rest) = example.split_at(example.find([' ', '\n']).unwrap());
            let address = address
                .trim_matches('\'')
                .strip_prefix("localhost:8080")
                .unwrap();
            let post = rest
                .strip_prefix(" -d '")
                .and_then(|rest| rest.split_once('\''));
            let (body, rest) = post.unwrap_or((address, rest));
            let answer = if post.is_some() {
                server.post(address, &body)
            } else {
                server.get(address)
            };
            let shown = rest
                .split("\n\n")
                .next()
                .unwrap()
                .split("```")
                .next()
                .unwrap();
            match shown.strip_prefix(" -o ") {
                Some(file) => assert_current(file.trim(), &answer.text()),
                None => assert_eq!(
                    serde_json::from_str::<Value>(&shown.replace("\n#", "")).unwrap(),
                    answer.json(),
                    "{page}: {body}"
                ),
            }
            examples += 1;
        }
    }
    assert!(examples >= 15, "only {examples} examples were found");
}

#[test]
fn each_lesson_of_the_docs_gets_as_many_drills_as_it_asks_for() {
    let (server, pages) = (
        Server::start(),
        read("docs/training.md") + &read("README.md"),
    );
    let texts = pages.split(['`', '\'']);
    let lessons: Vec<&str> = texts
        .filter(|text| text.starts_with(r#"{"exercise""#) && text.contains("how_many"))
        .collect();
    assert_eq!(lessons.len(), 12);
    for lesson in lessons {
        let mut request: Value = serde_json::from_str(lesson).unwrap();
        request["seed"] = 1.into();
        let drills = &server.ask("/drills", &request)["drills"];
        assert_eq!(
            drills.as_array().unwrap().len(),
            request["how_many"],
            "{lesson}"
        );
    }
}

#[test]
fn every_setting_and_metric_is_in_the_operations_page() {
    let (page, settings) = (read("docs/operations.md"), settings());
    assert_eq!(page.matches("\n| `--").count(), settings.len());
    for [flag, variable, default] in settings {
        assert_eq!(
            variable,
            format!(
                "KNIGHT_STEPS_{}",
                flag[2..].to_uppercase().replace('-', "_")
            )
        );
        let default = if default.is_empty() {
            "none".into()
        } else {
            format!("`{default}`")
        };
        assert!(
            page.contains(&format!("| `{flag}` | {default} |")),
            "{flag} should have the default {default}"
        );
    }
    let server = Server::start();
    server.get("/healthz");
    let metrics = server.get("/metrics").text();
    let names: Vec<&str> = metrics
        .lines()
        .filter_map(|line| line.strip_prefix("# TYPE knight_steps_")?.split(' ').next())
        .collect();
    assert!(
        !names.is_empty()
            && names
                .iter()
                .all(|name| page.contains(&format!("| `{name}"))),
        "{names:?}"
    );
}
