//! Per-pixel effects.

use flipstage::draw::{Frame, screenshot};
use flipstage::prelude::*;
use flipstage_raster::Renderer;

use super::{assert_refused, center_of, extent, face, frame, grid, specimens, stage};

fn invert(pixel: &Pixel) -> Color {
    let Color { r, g, b, a } = pixel.color();
    Color::rgba(!r, !g, !b, a)
}

fn square(side: f32) -> Shape {
    Shape::rect(side, side).fill(Color::RED)
}

#[test]
fn a_node_s_shader_changes_its_subtree_and_a_resource_the_whole_frame() {
    let node = scene![
        [square(16.0)],
        [Shader::new(invert), [square(4.0)]],
        [Hud, Transform::xy(7.0, 7.0), square(2.0)]
    ];
    let mut stage = stage(20, node);
    let colors =
        |frame: &Frame| [(0, 0), (3, 3), (10, 10), (17, 2)].map(|(x, y)| frame.pixel(x, y));
    assert_eq!(colors(stage.frame().unwrap()), [Color::BLACK, Color::RED, Color::CYAN, Color::RED]);
    let before = screenshot(stage.world()).unwrap();
    stage.world_mut().insert_resource(Shader::new(invert));
    assert_eq!(
        colors(stage.frame().unwrap()),
        [Color::WHITE, Color::CYAN, Color::RED, Color::CYAN]
    );
    // Or a transition would show the old frame shaded twice.
    assert_eq!(screenshot(stage.world()).unwrap(), before);
    stage.world_mut().insert_resource(Shader::new(|_| Color::WHITE.with_alpha(128)));
    assert_eq!(colors(stage.frame().unwrap()), [Color::GRAY; 4]);
}

#[test]
fn places_and_offsets_are_in_the_node_s_own_space() {
    let place = Transform::xy(3.0, -2.0).rotated(PI / 2.0).scaled(2.0);
    let quadrants = Shader::new(|pixel| {
        if pixel.position().cmpgt(vec2(1.0, 0.0)).all() { Color::BLUE } else { pixel.color() }
    });
    let shown = frame(32, scene![place, quadrants, square(10.0)]);
    assert_eq!(extent(&shown, |it| it == Color::BLUE), [9, 8, 19, 16]);
    let moved = Shader::with(vec2(-3.0, 1.0), |pixel, by| pixel.color_at(*by)).reach(4.0);
    let picture = Sprite::new(&face());
    assert_eq!(
        frame(32, scene![place, moved, picture.clone()]),
        frame(32, scene![place, [Transform::xy(3.0, -1.0), picture]])
    );
}

#[test]
fn an_outline_is_every_clear_pixel_within_its_width_even_of_what_is_off_the_frame() {
    for (width, at) in [(1.0, 0.0), (1.5, 0.0), (3.0, 0.0), (3.0, 13.0)] {
        let shown = frame(
            16,
            scene![
                Transform::xy(at, 0.0),
                Sprite::new(&face()),
                Shader::outline(Color::GREEN, width)
            ],
        );
        let solid = grid(8, 8)
            .filter(|&(x, y)| face().pixel(x, y).unwrap().a > 0)
            .map(|(x, y)| center_of(8, x, y) + vec2(at, 0.0));
        for (x, y) in grid(16, 16) {
            let distance =
                solid.clone().map(|it| it.distance(center_of(16, x, y))).fold(99.0, f32::min);
            assert_eq!(
                shown.pixel(x, y) == Color::GREEN,
                distance > 0.0 && distance <= width,
                "{width} at {x},{y}"
            );
        }
    }
}

#[test]
fn a_palette_swap_keeps_alpha_and_other_colours() {
    let (from, to) = (Color::hex(0xc86a1e), Color::hex(0x2040f0));
    let boxes = |one: Color| {
        scene![
            [Shape::rect(8.0, 2.0).fill(one)],
            [Shape::rect(2.0, 8.0).fill(Color::hex(0xc86a1f))],
            [Transform::xy(3.0, 3.0), square(2.0).fill(one.with_alpha(51))]
        ]
    };
    assert_eq!(
        frame(8, scene![Shader::palette_swap([(from, to)]), ..[boxes(from)]]),
        frame(8, boxes(to))
    );
}

