//! The pages that show actions. Each exhibit is spawned anew every few seconds.

use flipstage::prelude::*;

use super::exhibit::{CORAL, GOLD, MINT, MIST, PANEL, SKY, bird, cel, grid, row, star, wave};

/// Seconds.
const LAP: f32 = 3.0;

#[derive(Event, Clone)]
pub struct Ring;

pub fn moving() -> Node {
    let from_left = |action| act(scene![bird(), Transform::xy(-45.0, -15.0)], action);
    let along = |action| {
        let rider = scene![bird().size(20.0, 16.0), Transform::xy(-55.0, -15.0)];
        scene![[Shape::path(wave()).stroke(MIST, 1.0).dash(3.0, 3.0)], [act(rider, action)]]
    };
    let plain = |action| act(scene![bird()], action);
    let wheel = |action| {
        act(scene![[star(24.0).fill(MINT), Action::rotate_by(TAU, 2.0).forever()]], action)
    };
    grid([
        ("move_by", from_left(Action::move_by(90.0, 30.0, 2.0))),
        ("move_to", from_left(Action::move_to(0.0, 0.0, 2.0))),
        (
            "move_to_x, move_to_y",
            from_left(Action::move_to_x(45.0, 1.0).then(Action::move_to_y(15.0, 1.0))),
        ),
        ("follow", along(Action::follow(&wave(), 2.0))),
        ("follow_at, facing", along(Action::follow_at(&wave(), 70.0).facing())),
        ("rotate_by", plain(Action::rotate_by(TAU, 2.0))),
        (
            "rotate_to, turn_to",
            row(64.0, [Action::rotate_to(5.0, 2.0), Action::turn_to(5.0, 2.0)].map(plain)),
        ),
        (
            "scale_by, scale_to",
            row(64.0, [Action::scale_by(1.6, 2.0), Action::scale_to(0.3, 2.0)].map(plain)),
        ),
        (
            "scale_xy_by, _to",
            row(
                64.0,
                [Action::scale_xy_by(-1.0, 1.0, 2.0), Action::scale_xy_to(0.5, 2.0, 2.0)]
                    .map(plain),
            ),
        ),
        (
            "resize_by, resize_to",
            row(
                64.0,
                [Action::resize_by(20.0, 0.0, 2.0), Action::resize_to(20.0, 60.0, 2.0)].map(plain),
            ),
        ),
        ("speed_by", wheel(Action::speed_by(4.0, 2.0))),
        ("speed_to", wheel(Action::speed_to(0.0, 2.0))),
    ])
}

pub fn looks() -> Node {
    let plain = |action| act(scene![bird().size(60.0, 48.0)], action);
    let unseen = |action| act(scene![bird().size(60.0, 48.0), Alpha(0.0)], action);
    let count = Action::custom(2.0, |scene, node, elapsed| {
        scene.insert(node, Text::new(format!("{elapsed:.2}")).size(28.0).color(GOLD))
    });
    grid([
        ("fade_in", unseen(Action::fade_in(2.0))),
        ("fade_out", plain(Action::fade_out(2.0))),
        ("fade_by", unseen(Action::fade_by(0.25, 0.1).then(Action::wait(0.4)).repeat(4))),
        ("fade_to", plain(Action::fade_to(0.3, 2.0))),
        (
            "hide, unhide",
            plain(
                Action::sequence([
                    Action::hide(),
                    Action::wait(0.3),
                    Action::unhide(),
                    Action::wait(0.5),
                ])
                .repeat(3),
            ),
        ),
        ("colorize a sprite", plain(Action::colorize(SKY, 2.0))),
        ("colorize a shape", act(scene![star(30.0).fill(GOLD)], Action::colorize(CORAL, 2.0))),
        ("colorize text", act(scene![Text::new("Flip").size(32.0)], Action::colorize(MINT, 2.0))),
        ("set_image", plain(Action::wait(1.0).then(Action::set_image(cel(0))))),
        ("animate", plain(Action::animate([0, 1, 2, 1].map(cel), 0.1).forever())),
        ("custom", act(scene![], count)),
        ("despawn", plain(Action::wait(2.0).then(Action::despawn()))),
    ])
}

