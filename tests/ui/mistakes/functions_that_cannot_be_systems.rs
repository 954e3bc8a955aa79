// error at `const SPEED`: holds only functions
// error at `async`: remove `async`
// error at `&World`: as `&mut World`
// error at `impl Component`: use a type parameter
// error at `On<`: move this to the front
// error at `#[cfg`: on the whole function
// error at `&mut Commands`: by value
// error at `bool`: take a `Query`

#![allow(unused)]

use flipstage::prelude::*;

#[derive(Component, Clone)]
struct Player;

#[derive(Component, Clone)]
struct Score(u32);

system!(
    const SPEED: f32 = 2.0;

    async fn load() {}

    fn show(world: &World) {}

    fn print(line: impl Component) {}

    fn greet(commands: Commands, on: On<Add<Player>>) {}

    fn cheat(#[cfg(test)] score: ResMut<Score>) {}

    fn hatch(commands: &mut Commands) {}

    #[each]
    fn has_won(score: &Score) -> bool {
        score.0 > 9
    }
);

fn main() {
    World::new().add_systems(Update, (load, show)).update().unwrap();
}
