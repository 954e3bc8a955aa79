//! Four castles made of combinators. Look at them in a window, or export one to Minecraft.

mod export;
mod scenery;
#[cfg(test)]
mod tests;
mod viewer;

use std::fmt::Display;
use std::process::ExitCode;
use std::str::FromStr;

use flipstage::Game;
use flipstage::blocks::castle::Style;
use flipstage::run::{Arguments, CommandLine};

use export::Request;

/// The viewer as it opens without flags.
pub fn game() -> Game {
    viewer::game(Style::default())
}

pub fn run(line: CommandLine) -> ExitCode {
    let line = line
        .value("style", "STYLE", "english (the default), mossy, germanic or desert")
        .value("mcfunction", "FILE", "Export a `setblock` command for each block")
        .value("datapack", "DIR", "Export a data pack")
        .value("schem", "FILE", "Export a Sponge schematic")
        .value("nbt", "FILE", "Export a structure file")
        .value("absolute", "X,Y,Z", "Make commands build at this place, not where they are run")
        .value("minecraft", "VERSION", "The version to export for, if not the latest known");
    let arguments = match line.parse() {
        Ok(arguments) => arguments,
        Err(code) => return code,
    };
    let choices =
        flag::<Style>(&arguments, "style").and_then(|style| Ok((style, Request::of(&arguments)?)));
    match choices {
        Ok((style, None)) => style.map_or_else(game, viewer::game).run_with(arguments.options()),
        Ok((style, Some(request))) => match request.carry_out(style.unwrap_or_default()) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                arguments.refuse(error);
                ExitCode::FAILURE
            }
        },
        Err(misuse) => arguments.refuse(misuse),
    }
}

/// The value of a flag, if it was given.
fn flag<T: FromStr<Err: Display>>(arguments: &Arguments, name: &str) -> Result<Option<T>, String> {
    let parsed = arguments.value(name).map(|text| text.to_string_lossy().trim().parse());
    parsed.transpose().map_err(|error| format!("--{name}: {error}"))
}