#[test]
fn a_palette_swap_works_in_any_light() {
    let lit = |node| {
        frame(
            16,
            scene![Ambient(Color::GRAY), [Transform::xy(4.0, 0.0), Light::new(9.0)], ..[node]],
        )
    };
    let swap = || Shader::palette_swap([(Color::RED, Color::BLUE)]);
    let expected = lit(scene![square(12.0).fill(Color::BLUE)]);
    assert_eq!(lit(scene![swap(), square(12.0)]), expected);
    assert_eq!(
        lit(scene![
            Shader::dissolve(0.0).then(swap()),
            [swap(), [square(12.0), LightLayers::UNLIT]]
        ]),
        expected
    );
}

#[test]
fn an_outline_of_a_thin_line_has_no_gaps_at_any_width_or_zoom() {
    for (width, zoom) in [(12.0, 1.0), (1.5, 4.0), (5.0, 4.0)] {
        let line = scene![
            Transform::xy(0.5 / zoom, 0.0),
            Shape::rect(1.0 / zoom, 99.0),
            Shader::outline(Color::WHITE, width)
        ];
        let (shown, reach) =
            (frame(48, scene![[Camera::zoom(zoom)], ..[line]]), (width * zoom) as u32);
        assert!(
            grid(48, 48)
                .all(|(x, y)| (shown.pixel(x, y) == Color::WHITE) == (x.abs_diff(24) <= reach)),
            "{width}"
        );
    }
}

#[test]
fn a_view_can_tell_that_a_shader_is_the_same() {
    use flipstage::state::same;
    let own = Shader::new;
    assert!(
        same(&Shader::dissolve(0.5), &Shader::dissolve(0.5)) && same(&own(invert), &own(invert))
    );
    assert!(
        !same(&Shader::dissolve(0.5), &Shader::dissolve(0.6))
            && !same(&own(invert), &own(|it| it.color()))
    );
}

#[test]
fn a_dissolve_clears_its_share_and_what_is_gone_stays_gone() {
    let frames = [0.0, 0.25, 0.7, 1.0]
        .map(|amount| frame(64, scene![square(64.0), Shader::dissolve(amount)]));
    let gone = frames.each_ref().map(|it| it.pixels().iter().filter(|it| **it << 8 == 0).count());
    assert!(
        gone[0] == 0
            && gone[1].abs_diff(1024) < 90
            && gone[2].abs_diff(2867) < 90
            && gone[3] == 4096,
        "{gone:?}"
    );
    assert!(frames[1].pixels().iter().zip(frames[2].pixels()).all(|(early, late)| late <= early));
}

#[test]
fn a_ripple_moves_rows_by_a_sine_that_travels_with_time() {
    let mut stage = stage(32, scene![Shape::rect(2.0, 32.0), Shader::ripple(5.0, 16.0, 1.0)]);
    (0..15).for_each(|_| stage.tick(&[]).unwrap());
    let shown = stage.frame().unwrap();
    for y in 0..32 {
        let shift = 5.0 * math::sin(TAU * (center_of(32, 0, y).y / 16.0 - 0.25));
        assert_eq!(
            (0..32).find(|x| shown.pixel(*x, y) == Color::WHITE),
            Some((15.0 - shift.round()) as u32)
        );
    }
}

#[test]
fn a_shader_comes_before_the_crop_and_sees_what_that_hides() {
    let pull = Shader::new(|pixel| pixel.color_at(vec2(8.0, 0.0))).reach(8.0);
    let shown =
        frame(32, scene![pull, Crop::new(square(2.0)), [Transform::xy(8.0, 0.0), square(6.0)]]);
    assert_eq!(extent(&shown, |it| it == Color::RED), [15, 15, 17, 17]);
}

#[test]
fn its_values_are_state() {
    let hash = |amount| stage(8, scene![Shader::dissolve(amount)]).world().state_hash();
    assert!(hash(0.1) == hash(0.1) && hash(0.1) != hash(0.2));
    assert_refused(
        scene![square(2.0), Shader::new(invert).reach(1e6)],
        "the shader's reach is beyond the limit",
    );
}

#[test]
fn every_instruction_set_and_number_of_threads_gives_the_same_specimens() {
    for (name, node) in specimens::all() {
        let mut stage = specimens::game(node).resource(Shader::crt()).start(0).unwrap();
        let (list, mut found) = (stage.display_list().unwrap(), Frame::default());
        for renderer in Renderer::all() {
            renderer.threads(3).always_shared().render(&list, &mut found).unwrap();
            assert_eq!(&found, stage.frame().unwrap(), "{name}");
        }
    }
}
