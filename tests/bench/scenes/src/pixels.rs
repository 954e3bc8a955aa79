//! Scenes whose time goes into pixels.

use flipstage::prelude::*;

use crate::case::*;
use crate::parts::*;

/// A pause screen: a moving scene behind a blur of 8 pixels, with its colours drained.
pub fn blur(size: usize) -> Case {
    let effect = Effect::new().blur(8.0).color_matrix(ColorMatrix::saturation(0.3));
    let title = scene![Hud, Text::new("Paused").size(96.0)];
    Case::new(game().spawn(scene![effect, ..[field(size, 1)]]).spawn(title), move |stage| {
        assert_shows::<Effect>(stage, 1);
        let mut stage = stage.clone();
        let frame = stage.frame().unwrap();
        let change = |x| frame.pixel(x, 200).b.abs_diff(frame.pixel(x + 1, 200).b);
        assert!((0..WIDTH - 1).all(|x| change(x) < 12), "an edge is still sharp");
    })
}

/// A moving scene whose colours all go through a matrix, as in a flashback.
pub fn colour_matrix(size: usize) -> Case {
    let faded = ColorMatrix::saturation(0.2).then(ColorMatrix::flash(Color::ORANGE, 0.2));
    let flashback = scene![Effect::new().color_matrix(faded), ..[field(size, 1)]];
    Case::new(game().spawn(flashback), move |stage| assert_shows::<Effect>(stage, 1))
}

/// 100 moving lights with a radius of about 200, over a tiled floor in the dark.
pub fn lights(size: usize) -> Case {
    let game = game().spawn(floor(HALF)).spawn(lamps(100 * size, 200.0));
    Case::new(game, move |stage| assert_shows::<Light>(stage, 100 * size))
}

/// The same lights among 200 walls that cast shadows.
pub fn shadows(size: usize) -> Case {
    let game = game().spawn(floor(HALF)).spawn(walls(200)).spawn(lamps(100 * size, 200.0));
    Case::new(game, move |stage| {
        assert_shows::<Light>(stage, 100 * size);
        assert_shows::<CastsShadow>(stage, 200);
    })
}

/// 500 moving orbs, each added to the frame with a glow that reaches 40 pixels from its centre.
pub fn glows(size: usize) -> Case {
    let colors = [Color::ORANGE, Color::hex(0x2080ff), Color::hex(0xff40c0)];
    let orbs = scattered(500 * size, HALF, 1, |rng| {
        let orb = Shape::circle(16.0).fill(Color::GRAY).glow(*rng.pick(&colors).unwrap(), 24.0);
        scene![orb, Blend::Add]
    });
    Case::new(game().spawn(orbs), move |stage| {
        assert_shows::<Blend>(stage, 500 * size);
        let mut plain = stage.clone();
        let with = plain.frame().unwrap().hash();
        plain.world_mut().query_mut::<&mut Shape>().iter_mut().for_each(|orb| orb.glow = None);
        assert_ne!(plain.frame().unwrap().hash(), with, "nothing glows");
    })
}

/// Three layers of tiles under a camera that pans at a zoom of a quarter.
pub fn zoomed_out(size: usize) -> Case {
    let far = 4.0 * (size as f32).sqrt();
    let game = game().spawn(three_layers(far * (HALF + 100.0))).spawn(panning_camera(1.0 / far));
    Case::new(game, move |stage| assert_shows::<TileMap>(stage, 3))
}

/// The first tick of a fade from one full scene to another.
pub fn transition(size: usize) -> Case {
    const PERIOD: u64 = 10;

    #[derive(Component, Clone)]
    struct Levels([Node; 2]);

    fn next_level(scene: Scene, time: Time) -> Scene {
        if !time.ticks().is_multiple_of(PERIOD) {
            return scene;
        }
        let next = scene.res::<Levels>().0[(time.ticks() / PERIOD % 2) as usize].clone();
        scene.spawn(Transition::fade(0.1)).despawn("level").spawn(next)
    }

    let levels = [1, 2].map(|seed| scene![Name::new("level"), field(size, seed)]);
    let game = game().spawn(levels[0].clone()).resource(Levels(levels)).update(next_level);
    let case = Case::new(game, move |stage| {
        let mut bare = stage.clone();
        let with = bare.frame().unwrap().hash();
        let fade = bare.world().query_filtered::<Entity, With<Transition>>().single().unwrap();
        bare.world_mut().despawn(fade).unwrap();
        assert_ne!(bare.frame().unwrap().hash(), with, "the old scene does not show");
    });
    Case { warm_up: PERIOD, period: PERIOD, ..case }
}
