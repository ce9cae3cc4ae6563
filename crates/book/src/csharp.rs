//! Compiles and runs one C# file. It calls the SDK's compiler directly, which needs
//! no project and no NuGet, and takes a fifth of the time of `dotnet run`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::{Book, normalise, process, stem};

const HOW_TO_GET_IT: &str = "the .NET 10 SDK was not found. Install it from \
    https://dotnet.microsoft.com/download, or with `micromamba create -p DIR -c conda-forge \
    dotnet-sdk=10`. Then put `dotnet` on PATH, or set DOTNET_ROOT to its folder (DIR/lib/dotnet)";

/// `-optimize+` is Release. In Debug, Roslyn saves locals that the book says it does not.
const FLAGS: [&str; 5] = [
    "-nologo",
    "-optimize+",
    "-nullable:enable",
    "-warnaserror+",
    "-out:Program.dll",
];

/// With background collection, an example that counts allocated bytes now and then counts too many.
const RUNTIME_CONFIG: &str = r#"{ "runtimeOptions": {
    "configProperties": { "System.GC.Concurrent": false },
    "framework": { "name": "Microsoft.NETCore.App", "version": "10.0.0" } } }"#;

pub struct Sdk {
    dotnet: PathBuf,
    compiler: PathBuf,
    references: Vec<PathBuf>,
}

/// Each diagnostic without its wording: `Fail.cs(10,15): error CS1626`.
pub fn error_codes(diagnostics: &str) -> Vec<&str> {
    let codes = diagnostics.lines().filter_map(|line| {
        let code = line.find(" CS")?;
        Some(&line[..code + line[code..].find(':')?])
    });
    codes.collect()
}

impl Sdk {
    pub fn find() -> Result<Self> {
        let dotnet = match env::var_os("DOTNET_ROOT") {
            Some(root) => std::path::absolute(root)?.join("dotnet"),
            None => PathBuf::from("dotnet"),
        };
        let sdks = command(&dotnet).arg("--list-sdks").output();
        let sdks = String::from_utf8(sdks.context(HOW_TO_GET_IT)?.stdout)?;
        // Each line is `10.0.100 [/usr/share/dotnet/sdk]`, oldest first.
        let (version, folder) = sdks
            .lines()
            .rfind(|line| line.starts_with("10."))
            .and_then(|line| line.trim_end().strip_suffix(']')?.split_once(" ["))
            .context(HOW_TO_GET_IT)?;
        let folder = Path::new(folder);

        let packs = folder.with_file_name("packs/Microsoft.NETCore.App.Ref");
        let assemblies = entries(&packs)?.into_iter();
        let assemblies = assemblies
            .map(|pack| pack.join("ref/net10.0"))
            .rfind(|folder| folder.is_dir())
            .with_context(|| format!("no .NET 10 reference pack in {}", packs.display()))?;
        let mut references = entries(&assemblies)?;
        references.retain(|file| file.extension().is_some_and(|ending| ending == "dll"));

        Ok(Self {
            dotnet,
            compiler: folder.join(version).join("Roslyn/bincore/csc.dll"),
            references,
        })
    }

    /// Compiles and runs a file of the book, and returns what it printed.
    pub fn output_of(&self, book: &Book, path: &str) -> Result<String> {
        let (scratch, diagnostics) = self.compile(book, path)?;
        if let Some(diagnostics) = diagnostics {
            bail!("it does not compile\n{diagnostics}");
        }
        let scratch = scratch.path();
        fs::write(scratch.join("Program.runtimeconfig.json"), RUNTIME_CONFIG)?;
        let mut program = command(&self.dotnet);
        process::stdout_of(program.arg(scratch.join("Program.dll")), book.time_limit)
    }

    /// The diagnostics for a file that must not compile.
    pub fn compile_errors(&self, book: &Book, path: &str) -> Result<String> {
        let (_scratch, diagnostics) = self.compile(book, path)?;
        diagnostics.context("it compiles, but it must not")
    }

    /// The folder with `Program.dll` in it, and the diagnostics if compilation failed.
    fn compile(&self, book: &Book, path: &str) -> Result<(TempDir, Option<String>)> {
        let scratch = tempfile::tempdir()?;
        let file_name = format!("{}.cs", stem(path));
        fs::write(scratch.path().join(&file_name), book.read(path)?)?;
        let references = self.references.iter();
        let references: String = references
            .map(|assembly| format!("-r:\"{}\"\n", assembly.display()))
            .collect();
        fs::write(scratch.path().join("references.rsp"), references)?;

        let output = command(&self.dotnet)
            .current_dir(&scratch)
            .arg(&self.compiler)
            .args(FLAGS)
            .args(["@references.rsp", &file_name])
            .output()?;
        if output.status.success() {
            return Ok((scratch, None));
        }
        let diagnostics = normalise(&String::from_utf8_lossy(&output.stdout));
        ensure!(
            !error_codes(&diagnostics).is_empty(),
            "the C# compiler failed ({})\n{diagnostics}{}",
            output.status,
            String::from_utf8_lossy(&output.stderr)
        );
        Ok((scratch, Some(diagnostics)))
    }
}

fn command(dotnet: &Path) -> Command {
    let mut command = Command::new(dotnet);
    // Numbers and messages must print the same under every locale.
    command.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    command.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
    command
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    entries.map(|entry| Ok(entry?.path())).collect()
}
