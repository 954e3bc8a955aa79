//! The menus, the score, and each player's meter.

use flipstage::input::Seat;
use flipstage::menu::TextField;
use flipstage::net::Connect;
use flipstage::prelude::*;

use super::Phase;
use super::fight::{COLORS, Fighter, Move, Score, WINS};
use super::floe::{ICE, SEA};

/// Where to host or join.
#[derive(Component, Clone)]
struct Address(String);

/// What the hud shows of each fighter who is on the ice.
#[derive(Component, Clone, Default, PartialEq)]
struct Meters(Vec<(Seat, Fighter)>);

/// The ripples of a splash have gone.
#[derive(Event, Clone)]
struct Calm;

pub fn plugin(world: &mut World) {
    world.insert_resource(MenuStyle::new().accent(COLORS[0]).min_width(96.0));
    world.insert_resource(Address("127.0.0.1:7777".into())).insert_resource(Meters::default());
    world.add_systems(OnEnter(Phase::Title), title).add_systems(OnEnter(Phase::Round), corner);
    world.add_systems(OnEnter(Phase::Splash), pause).add_systems(OnEnter(Phase::Won), result);
    world.add_systems(Update, (read_meters, skip_title.run_if(in_mode(Phase::Title))));
    world.add_hud(score).add_hud(meters).observe(go_on);
}

fn score(score: &Score) -> Node {
    scene![for (player, side) in [(0, -1.0), (1, 1.0)] {
        for win in 0..WINS {
            [
                Transform::xy(side * (226.0 - 16.0 * win as f32), 166.0),
                Shape::circle(5.5)
                    .fill(if win < score.0[player] { COLORS[player] } else { SEA })
                    .stroke(COLORS[player], 1.5),
            ]
        }
    }]
}

/// The damage is for both to see. Online, only its player sees what has a `Seat`.
fn meters(Meters(fighters): &Meters) -> Node {
    scene![for (player, fighter) in fighters {
        [
            Key(player.0),
            Transform::xy([-190.0, 190.0][usize::from(player.0)], 142.0),
            Text::new(format!("{}%", fighter.damage))
                .size(22.0)
                .color(COLORS[usize::from(player.0)]),
            [breath(*player, fighter)],
        ]
    }]
}

fn breath(player: Seat, fighter: &Fighter) -> Node {
    let color = if fighter.is_winded { Color::GRAY } else { COLORS[usize::from(player.0)] };
    let keys = ["WASD slides\nSpace whirls", "Arrows slide\nEnter whirls"][usize::from(player.0)];
    scene![
        player,
        Transform::xy(0.0, -280.0),
        Shape::rect(84.0, 10.0).fill(Color::BLACK.with_alpha(110)),
        [Shape::rect(80.0 * fighter.breath, 6.0).fill(color)],
        [Transform::xy(0.0, -22.0), Text::new(keys).size(11.0).color(ICE)],
    ]
}

fn online(label: &str, connect: fn(String) -> Connect) -> MenuButton {
    MenuButton::new(label)
        .on_click(move |world| world.send(connect(world.res::<Address>().0.clone())))
}

system!(
    fn title(address: Res<Address>, mut commands: Commands) {
        let field = TextField::new("Address", &address.0).max_length(100);
        commands.spawn(scene![
            Menu::column().panel(SEA.with_alpha(235)),
            During(Phase::Title),
            [Text::new("DUEL").size(44.0).color(COLORS[0])],
            [Text::new("Knock the other off the ice").size(13.0).color(ICE)],
            [MenuButton::new("One keyboard").switch_to(Phase::Round)],
            [field.on_change(|world, new| world.res_mut::<Address>().0 = new)],
            [
                Menu::row(),
                [online("Host", Connect::host)],
                [online("Join", Connect::join)],
                [online("Watch", Connect::spectate)],
            ],
        ]);
    }

    /// A match starts the game afresh, and needs no title. To come back to that is to leave the match.
    fn skip_title(
        input: Res<Input>,
        time: Res<Time>,
        mut phase: ResMut<Mode<Phase>>,
        mut commands: Commands,
    ) {
        match (input.is_online(), time.ticks()) {
            (false, _) => {}
            (true, 1) => phase.set(Phase::Round),
            (true, _) => commands.insert_resource(Quit),
        }
    }

    fn corner(mut commands: Commands) {
        let touch = TouchControls::new().stick(Move::Slide).button(Move::Whirl, "Whirl");
        commands.spawn(scene![During(Phase::Round), touch]);
    }

    fn pause(mut commands: Commands) {
        commands
            .spawn(scene![During(Phase::Splash), Action::wait(1.2).then(Action::trigger(Calm))]);
    }

    fn go_on(_: On<Calm>, score: Res<Score>, mut phase: ResMut<Mode<Phase>>) {
        phase.set(if score.0.contains(&WINS) { Phase::Won } else { Phase::Round });
    }

    fn result(score: Res<Score>, mut commands: Commands) {
        let winner = usize::from(score.0[1] > score.0[0]);
        commands.play_sound(asset!("../quest/art/win.ogg"));
        commands.spawn(scene![
            Menu::column().panel(SEA.with_alpha(235)),
            During(Phase::Won),
            [Text::new(["Red wins", "Green wins"][winner]).size(32.0).color(COLORS[winner])],
            [Text::new(format!("{} to {}", score.0[winner], score.0[1 - winner])).color(ICE)],
            [MenuButton::new("Again").switch_to(Phase::Round)],
            [MenuButton::new("Leave").switch_to(Phase::Title)],
        ]);
    }

    fn read_meters(fighters: Query<(&Seat, &Fighter)>, mut meters: ResMut<Meters>) {
        meters.0 = fighters.iter().map(|(player, fighter)| (*player, fighter.clone())).collect();
    }
);
