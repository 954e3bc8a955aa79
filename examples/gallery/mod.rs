//! Every kind of node and every action, a page at a time. Turning a page shows a transition.

mod actions;
mod exhibit;
mod nodes;
#[cfg(test)]
mod tests;

use flipstage::prelude::*;

use exhibit::{GOLD, MIST, NIGHT, PANEL};

const PAGES: [(&str, fn() -> Node); 8] = [
    ("Sprites and text", nodes::sprites_and_text),
    ("Shapes", nodes::shapes),
    ("Blends, crops and effects", nodes::layers),
    ("A camera", nodes::camera),
    ("Actions that move", actions::moving),
    ("Actions that change looks", actions::looks),
    ("Combining, events and forces", actions::combining),
    ("Easing", actions::easing),
];

#[derive(Component, Clone)]
struct Page(usize);

pub fn game() -> Game {
    Game::new("gallery", 640, 400)
        .background(NIGHT)
        .resource(Page(0))
        .systems(turn_page)
        .observe(actions::show_sound)
        .observe(actions::ring)
        .view(|Page(page): &Page| scene![Key(page), PAGES[*page].1()])
        .hud(heading)
        .demo(include_str!("demo.replay"))
}

system!(
    fn turn_page(input: Res<Input>, mut page: ResMut<Page>, mut commands: Commands) {
        let forwards = [Button::Right, Button::Space, Button::MouseLeft];
        let (step, slide) = if forwards.into_iter().any(|button| input.just_pressed(button)) {
            (1, Slide::Left)
        } else if input.just_pressed(Button::Left) {
            (PAGES.len() - 1, Slide::Right)
        } else {
            return;
        };
        page.0 = (page.0 + step) % PAGES.len();
        commands.spawn(match page.0 % 4 {
            0 => Transition::fade_through(Color::BLACK, 0.5),
            1 => Transition::push(slide, 0.5),
            2 => Transition::reveal(slide, 0.5),
            _ => Transition::fade(0.5),
        });
    }
);

fn heading(Page(page): &Page) -> Node {
    let place = format!("Left, Right   {}/{}", page + 1, PAGES.len());
    scene![
        Transform::xy(0.0, 182.0),
        Shape::rect(640.0, 36.0).fill(PANEL),
        [
            Transform::xy(-308.0, 0.0),
            Text::new(PAGES[*page].0).size(18.0).color(GOLD).align(Align::Left)
        ],
        [Transform::xy(308.0, 0.0), Text::new(place).size(12.0).color(MIST).align(Align::Right)],
    ]
}
