//! Triangles.

use flipstage::draw::{bounds, nodes_at};
use flipstage::prelude::*;

use super::{assert_close, assert_refused, center_of, face, frame, grid, stage};

#[test]
fn a_grid_at_rest_looks_like_its_sprite() {
    for sampling in [Sampling::Nearest, Sampling::Bilinear] {
        let place = Transform::xy(1.0, 2.0).scaled(3.0);
        let mesh = frame(32, scene![place, Mesh::grid(&face(), 3, 5).sampling(sampling)]);
        let sprite = frame(32, scene![place, Sprite::new(&face()).sampling(sampling)]);
        for (x, y) in grid(32, 32) {
            let Color { r, g, b, .. } = sprite.pixel(x, y);
            assert_close(mesh.pixel(x, y), [r, g, b].map(f32::from), 2.0);
        }
    }
}

#[test]
fn neighbours_cover_each_pixel_once() {
    let mut rng = Rng::new(2);
    for round in 0..40 {
        let mut mesh = Mesh::grid(&Image::new(96, 96, Color::WHITE.with_alpha(100)), 12, 12);
        for vertex in &mut mesh.vertices {
            // Half pixels put edges and corners exactly on centres.
            vertex.position += vec2(rng.range(-3..=3) as f32, rng.range(-3..=3) as f32) / 2.0;
        }
        let shown =
            frame(40, scene![Transform::IDENTITY.rotated((round / 2 * (round % 2)) as f32), mesh]);
        assert!(shown.pixels().iter().all(|pixel| *pixel == 0xff64_6464), "round {round}");
    }
}

#[test]
fn colours_run_evenly_between_corners_and_replace_only_what_is_covered() {
    let corners = [
        (-16.0, -16.0, Color::RED),
        (16.0, -16.0, Color::GREEN),
        (-16.0, 16.0, Color::TRANSPARENT),
    ];
    let mesh =
        Mesh::new(corners.map(|(x, y, color)| Vertex::new((x, y)).color(color)), [[2, 1, 0]]);
    let shown =
        frame(32, scene![[Shape::rect(32.0, 32.0).fill(Color::BLUE)], [mesh, Blend::Replace]]);
    for (x, y) in grid(32, 32).filter(|(x, y)| x != y) {
        let share = (center_of(32, x, y) + 16.0) / 32.0 * 255.0;
        assert_close(
            shown.pixel(x, y),
            if x < y { [255.0 - share.x - share.y, share.x, 0.0] } else { [0.0, 0.0, 255.0] },
            1.0,
        );
    }
}

#[test]
fn a_mesh_has_bounds_is_hit_and_names_its_faults() {
    let corners = [vec2(0.0, 0.0), vec2(8.0, 0.0), vec2(0.0, 4.0)];
    let mut stage = stage(32, scene![]);
    let node = stage.world_mut().spawn(scene![Transform::xy(1.0, 0.0), Mesh::strip(corners)]);
    assert_eq!(bounds(stage.world(), node), Some(Bounds::new((1.0, 0.0), (9.0, 4.0))));
    assert_eq!(
        [vec2(2.0, 3.0), vec2(7.0, 3.0)].map(|it| nodes_at(stage.world(), it)),
        [vec![node], vec![]]
    );
    assert_refused(scene![Mesh::new(corners, [[0, 1, 3]])], "names vertex 3, but there are 3");
    assert_refused(scene![Mesh::strip([Vec2::NAN; 3])], "not finite");
}
