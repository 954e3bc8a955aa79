//! Scenes whose time goes into their many nodes.

use flipstage::prelude::*;

use crate::art::*;
use crate::case::*;
use crate::parts::*;

/// 2,000 damage numbers, each with a new text in every tick.
pub fn labels(size: usize) -> Case {
    let game = game().spawn(damage_numbers(2000 * size)).systems(roll_damage);
    Case::new(game, move |stage| assert_shows::<Text>(stage, 2000 * size))
}

/// A log of 5,000 distinct lines of 80 characters, which never change, scrolls past the camera.
pub fn text_wall(size: usize) -> Case {
    let log = scene![for line in 0..5000 * size as u32 {
        let (gold, room) = (noise(line, 0) % 900 + 100, noise(line, 1) % 90 + 10);
        let words = format!(
            "[{line:04}] The goblin in room {room} drops {gold} gold, and runs away down the dark stairs."
        );
        [Transform::xy(0.0, HALF.y - 20.0 * line as f32), Text::new(words)];
    }];
    let camera = scene![Camera::default(), Transform::IDENTITY, Drift(vec2(0.0, -120.0))];
    Case::new(game().spawn(log).spawn(camera), move |stage| {
        assert_shows::<Text>(stage, 5000 * size)
    })
}

/// 60,000 small turned sprites fly, and in each tick 500 are despawned and 500 spawned.
pub fn bullets(size: usize) -> Case {
    const LIFE: u64 = 120;

    /// The tick in which it goes.
    #[derive(Component, Clone)]
    struct Expires(u64);

    #[derive(Component, Clone)]
    struct Ammunition(Sprite, usize);

    system!(
        #[each]
        fn expire(entity: Entity, expires: &Expires, time: Res<Time>, mut commands: Commands) {
            if expires.0 <= time.ticks() {
                commands.despawn(entity);
            }
        }

        fn fire(
            art: Res<Ammunition>,
            time: Res<Time>,
            mut rng: Local<Rng>,
            mut commands: Commands,
        ) {
            // The first tick makes bullets of every age.
            let youngest = time.ticks() + LIFE;
            let oldest = if time.ticks() == 1 { 2 } else { youngest };
            for end in (oldest..=youngest).flat_map(|end| std::iter::repeat_n(end, art.1)) {
                let angle = rng.range(0.0..TAU);
                let at = Transform::at(point(&mut rng, HALF)).rotated(angle);
                let speed = Drift(vec2(math::cos(angle), math::sin(angle)) * 100.0);
                commands.spawn((at, speed, art.0.clone(), Expires(end)));
            }
        }
    );

    let dart = image(8, 4, |x, y| match (x, y) {
        (0 | 7, 0 | 3) => Color::TRANSPARENT,
        _ => Color::RED.lerp(Color::YELLOW, x as f32 / 7.0),
    });
    let game = game().resource(Ammunition(Sprite::new(&dart), 500 * size)).systems((expire, fire));
    Case::new(game, move |stage| assert_shows::<Sprite>(stage, 60_000 * size))
}

/// A camera moves over 200 sprites, in a world with 100,000 more that stand still out of sight.
pub fn offscreen(size: usize) -> Case {
    let (sprite, mut rng) = (creatures().sprite(0), Rng::new(1));
    let mut places: Vec<Vec2> = (0..200).map(|_| point(&mut rng, HALF)).collect();
    let anywhere = std::iter::repeat_with(|| point(&mut rng, Vec2::splat(20_000.0)));
    places.extend(anywhere.filter(|at| at.abs().max_element() > 1200.0).take(100_000 * size));
    let props = scene![for at in places {
        [Transform::at(at), sprite.clone()]
    }];
    let game = game().spawn(props).spawn(panning_camera(1.0));
    Case::new(game, move |stage| assert_shows::<Sprite>(stage, 100_000 * size + 200))
}

/// Among 100,000 nodes two are called "player". An update moves it, and 50 turrets face it.
pub fn twin_names(size: usize) -> Case {
    fn walk(scene: Scene, _: Time) -> Scene {
        scene.edit("player", |at: Transform| Transform::at(at.position + vec2(4.0, 0.0)))
    }

    let (player, mut rng) = (creatures().sprite(0).size(128.0, 128.0), Rng::new(1));
    let level = scene![
        for _ in 0..100_000 * size {
            [Transform::at(point(&mut rng, Vec2::splat(20_000.0)))]
        },
        for _ in 0..50 {
            let at = Transform::at(point(&mut rng, HALF));
            [Name::new("turret"), at, Shape::rect(60.0, 12.0), Constraint::face("player")];
        },
        [Name::new("player"), player.clone()],
        [Name::new("player"), Transform::xy(0.0, -300.0), player.tint(Color::GRAY)],
    ];
    Case::new(game().spawn(level).update(walk), move |stage| {
        let (player, turret) = (transform_of(stage, "player"), transform_of(stage, "turret"));
        assert_eq!(player.position.x, 4.0 * stage.ticks() as f32);
        let way = (player.position - turret.position).normalize();
        assert!(way.distance(vec2(math::cos(turret.rotation), math::sin(turret.rotation))) < 0.01);
    })
}
