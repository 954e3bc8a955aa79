//! Hashes of what no example's demo works out much of. `tests/platforms` compares them across platforms.

use flipstage::Error;
use flipstage::noise::Noise;
use flipstage::prelude::*;
use flipstage::sound::{LowPass, Soundtrack};
use flipstage::state::hash;

pub fn hashes() -> Result<[(&'static str, u64); 3], Error> {
    Ok([("noise", noise()), ("paths", paths()), ("sound", sound()?)])
}

fn noise() -> u64 {
    let noise = Noise::new(3).frequency(0.37).octaves(5).roughness(0.6);
    let far = [1e9, -1e19, f32::MAX, f32::MIN, 1e-40, f32::INFINITY, f32::NAN];
    let values = (-500..500).map(|it| it as f32 * 0.173).chain(far).map(|x| {
        [noise.at(x), noise.at_2d(vec2(x, 3.0 - x)), noise.at_3d(vec2(0.5, x), -x)]
            .map(f32::to_bits)
    });
    hash(&values.collect::<Vec<_>>())
}

fn paths() -> u64 {
    let tileset = Tileset::new(&Image::new(16, 16, Color::WHITE), 16, 16);
    let hexagons = TileLayout::Hexagonal(Stagger::EvenColumns, 8);
    let layouts = [TileLayout::Orthogonal, TileLayout::Staggered(Stagger::OddRows), hexagons];
    hash(&layouts.map(|layout| {
        let (mut map, mut rng) = (TileMap::new(&tileset).solid().layout(layout), Rng::new(5));
        for _ in 0..300 {
            map.set((rng.range(-20..20), rng.range(-20..20)), 0);
        }
        let paths = map.paths().diagonal().limit(4_000);
        let ways = (paths.route((-21, -21), (21, 20)), paths.route_towards((21, 0), (-3, 4)));
        (ways, paths.distances((0, 0), 15), map.vision().field_of_view((1, 1), 15))
    }))
}

fn sound() -> Result<u64, Error> {
    let saw = Sound::mono("saw", 22_050, (0..9_000).map(|it| (it % 50) as f32 / 100.0 - 0.25))?;
    let mut stage =
        Game::new("workings", 160, 90).spawn(Music::new(&saw).start_at(0.1)).start(0)?;
    let (world, mut heard) = (stage.world_mut(), Soundtrack::new());
    let camera = world.spawn(Camera::zoom(1.5));
    let bee = world.spawn((Transform::xy(30.0, 9.0), SoundLoop::new(&saw).range(70.0)));
    world.play_sound(saw.on(bee).low_pass(900.0).pitch(0.7));
    for tick in 0..30 {
        let (world, along) = (stage.world_mut(), tick as f32);
        world.insert(camera, Transform::xy(3.0 * along, 0.0).rotated(0.1 * along))?;
        match tick {
            10 => _ = world.spawn(LowPass::all(333.0)),
            20 => world.seek_music(1.23),
            _ => {}
        }
        stage.tick(&[])?;
        heard.listen(stage.world());
    }
    Ok(hash(&heard.mix().collect::<Vec<_>>()))
}
