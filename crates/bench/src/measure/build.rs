//! The time that depending on a crate adds to a cold debug build.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use bench_results::{Build, Contender};

use crate::process::{output, root};

pub fn all() -> Result<Vec<Build>> {
    let unyield = format!("{{ path = {:?} }}", root().join("crates/unyield"));
    let dependencies = [
        (Contender::Unyield, "unyield", unyield.as_str()),
        (Contender::Diapause, "diapause", r#""*""#),
        (
            Contender::Genawaiter,
            "genawaiter",
            r#"{ version = "*", default-features = false }"#,
        ),
        (Contender::Corosensei, "corosensei", r#""*""#),
    ];
    let (empty, _) = cold_build("")?;
    let measure = |(contender, name, source)| {
        eprintln!("Building {name} from cold");
        let (seconds, tree) = cold_build(&format!("{name} = {source}"))?;
        let mut crates: Vec<&str> = tree.lines().skip(1).collect();
        let version = crates.first().and_then(|line| line.split(' ').nth(1));
        let version = version
            .context("cargo tree gave no version")?
            .trim_start_matches('v')
            .into();
        crates.sort();
        crates.dedup();
        let seconds = ((seconds - empty) * 100.0).round() / 100.0;
        Ok(Build {
            contender,
            version,
            crates: crates.len(),
            seconds,
        })
    };
    dependencies.into_iter().map(measure).collect()
}

/// The median of three builds of an empty library, and the list of the crates in them.
fn cold_build(dependency: &str) -> Result<(f64, String)> {
    let project = tempfile::tempdir()?;
    let manifest = format!(
        "[package]\nname = 'user'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n\
         [workspace]\n[dependencies]\n{dependency}\n"
    );
    fs::write(project.path().join("Cargo.toml"), manifest)?;
    fs::write(project.path().join("lib.rs"), "")?;
    // The lock file gives the versions that the other figures were measured with.
    fs::copy(root().join("Cargo.lock"), project.path().join("Cargo.lock"))?;
    let tree = ["tree", "--prefix=none", "--no-dedupe"];
    let tree = output(cargo(project.path()).args(tree))?;
    let mut times = Vec::new();
    for _ in 0..3 {
        let target = tempfile::tempdir()?;
        let start = Instant::now();
        output(
            cargo(project.path())
                .args(["build", "--target-dir"])
                .arg(target.path()),
        )?;
        times.push(start.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Ok((times[1], tree))
}

fn cargo(project: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(project).arg("--offline");
    cargo
}
