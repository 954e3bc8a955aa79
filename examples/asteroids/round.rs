//! A round of one minute: its start, its score and its end.

use flipstage::prelude::*;

use super::flight::Motion;
use super::pieces::{EMBER, GOLD, LILAC, Lifetime, MINT, SPACE, STARLIGHT};

const SECONDS: f32 = 60.0;

#[derive(State, Clone, Debug, PartialEq)]
pub enum Phase {
    Title,
    Playing,
    Over,
}

#[derive(Component, Clone)]
pub struct Round {
    pub score: u32,
    pub best: u32,
    clock: Timer,
}

impl Default for Round {
    fn default() -> Self {
        Self { score: 0, best: 0, clock: Timer::once(SECONDS) }
    }
}

/// Points were won or lost at this place.
#[derive(Event, Clone)]
pub struct Award {
    pub points: i32,
    pub at: Vec2,
}

/// A line of the scoreboard.
#[derive(Component, Clone)]
pub enum Readout {
    Score,
    Time,
    Best,
}

system!(
    pub fn start_on_enter(input: Res<Input>, mut phase: ResMut<Mode<Phase>>) {
        let is_clicked = input.just_pressed(Button::MouseLeft) && *phase.get() != Phase::Playing;
        if input.just_pressed(Button::Enter) || is_clicked {
            phase.set(Phase::Playing);
        }
    }

    pub fn begin(
        pieces: Query<Entity, With<Motion>>,
        mut round: ResMut<Round>,
        mut commands: Commands,
    ) {
        pieces.iter().for_each(|piece| commands.despawn(piece));
        *round = Round { best: round.best, ..Round::default() };
    }

    pub fn count_down(time: Res<Time>, mut round: ResMut<Round>, mut phase: ResMut<Mode<Phase>>) {
        if round.clock.tick(&time) > 0 {
            round.best = round.best.max(round.score);
            phase.set(Phase::Over);
        }
    }

    pub fn award(on: On<Award>, mut round: ResMut<Round>, mut commands: Commands) {
        if round.clock.is_finished() {
            return;
        }
        round.score = round.score.saturating_add_signed(on.points);
        let color = if on.points > 0 { GOLD } else { EMBER };
        commands.spawn(scene![
            Text::new(format!("{:+}", on.points)).size(14.0).color(color),
            Motion::launched(Transform::at(on.at).z(2.0), vec2(0.0, 0.5)),
            Lifetime::seconds(0.9),
        ]);
    }

    #[each]
    pub fn show_score(text: &mut Text, readout: &Readout, round: Res<Round>) {
        text.set(match readout {
            Readout::Score => format!("SCORE {}", round.score),
            Readout::Time => format!("{:.0}", SECONDS * (1.0 - round.clock.fraction())),
            Readout::Best => format!("BEST {}", round.best),
        });
    }

    pub fn show_result(round: Res<Round>, mut commands: Commands) {
        let score = format!("You scored {}.", round.score);
        let lines = [&score, "A miss costs 10, and a crash 200", "Enter plays again"];
        commands.spawn(scene![During(Phase::Over), card("TIME", lines)]);
    }
);

pub fn title_card(title: &str, goal: &str) -> Node {
    let lines = [goal, "Arrows fly, Space fires", "Enter starts"];
    scene![During(Phase::Title), card(&title.to_uppercase(), lines)]
}

pub fn scoreboard() -> Node {
    let text = |align, color| Text::new("").size(18.0).align(align).color(color);
    scene![
        Hud,
        Transform::xy(0.0, 218.0),
        [Readout::Score, Transform::xy(-304.0, 0.0), text(Align::Left, GOLD)],
        [Readout::Time, text(Align::Center, STARLIGHT)],
        [Readout::Best, Transform::xy(304.0, 0.0), text(Align::Right, LILAC)],
    ]
}

fn card(heading: &str, lines: [&str; 3]) -> Node {
    scene![
        Hud,
        Shape::rounded_rect(440.0, 220.0, 12.0).fill(SPACE).stroke(MINT, 2.0),
        [Transform::xy(0.0, 55.0), Text::new(heading).size(56.0).color(MINT)],
        [Transform::xy(0.0, -5.0), Text::new(lines[0]).color(STARLIGHT)],
        [Transform::xy(0.0, -35.0), Text::new(lines[1]).color(LILAC)],
        [Transform::xy(0.0, -75.0), Text::new(lines[2]).color(GOLD)],
    ]
}

pub fn touch_hint((phase, window): &(Mode<Phase>, Window)) -> Node {
    scene![if window.has_touchscreen() && *phase.get() != Phase::Playing {
        [Transform::xy(0.0, -150.0), Text::new("Or tap the screen").color(GOLD)]
    }]
}
