//! Builds the crates that the programs use, so that plain rustc can compile the programs.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

const CRATES: [&str; 3] = ["differential_runtime", "unyield", "unyield_macros"];

/// How to build the macro: quickly, or so that it runs quickly.
#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

pub struct Libraries {
    /// Copies, so that a rebuild of the macro does not disturb a long run.
    folder: TempDir,
    /// Changes when the macro, the runtime or the compiler does.
    pub fingerprint: u64,
}

impl Libraries {
    pub fn build(profile: Profile) -> Result<Libraries> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .stderr(Stdio::inherit());
        cargo.args([
            "build",
            "--quiet",
            "--message-format=json-render-diagnostics",
        ]);
        cargo.args(["--package=unyield", "--package=differential-runtime"]);
        match profile {
            Profile::Debug => {
                cargo.arg("--config=profile.dev.package.differential-runtime.opt-level=2")
            }
            Profile::Release => cargo.args([
                "--release",
                "--config=profile.release.build-override.opt-level=2",
            ]),
        };
        let output = cargo.output().context("cannot run cargo")?;
        ensure!(output.status.success(), "the macro does not build");

        let folder = tempfile::tempdir()?;
        let mut fingerprint = 0;
        for line in String::from_utf8(output.stdout)?.lines() {
            let message: Value = serde_json::from_str(line)?;
            if CRATES.iter().any(|name| message["target"]["name"] == *name) {
                let file = Path::new(
                    message["filenames"][0]
                        .as_str()
                        .context("no file was built")?,
                );
                let bytes = fs::read(file)?;
                let mut hasher = DefaultHasher::new();
                bytes.hash(&mut hasher);
                // Cargo reports the crates in no fixed order.
                fingerprint ^= hasher.finish();
                fs::write(
                    folder
                        .path()
                        .join(file.file_name().context("no file name")?),
                    bytes,
                )?;
            }
        }
        Ok(Libraries {
            folder,
            fingerprint,
        })
    }

    /// A command that compiles `main.rs` in `folder` as fast as it can.
    pub fn rustc(&self, folder: &Path) -> Command {
        let mut rustc = Command::new("rustc");
        rustc.current_dir(folder).arg("-L").arg(self.folder.path());
        rustc.args(["--extern=unyield", "--extern=differential_runtime"]);
        rustc.args(["--edition=2024", "--error-format=json", "--cap-lints=allow"]);
        rustc.args(["-Ccodegen-units=1", "-Cstrip=symbols", "main.rs"]);
        rustc
    }
}
