//! From the command line to a request.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use flipstage::Error;
use flipstage::draw::Color;

use crate::ship;
use crate::suite::Partition;
use crate::testing::{LongSearch, Options};

const BAD_USAGE: u8 = 2;
const LONG_BUDGET: u64 = 10_000_000;

pub enum Request {
    New { path: PathBuf, engine: Option<OsString> },
    Test(Options),
    Watch(Vec<OsString>),
    Web(ship::Options),
    Package { options: ship::Options, targets: Vec<String> },
    Review { selection: Selection },
    Accept { selection: Selection },
    Prune { folders: Vec<PathBuf>, checks: bool },
    Diff { expected: PathBuf, actual: PathBuf, out: Option<PathBuf> },
    Report { folders: Vec<PathBuf>, out: Option<PathBuf> },
    Preview(crate::preview::Options),
    Desync(PathBuf, PathBuf),
    Relay(crate::relay::Options),
}

/// Which changes a command is about.
pub struct Selection {
    pub folders: Vec<PathBuf>,
    /// A `crate::test/name`, or a part of one.
    pub only: Option<String>,
}

/// An error is the code to exit with, after the help or the mistake was printed.
pub fn parse() -> Result<Request, ExitCode> {
    let mut words: Vec<OsString> = env::args_os().skip(1).collect();
    // Cargo passes the subcommand's own name first.
    if words.first().is_some_and(|first| first == "flipstage") {
        words.remove(0);
    }
    request(words).map_err(|error| {
        // There is nobody to tell that printing failed.
        _ = error.print();
        if error.use_stderr() { ExitCode::from(BAD_USAGE) } else { ExitCode::SUCCESS }
    })
}

fn request(words: Vec<OsString>) -> Result<Request, clap::Error> {
    let asks_for_help = words.get(1).is_some_and(|word| word == "--help" || word == "-h");
    if words.first().is_some_and(|first| first == "test" || first == "explore") && !asks_for_help {
        let long_search =
            (words[0] == "explore").then_some(LongSearch { ticks: LONG_BUDGET, seed: 0 });
        let options = test_options(&words[1..], long_search).map(Request::Test);
        return options.map_err(|mistake| command().error(ErrorKind::InvalidValue, mistake));
    }
    if words.first().is_some_and(|first| first == "watch") && !asks_for_help {
        return Ok(Request::Watch(words[1..].to_vec()));
    }
    let matches = command().try_get_matches_from(words)?;
    let (name, found) = matches.subcommand().expect("a subcommand is required");
    let path = |name| found.get_one::<PathBuf>(name).cloned();
    let selection = || Selection { folders: folders(found), only: found.get_one("only").cloned() };
    Ok(match name {
        "new" => Request::New {
            path: path("PATH").unwrap_or_default(),
            engine: path("engine").map(OsString::from),
        },
        "review" => Request::Review { selection: selection() },
        "accept" => Request::Accept { selection: selection() },
        "web" => Request::Web(ship::Options::of(found)),
        "package" => Request::Package {
            options: ship::Options::of(found),
            targets: found.get_many("target").into_iter().flatten().cloned().collect(),
        },
        "prune" => Request::Prune { folders: folders(found), checks: found.get_flag("check") },
        "report" => Request::Report { folders: folders(found), out: path("out") },
        "preview" => Request::Preview(crate::preview::Options {
            file: path("FILE").unwrap_or_default(),
            out: path("png").unwrap_or_default(),
            background: found.get_one("background").copied(),
            width: found.get_one("width").copied(),
            level: found.get_one("level").cloned(),
        }),
        "desync" => Request::Desync(
            path("A.desync").unwrap_or_default(),
            path("B.desync").unwrap_or_default(),
        ),
        "relay" => Request::Relay(crate::relay::Options::of(found)),
        _ => Request::Diff {
            expected: path("A.png").unwrap_or_default(),
            actual: path("B.png").unwrap_or_default(),
            out: path("out"),
        },
    })
}

/// Our flags may stand anywhere before `--`. All else is the runner's, which clap would refuse.
fn test_options(words: &[OsString], long_search: Option<LongSearch>) -> Result<Options, Error> {
    let (mut options, mut words) = (Options { long_search, ..Options::default() }, words.iter());
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        match text.split_once('=').map_or((&*text, None), |(flag, value)| (flag, Some(value))) {
            ("--nextest", None) => options.uses_nextest = true,
            ("--partition", value) => {
                let value = value.or_else(|| words.next()?.to_str()).unwrap_or_default();
                (options.partition, options.uses_nextest) = (Some(Partition::parse(value)?), true);
            }
            (flag @ ("--ticks" | "--seed"), value) if options.long_search.is_some() => {
                let value = value.or_else(|| words.next()?.to_str()).unwrap_or_default();
                let number =
                    value.replace('_', "").parse().ok().filter(|it| *it > 0 || flag == "--seed");
                let number =
                    number.ok_or(Error::invalid(format!("{value:?} is no number for {flag}")))?;
                for LongSearch { ticks, seed } in options.long_search.iter_mut() {
                    *(if flag == "--seed" { seed } else { ticks }) = number;
                }
            }
            ("--", None) => options.rest.extend([word].into_iter().chain(&mut words).cloned()),
            _ => options.rest.push(word.clone()),
        }
    }
    Ok(options)
}

