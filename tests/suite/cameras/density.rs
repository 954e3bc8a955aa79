//! Frames with several pixels to the unit.

use flipstage::draw::{Frame, Shift, Viewport, nodes_at, screenshot};
use flipstage::prelude::*;
use flipstage_golden::__private::{Picture, compare};
use flipstage_golden::play;

use super::{block, frame, grid, names, scenery};

fn game() -> Game {
    Game::new("dense", 32, 24).background(Color::rgba(200, 180, 255, 160))
}

#[track_caller]
fn assert_enlarged(large: &Frame, small: &Frame, density: u32) {
    assert_eq!(
        (large.width(), large.height()),
        (small.width() * density, small.height() * density)
    );
    for (x, y) in grid(large.width(), large.height()) {
        assert_eq!(large.pixel(x, y), small.pixel(x / density, y / density), "at {x}, {y}");
    }
}

#[test]
fn a_pixelated_world_is_the_small_frame_enlarged() {
    let whole = || {
        let camera =
            scene![Camera::zoom(1.5), Transform::xy(2.3, 0.0).rotated(0.2), [Text::new("a")]];
        let corner = Viewport::new(Bounds::new((4.0, 2.0), (15.0, 11.0)));
        let torch = scene![Hud, Transform::xy(-8.0, 8.0), Light::new(10.0)];
        let mark = |world: &mut World| world.draw_circle((0.0, 0.0), 2.0, Color::YELLOW);
        let game = game().spawn(scenery()).spawn(camera).spawn(corner).spawn(torch);
        game.spawn((Shift, Transform::xy(2.0, -1.0))).systems_in(Startup, mark)
    };
    for density in [1, 2, 3] {
        assert_enlarged(&frame(whole().density(density).pixelated()), &frame(whole()), density);
    }
}

#[test]
fn what_is_sharp_looks_as_in_a_larger_game() {
    let large = frame(Game::new("large", 96, 72).spawn(scenery()).spawn(Camera::zoom(3.0)));
    assert_eq!(frame(Game::new("small", 32, 24).density(3).spawn(scenery())), large);

    let hud = |scale| {
        let label = scene![Text::new("Hi").size(9.0), Effect::new().opacity(0.5)];
        scene![Hud, Transform::IDENTITY.scaled(scale), Shape::circle(7.3).fill(Color::RED), [label]]
    };
    let large = frame(Game::new("large", 96, 72).spawn(hud(3.0)));
    assert_eq!(frame(Game::new("small", 32, 24).density(3).pixelated().spawn(hud(1.0))), large);
}

#[test]
fn a_hud_that_asks_for_light_gets_that_of_a_pixelated_world() {
    let lit = || {
        let panel = scene![Hud, LightLayers(Layers::one(0)), Shape::rect(32.0, 24.0)];
        game().density(2).resource(Ambient(Color::BLUE)).spawn(Light::new(9.0)).spawn(panel)
    };
    let pixelated = frame(lit().pixelated());
    assert_eq!(pixelated, frame(lit()));
    assert_ne!(pixelated.pixel(32, 24), pixelated.pixel(0, 0));
}

#[test]
fn shaders_overlays_and_hit_tests_keep_to_units() {
    let stripes = Shader::new(|pixel| {
        let is_dark = pixel.index().y % 2 == 0 || pixel.position().x > pixel.frame_size().x / 4.0;
        if is_dark { Color::BLACK } else { pixel.color_at(vec2(3.0, 0.0)) }
    });
    let shaded = || game().resource(stripes.clone()).spawn(scenery());
    assert_enlarged(&frame(shaded().density(2).pixelated()), &frame(shaded()), 2);

    let wall = scene![block("wall", 8.0, 0.0, 8.0, Color::BLUE), Collider::rect(7.0, 7.0)];
    let outlined = || game().resource(PhysicsOverlay::default().names(false)).spawn(wall.clone());
    let mut stage = outlined().density(4).pixelated().start(0).unwrap();
    assert_eq!(names(stage.world(), nodes_at(stage.world(), vec2(11.0, 3.0))), "wall");
    let edge = frame(outlined()).pixel(20, 12);
    assert_ne!(edge, Color::BLUE);
    assert_eq!(stage.frame().unwrap().pixel(81, 49), edge);
}

#[test]
fn screenshots_and_transitions_have_every_pixel() {
    let slides = [Transition::push(Slide::Left, 0.2), Transition::fade(0.2)];
    for transition in slides {
        let mut small = play!(game().spawn(scenery()));
        let mut large = play!(game().spawn(scenery()).density(2).pixelated());
        for play in [&mut small, &mut large] {
            play.world_mut().spawn(transition);
            play.world_mut().res_mut::<Screen>().background = Color::RED;
        }
        assert_enlarged(large.ticks(5).frame(), small.ticks(5).frame(), 2);
    }
    let mut stage = game().density(3).spawn((Hud, Shape::circle(7.3))).start(0).unwrap();
    let (picture, before) = (screenshot(stage.world()).unwrap(), stage.frame().unwrap().clone());
    assert!(grid(96, 72).all(|(x, y)| picture.pixel(x, y) == Some(before.pixel(x, y))));
    stage.world_mut().spawn(Transition::reveal(Slide::Up, 1.0));
    assert_eq!(stage.frame().unwrap(), &before);
}

#[test]
fn a_failed_golden_blames_the_node_that_shows_where_the_pixels_differ() {
    let picture = |step: f32| {
        let game = Game::new("dense", 64, 64).density(4).pixelated();
        // In the inset's own pixels, the unseen node lies where the hero does in the frame's.
        let game = game.spawn(block("hero", -16.0 + step, 16.0, 2.0, Color::RED));
        let unseen = block("unseen", 30.0 + step, -30.0, 2.0, Color::TRANSPARENT);
        let mut stage = game.spawn(unseen).start(0).unwrap();
        let lists = stage.display_list().unwrap().to_string();
        Picture { frame: stage.frame().unwrap().clone(), lists }
    };
    assert_eq!(compare(&picture(0.0), &picture(1.0)).unwrap().causes, ["hero: moved 1 px right"]);
}

#[test]
fn one_node_of_a_pixelated_world_is_drawn_alone_in_its_place() {
    let hero = || Game::new("dense", 32, 24).spawn(block("hero", 3.0, 1.0, 4.3, Color::RED));
    let stage = hero().density(2).pixelated().spawn(scenery()).start(0).unwrap();
    let owner = stage.world().named("hero").unwrap().to_bits();
    let (alone, mut drawn) =
        (stage.display_list().unwrap().only(&|it| it == owner), Frame::default());
    flipstage_raster::Renderer::new().render(&alone, &mut drawn).unwrap();
    assert_enlarged(&drawn, &frame(hero()), 2);
}

#[test]
fn a_bad_density_is_refused_and_a_wide_blur_survives_a_good_one() {
    for (density, words) in [(0, "density is 0"), (u32::MAX, "is not allowed")] {
        let error = game().density(density).start(0).unwrap().frame().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let haze = |blur| game().density(8).spawn((Hud, Effect::new().blur(blur), Shape::circle(2.0)));
    assert!(haze(200.0).start(0).unwrap().check().is_ok());
    assert!(haze(300.0).start(0).unwrap().check().is_err());
}
