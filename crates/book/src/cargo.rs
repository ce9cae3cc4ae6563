//! Asks Cargo where packages are, and has it build the libraries that examples need.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::Book;

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    id: String,
    name: String,
    version: String,
    manifest_path: PathBuf,
}

/// One line of `cargo build --message-format=json`.
#[derive(Deserialize)]
struct Message {
    package_id: Option<String>,
    #[serde(default)]
    filenames: Vec<PathBuf>,
}

/// The Cargo that started this program, if one did.
pub fn command() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // Examples are compiled by plain `rustc`, so their libraries must be too.
    cargo.env_remove("RUSTC");
    cargo
}

/// The folder that holds a package's sources.
pub fn source_folder(book: &Book, name: &str) -> Result<PathBuf> {
    let mut path = package(book, name)?.manifest_path;
    path.pop();
    Ok(path)
}

/// Builds a package of the workspace, or one that it depends on, and returns the `.rlib`.
pub fn library(book: &Book, name: &str) -> Result<PathBuf> {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().expect("no panic while locked");
    if let Some(rlib) = built.get(name) {
        return Ok(rlib.clone());
    }

    let id = package(book, name)?.id;
    let format = "--message-format=json-render-diagnostics";
    let messages = stdout_of(book, &["build", "--lib", format, "--package", &id])?;
    let rlib = messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Message>(line).ok())
        .filter(|message| message.package_id.as_ref() == Some(&id))
        .flat_map(|message| message.filenames)
        .find(|file| file.extension().is_some_and(|ending| ending == "rlib"))
        .with_context(|| format!("`{name}` is not a library"))?;
    built.insert(name.to_owned(), rlib.clone());
    Ok(rlib)
}

/// Of several versions, the newest: that is the one `cargo add` gives a reader.
fn package(book: &Book, name: &str) -> Result<Package> {
    let arguments = [
        "metadata",
        "--format-version=1",
        "--filter-platform=host-tuple",
    ];
    let metadata: Metadata = serde_json::from_str(&stdout_of(book, &arguments)?)?;
    let numbers = |package: &Package| -> Vec<u64> {
        let parts = package.version.split('.');
        parts.map_while(|part| part.parse().ok()).collect()
    };
    let packages = metadata.packages.into_iter();
    packages
        .filter(|package| package.name == name)
        .max_by_key(numbers)
        .with_context(|| format!("`{name}` is not among the dependencies in Cargo.toml"))
}

fn stdout_of(book: &Book, arguments: &[&str]) -> Result<String> {
    let output = command()
        .current_dir(&book.workspace)
        .args(arguments)
        .arg("--quiet")
        .output()
        .context("cannot start cargo")?;
    ensure!(
        output.status.success(),
        "`cargo {}` failed\n{}",
        arguments.join(" "),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
