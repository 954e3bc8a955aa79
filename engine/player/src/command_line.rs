//! From a command line to [`Options`].

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use flipstage_core::Error;

use super::{BAD_USAGE, Options};
use crate::{Program, console};

/// Games are older than these flags, so one of their own takes the place of any.
const YIELDING: [&str; 5] = ["fullscreen", "inspect", "host", "join", "spectate"];

/// The flags of the feature `net`.
#[cfg(feature = "net")]
const ONLINE: [(&str, fn(String) -> flipstage_net::Connect, &str); 3] = {
    use flipstage_net::Connect;
    [
        ("host", Connect::host, "Host a match on HOST:PORT, or at a relay's ws://HOST:PORT"),
        ("join", Connect::join, "Join the match at HOST:PORT, or in ws://HOST:PORT/CODE"),
        ("spectate", Connect::spectate, "Watch the match there"),
    ]
};

/// A command line with the flags that every game has, and any that a game adds.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::run::CommandLine;
///
/// // A game's `main` starts from `CommandLine::from_env()`.
/// let line = CommandLine::new("maze", ["--level", "caves", "--headless", "--ticks", "5"])
///     .value("level", "NAME", "The level to start in")
///     .switch("fog", "Hide what the player has not seen");
/// let Ok(arguments) = line.parse() else { panic!("bad usage") };
/// assert_eq!(arguments.value("level").unwrap(), "caves");
/// assert!(!arguments.switch("fog"));
/// Game::new("maze", 64, 64).run_with(arguments.options());
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CommandLine {
    command: Command,
    /// `None` for those of the page's address, which can be picked out only once the flags are known.
    arguments: Option<Vec<OsString>>,
    /// The names of the game's own flags.
    values: Vec<&'static str>,
    switches: Vec<&'static str>,
}

impl CommandLine {
    /// The command line of this process. In a web page it is the query string, where `?seed=7&demo`
    /// stands for `--seed 7 --demo`, and names that are no flag are passed over.
    pub fn from_env() -> Self {
        let mut arguments = env::args_os();
        let program = arguments.next().unwrap_or_default();
        let name = Path::new(&program).file_stem().unwrap_or(OsStr::new("game"));
        let line = Self::new(name.to_string_lossy(), arguments);
        if cfg!(web) { Self { arguments: None, ..line } } else { line }
    }

    /// These arguments, which follow what `--help` shows as `program`.
    pub fn new(
        program: impl Into<String>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        console::use_page_console();
        let command = Command::new("game").bin_name(program.into()).no_binary_name(true);
        let command = command.args(standard_flags());
        #[cfg(feature = "net")]
        let command =
            command.args(ONLINE.map(|(name, _, help)| {
                flag(name, help).value_name("ADDRESS").group("one way online")
            }));
        Self {
            command: command.next_help_heading("This game's options"),
            arguments: Some(arguments.into_iter().map(Into::into).collect()),
            values: Vec::new(),
            switches: Vec::new(),
        }
    }

    /// Adds the flag `--name PLACEHOLDER`.
    ///
    /// # Panics
    /// If there is a flag of this name already.
    #[track_caller]
    pub fn value(
        mut self,
        name: &'static str,
        placeholder: &'static str,
        help: &'static str,
    ) -> Self {
        self.values.push(name);
        let flag = flag(name, help).value_name(placeholder).allow_hyphen_values(true);
        self.add(flag.value_parser(value_parser!(OsString)))
    }

    /// Adds the flag `--name`.
    ///
    /// # Panics
    /// If there is a flag of this name already.
    #[track_caller]
    pub fn switch(mut self, name: &'static str, help: &'static str) -> Self {
        self.switches.push(name);
        self.add(switch(name, help))
    }

    /// Reads the flags.
    ///
    /// # Errors
    /// After it has printed the help or a usage error, the code to exit with.
    pub fn parse(self) -> Result<Arguments, ExitCode> {
        #[cfg(web)]
        let arguments = self.arguments.unwrap_or_else(|| super::launch::query(&self.command));
        #[cfg(not(web))]
        let arguments = self.arguments.unwrap_or_default();
        let matches = self.command.try_get_matches_from(arguments).map_err(|error| {
            if cfg!(web) {
                let text = error.to_string();
                let cause = text.lines().next().unwrap_or_default();
                console::tell("error", cause.trim_start_matches("error: "));
            } else {
                // There is nobody to tell that printing failed.
                _ = error.print();
            }
            if error.use_stderr() { ExitCode::from(BAD_USAGE) } else { ExitCode::SUCCESS }
        })?;
        Ok(Arguments { matches, values: self.values, switches: self.switches })
    }

    /// Reads the flags and runs `game` by them.
    pub fn run(self, game: impl Into<Program>) -> ExitCode {
        self.parse().map_or_else(|code| code, |arguments| game.into().run(&arguments.options()))
    }

