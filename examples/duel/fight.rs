//! The fighters, their flails, and the score.

use flipstage::impact::{Flash, HitStop, Shake};
use flipstage::input::Seat;
use flipstage::prelude::*;

use super::Phase;
use super::floe::{Piece, SEA, Sank, Sinks};

pub const COLORS: [Color; 2] = [Color::hex(0xf0643c), Color::hex(0x2f9e6e)];
pub const WINS: u32 = 5;

const THRUST: f32 = 520.0;
const CHAIN: f32 = 56.0;
const WHIRL: f32 = 900.0;
const FASTEST_WHIRL: f32 = 430.0;
/// The seconds for which a full breath lasts, and in which it comes back.
const BREATH: (f32, f32) = (1.8, 2.6);

#[derive(State, Clone, Copy, PartialEq)]
pub enum Move {
    Slide,
    Whirl,
}

#[derive(Component, Clone, PartialEq)]
pub struct Fighter {
    /// The more there is, the further a blow throws them.
    pub damage: u32,
    pub breath: f32,
    /// Whoever runs out of breath waits for all of it.
    pub is_winded: bool,
}

#[derive(Component, Clone)]
struct Flail(Entity);

#[derive(Component, Clone, Default, PartialEq)]
pub struct Score(pub [u32; 2]);

pub fn plugin(world: &mut World) {
    world.insert_resource(Score::default());
    world.add_systems(OnEnter(Phase::Round), line_up).add_systems(OnExit(Phase::Won), forget_score);
    world.add_systems(Update, (slide, whirl)).add_systems(PostUpdate, draw_chain);
    world.add_systems(OnEnter(Phase::Splash), reward).observe(strike);
    world.observe(fall);
}

fn controls(player: u8) -> Controls<Move> {
    let (keys, whirl) =
        [(Binding::WASD, Button::Space), (Binding::ARROWS, Button::Enter)][usize::from(player)];
    let slides = [keys, Binding::LEFT_STICK, Binding::DPAD];
    let controls = slides.into_iter().fold(Controls::new(), |all, it| all.bind(Move::Slide, it));
    controls.bind(Move::Whirl, whirl).bind(Move::Whirl, PadButton::South).pad(player)
}

fn fighter(player: u8, place: Vec2) -> Node {
    scene![
        Name::new(["red", "green"][usize::from(player)]),
        Seat(player),
        controls(player),
        Fighter { damage: 0, breath: 1.0, is_winded: false },
        Piece,
        Sinks,
        Transform::at(place).z(1.0),
        Body::dynamic().damping(2.2).lock_rotation(),
        Collider::circle(13.0).restitution(0.6),
        Mass::new(1.0),
        Shape::circle(13.0).fill(COLORS[usize::from(player)]).stroke(SEA, 2.0),
        for x in [-4.5, 4.5] {
            [
                Transform::xy(x, 2.0),
                Shape::circle(3.6).fill(Color::WHITE),
                [Transform::at(-place.normalize() * 1.2), Shape::circle(1.8).fill(SEA)],
            ]
        },
    ]
}

fn flail(player: u8, owner: Entity, place: Vec2) -> Node {
    let point = |index: u8| {
        let (angle, reach) = (f32::from(index) * TAU / 16.0, [12.0, 7.5][usize::from(index % 2)]);
        vec2(math::cos(angle), math::sin(angle)) * reach
    };
    scene![
        Flail(owner),
        Piece,
        Transform::at(place).z(1.0),
        Body::dynamic().damping(0.7).spin_damping(1.0),
        Collider::circle(9.0).restitution(0.8),
        Mass::new(0.3),
        Joint::rope(owner).length(CHAIN),
        Shape::polygon((0..16).map(point)).fill(COLORS[usize::from(player)]).stroke(SEA, 2.0),
    ]
}

