//! The maps, and going from one to the next.

use flipstage::prelude::*;

use super::run::Run;
use super::{Phase, cast, hero};

const NAME: &str = "level";

/// Starts the current level afresh.
#[derive(Event, Clone)]
pub struct Restart;

/// The hero has reached the flag.
#[derive(Event, Clone)]
pub struct Cleared;

pub fn maps() -> [&'static TiledMap; 3] {
    [
        asset!("assets/levels/meadow.tmx"),
        asset!("assets/levels/cave.tmx"),
        asset!("assets/levels/peak.tmx"),
    ]
}

fn level(map: &TiledMap) -> Node {
    scene![
        Name::new(NAME),
        map.scene(|object| Ok(match object.class() {
            "hero" => hero::hero(),
            "beetle" =>
                cast::beetle(object.position().x, object.get("reach")?, object.get("speed")?),
            "coin" => cast::coin(),
            "crate" => cast::wooden_crate(),
            "lift" => cast::lift(&object.path(), object.get("speed")?),
            "flag" => cast::flag(),
            "hazard" => scene![cast::Hazard, object.collider().sensor()],
            "wall" => scene![object.collider()],
            _ => object.look(),
        })),
        Music::new(asset!("assets/sounds/level.ogg")).volume(0.5).fade(0.6),
        [Follow::new("hero").offset(24.0, 12.0).lag(0.12).slack(16.0, 40.0).within(map.bounds())],
    ]
}

pub fn plugin(world: &mut World) {
    world.observe(restart);
    world.observe(go_on);
    world.add_systems(OnEnter(Phase::Title), start_over);
    world.add_systems(OnEnter(Phase::Paused), freeze).add_systems(OnExit(Phase::Paused), thaw);
    world.add_systems(OnEnter(Phase::Finished), freeze);
}

system!(
    fn start_over(mut run: ResMut<Run>, mut commands: Commands) {
        *run = Run::default();
        commands.trigger(Restart);
    }

    fn restart(
        _: On<Restart>,
        names: Names,
        mut run: ResMut<Run>,
        mut screen: ResMut<Screen>,
        mut commands: Commands,
    ) {
        names.find_all(NAME).for_each(|level| commands.despawn(level));
        let map = maps()[run.level];
        commands.spawn(level(map));
        screen.background = map.background().unwrap_or(Color::BLACK);
        run.pocket = 0;
    }

    fn go_on(
        _: On<Cleared>,
        mut run: ResMut<Run>,
        mut phase: ResMut<Mode<Phase>>,
        mut commands: Commands,
    ) {
        commands.play_sound(asset!("assets/sounds/win.wav"));
        if run.level + 1 == maps().len() {
            phase.set(Phase::Finished);
        } else {
            (run.level, run.banked) = (run.level + 1, run.coins());
            commands.trigger(Restart);
        }
    }

    fn freeze(names: Names, mut commands: Commands) {
        names.find_all(NAME).for_each(|level| commands.insert(level, Paused));
    }

    fn thaw(names: Names, mut commands: Commands) {
        names.find_all(NAME).for_each(|level| commands.remove::<Paused>(level));
    }
);
