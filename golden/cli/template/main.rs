// Circle the planet, collect the stars and dodge the meteors. One button turns you round.

use flipstage::prelude::*;

const NIGHT: Color = Color::hex(0x141433);
const DUSK: Color = Color::hex(0x4b3f8f);
const ICE: Color = Color::hex(0x7de8f0);
const GOLD: Color = Color::hex(0xffd35c);
const FIRE: Color = Color::hex(0xff5d73);
const ORBIT: f32 = 110.0;

#[derive(Component, Clone)]
struct Comet {
    angle: f32,
    speed: f32,
}

#[derive(Component, Clone)]
struct Star;

#[derive(Component, Clone, Default)]
struct Score {
    stars: u32,
    best: u32,
}

#[derive(State, Clone, PartialEq)]
enum Phase {
    Waiting,
    Flying,
}

/// The game's one control.
#[derive(State, Clone, PartialEq)]
struct Turn;

fn main() -> std::process::ExitCode {
    game().run()
}

fn game() -> Game {
    let anywhere = Bounds::new((-320.0, -180.0), (320.0, 180.0));
    let controls = Controls::new().bind(Turn, Button::Space).bind(Turn, Button::MouseLeft);
    Game::new(env!("CARGO_PKG_NAME"), 640, 360)
        .background(NIGHT)
        .resource(controls.bind(Turn, anywhere))
        .resource(Score::default())
        .spawn(sky())
        .mode(Phase::Waiting)
        .systems_in(OnEnter(Phase::Waiting), invite)
        .systems_in(OnEnter(Phase::Flying), launch)
        .systems(start.run_if(in_mode(Phase::Waiting)))
        .systems((fly, throw_meteors).run_if(in_mode(Phase::Flying)))
        .observe(hit)
        .hud(hud)
}

system!(
    fn invite(mut commands: Commands) {
        let words = Text::new("Press Space or tap to fly, and again to turn").size(16.0);
        commands.spawn((During(Phase::Waiting), Transform::xy(0.0, -150.0), words));
    }

    fn start(controls: Res<Controls<Turn>>, mut phase: ResMut<Mode<Phase>>) {
        if controls.just_pressed(Turn) {
            phase.set(Phase::Flying);
        }
    }

    fn launch(mut score: ResMut<Score>, mut commands: Commands) {
        score.stars = 0;
        commands.spawn(comet());
        commands.spawn(star(PI));
    }

    #[each]
    fn fly(comet: &mut Comet, at: &mut Transform, controls: Res<Controls<Turn>>, time: Res<Time>) {
        if controls.just_pressed(Turn) {
            comet.speed = -comet.speed;
        }
        comet.angle += comet.speed * time.delta();
        at.position = ORBIT * Vec2::from_angle(comet.angle);
    }

    fn throw_meteors(
        time: Res<Time>,
        score: Res<Score>,
        mut rng: Local<Rng>,
        mut commands: Commands,
    ) {
        if time.every(1.2) {
            let from = 380.0 * Vec2::from_angle(rng.range(0.0..TAU));
            let aim = from.perp() * rng.range(-0.2..0.2);
            commands.spawn(meteor(from, aim - from, 130.0 + 6.0 * score.stars as f32));
        }
    }

    fn hit(
        on: On<ContactStart, With<Comet>>,
        stars: Query<&Star>,
        mut score: ResMut<Score>,
        mut phase: ResMut<Mode<Phase>>,
        mut rng: Local<Rng>,
        mut commands: Commands,
    ) {
        commands.despawn(on.other);
        if stars.contains(on.other) {
            score.stars += 1;
            score.best = score.best.max(score.stars);
            commands.spawn(sparks(on.point, GOLD));
            commands.spawn(star(on.point.to_angle() + rng.range(1.0..TAU - 1.0)));
        } else {
            commands.spawn(sparks(on.point, FIRE));
            phase.set(Phase::Waiting);
        }
    }
);

fn sky() -> Node {
    let far_stars = Emitter::new().dots(4.0).area(640.0, 360.0).rate(20.0).lifetime(5.0);
    let daylight = Gradient::linear((-30.0, 30.0), (30.0, -30.0), [Color::hex(0x9d7be8), DUSK]);
    scene![
        [far_stars.prewarm(5.0).alpha_keys([(0.0, 0.0), (0.5, 0.9), (1.0, 0.0)])],
        [Shape::circle(ORBIT).stroke(DUSK, 3.0).cap(Cap::Round).dash(0.0, TAU * ORBIT / 60.0)],
        [Name::new("planet"), Shape::circle(48.0).gradient(daylight).glow(DUSK, 20.0)],
    ]
}

fn comet() -> Node {
    scene![Comet { angle: 0.0, speed: 1.8 }, Transform::xy(ORBIT, 0.0), fireball(8.0, ICE)]
}

fn meteor(from: Vec2, heading: Vec2, speed: f32) -> Node {
    let way = 800.0 * heading.normalize();
    let flight = Action::move_by(way.x, way.y, 800.0 / speed).then(Action::despawn());
    scene![Name::new("meteor"), Transform::at(from), flight, fireball(10.0, FIRE)]
}

fn fireball(radius: f32, color: Color) -> Node {
    let dust = Emitter::new().dots(3.0 * radius).color(color).rate(90.0).lifetime(0.6);
    scene![
        During(Phase::Flying),
        Body::kinematic(),
        Collider::circle(radius).sensor(),
        [dust.speed(0.0..12.0).scale_rate(-1.4).alpha_keys([(0.0, 0.6), (1.0, 0.0)])],
        [Shape::circle(radius - 1.0).fill(Color::WHITE).stroke(color, 5.0)],
    ]
}

fn star(angle: f32) -> Node {
    let corner = |n: usize| [14.0, 7.0][n % 2] * Vec2::from_angle(n as f32 * TAU / 10.0);
    scene![
        Star,
        During(Phase::Flying),
        Transform::at(ORBIT * Vec2::from_angle(angle)),
        Shape::polygon((0..10).map(corner)).fill(GOLD),
        Collider::circle(12.0).sensor(),
        Action::rotate_by(TAU, 4.0).forever(),
    ]
}

fn sparks(at: Vec2, color: Color) -> Node {
    let burst = Emitter::new().dots(9.0).color(color).burst(40).speed(40.0..160.0);
    scene![Transform::at(at), burst.lifetime(0.3..0.6).scale_rate(-1.5).then_despawn()]
}

fn hud(score: &Score) -> Node {
    let best = Text::new(format!("best {}", score.best)).size(16.0).color(GOLD);
    scene![
        [Name::new("score"), Text::new(score.stars).size(40.0)],
        [Name::new("best"), Transform::xy(0.0, 150.0), best],
    ]
}

#[cfg(test)]
mod tests {
    use flipstage_golden::play;

    use super::*;

    #[test]
    fn a_star_scores() {
        let mut play = play!(game(), seed = 7);
        play.tap(Button::Space).until(300, |world| world.res::<Score>().stars == 1);
        play.ticks(15).golden("scored");
        play.assert_replays();
    }

    #[test]
    fn after_a_crash_a_new_flight_keeps_the_best_score() {
        let mut play = play!(game(), seed = 7);
        play.tap(Button::Space).ticks(2).until(6000, |world| world.query::<&Comet>().is_empty());
        let stars = play.world().res::<Score>().stars;
        let score = play.tap(Button::Space).ticks(2).world().res::<Score>();
        assert!(stars > 0);
        assert_eq!((score.stars, score.best), (0, stars));
    }
}