    #[track_caller]
    fn add(self, flag: Arg) -> Self {
        let name = flag.get_id();
        let uses = self.values.iter().chain(&self.switches).filter(|it| name == **it).count();
        let is_taken = name == "help" || self.command.get_arguments().any(|it| it.get_id() == name);
        if let Some(name) = YIELDING.into_iter().find(|it| name == it && uses == 1 && is_taken) {
            return Self { command: self.command.mut_arg(name, |_| flag), ..self };
        }
        assert!(!is_taken, "there is a flag `--{name}` already: choose another name");
        Self { command: self.command.arg(flag), ..self }
    }
}

/// What a [`CommandLine`] said.
#[derive(Clone, Debug)]
pub struct Arguments {
    matches: ArgMatches,
    values: Vec<&'static str>,
    switches: Vec<&'static str>,
}

impl Arguments {
    /// What the flags that every game has ask for.
    pub fn options(&self) -> Options {
        let number = |name| self.matches.get_one::<u64>(name).copied();
        let file = |name| self.matches.get_one::<PathBuf>(name).cloned();
        let is_ours = |name: &&str| !self.values.contains(name) && !self.switches.contains(name);
        Options {
            headless: self.matches.get_flag("headless"),
            fullscreen: is_ours(&"fullscreen") && self.matches.get_flag("fullscreen"),
            inspect: Some("inspect").filter(is_ours).and_then(number),
            ticks: number("ticks"),
            seed: number("seed"),
            replay: file("replay"),
            demo: self.matches.get_flag("demo"),
            record: file("record"),
            png: file("png"),
            movie: file("movie"),
            wav: file("wav"),
            hash: self.matches.get_flag("hash"),
            dump: file("dump"),
            #[cfg(feature = "net")]
            connect: (ONLINE.into_iter().filter(|(name, ..)| is_ours(name)))
                .find_map(|(name, connect, _)| self.matches.get_one(name).cloned().map(connect)),
        }
    }

    /// Says what is wrong with a flag of the game's own, at the terminal or on the page, and gives the
    /// code to exit with.
    pub fn refuse(&self, mistake: impl std::fmt::Display) -> ExitCode {
        console::tell("error", mistake);
        ExitCode::from(BAD_USAGE)
    }

    /// What was given for a flag of [`CommandLine::value`].
    ///
    /// # Panics
    /// If the line has no such flag.
    #[track_caller]
    pub fn value(&self, name: &str) -> Option<&OsStr> {
        assert_known(&self.values, name, "value");
        self.matches.get_one::<OsString>(name).map(OsString::as_os_str)
    }

    /// Whether a flag of [`CommandLine::switch`] was given.
    ///
    /// # Panics
    /// If the line has no such flag.
    #[track_caller]
    pub fn switch(&self, name: &str) -> bool {
        assert_known(&self.switches, name, "switch");
        self.matches.get_flag(name)
    }
}

#[track_caller]
fn assert_known(names: &[&str], name: &str, method: &str) {
    assert!(
        names.contains(&name),
        "`--{name}` is none of this game's flags {names:?}: add it with `CommandLine::{method}`"
    );
}

fn standard_flags() -> [Arg; 13] {
    let file =
        |name, help| flag(name, help).value_name("FILE").value_parser(value_parser!(PathBuf));
    let number = |name, help| flag(name, help).allow_negative_numbers(true).value_parser(whole);
    [
        switch("headless", "Open no window, and run as fast as possible"),
        switch("fullscreen", "Open the window in full screen"),
        number("ticks", "Stop after N ticks").value_name("N"),
        number("seed", "The seed of every random number").value_name("S"),
        file("replay", "Take the input from a replay"),
        switch("demo", "Take the input from the game's demo replay"),
        number("inspect", "Open the inspector at this tick of the replay, in a dev build")
            .value_name("TICK"),
        file("record", "Write the input to a replay as the game runs"),
        file("png", "Write the last frame as a PNG"),
        file("movie", "Write the whole run as an animated PNG"),
        file("wav", "Write the sound of the whole run as a WAV file"),
        switch("hash", "Print `state <hex> frame <hex>` as the last line"),
        file("dump", "Write the world at the end as JSON"),
    ]
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    flag(name, help).action(ArgAction::SetTrue)
}

fn whole(text: &str) -> Result<u64, Error> {
    text.parse()
        .map_err(|_| Error::invalid(format!("expected a whole number from 0 to {}", u64::MAX)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_of_the_game_replaces_the_one_for_full_screen() {
        let line = |arguments: &[&str]| CommandLine::new("maze", arguments);
        assert_eq!(line(&["--fullscreen"]).parse().unwrap().options(), Options::new().fullscreen());
        let own = line(&["--fullscreen", "2"]).value("fullscreen", "MONITOR", "").parse().unwrap();
        assert_eq!((own.value("fullscreen"), own.options()), (Some("2".as_ref()), Options::new()));
    }

    #[test]
    #[should_panic = "`--fgo` is none of this game's flags [\"fog\"]"]
    fn asking_for_a_misspelt_flag_panics() {
        let line = CommandLine::new("maze", ["--fog"]).switch("fog", "");
        line.parse().unwrap().switch("fgo");
    }
}
