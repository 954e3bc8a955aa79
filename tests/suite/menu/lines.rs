//! Plain rows and columns, against sums of lengths.

use flipstage::prelude::*;
use flipstage_golden::play;

use super::game;

/// The gap, and the margin.
type Spaces = (f32, f32);

/// A node, its size, and where it and each node in it lie.
type Part = (Node, Vec2, Vec<Vec2>);

fn even(size: Vec2) -> Vec2 {
    (size / 2.0).ceil() * 2.0
}

fn child(rng: &mut Rng, spaces: Spaces, depth: u32) -> Part {
    let size = vec2(rng.range(1..90) as f32, rng.range(1..60) as f32);
    let label = ["", "Go", "A long label", "Two\nlines"][rng.range(0..4)];
    let leaf = |node: Node, size: Vec2| (node, even(size), vec![Vec2::ZERO]);
    match rng.range(0..4 + depth) {
        0 => leaf(scene![MenuButton::new(label).size(size.x, size.y)], size),
        1 => leaf(scene![Shape::rect(size.x, size.y)], size),
        2 | 3 => {
            let size = Text::new(label).measure() + vec2(32.0, 10.0);
            leaf(scene![MenuButton::new(label)], size)
        }
        _ => line(rng, spaces, depth - 1),
    }
}

fn line(rng: &mut Rng, spaces @ (gap, margin): Spaces, depth: u32) -> Part {
    let (menu, flow) = [(Menu::row(), Vec2::X), (Menu::column(), Vec2::NEG_Y)][rng.range(0..2)];
    let (menu, inset) =
        if rng.chance(0.4) { (menu.panel(Color::BLUE), margin) } else { (menu, 0.0) };
    let parts: Vec<Part> = (0..rng.range(1..5)).map(|_| child(rng, spaces, depth)).collect();
    let (along, across) = (flow.abs(), flow.perp().abs());
    let sizes = parts.iter().map(|part| part.1);
    let content = sizes.reduce(|all, next| (all + next + gap) * along + all.max(next) * across);
    let size = even(content.unwrap() + 2.0 * inset);
    let (mut reached, mut places) = (inset - size.dot(along) / 2.0, vec![Vec2::ZERO]);
    for (_, size, inner) in &parts {
        places.push(flow * (reached + size.dot(along) / 2.0).round());
        places.extend(&inner[1..]);
        reached += size.dot(along) + gap;
    }
    (scene![menu, ..parts.into_iter().map(|part| part.0)], size, places)
}

fn places(world: &World, node: Entity) -> Vec<Vec2> {
    let own = world.get::<Transform>(node).unwrap().position;
    [own].into_iter().chain(world.children(node).flat_map(|it| places(world, it))).collect()
}

#[test]
fn children_follow_each_other_at_their_own_sizes_even_beyond_the_screen() {
    let mut rng = Rng::new(3);
    for round in 0..150 {
        let spaces =
            ([6.0, 0.0, 3.0, 2.5, -1.0][rng.range(0..5)], [12.0, 0.0, 5.0, 1.5][rng.range(0..4)]);
        let (menu, _, expected) = line(&mut rng, spaces, 2);
        let style = MenuStyle::new().gap(spaces.0).margin(spaces.1);
        let play = play!(game(menu.with(Name::new("menu"))).resource(style));
        let found = places(play.world(), play.world().named("menu").unwrap());
        assert_eq!(found, expected, "round {round}, with {spaces:?}");
    }
}