pub fn combining() -> Node {
    let from_left = |action| act(scene![bird(), Transform::xy(-45.0, -10.0)], action);
    let (slide, turn) = (Action::move_by(90.0, 0.0, 1.0), Action::rotate_by(-TAU, 1.0));
    let hop = Action::move_by(0.0, 20.0, 0.2).ease(Ease::Out);
    let hop = hop.clone().then(hop.reversed());
    let spark =
        scene![star(8.0).fill(GOLD), Action::move_by(0.0, 36.0, 0.6).then(Action::despawn())];
    let badge =
        scene![bird(), [Name::new("badge"), Transform::xy(30.0, 16.0), star(12.0).fill(GOLD)]];
    let body = |x: f32, action| {
        act(
            scene![
                bird(),
                Transform::xy(x, 0.0),
                Body::dynamic(),
                Collider::circle(16.0),
                Mass::new(1.0)
            ],
            action,
        )
    };
    let signal = |action: Action| act(scene![bird()], Action::wait(0.7).then(action).repeat(3));
    let weigh_down = Action::mass_to(4.0, 0.0)
        .then(Action::mass_by(4.0, 1.0))
        .and(Action::force(120.0, 0.0, 2.0));
    grid([
        ("then", from_left(slide.clone().then(turn.clone()))),
        ("and, speed", from_left(slide.clone().and(turn.clone()).speed(0.5))),
        ("repeat", from_left(hop.clone().and(Action::move_by(18.0, 0.0, 0.4)).repeat(5))),
        ("reversed", from_left(slide.clone().then(slide.reversed()))),
        (
            "wait_between, forever",
            row(
                40.0,
                [(); 3].map(|()| {
                    scene![bird(), Action::wait_between(0.0..1.5).then(hop.clone()).forever()]
                }),
            ),
        ),
        ("on_child", act(badge, turn.repeat(2).on_child("badge"))),
        ("spawn", act(scene![bird()], Action::spawn(spark).then(Action::wait(0.25)).repeat(8))),
        ("trigger, send", signal(Action::trigger(Ring).and(Action::send(Ring)))),
        ("sound", signal(Action::sound(tweet()))),
        (
            "force, torque",
            body(-45.0, Action::force(30.0, 0.0, 1.0).and(Action::torque(-300.0, 1.0))),
        ),
        (
            "impulses",
            body(-45.0, Action::impulse(30.0, 0.0, 0.0).and(Action::angular_impulse(400.0, 0.0))),
        ),
        ("mass_to, mass_by", body(-45.0, weigh_down)),
    ])
}

pub fn easing() -> Node {
    let named = Ease::ALL.iter().map(|ease| (format!("{ease:?}"), *ease));
    let steps = |time: f32| (time * 4.0).floor() / 4.0;
    let charts = named
        .map(|(name, ease)| chart(&name, move |time| ease.at(time), |rise| rise.ease(ease)))
        .chain([chart("ease_with", steps, |rise| rise.ease_with(steps))]);
    scene![for (index, chart) in charts.enumerate() {
        let (column, row) = ((index % 8) as f32, (index / 8) as f32);
        [Transform::xy(79.0 * column - 276.5, 117.0 - 90.0 * row), chart];
    }]
}

/// A curve, and a dot that the eased action keeps on it.
fn chart(name: &str, curve: impl Fn(f32) -> f32, ease: impl Fn(Action) -> Action) -> Node {
    let (corner, size) = (vec2(-26.0, -12.0), vec2(52.0, 36.0));
    let times = (0..=64).map(|step| step as f32 / 64.0);
    let travel = Action::move_by(size.x, 0.0, 2.0).and(ease(Action::move_by(0.0, size.y, 2.0)));
    scene![
        Shape::rounded_rect(75.0, 86.0, 6.0).fill(PANEL),
        [Shape::line(times.map(|time| corner + vec2(time, curve(time)) * size)).stroke(SKY, 1.5)],
        [act(scene![Transform::at(corner), Shape::circle(3.5).fill(GOLD)], travel)],
        [Transform::xy(0.0, -35.0), Text::new(name).size(9.5).color(MIST)],
    ]
}

fn act(subject: Node, action: Action) -> Node {
    let take = scene![[subject, action], Action::wait(LAP).then(Action::despawn())];
    scene![Action::spawn(take).then(Action::wait(LAP)).forever()]
}

/// Swells and fades.
fn ripple(look: Node) -> Node {
    let fade = Action::scale_by(1.8, 0.6).and(Action::fade_out(0.6)).ease(Ease::Out);
    scene![look, fade.then(Action::despawn())]
}

system!(
    pub fn ring(on: On<Ring>, mut commands: Commands) {
        commands.spawn_child(on.entity(), ripple(scene![Shape::circle(20.0).stroke(MINT, 2.0)]));
    }

    pub fn show_sound(on: On<Cue>, mut commands: Commands) {
        let word = scene![Transform::xy(0.0, 26.0), Text::new(on.sound.name()).color(GOLD)];
        commands.spawn_child(on.entity(), ripple(word));
    }
);

/// A tenth of a second that rises and dies away.
fn tweet() -> Sound {
    let wave = (0..2_400).map(|index| {
        let time = index as f32 / 24_000.0;
        (0.1 - time) * math::sin(TAU * (2_000.0 + 8_000.0 * time) * time)
    });
    Sound::mono("tweet", 24_000, wave).expect("the samples are finite")
}
