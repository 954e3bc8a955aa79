use flipstage::prelude::*;

#[derive(Component, Clone)]
struct Player;

#[derive(Component, Clone)]
struct Score(u32);

const SPEED: f32 = 2.0;

system!(
    fn load(progress: Local<u32>) {}

    fn show(world: &mut World) {}

    fn print<T: Component>(line: Res<T>) {}

    fn greet(on: On<Add<Player>>, commands: Commands) {}

    #[cfg(test)]
    fn cheat(score: ResMut<Score>) {}

    fn hatch(mut commands: Commands) {}

    fn has_won(scores: Query<&Score>) -> bool {
        scores.iter().any(|score| score.0 > 9)
    }
);

#[test]
fn runs() {
    World::new().add_systems(Update, (load, show)).update().unwrap();
}
