//! Runs an example game: `play <game> [flags]`, or `play --list`.

mod asteroids;
mod castle;
mod duel;
mod flappy;
mod gallery;
mod helicopter;
mod hunted;
mod isle;
mod platformer;
mod quest;
mod swarm;
mod workshop;

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

use flipstage::run::CommandLine;

/// Each game, and how it runs. One with flags of its own adds them to the line before it parses it.
const GAMES: &[(&str, fn(CommandLine) -> ExitCode)] = &[
    // In alphabetical order.
    ("asteroids", |line| line.run(asteroids::game())),
    ("castle", castle::run),
    ("duel", |line| line.run(duel::game())),
    ("flappy", |line| line.run(flappy::game())),
    ("gallery", |line| line.run(gallery::game())),
    ("helicopter", |line| line.run(helicopter::game())),
    ("hunted", |line| line.run(hunted::game())),
    ("isle", |line| line.run(isle::game())),
    ("platformer", |line| line.run(platformer::game())),
    ("quest", |line| line.run(quest::game())),
    ("swarm", |line| line.run(swarm::game())),
    ("workshop", |line| line.run(workshop::game())),
];

const USAGE: &str = "\
Usage: play <game> [flags]   Run a game. `play <game> --help` lists the flags
       play --list           Name the games";

fn main() -> ExitCode {
    if cfg!(target_family = "wasm") {
        return play_in_page();
    }
    let mut arguments = env::args_os().skip(1);
    let first = arguments.next().unwrap_or_default().to_string_lossy().to_lowercase();
    if let Some((name, run)) = GAMES.iter().find(|(name, _)| *name == first) {
        return run(CommandLine::new(format!("play {name}"), arguments));
    }
    let help = format!("{USAGE}\n\nGames: {}", names().join(", "));
    match first.as_str() {
        "--list" => print(&names().join("\n")),
        "--help" | "-h" => print(&help),
        _ if first.is_empty() || first.starts_with('-') => refuse("name a game first", &help),
        _ => refuse(&format!("there is no game {first:?}"), &help),
    }
}

/// The page's address names the game, as in `?game=flappy`.
fn play_in_page() -> ExitCode {
    let arguments = match CommandLine::from_env().value("game", "NAME", "The game").parse() {
        Ok(arguments) => arguments,
        Err(code) => return code,
    };
    let wanted = arguments.value("game").unwrap_or("platformer".as_ref());
    let Some((_, run)) = GAMES.iter().find(|(name, _)| wanted.eq_ignore_ascii_case(name)) else {
        return arguments
            .refuse(format!("there is no game {wanted:?}: they are {}", names().join(", ")));
    };
    run(CommandLine::from_env())
}

fn names() -> Vec<&'static str> {
    GAMES.iter().map(|(name, _)| *name).collect()
}

fn print(text: &str) -> ExitCode {
    writeln!(io::stdout(), "{text}").map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn refuse(problem: &str, help: &str) -> ExitCode {
    eprintln!("error: {problem}\n\n{help}");
    ExitCode::from(2)
}

#[cfg(test)]
mod tests {
    use flipstage::__private::demo;
    use flipstage::prelude::*;

    use super::*;

    #[test]
    fn the_sites_first_page_shows_every_game() {
        for name in names() {
            let card = format!(r#"<a href="play.html?game={name}"><img src="{name}.png""#);
            assert!(include_str!("site/index.html").contains(&card), "{name}");
            Image::load(format!("site/{name}.png")).unwrap();
        }
    }

    #[derive(Component, Clone)]
    struct Ghost;

    fn haunt(ghosts: Query<Entity, With<Ghost>>, mut rng: Local<Rng>, mut commands: Commands) {
        ghosts.iter().filter(|_| rng.chance(0.3)).for_each(|ghost| commands.despawn(ghost));
        (0..rng.range(0..9)).for_each(|_| _ = commands.spawn(Ghost));
    }

    #[test]
    fn unseen_entities_that_come_and_go_change_no_demo() {
        let games = [asteroids::game, flappy::game, gallery::game, helicopter::game];
        for game in games.into_iter().chain([
            duel::game,
            hunted::game,
            isle::game,
            platformer::game,
            quest::game,
            workshop::game,
        ]) {
            let replay = demo(&game()).unwrap();
            let start = |game: Game| game.start(replay.seed().unwrap_or(0)).unwrap();
            let mut stages = [game(), game().systems(haunt)].map(start);
            for tick in 0..replay.ticks() {
                stages.iter_mut().for_each(|stage| stage.tick(replay.input(tick)).unwrap());
                if tick % 60 == 59 {
                    let [plain, haunted] = stages.each_mut().map(|it| it.frame().unwrap().hash());
                    assert_eq!(plain, haunted, "{}, in tick {tick}", game().name());
                }
            }
        }
    }
}
