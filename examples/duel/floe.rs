//! The ice, which melts as a round goes on, and the stones on it.

use flipstage::prelude::*;

use super::Phase;

pub const SEA: Color = Color::hex(0x12304a);
pub const ICE: Color = Color::hex(0xdff3f7);
const STONE: Color = Color::hex(0x7d8ca3);

const RADIUS: f32 = 158.0;
const SMALLEST: f32 = 0.2;
/// The part of its first size that melts in a second.
const MELTING: f32 = 0.018;

/// The part of its first size that is left.
#[derive(Component, Clone, PartialEq)]
pub struct Floe(f32);

impl Floe {
    pub fn radius(&self) -> f32 {
        RADIUS * self.0
    }
}

/// What goes under once its centre is off the ice.
#[derive(Component, Clone)]
pub struct Sinks;

/// What is cleared away before the next round.
#[derive(Component, Clone)]
pub struct Piece;

#[derive(Event, Clone)]
pub struct Sank;

pub fn plugin(world: &mut World) {
    world.spawn(waves());
    world.insert_resource(Floe(1.0)).add_view(ice);
    world.add_systems(OnEnter(Phase::Round), freeze).add_systems(OnExit(Phase::Splash), clear);
    world.add_systems(Update, (melt.run_if(in_mode(Phase::Round)), sink));
}

fn ice(floe: &Floe) -> Node {
    scene![
        Transform::IDENTITY.z(-1.0).scaled(floe.0),
        Shape::circle(RADIUS + 7.0).fill(Color::hex(0x2b5f82)),
        [Shape::circle(RADIUS).fill(ICE).stroke(Color::hex(0x9fd2e3), 4.0)],
        for ring in [0.3, 0.65] {
            [Shape::circle(RADIUS * ring)
                .fill(Color::TRANSPARENT)
                .stroke(Color::hex(0xc3e4ee), 2.0)]
        },
    ]
}

fn waves() -> Node {
    let glints = Emitter::new().rects(14.0, 1.5).area(480.0, 360.0).rate(14.0).lifetime(2.0..4.0);
    let glints = glints.color(ICE).alpha_keys([(0.0, 0.0), (0.5, 0.25), (1.0, 0.0)]).prewarm(3.0);
    scene![Transform::IDENTITY.z(-2.0), glints.speed(2.0..6.0).direction(0.0, 0.0)]
}

system!(
    #[each(With<Piece>)]
    fn clear(piece: Entity, mut commands: Commands) {
        commands.despawn(piece);
    }

    fn freeze(mut floe: ResMut<Floe>, mut rng: Local<Rng>, mut commands: Commands) {
        floe.0 = 1.0;
        // In pairs across the centre, so that neither side has the better ground.
        for _ in 0..rng.range(0..3) {
            let (place, size) =
                (vec2(rng.range(-40.0..40.0), rng.range(40.0..120.0)), rng.range(9.0..16.0));
            for place in [place, -place] {
                commands.spawn(scene![
                    Piece,
                    Sinks,
                    Transform::at(place),
                    Body::dynamic().damping(0.7),
                    Collider::circle(size).restitution(0.7),
                    Shape::circle(size).fill(STONE).stroke(SEA, 2.0),
                ]);
            }
        }
    }

    fn melt(mut floe: ResMut<Floe>, time: Res<Time>) {
        floe.0 = (floe.0 - MELTING * time.delta()).max(SMALLEST);
    }

    #[each(With<Sinks>)]
    fn sink(thing: Entity, place: &Transform, floe: Res<Floe>, mut commands: Commands) {
        if place.position.length() > floe.radius() + 4.0 {
            let drops = Emitter::new().dots(7.0).burst(36).lifetime(0.3..0.7).speed(30.0..110.0);
            commands.spawn(scene![Transform::at(place.position), drops.color(ICE).then_despawn()]);
            commands.play_sound(asset!("../quest/art/hurt.ogg"));
            commands.trigger_at(thing, Sank);
            commands.despawn(thing);
        }
    }
);