system!(
    fn line_up(mut commands: Commands) {
        for (player, side) in [(0, -1.0), (1, 1.0)] {
            let owner = commands.spawn(fighter(player, vec2(side * 85.0, 0.0)));
            commands.spawn(flail(player, owner, vec2(side * 85.0, side * CHAIN)));
        }
    }

    fn forget_score(mut score: ResMut<Score>) {
        *score = Score::default();
    }

    #[each]
    fn slide(
        fighter: &mut Fighter,
        controls: &Controls<Move>,
        forces: &mut Forces,
        time: Res<Time>,
    ) {
        let whirls = controls.pressed(Move::Whirl) && !fighter.is_winded;
        let change = if whirls { -1.0 / BREATH.0 } else { 1.0 / BREATH.1 };
        fighter.breath = (fighter.breath + change * time.delta()).clamp(0.0, 1.0);
        fighter.is_winded = fighter.breath == 0.0 || fighter.is_winded && fighter.breath < 1.0;
        forces.force += controls.vector(Move::Slide) * THRUST * if whirls { 0.7 } else { 1.0 };
    }

    /// A flail is whirled the way that it is going already.
    #[each]
    fn whirl(
        (this, flail): (Entity, &Flail),
        (place, velocity, forces): (&Transform, &Velocity, &mut Forces),
        owners: Query<(&Fighter, &Controls<Move>, &Transform)>,
        mut commands: Commands,
    ) {
        let Some((fighter, controls, hand)) = owners.get(flail.0) else {
            return commands.despawn(this);
        };
        if controls.pressed(Move::Whirl) && !fighter.is_winded {
            let around = (place.position - hand.position).normalize_or(Vec2::X).perp();
            let speed = around.dot(vec2(velocity.x, velocity.y));
            if speed.abs() < FASTEST_WHIRL {
                forces.force += around * WHIRL * 0.3 * if speed < -20.0 { -1.0 } else { 1.0 };
            }
            if controls.just_pressed(Move::Whirl) {
                commands.play_sound(asset!("../quest/art/swing.ogg").volume(0.6));
            }
        }
    }

    #[each]
    fn draw_chain(
        flail: &Flail,
        place: &Transform,
        hands: Query<&Transform>,
        mut commands: Commands,
    ) {
        if let Some(hand) = hands.get(flail.0) {
            let (way, links) = (place.position - hand.position, 3..9_u8);
            for link in links.map(|link| hand.position + way * f32::from(link) / 10.0) {
                commands.draw_circle(link, 1.6, SEA);
            }
        }
    }

    fn strike(
        on: On<ContactStart, With<Fighter>>,
        flails: Query<&Flail>,
        mut fighters: Query<(&mut Fighter, &mut Forces)>,
        mut commands: Commands,
    ) {
        let strength = (on.impulse / 150.0).min(1.5);
        let is_blow =
            flails.get(on.other).is_some_and(|flail| flail.0 != on.entity()) && strength > 0.2;
        let Some((fighter, forces)) = fighters.get_mut(on.entity()).filter(|_| is_blow) else {
            return;
        };
        fighter.damage += (strength * 24.0) as u32;
        forces.impulse += on.normal * strength * (90.0 + 5.0 * fighter.damage as f32);
        let sparks = Emitter::new().rects(6.0, 2.0).facing_travel().color(Color::hex(0xffb627));
        let sparks = sparks.burst(14).lifetime(0.15..0.35).speed(80.0..220.0).then_despawn();
        commands.spawn(scene![Transform::at(on.point).z(2.0), sparks]);
        commands.play_sound(asset!("../quest/art/hit.ogg").volume(strength.min(1.0)));
        commands.trigger_at(on.entity(), Flash::new(Color::YELLOW, 0.2));
        commands.trigger(Shake::new(4.0 * strength, 0.25));
        commands.trigger(HitStop::new(0.05));
    }

    fn fall(_: On<Sank, With<Fighter>>, mut phase: ResMut<Mode<Phase>>) {
        if *phase.get() == Phase::Round {
            phase.set(Phase::Splash);
        }
    }

    /// If both fell at once, the round is a draw.
    #[each(With<Fighter>)]
    fn reward(survivor: &Seat, mut score: ResMut<Score>) {
        score.0[usize::from(survivor.0)] += 1;
    }
);
