//! What does not go back with the game: the player's devices, saves, sounds and the recording.

use std::process::ExitCode;

use flipstage::ecs::Snapshot;
use flipstage::prelude::*;
use flipstage_golden::play;
use serde::{Deserialize, Serialize};

use crate::golden::verdicts::run;

#[derive(Component, Clone, Default)]
pub struct Undo(#[state(skip)] Vec<Snapshot>);

#[derive(Component, Clone, Default)]
struct Moves(String);

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Purse(u32);

/// The arrows each make a move, and Z takes the last one back, with a stack of the game's own.
pub fn puzzle() -> Game {
    fn step(world: &mut World) {
        let input = world.res::<Input>().clone();
        for (button, letter) in [(Button::Left, 'L'), (Button::Right, 'R')] {
            if input.just_pressed(button) {
                let before = world.snapshot();
                world.res_mut::<Undo>().0.push(before);
                world.res_mut::<Moves>().0.push(letter);
            }
        }
        if input.just_pressed(Button::Z)
            && let Some(before) = world.res_mut::<Undo>().0.pop()
        {
            world.restore(&before);
        }
    }
    let game = Game::new("puzzle", 32, 8).resource(Undo::default()).resource(Moves::default());
    game.systems(step).hud(|moves: &Moves| scene![[Text::new(&moves.0).size(8.0)]])
}

pub fn pressed(button: Button) -> impl Fn(Res<Input>) -> bool + Clone + Send + Sync {
    move |input| input.just_pressed(button)
}

/// C sets a checkpoint, R goes back to it, and Space earns a coin.
fn caves(save: Save<Purse>) -> Game {
    let earn = |mut purse: ResMut<Purse>| purse.0 += 1;
    Game::new("caves", 8, 8).save(save).systems((
        World::checkpoint.run_if(pressed(Button::C)),
        earn.run_if(pressed(Button::Space)),
        World::retry.run_if(pressed(Button::R)),
    ))
}

#[test]
fn a_recording_with_an_undo_plays_to_the_same_end() {
    let mut play = play!(puzzle());
    play.tap(Button::Right).ticks(100).tap(Button::Z).ticks(3).tap(Button::Left).ticks(30);
    assert_eq!(play.assert_replays().world().res::<Moves>().0, "L");
    let (code, recording) = run(puzzle(), &play.recording().to_string(), false);
    assert_eq!((code, recording.matches("check").count()), (ExitCode::SUCCESS, 3));
    assert_eq!(play!(puzzle()).replay(&recording).world().state_hash(), play.world().state_hash());
}

#[test]
fn a_player_who_has_muted_the_game_stays_so_after_a_retry() {
    let game = Game::new("quiet", 8, 8).resource(Volumes::default());
    let mut play = play!(game.systems_in(PostStartup, World::checkpoint).systems(World::retry));
    play.world_mut().res_mut::<Volumes>().master = 0.0;
    assert_eq!(play.ticks(2).world().res::<Volumes>().master, 0.0);
}

#[test]
fn a_save_stays_unless_it_is_undoable() {
    for (save, coins) in [(Save::new("purse"), 2), (Save::new("purse").undoable(), 1)] {
        let mut play = play!(caves(save));
        play.replay("0 tap Space\n1 tap C\n2 tap Space\n60 tap R\n120 end");
        assert_eq!(play.saves().get::<Purse>("purse").unwrap().0, coins);
    }
}

#[test]
fn keys_are_as_the_player_holds_them() {
    let mut play = play!(caves(Save::new("purse")));
    play.replay("0 press Left\n1 tap C\n2 release Left\n3 press Up\n4 tap R\n5 end");
    let input = play.world().res::<Input>();
    assert!(input.pressed(Button::Up) && !input.pressed(Button::Left));
}

#[test]
fn the_control_that_made_a_move_does_not_make_it_again_after_its_undo() {
    let moved = |controls: Res<Controls<char>>| controls.just_pressed('R');
    let step = |controls: Res<Controls<char>>, mut moves: ResMut<Moves>| {
        moves.0.extend(controls.just_pressed('R').then_some('R'));
        moves.0.extend(controls.just_released('R').then_some('r'));
    };
    let game = Game::new("maze", 8, 8).resource(Moves::default());
    let game = game.resource(Controls::new().bind('R', Button::Right));
    let undo = World::undo.run_if(pressed(Button::Z));
    let mut play = play!(game.systems((undo, World::checkpoint.run_if(moved), step)));
    play.replay("0 tap Right\n2 press Right\n4 release Right\n6 tap Z\n9 end");
    assert_eq!(play.world().res::<Moves>().0, "Rr");
}

#[test]
fn the_sound_of_going_back_is_heard_and_that_of_the_checkpoint_only_once() {
    let [flag, cry] = [0.1, 0.2].map(|level| Sound::mono("tone", 8_000, [level]).unwrap());
    let sounds = [(Button::C, flag.clone()), (Button::R, cry.clone())];
    let sound = move |input: Res<Input>, mut commands: Commands| {
        let due = sounds.iter().filter(|(button, _)| input.just_pressed(*button));
        due.for_each(|(_, sound)| commands.play_sound(sound));
    };
    let mut play = play!(caves(Save::new("purse")).systems_in(PreUpdate, sound));
    play.replay("1 tap C\n5 tap R\n9 tap R\n12 end");
    play.assert_played(&flag).times(1);
    play.assert_played(&cry).times(2);
}

#[test]
fn a_restore_between_ticks_puts_back_everything() {
    let mut stage = caves(Save::new("purse")).start(0).unwrap();
    stage.tick(&[InputEvent::Press(Button::C)]).unwrap();
    let (snapshot, hash) = (stage.world().snapshot(), stage.world().state_hash());
    stage.tick(&[InputEvent::Release(Button::C), InputEvent::Press(Button::Space)]).unwrap();
    stage.tick(&[InputEvent::Press(Button::C)]).unwrap();
    stage.world_mut().restore(&snapshot);
    assert_eq!((stage.world().state_hash(), stage.ticks()), (hash, 3));
}
