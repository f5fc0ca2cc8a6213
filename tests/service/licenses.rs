//! The licences of all that the binary embeds.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::documents::{assert_current, project_file, read};
use crate::server::Server;

/// That of the image. Other targets differ by a few crates of the same licences.
const TARGET: &str = "x86_64-unknown-linux-gnu";

fn cargo(arguments: &str) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The licence and notice files in a folder. Of a choice of licences, MIT is taken.
fn files(folder: &Path, license: &str) -> Vec<PathBuf> {
    let name = |file: &PathBuf| file.file_name().unwrap().to_string_lossy().to_uppercase();
    let entries = fs::read_dir(folder).unwrap();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| {
        let kinds = ["LICEN", "COPYING", "NOTICE"];
        file.is_file() && kinds.iter().any(|kind| name(file).starts_with(kind))
    });
    if !license.contains("AND") && files.iter().any(|file| name(file).contains("MIT")) {
        files.retain(|file| name(file).contains("MIT") || name(file).contains("NOTICE"));
    }
    files.sort();
    files
}

#[test]
#[ignore = "asks cargo about the dependencies"]
fn the_shipped_licences_are_those_of_the_crates_in_the_binary() {
    let tree = cargo(&format!(
        "tree --locked --edges normal,no-proc-macro --prefix none --target {TARGET}"
    ));
    let linked: BTreeSet<&str> = (tree.lines().skip(1))
        .map(|line| line.trim_end_matches(" (*)"))
        .collect();
    let metadata = cargo(&format!(
        "metadata --locked --format-version 1 --filter-platform {TARGET}"
    ));
    let metadata: Value = serde_json::from_str(&metadata).unwrap();

    let listed = read("deploy/licenses/swagger-ui-packages.txt");
    for package in metadata["packages"].as_array().unwrap() {
        if package["name"] == "utoipa-swagger-ui-vendored" {
            let folder =
                Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("res");
            let version = listed.split(' ').nth(5).unwrap();
            assert!(
                folder.join(format!("v{version}.zip")).exists(),
                "run .ci/swagger-licenses"
            );
        }
    }

    let mut users_by_text = BTreeMap::<String, BTreeSet<String>>::new();
    for package in metadata["packages"].as_array().unwrap() {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        if !linked.contains(format!("{} v{}", field("name"), field("version")).as_str()) {
            continue;
        }
        assert!(!field("license").contains("GPL"), "{}", field("name"));
        let folder = Path::new(field("manifest_path")).parent().unwrap();
        let texts = files(folder, field("license")).into_iter();
        let texts: Vec<String> = texts
            .map(|file| fs::read_to_string(file).unwrap())
            .collect();
        let text = match texts.join("\n").replace('\r', "").trim() {
            "" => "The crate ships no text of its licence.".into(),
            text => text.to_owned(),
        };
        let user = format!("{} ({})", field("name"), field("license"));
        users_by_text.entry(text).or_default().insert(user);
    }

    let mut sections: Vec<String> = (users_by_text.into_iter())
        .map(|(text, users)| format!("{}\n\n{text}\n", Vec::from_iter(users).join("\n")))
        .collect();
    let others = fs::read_dir(project_file("deploy/licenses")).unwrap();
    sections.extend(others.map(|file| read(file.unwrap().path().to_str().unwrap())));
    let lit_html = read("src/web/vendor/lit-html/LICENSE");
    sections.push(format!("lit-html (BSD-3-Clause)\n\n{}\n", lit_html.trim()));
    sections.sort();
    let rule = format!("\n{}\n", "=".repeat(80));
    let title = "The licences of the third-party work in the knight-steps binary.\n";
    assert_current(
        "src/web/licenses.txt",
        &format!("{title}{rule}{}", sections.join(&rule)),
    );
}

#[test]
fn the_licences_are_served() {
    let text = Server::start().get("/licenses.txt").text();
    for part in [
        "SmartBear",
        "highlight.js",
        "lit-html",
        "lodash",
        "ramda",
        "Apache License",
        "tokio (MIT)",
        "GNU C Library",
        "Rust standard library",
    ] {
        assert!(text.contains(part), "{part}");
    }
}
