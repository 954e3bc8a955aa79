//! Growing the swarm for as long as the frames keep up, and showing its size.

use flipstage::prelude::*;

use super::fireflies::{Firefly, Hatchery, Lure};

/// So many hatch whatever a frame takes, and also where none is measured.
pub const FEWEST: u32 = 500;
/// So many slow ticks in a row end the count. One alone may be the fault of another program.
pub const PATIENCE: u32 = 30;

#[derive(Component, Clone, Default)]
pub struct Census {
    pub count: u32,
    /// Of the counts that have ended.
    pub best: u32,
    slow_ticks: u32,
}

impl Census {
    pub fn is_over(&self) -> bool {
        self.slow_ticks >= PATIENCE
    }
}

system!(
    pub fn grow(
        mut census: ResMut<Census>,
        (input, time, lure): (Res<Input>, Res<Time>, Res<Lure>),
        hatchery: Res<Hatchery>,
        mut rng: Local<Rng>,
        mut commands: Commands,
    ) {
        match input.frame_time() {
            _ if census.is_over() => return,
            _ if census.count < FEWEST => {}
            Some(seconds) if seconds <= time.delta() => {}
            Some(_) => {
                census.slow_ticks += 1;
                if census.is_over() {
                    census.best = census.best.max(census.count);
                }
                return;
            }
            None => return,
        }
        let brood = 20 + census.count / 100;
        for _ in 0..brood {
            commands.spawn(hatchery.hatch(lure.place, time.ticks(), &mut rng));
        }
        *census = Census { count: census.count + brood, slow_ticks: 0, ..*census };
    }

    pub fn restart(
        input: Res<Input>,
        swarm: Query<Entity, With<Firefly>>,
        mut census: ResMut<Census>,
        mut commands: Commands,
    ) {
        if input.just_pressed(Button::Space) {
            swarm.iter().for_each(|firefly| commands.despawn(firefly));
            *census = Census { best: census.best, ..Census::default() };
        }
    }
);

pub fn hud(census: &Census) -> Node {
    let line = |y: f32, size: f32, words: String| {
        let text = Text::new(words).font(Font::pixel()).size(size).align(Align::Left);
        (Transform::xy(-310.0, y), text.color(Color::hex(0xf4f1de)))
    };
    scene![
        [line(162.0, 16.0, format!("{} fireflies", census.count))],
        [line(
            -168.0,
            8.0,
            "Point to lead them. Hold the button to gather them. Space starts again.".into()
        )],
        if census.is_over() {
            [line(144.0, 8.0, format!("The frame rate has dropped. Best: {}", census.best))]
        },
    ]
}
