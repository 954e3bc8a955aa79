//! Once a game without physics has settled, its memory stops growing, and no sprite, shape or text
//! costs an allocation in a tick or a frame. Some subjects make a few short lists in each.

use allocation_counter::measure;
use flipstage::Stage;
use flipstage::input::PadEvent;
use flipstage::prelude::*;

/// Everything here repeats after this many ticks, so one lap grows every buffer and fills every cache.
const LAP: u64 = 60;

#[derive(Component, Clone)]
struct Orbit(f32);

#[derive(Component, Clone, Default)]
struct Heard(u64);

/// Larger than any room that a queue might set aside for each command.
#[derive(Event, Clone)]
struct Ping([u64; 32]);

#[derive(Event, Clone)]
struct Echo;

system!(
    #[each]
    fn orbit(transform: &mut Transform, orbit: &Orbit, time: Res<Time>) {
        let turn = (time.ticks() % LAP) as f32 / LAP as f32;
        transform.position = Vec2::from_angle(TAU * turn + orbit.0) * (5.0 + orbit.0 % 40.0);
        transform.z = -transform.position.y;
    }

    fn ping(mut commands: Commands) {
        (0..10).for_each(|_| commands.send(Ping([1; 32])));
        commands.trigger(Echo);
    }

    fn listen(pings: Messages<Ping>, mut heard: ResMut<Heard>) {
        heard.0 += pings.map(|ping| ping.0[31]).sum::<u64>();
    }

    fn answer(_: On<Echo>, mut commands: Commands) {
        commands.send(Ping([100; 32]));
    }
);

fn game() -> Game {
    Game::new("steady", 96, 96).resource(Heard::default()).systems((orbit, listen))
}

fn dot() -> Sprite {
    Sprite::new(&Image::from_rgba(4, 4, &[200; 4 * 4 * 4]).unwrap())
}

/// A player holds a key, and keeps moving the pointer, a finger and a stick.
fn fidget(stage: &Stage) -> [InputEvent; 4] {
    let turn = (stage.ticks() % LAP) as f32 / LAP as f32;
    [
        InputEvent::Press(Button::Q),
        InputEvent::Pointer(vec2(turn, 0.0)),
        InputEvent::Touch(0, vec2(40.0, 40.0 + turn)),
        InputEvent::Pad(0, PadEvent::Axis(PadAxis::RightStickX, turn)),
    ]
}

#[track_caller]
fn assert_steady(game: Game) -> Stage {
    assert_at_most((0, 0), game, |_| [])
}

/// Checks the allocations of each tick and each frame of a lap, in which the picture has to change.
#[track_caller]
fn assert_at_most<const N: usize>(
    most: (u64, u64),
    game: Game,
    input: fn(&Stage) -> [InputEvent; N],
) -> Stage {
    let mut stage = game.start(1).unwrap();
    for _ in 0..3 * LAP {
        stage.tick(&input(&stage)).unwrap();
        stage.frame().unwrap();
    }
    let (mut kept, mut frames) = (0, Vec::new());
    for _ in 0..LAP {
        let ticking = measure(|| stage.tick(&input(&stage)).unwrap());
        let drawing = measure(|| _ = stage.frame().unwrap());
        let counts = (ticking.count_total, drawing.count_total);
        assert!(counts.0 <= most.0 && counts.1 <= most.1, "a tick and a frame made {counts:?}");
        kept += ticking.bytes_current + drawing.bytes_current;
        frames.push(stage.frame().unwrap().hash());
    }
    assert_eq!(kept, 0, "bytes that the lap kept");
    frames.dedup();
    assert!(frames.len() > 10, "the picture hardly changes");
    stage
}

fn orbiting(count: u16, looks: impl Fn() -> Node) -> Node {
    scene![for index in 0..count {
        [looks(), Transform::IDENTITY, Orbit(index.into())]
    }]
}

#[test]
fn the_counter_sees_an_allocation_in_a_system() {
    let mut stage = game().systems(|| drop(std::hint::black_box(Box::new(1)))).start(1).unwrap();
    (0..3 * LAP).for_each(|_| stage.tick(&[]).unwrap());
    assert_eq!(measure(|| stage.tick(&[]).unwrap()).count_total, 1);
}

#[test]
fn sprites_that_move_and_change_their_order() {
    assert_steady(game().spawn(orbiting(600, || scene![dot()])));
}

#[test]
fn shapes() {
    let star = [(0.0, 6.0), (2.0, 1.0), (6.0, -4.0), (0.0, -1.0), (-6.0, -4.0)];
    let shapes = scene![
        [Shape::circle(5.0).fill(Color::RED)],
        [Shape::rounded_rect(9.0, 6.0, 2.0), Transform::xy(3.0, 3.0).rotated(0.4)],
        [Shape::polygon(star).fill(Color::BLUE).stroke(Color::WHITE, 1.5), Blend::Add],
    ];
    assert_steady(game().spawn(orbiting(10, || shapes.clone())));
}

#[test]
fn text() {
    let words = scene![[Text::new("Smooth")], [Text::new("Crisp").font(Font::pixel())]];
    assert_steady(game().spawn(orbiting(3, || words.clone())));
}

