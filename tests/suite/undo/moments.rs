//! A game may take a checkpoint, and go back to one, from anywhere in a tick.

use flipstage::prelude::*;
use flipstage_golden::play;

#[derive(Event, Clone)]
struct Beat;

#[derive(Component, Clone)]
struct Flash;

#[derive(Component, Clone, Default)]
struct Count(u32);

#[derive(State, Clone, PartialEq)]
struct Phase(bool);

/// What is to happen, and at which moment.
#[derive(Component, Clone, Default)]
struct Wish(Option<(String, bool)>);

const MOMENTS: [&str; 9] =
    ["first", "update", "mode", "action", "contact", "clip", "view", "pure", "post"];

fn reach(moment: &'static str) -> impl Fn(&mut World) + Clone + Send + Sync {
    move |world| match world.res_mut::<Wish>().0.take_if(|(wanted, _)| wanted == moment) {
        Some((_, true)) => world.retry(),
        Some((_, false)) => world.checkpoint(),
        None => {}
    }
}

#[derive(Event, Clone)]
struct Mused;

/// Each moment comes again and again.
fn game() -> Game {
    let sheet = SpriteSheet::grid(&Image::from_rgba(2, 1, &[255; 8]).unwrap(), 1, 1).with_clip(
        "blink",
        [0, 1],
        0.05,
    );
    let ball = |x: f32| {
        let collider = Collider::circle(2.0).restitution(1.0);
        scene![Transform::xy(x, 8.0), Body::dynamic(), collider, Shape::circle(2.0)]
    };
    let beat = || Action::wait(0.1).then(Action::trigger(Beat)).forever();
    let blink = || Animation::new(&sheet, "blink").once();
    let step = |mut count: ResMut<Count>, mut phase: ResMut<Mode<Phase>>| {
        count.0 += 1;
        phase.set(Phase(count.0 % 6 < 3));
    };
    let again = sheet.clone();
    Game::new("moments", 32, 32)
        .gravity(0.0, -600.0)
        .resource(Count(0))
        .resource(Wish(None))
        .keep::<Wish>()
        .mode(Phase(false))
        .spawn(scene![
            Collider::rect(64.0, 2.0),
            [ball(-8.0)],
            [ball(8.0)],
            [beat()],
            [beat()],
            [blink()],
            [blink()]
        ])
        .spawn(Emitter::new().rate(20.0))
        .systems_in(First, reach("first"))
        .systems((step, reach("update")))
        .systems_in(OnEnter(Phase(true)), reach("mode"))
        .systems_in(PostUpdate, reach("post"))
        .update(|scene: Scene, _: Time| scene.trigger(Mused))
        .view(|count: &Count| {
            scene![for key in [count.0, count.0 + 1] {
                [Key(key), Flash]
            }]
        })
        .observe(|_: On<Mused>, mut commands: Commands| commands.queue(reach("pure")))
        .observe(|_: On<Beat>, mut commands: Commands| commands.queue(reach("action")))
        .observe(|_: On<ContactStart>, mut commands: Commands| commands.queue(reach("contact")))
        .observe(|_: On<Add<Flash>>, mut commands: Commands| commands.queue(reach("view")))
        .observe(move |on: On<AnimationEnd>, mut commands: Commands| {
            commands.insert(on.entity(), Animation::new(&again, "blink").once());
            commands.queue(reach("clip"));
        })
}

#[test]
fn the_game_goes_on_whole_from_any_checkpoint_at_any_moment() {
    for (taken, restored) in MOMENTS.into_iter().flat_map(|one| MOMENTS.map(|other| (one, other))) {
        let mut play = play!(game());
        let entities = play.ticks(2).world().entity_count();
        let wishes = [(taken, false), (restored, true)];
        // Afterwards every moment must still come.
        for (moment, goes_back) in wishes.into_iter().chain(MOMENTS.map(|it| (it, false))) {
            play.world_mut().res_mut::<Wish>().0 = Some((moment.into(), goes_back));
            let has_come = (0..60).any(|_| play.ticks(1).world().res::<Wish>().0.is_none());
            let found = (has_come, play.ticks(2).world().entity_count());
            assert_eq!(found, (true, entities), "{moment}, after {taken} and {restored}");
        }
        let heights = play.world().query_filtered::<&Transform, With<Body>>();
        assert!(heights.iter().all(|ball| (2.0..9.0).contains(&ball.position.y)));
    }
}

#[test]
fn two_contacts_of_one_step_go_back_once() {
    let spike = |x: f32| (Transform::xy(x, -20.0), Collider::rect(4.0, 4.0));
    let game = Game::new("spikes", 8, 8).gravity(0.0, -600.0).spawn(spike(-3.0)).spawn(spike(3.0));
    let game = game.spawn((Body::dynamic(), Collider::rect(12.0, 4.0)));
    let game =
        game.systems_in(PostStartup, |world: &mut World| (0..9).for_each(|_| world.checkpoint()));
    let mut play = play!(
        game.observe(|_: On<ContactStart>, mut commands: Commands| commands.queue(World::undo))
    );
    play.until(60, |world| world.res::<Checkpoints>().len() < 9);
    assert_eq!(play.world().res::<Checkpoints>().len(), 8);
}

#[test]
fn going_back_as_a_mode_is_left_ends_the_switch() {
    let game = Game::new("door", 8, 8).mode(Phase(false)).spawn((Flash, During(Phase(false))));
    let mut play = play!(game.systems_in(OnExit(Phase(false)), World::retry));
    play.ticks(1).world_mut().checkpoint();
    play.world_mut().res_mut::<Mode<Phase>>().set(Phase(true));
    let world = play.ticks(2).world();
    assert!(*world.res::<Mode<Phase>>().get() == Phase(false) && world.entity_count() == 1);
}

#[test]
fn a_menu_can_go_back_and_keeps_the_key_that_did() {
    let menu = scene![Menu::column(), [MenuButton::new("Retry")]];
    let count = |input: Res<Input>, mut count: ResMut<Count>| {
        count.0 += u32::from(input.pressed(Button::Enter))
    };
    let game = Game::new("over", 96, 48).resource(Count(0)).systems(count);
    let mut play =
        play!(game.observe(|_: On<Clicked>, mut commands: Commands| commands.queue(World::retry)));
    play.ticks(1).world_mut().checkpoint();
    play.world_mut().spawn(menu);
    let world = play.ticks(2).press(Button::Enter).ticks(5).release(Button::Enter).ticks(2).world();
    assert_eq!((world.entity_count(), world.res::<Count>().0), (0, 0));
}
