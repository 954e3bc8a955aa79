use flipstage::draw::SortByY;
use flipstage::tiles::Fog;
use flipstage_golden::SaveCheck;

use super::*;

#[derive(Component, Clone)]
struct Combo(u32);

#[test]
fn a_whole_save_passes_whatever_the_ids_and_animations() {
    let mut play = playing(game());
    let hero = named(&play, "hero");
    play.world_mut()
        .spawn_child(hero, (Shape::circle(1.0), Action::move_by(9.0, 0.0, 1.0)))
        .unwrap();
    play.assert_saves(30);
    assert_eq!(gold(play.world()), 5);
}

#[test]
#[should_panic(expected = "hero.Health: 16 -> 11")]
fn a_forgotten_component_is_named() {
    playing(bare(persist())).assert_saves(30);
}

#[test]
#[should_panic(expected = "resources.Combo: 4 -> 0")]
fn a_forgotten_resource_is_named_unless_it_is_ignored() {
    let mut play = playing(game().resource(Combo(0)));
    play.world_mut().insert_resource(Combo(4));
    play.assert_saves(SaveCheck::ticks(5).ignore::<Combo>().frames());
    play.world_mut().insert_resource(Combo(4));
    play.assert_saves(5);
}

#[test]
#[should_panic(expected = "rat (not Persistent)")]
fn an_unmarked_entity_is_named() {
    let mut play = playing(game());
    play.world_mut().spawn((Name::new("rat"), Health(1)));
    play.assert_saves(5);
}

#[test]
#[should_panic(expected = "locals.")]
fn a_local_that_shows_later_and_on_input_is_a_suspect() {
    let bonus = |mut ticks: Local<u32>, input: Res<Input>, mut gold: ResMut<Gold>| {
        *ticks += 1;
        gold.0 += *ticks * u32::from(input.just_pressed(Button::Space));
    };
    playing(game().systems(bonus)).queue_replay("7 tap Space").assert_saves(10);
}

#[test]
#[should_panic(expected = "Fog.seen")]
fn fog_that_forgets_what_was_seen_is_named() {
    let mut play = playing(game().spawn((Name::new("fog"), Fog::new(16, 16))));
    let fog = named(&play, "fog");
    play.assert_saves(2).world_mut().get_mut::<Fog>(fog).unwrap().seen.extend([IVec2::ONE]);
    play.assert_saves(2);
}

#[test]
#[should_panic(expected = "hero.SortByY")]
fn a_way_of_drawing_that_the_prefab_lacks_is_named() {
    let mut play = playing(game());
    let hero = named(&play, "hero");
    play.world_mut().insert(hero, SortByY).unwrap();
    play.assert_saves(2);
}
