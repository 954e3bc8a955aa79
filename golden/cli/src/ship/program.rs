//! Which of a workspace's programs is the game, and compiling that.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use flipstage::Error;
use serde_json::Value;

use super::Options;
use crate::Result;
use crate::runner::no_cargo;
use crate::workspace::{Package, Workspace, cargo};

pub struct Program<'a> {
    pub name: String,
    /// `bin` or `example`.
    kind: &'static str,
    pub package: &'a Package,
    /// Rust's name for the platform.
    pub target: &'a str,
    options: &'a Options,
}

impl<'a> Program<'a> {
    /// The one that `cargo run` would take.
    pub fn choose(workspace: &'a Workspace, options: &'a Options, target: &'a str) -> Result<Self> {
        let kind = if options.example.is_some() { "example" } else { "bin" };
        let is_chosen = |package: &&Package| match &options.package {
            Some(name) => package.name == *name,
            None => workspace.workspace_default_members.contains(&package.id),
        };
        let mut all: Vec<Self> = Vec::new();
        for package in workspace.packages.iter().filter(is_chosen) {
            let targets = package.targets.iter().filter(|target| target.kind == [kind]);
            all.extend(targets.map(|it| Self {
                name: it.name.clone(),
                kind,
                package,
                target,
                options,
            }));
        }
        let names: Vec<String> = all.iter().map(|program| format!("`{}`", program.name)).collect();
        let (names, wanted) = (names.join(", "), options.example.as_ref().or(options.bin.as_ref()));
        let is_default =
            |program: &Self| program.package.default_run.as_ref() == Some(&program.name);
        match wanted {
            Some(name) => all.retain(|program| program.name == *name),
            None if all.iter().any(is_default) => all.retain(is_default),
            None => {}
        }
        match (all.pop(), wanted) {
            (Some(program), _) if all.is_empty() => Ok(program),
            (Some(_), _) => {
                Err(Error::invalid(format!("choose among {names}, with `--{kind}` or `--package`")))
            }
            (None, Some(name)) if !names.is_empty() => {
                Err(Error::invalid(format!("there is no {kind} `{name}`, only {names}")))
            }
            (None, _) => Err(Error::invalid(format!(
                "there is no {kind} to build: run this in the folder of your game, \
                 or name it with `--package`, `--bin` or `--example`"
            ))),
        }
    }

    /// The name and version of each package that is built into the game.
    pub fn dependencies(&self) -> Result<BTreeSet<(String, String)>> {
        let edges = if self.kind == "example" { "normal,dev" } else { "normal" };
        let mut tree = self.cargo("tree");
        tree.arg(format!("--edges={edges},no-proc-macro"));
        tree.args(["--prefix", "none", "--format", "{p}", "--color", "never"]);
        let packages = output(tree, "cargo cannot find the game's dependencies")?;
        let package = |line: &str| {
            let mut words = line.split(' ');
            Some((words.next()?.into(), words.next()?.strip_prefix('v')?.into()))
        };
        Ok(packages.lines().filter_map(package).collect())
    }

    /// All that Cargo knows of them, and of others.
    pub fn metadata(&self) -> Result<String> {
        let mut metadata = cargo();
        metadata.args([
            "metadata",
            "--format-version=1",
            "--all-features",
            "--filter-platform",
            self.target,
        ]);
        metadata.stderr(Stdio::inherit());
        output(metadata, "cargo cannot find the game's dependencies")
    }

    /// Gives the path of the program. `release` has Cargo's flags for a build that is no dev build.
    pub fn compile(&self, release: &[String]) -> Result<PathBuf> {
        let mut build = self.cargo("build");
        build.arg(format!("--{}={}", self.kind, self.name));
        if !self.options.is_dev {
            let unreadable =
                |error| Error::invalid(format!("cannot read Cargo's settings: {error}"));
            build
                .args(release)
                .env("CARGO_ENCODED_RUSTFLAGS", self.rustflags().map_err(unreadable)?);
        }
        build.arg("--message-format=json-render-diagnostics");
        let place = if self.target.starts_with("wasm") { "the web" } else { self.target };
        let messages = output(build, &format!("the game does not build for {place}"))?;
        let mut messages = messages.lines().filter_map(|line| serde_json::from_str(line).ok());
        let path =
            messages.find_map(|message: Value| message["executable"].as_str().map(Into::into));
        path.ok_or(Error::invalid(format!("cargo made no program of `{}`", self.name)))
    }

    /// The user's own and ours. Cargo takes its flags from one place alone, so it would not add them up.
    fn rustflags(&self) -> std::result::Result<String, cargo_config2::Error> {
        let mut flags = cargo_config2::Config::load()?.rustflags(self.target)?.unwrap_or_default();
        // Each panic's message has the path of its source file, which would tell players the user's name.
        let home = env::home_dir();
        let real = home.as_ref().and_then(|it| it.canonicalize().ok().filter(|real| real != it));
        for home in home.into_iter().chain(real) {
            flags.flags.insert(0, format!("--remap-path-prefix={}=~", home.display()));
        }
        // Otherwise a player would have to install Microsoft's C library.
        if self.target.ends_with("-msvc") {
            flags.flags.insert(0, "-Ctarget-feature=+crt-static".into());
        }
        flags.encode()
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut command = cargo();
        command.args([subcommand, "--target", self.target, "--package", &self.package.id]);
        command.args(&self.options.features).stderr(Stdio::inherit());
        command
    }
}

fn output(mut command: Command, failure: &str) -> Result<String> {
    let output = command.output().map_err(no_cargo)?;
    let text = || String::from_utf8_lossy(&output.stdout).into_owned();
    output.status.success().then(text).ok_or(Error::invalid(failure))
}