fn folders(found: &ArgMatches) -> Vec<PathBuf> {
    found.get_many("FOLDER").into_iter().flatten().cloned().collect()
}

fn color(text: &str) -> Result<Color, Error> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_six = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| is_six);
    number.map(Color::hex).ok_or(Error::invalid("write six hexadecimal digits, such as 27b99a"))
}

fn command() -> Command {
    let path = |name| Arg::new(name).value_parser(value_parser!(PathBuf));
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let folders = path("FOLDER")
        .num_args(0..)
        .help("Results that were downloaded from CI, in place of this machine's");
    let only = Arg::new("only")
        .long("only")
        .value_name("TEXT")
        .help("Only the change with this `crate::test/name`, or those with this part of it");
    let new = Command::new("new").about("Make a small game, with its tests and settings").args([
        path("PATH").required(true).help("A new or empty folder, which names the game"),
        path("engine")
            .long("engine")
            .value_name("PATH_OR_GIT_URL")
            .help("Where Flipstage is, in place of where this command was installed from"),
    ]);
    let test = Command::new("test").about("Run the tests, and write the report").args([
        switch("nextest").help("Run them with cargo-nextest"),
        Arg::new("partition")
            .long("partition")
            .value_name("hash:M/N")
            .help("Run one share of the suite, with cargo-nextest"),
        Arg::new("ARGUMENT").num_args(0..).help("Passed on to the test runner"),
    ]);
    let explore = Command::new("explore")
        .about("Run the tests, with a long search for bugs in place of each guided one")
        .args([
            Arg::new("ticks").long("ticks").value_name("N").help(
                "Each search's budget, in place of 10,000,000. A search that was stopped goes on",
            ),
            Arg::new("seed")
                .long("seed")
                .value_name("N")
                .help("Search differently, as on each machine of CI"),
            Arg::new("ARGUMENT")
                .num_args(0..)
                .help("Passed on to `cargo test`, such as a test's name"),
        ]);
    let watch = Command::new("watch")
        .about("Play the game, and go on from the same tick after each edit")
        .arg(
            Arg::new("ARGUMENT")
                .num_args(0..)
                .help("Passed on to `cargo run`, such as `--bin NAME` or `-- --seed 7`"),
        );
    let prune = Command::new("prune")
        .about("Remove the goldens that no test uses")
        .args([folders.clone(), switch("check").help("Remove nothing, and fail if there are any")]);
    let diff =
        Command::new("diff").about("Say how two pictures differ, and fail if they do").args([
            path("A.png").required(true),
            path("B.png").required(true),
            path("out").long("out").value_name("FILE").help("Write a picture of the difference"),
        ]);
    let desync = Command::new("desync")
        .about("Name the tick, system, entity and field in which two machines of a match parted")
        .args([path("A.desync").required(true), path("B.desync").required(true)]);
    let report =
        Command::new("report").about("Write report.html, summary.json and summary.md").args([
            folders.clone(),
            path("out")
                .long("out")
                .value_name("FOLDER")
                .help("In place of target/flipstage/report"),
        ]);
    let preview =
        Command::new("preview").about("Draw a picture or a level as a game would").args([
            path("FILE")
                .required(true)
                .help("Any picture, sprite sheet, map or LDtk project that a game can load"),
            path("png")
                .long("png")
                .value_name("OUT")
                .required(true)
                .help("Where to write the picture"),
            Arg::new("background")
                .long("background")
                .value_name("RRGGBB")
                .value_parser(color)
                .help("The colour behind it, in place of transparency"),
            Arg::new("width")
                .long("width")
                .value_name("N")
                .value_parser(clap::value_parser!(u32).range(1..))
                .help("The width in pixels, in place of the file's own"),
            Arg::new("level")
                .long("level")
                .value_name("NAME")
                .help("The level of an LDtk project, in place of its first"),
        ]);
    let choosing =
        |name, about| Command::new(name).about(about).args([folders.clone(), only.clone()]);
    let review =
        choosing("review", "Look at each changed golden, replay or route, and accept or reject it");
    let accept = choosing(
        "accept",
        "Store every changed golden, replay or route that is neither rejected nor stale",
    );
    let web = Command::new("web").about("Build the game into a folder for any web server");
    let package =
        Command::new("package").about("Make the file that a player downloads").arg(
            Arg::new("target").long("target").value_name("TARGET").action(ArgAction::Append).help(
                "`web`, or a Rust target of Windows, macOS or Linux, in place of this machine's",
            ),
        );
    Command::new("cargo flipstage")
        .bin_name("cargo flipstage")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .no_binary_name(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([new, watch, test, explore, review, accept, prune, diff, report, preview])
        .subcommands([crate::relay::Options::command(), desync])
        .subcommands([web, package].map(ship::Options::flags))
}