#[test]
fn layers() {
    let faded = scene![dot(), Effect::new().opacity(0.5), [Shape::circle(3.0), Orbit(1.0)]];
    assert_steady(game().spawn(orbiting(3, || faded.clone())));
}

#[test]
fn a_hierarchy_that_a_camera_follows() {
    let hand = scene![Name::new("hand"), dot(), Orbit(3.0)];
    let arm = scene![dot(), Orbit(1.0), [dot(), [dot(), [hand]]], [dot(), [dot(), Orbit(2.0)]]];
    let camera = scene![Camera::zoom(1.0).snapped(), Follow::new("hand"), [dot()]];
    let still = scene![dot(), [dot(), [dot(), Orbit(4.0)]]];
    assert_at_most((1, 0), game().spawn(arm).spawn(still).spawn(camera), |_| []);
}

#[test]
fn messages_and_events() {
    let stage = assert_steady(game().spawn((dot(), Orbit(9.0))).systems(ping).observe(answer));
    assert_eq!(stage.world().res::<Heard>().0, 110 * (stage.ticks() - 1));
}

#[test]
fn actions() {
    let there = Action::move_by(30.0, 0.0, 0.5).ease(Ease::Out).and(Action::fade_by(-0.5, 0.25));
    let lap = there.clone().then(Action::send(Ping([1; 32]))).then(there.reversed());
    let spinner = scene![dot(), Speed(2.0), Action::rotate_by(TAU, 2.0).forever()];
    let game = game().spawn(scene![dot(), lap.forever(), [spinner]]);
    let stage = assert_at_most((1, 0), game, |_| []);
    assert_eq!(stage.world().res::<Heard>().0, 4);
}

#[test]
fn wires_that_switch_and_start_afresh() {
    let late = || Wire::resource(|time: &Time| time.ticks() % LAP >= LAP / 2);
    let slide = Wire::constant(40.0).lasting(0.25).then(Wire::constant(-40.0)).integral(0.0);
    let sway = wire!(|()| 20.0 * math::sin(9.0 * Wire::time().feed(&())));
    let height = slide.only_while(!late()).then(sway.only_while(late())).forever();
    assert_steady(game().spawn(scene![dot(), height.map(|y| Transform::xy(0.0, y))]));
}

#[test]
fn a_view_whose_model_is_still() {
    let label = |heard: &Heard| scene![Text::new(heard.0)];
    assert_steady(game().spawn((dot(), Orbit(30.0))).hud(label));
}

#[test]
fn controls_and_a_menu() {
    #[derive(State, Clone, PartialEq)]
    struct Aim;

    let controls = Controls::new().bind(Aim, Binding::RIGHT_STICK).bind(Aim, Button::Q);
    let menu = scene![
        Menu::column().panel(Color::BLUE.with_alpha(99)).backdrop(Color::BLACK.with_alpha(99)),
        [Text::new("Paused")],
        [Menu::row(), [MenuButton::new("On").shortcut(Button::Escape)], [MenuButton::new("Off")]],
    ];
    let game = game().resource(controls).spawn(menu).spawn((dot(), Orbit(39.0)));
    let stage = assert_at_most((200, 0), game, fidget);
    assert!(stage.world().res::<Controls<Aim>>().pressed(Aim));
}

#[test]
fn tiles_and_animations() {
    let bytes: Vec<u8> = (0..16 * 8 * 4).map(|at| (at % 251) as u8).collect();
    let image = Image::from_rgba(16, 8, &bytes).unwrap();
    let tileset = Tileset::new(&image, 8, 8).animation(1, [0, 1], 0.25);
    let map = TileMap::new(&tileset).passable().rows([('a', 0), ('b', 1)], ["abba", "ba.b"]);
    let actor = Animation::all(&SpriteSheet::grid(&image, 8, 8));
    let panel = Sprite::new(&image).nine_slice(2).size(30.0, 20.0);
    assert_at_most(
        (0, 7),
        game().spawn((map, Orbit(9.0))).spawn((actor, Orbit(20.0))).spawn(panel),
        |_| [],
    );
}

#[test]
fn particles_in_a_field() {
    let sparks = Emitter::new().rate(120.0).lifetime(0.5);
    assert_at_most((3, 2), game().spawn((sparks, Orbit(9.0))).spawn(Field::spring(2.0)), |_| []);
}

#[test]
fn lights_and_shadows() {
    let lit = game().resource(Ambient(Color::GRAY)).spawn(Shape::rect(90.0, 90.0));
    assert_at_most(
        (0, 2),
        lit.spawn((Light::new(60.0), Orbit(20.0))).spawn((Shape::rect(6.0, 6.0), CastsShadow)),
        |_| [],
    );
}

#[test]
fn constraints_and_reaches() {
    let hand = scene![dot(), Transform::xy(12.0, 0.0), Reach::new("goal", 2)];
    let arm = scene![dot(), [dot(), Transform::xy(12.0, 0.0), [hand]]];
    let goal = scene![Name::new("goal"), dot(), Orbit(12.0), Constraint::x(-9.0..=9.0)];
    assert_at_most((10, 0), game().spawn(goal).spawn(arm), |_| []);
}
