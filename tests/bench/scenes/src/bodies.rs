//! Scenes with physics.

use flipstage::prelude::*;

use crate::art::*;
use crate::case::*;
use crate::parts::*;

/// 1,000 characters, seen from above, walk towards one point and crowd around it.
pub fn crowd(size: usize) -> Case {
    system!(
        #[each(With<Character>)]
        fn gather(transform: &Transform, velocity: &mut Velocity) {
            *velocity = Velocity::from(-120.0 * transform.position.normalize_or_zero());
        }
    );

    let (sprite, mut rng) = (creatures().sprite(2).size(16.0, 16.0), Rng::new(1));
    let across = (40.0 * (size as f32).sqrt()) as i32;
    let middle = (ivec2(across, 1000 * size as i32 / across) - 1).as_vec2() / 2.0;
    let people = scene![for index in 0..1000 * size as i32 {
        let place = (ivec2(index % across, index / across).as_vec2() - middle) * 22.0;
        let at = Transform::at(place + point(&mut rng, Vec2::splat(2.5)));
        [at, Character::new(), Collider::circle(8.0), sprite.clone()];
    }];
    let case = Case::new(game().gravity(0.0, 0.0).spawn(people).systems(gather), |stage| {
        let people = stage.world().query_filtered::<&Transform, With<Character>>();
        let near = people.iter().filter(|person| person.position.length() < 200.0).count();
        // 260 start so near, and 625 would cover the ground.
        assert!((350..625).contains(&near), "{near} are near the point");
    });
    Case { warm_up: 45, ..case }
}

/// 100 characters patrol a large level of tiles, off which one more fell a minute ago.
pub fn fallen(size: usize) -> Case {
    const GRAVITY: f32 = 900.0;
    const SECONDS: f32 = 60.0;

    /// Pixels a second, to the right.
    #[derive(Component, Clone)]
    struct Patrol(f32);

    system!(
        #[each]
        fn patrol(patrol: &mut Patrol, character: &Character, velocity: &mut Velocity) {
            if character.wall().is_some() || character.is_at_edge() {
                patrol.0 = -patrol.0;
            }
            velocity.x = patrol.0;
        }
    );

    // Storeys of ledges, eight cells apart.
    let mut level = TileMap::new(&tileset()).solid();
    for y in (-32..224).step_by(8) {
        for x in (-512..512).step_by(16) {
            level.fill((x, y), (x + 12, y), 6);
        }
    }
    let sprite = creatures().sprite(2).size(24.0, 24.0);
    let walker = scene![Character::new(), Collider::rect(20.0, 24.0), sprite];
    let lost = scene![
        walker.clone(),
        Name::new("lost"),
        Transform::xy(0.0, -GRAVITY * SECONDS * SECONDS / 2.0),
        Velocity::xy(0.0, -GRAVITY * SECONDS),
    ];
    let across = (10.0 * (size as f32).sqrt()).ceil() as i32;
    let others = scene![for index in 0..100 * size as i32 {
        let ledge =
            ivec2(index % across - across / 2, index / across - 4).as_vec2() * vec2(256.0, 128.0);
        [walker.clone(), Transform::at(ledge + vec2(100.0, 28.0)), Patrol(60.0)];
    }];
    let game = game().gravity(0.0, -GRAVITY).spawn(level).spawn(lost).spawn(others);
    Case::new(game.systems(patrol), move |stage| {
        let characters = stage.world().query::<&Character>();
        assert_eq!(
            characters.iter().filter(|character| character.is_grounded()).count(),
            100 * size
        );
        assert!(transform_of(stage, "lost").position.y < -GRAVITY * SECONDS * SECONDS / 2.0);
    })
}

/// A whole game: tiles, animations, lights with shadows, particles, labels, bodies and a HUD.
pub fn dungeon(size: usize) -> Case {
    #[derive(Component, Clone)]
    struct Gold(u32);

    system!(
        fn loot(mut gold: ResMut<Gold>) {
            gold.0 += 3;
        }
    );

    fn hud(gold: &Gold) -> Node {
        scene![
            Transform::xy(0.0, HALF.y - 30.0),
            Shape::rect(WIDTH as f32, 60.0).fill(Color::BLACK.with_alpha(160)),
            [Text::new(format_args!("Gold {}", gold.0)).size(32.0)],
            for heart in 0..10 {
                let at = Transform::xy(40.0 * heart as f32 - 900.0, 0.0);
                [at, Shape::circle(14.0).fill(Color::RED)];
            },
        ]
    }

    let sheet = creatures();
    let monsters = scattered(2000 * size, HALF, 1, |rng| {
        let mut animation = Animation::new(&sheet, "breathe");
        animation.speed = rng.range(0.5..1.5);
        scene![sheet.sprite(0), animation]
    });
    let sparks = Emitter::new().rate(250.0).lifetime(1.0).speed(20.0..120.0).prewarm(1.0);
    let sparks = sparks.color(Color::ORANGE).alpha_keys([(0.0, 1.0), (1.0, 0.0)]);
    let fires = scattered(20, HALF, 2, |_| scene![sparks.clone(), Blend::Add, LightLayers::UNLIT]);
    let (barrel, mut rng) = (sheet.sprite(2).size(24.0, 24.0).tint(Color::GREEN), Rng::new(5));
    let barrels = scene![for _ in 0..300 {
        let speed = Velocity::from(point(&mut rng, Vec2::splat(150.0)));
        let body = (Body::dynamic(), Collider::circle(12.0).restitution(0.8), speed);
        [Transform::at(point(&mut rng, HALF)), body, barrel.clone()];
    }];
    let hero = scene![Name::new("hero"), sheet.sprite(0).size(64.0, 64.0), Drift(vec2(90.0, 30.0))];
    let [ground, plants, bricks] = [(0, 100), (4, 10), (6, 3)]
        .map(|(first, percent)| layer(2.0 * HALF, &[first, first + 1], percent));
    let level = scene![
        [ground],
        [plants],
        [bricks.solid()],
        ..[
            walls(100),
            monsters,
            barrels,
            hero,
            lamps(20 * size, 300.0),
            fires,
            damage_numbers(100 * size)
        ],
        [Camera::default(), Follow::new("hero").lag(0.15)],
    ];
    let game = game().gravity(0.0, 0.0).spawn(level).resource(Gold(0)).hud(hud);
    Case::new(game.systems((roll_damage, loot)), move |stage| {
        assert_shows::<TileMap>(stage, 3);
        assert_shows::<Sprite>(stage, 2000 * size + 301);
        assert_shows::<Light>(stage, 20 * size);
        assert_shows::<CastsShadow>(stage, 100);
        assert_shows::<Emitter>(stage, 20);
        assert_shows::<Text>(stage, 100 * size + 1);
        assert_shows::<Camera>(stage, 1);
        let world = stage.world();
        let particles: usize = world.query::<&Particles>().iter().map(Particles::len).sum();
        assert!(particles.abs_diff(5000) <= 100, "there are {particles} particles");
        let moving =
            world.query::<&Velocity>().iter().filter(|it| it.linear().length() > 1.0).count();
        assert!(moving > 250, "only {moving} bodies move");
    })
}
