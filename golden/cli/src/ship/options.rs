//! The flags of `cargo flipstage web` and `package`.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

pub struct Options {
    pub out: Option<PathBuf>,
    pub is_dev: bool,
    pub package: Option<String>,
    pub bin: Option<String>,
    pub example: Option<String>,
    /// Cargo's own flags for the features.
    pub features: Vec<String>,
}

impl Options {
    /// Adds those that both have.
    pub fn flags(command: Command) -> Command {
        let flag = |name, help: &'static str| Arg::new(name).long(name).help(help);
        let switch = |name, help| flag(name, help).action(ArgAction::SetTrue);
        let named = |name, help| flag(name, help).value_name("NAME");
        command.args([
            flag("out", "In place of a folder in target/flipstage")
                .value_name("FOLDER")
                .value_parser(value_parser!(PathBuf)),
            switch("dev", "Make a dev build, in place of a release build"),
            named("package", "The package that has the game").short('p'),
            named("bin", "The program to build"),
            named("example", "The example to build").conflicts_with("bin"),
            flag("features", "The features to turn on")
                .short('F')
                .value_name("LIST")
                .action(ArgAction::Append),
            switch("no-default-features", "Leave the package's default features off"),
        ])
    }

    pub fn of(found: &ArgMatches) -> Self {
        let lists = found.get_many::<String>("features").into_iter().flatten();
        let bare = found.get_flag("no-default-features").then(|| "--no-default-features".into());
        Self {
            out: found.get_one("out").cloned(),
            is_dev: found.get_flag("dev"),
            package: found.get_one("package").cloned(),
            bin: found.get_one("bin").cloned(),
            example: found.get_one("example").cloned(),
            features: lists.map(|list| format!("--features={list}")).chain(bare).collect(),
        }
    }
}
