use flipstage::Stage;
use flipstage::tiles::{CellSet, Fog};

use super::*;

fn stage(fog: Fog, place: Vec2, zoom: f32) -> Stage {
    let game = Game::new("fog", 96, 96).background(Color::WHITE).spawn(fog);
    game.spawn((Camera::zoom(zoom), Transform::at(place))).start(0).unwrap()
}

#[test]
fn each_cell_is_covered_dimmed_or_clear_in_every_layout() {
    let mut rng = Rng::new(6);
    for layout in layouts() {
        let mut some = || square(9).filter(|_| rng.chance(0.4)).collect::<CellSet>();
        let (map, earlier, now) = (drawn([]).layout(layout), some(), some());
        let mut fog = Fog::new(16, 16).layout(layout).colors(Color::BLACK, Color::RED);
        fog.reveal(earlier.clone());
        fog.reveal(now.clone());
        let (mut stage, mut checked) = (stage(fog, vec2(-5.0, 11.0), 1.0), 0);
        let frame = stage.frame().unwrap();
        for (x, y) in (0..96 * 96).map(|it| (it % 96, it / 96)) {
            let point = vec2(x as f32 - 52.5, 58.5 - y as f32);
            let cell = map.cell_at(point);
            let (is_sure, slack) = match has_hexagons(layout) {
                true => (point.distance(map.cell_center(cell)) < 1.0, 30),
                false => (square(1).all(|it| map.cell_at(point + 0.2 * it.as_vec2()) == cell), 0),
            };
            let behind = if earlier.contains(cell) { Color::RED } else { Color::BLACK };
            let (wanted, found) =
                (if now.contains(cell) { Color::WHITE } else { behind }, frame.pixel(x, y));
            let error = found.r.abs_diff(wanted.r).max(found.g.abs_diff(wanted.g));
            assert!(!is_sure || error <= slack, "{layout:?} {x} {y}: {found:?}");
            checked += u32::from(is_sure);
        }
        assert!(checked > 100);
    }
}

#[test]
fn soft_fog_thickens_evenly_from_one_middle_to_the_next() {
    let mut fog = Fog::new(16, 16).soft();
    fog.reveal(square(9).filter(|it| it.x < 0).collect());
    let mut stage = stage(fog, Vec2::ZERO, 1.0);
    for x in 30..66 {
        let wanted = 255.0 * ((55.5 - x as f32) / 16.0).clamp(0.0, 1.0);
        assert!((f32::from(stage.frame().unwrap().pixel(x, 48).r) - wanted).abs() < 3.0, "{x}");
    }
}

#[test]
fn fog_covers_a_view_that_is_far_away_or_very_wide_and_takes_no_click() {
    for (place, zoom) in [(vec2(9e5, -9e5), 1.0), (Vec2::ZERO, 0.003), (Vec2::ZERO, 40.0)] {
        let mut stage = stage(Fog::new(16, 16), place, zoom);
        let frame = stage.frame().unwrap();
        assert!((0..96 * 96).all(|it| frame.pixel(it % 96, it / 96) == Color::BLACK), "{zoom}");
        assert!(flipstage::draw::nodes_at(stage.world(), place).is_empty());
    }
}

#[test]
fn fog_of_cells_without_size_is_refused() {
    let error = stage(Fog::new(0, 16), Vec2::ZERO, 1.0).frame().map(drop).unwrap_err();
    assert!(error.to_string().contains("its fog: the size of its cells"), "{error}");
}
