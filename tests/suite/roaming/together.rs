//! Paths, fog, rich text, sounds with a place and message wires in one game that goes back and is saved.

use flipstage::draw::TextStyles;
use flipstage::save::{Persist, Persistent};
use flipstage::sound::{Ear, LowPass};
use flipstage::tiles::{Distances, Fog};
use serde::{Deserialize, Serialize};

use super::*;

#[derive(Component, Clone, Serialize, Deserialize)]
struct Walker;

#[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
struct Steps(usize);

#[derive(Event, Clone)]
struct Stepped;

system!(
    #[each(With<Walker>)]
    fn walk(
        entity: Entity,
        place: &mut Transform,
        walls: Query<&TileMap>,
        mut fog: Query<&mut Fog>,
        mut ways: ResMut<Distances>,
        mut steps: ResMut<Steps>,
        mut commands: Commands,
    ) -> SystemResult {
        let walls = walls.single()?;
        let cell = walls.cell_at(place.position);
        *ways = walls.paths().diagonal().distances((5, 1), 9);
        if let Some(next) = ways.next(cell) {
            place.position = place.position.move_towards(walls.cell_center(next), 2.0);
        }
        fog.single_mut()?.reveal(walls.vision().field_of_view(cell, 2));
        if walls.cell_at(place.position) != cell {
            steps.0 += 1;
            commands.send(Stepped);
            commands.play_sound(hum().on(entity).low_pass(900.0).start_at(0.01));
            commands.seek_music(0.02);
        }
        Ok(())
    }
);

fn hum() -> Sound {
    Sound::mono("hum", 8_000, (0..800).map(|it| (it % 20) as f32 / 40.0)).unwrap()
}

fn walker(_: &Walker) -> Node {
    let blink = Wire::message::<Stepped>().map(|it| Alpha(if it.is_some() { 0.5 } else { 1.0 }));
    scene![Persistent, Walker, Transform::xy(24.0, 24.0), Shape::circle(4.0), Ear, blink]
}

fn sign(steps: &Steps) -> Node {
    let styles = TextStyles::new().color("b", Color::RED).icon("i", &Image::new(4, 4, Color::BLUE));
    scene![Text::rich("<i/>a <b>long</b> way", &styles).wrap(50.0).reveal(2 * steps.0)]
}

fn game() -> Game {
    let persist = Persist::new().slots(["only"]).prefab("walker", walker).component::<Fog>("fog");
    Game::new("walk", 192, 128)
        .persist(persist.resource::<Steps>("steps"))
        .resource(Distances::default())
        .resource(Steps(0))
        .spawn(drawn(["#######", "#.....#", "#.~~~.#", "#######"]))
        .spawn((Persistent, Fog::new(16, 16)))
        .spawn(walker(&Walker))
        .spawn((Music::new(hum()), LowPass::music(500.0)))
        .spawn((Transform::xy(80.0, 24.0), SoundLoop::new(hum()).range(50.0)))
        .hud(sign)
        .systems(walk)
}

#[test]
fn it_replays_and_plays_on_alike_from_a_save() {
    let mut play = flipstage_golden::play!(game());
    play.ticks(14).assert_saves(20).ticks(40).assert_replays();
    assert_eq!(play.world().res::<Steps>().0, 6);
}

#[test]
fn it_plays_on_alike_from_a_snapshot() {
    let mut stage = game().start(0).unwrap();
    (0..10).for_each(|_| stage.tick(&[]).unwrap());
    let snapshot = stage.world().snapshot();
    let [first, second] = [(); 2].map(|()| {
        stage.world_mut().restore(&snapshot);
        Vec::from_iter((0..20).map(|_| {
            stage.tick(&[]).unwrap();
            (stage.world().state_hash(), stage.frame().unwrap().clone())
        }))
    });
    assert!(first == second && first[0].1 != first[19].1);
}
