//! What a search needs of the play that it starts from.

use flipstage::ecs::World;
use flipstage::replay::Replay;

use super::Play;
use crate::results;

impl Play {
    /// Runs the ticks that the script has given input for.
    #[track_caller]
    pub(crate) fn run_out_script(&mut self) {
        let end = self.queued.iter().map(|it| it.playback.end()).max().unwrap_or(0);
        self.ticks(end.saturating_sub(self.stage.ticks()).max((!self.pending.is_empty()).into()));
    }

    /// Plays input until `verdict` has one. Unless that is good, the ticks are taken back.
    #[track_caller]
    pub(crate) fn try_input(
        &mut self,
        input: &Replay,
        mut verdict: impl FnMut(&World) -> Option<bool>,
    ) -> bool {
        self.settle_arrangement();
        let (stage, soundtrack) = (self.stage.clone(), self.soundtrack.clone());
        let mut found = verdict(self.world());
        for tick in 0..input.ticks() {
            if found.is_some() || self.has_quit() {
                break;
            }
            self.pending.extend(input.input(tick));
            found = verdict(self.ticks(1).world());
        }
        if found != Some(true) {
            self.recording.forget_after(stage.ticks());
            self.history.forget_after(stage.ticks());
            (self.stage, self.soundtrack) = (stage, soundtrack);
        }
        found == Some(true)
    }

    /// Saves PNG files for the failure to come, and gives a line for each.
    pub(crate) fn add_pictures(&mut self, pictures: Vec<(&str, Vec<u8>)>) -> String {
        let (stem, mut lines) = (results::next_stem(&self.test), String::new());
        for (name, png) in pictures {
            let file = format!("{stem}.{name}.png");
            lines += &match results::save(&self.test, &file, &png) {
                Ok(path) => {
                    self.pictures.push(file);
                    format!("\n  {:10}{}", name.replace('-', " ") + ":", path.display())
                }
                Err(error) => format!("\n  {error}"),
            };
        }
        lines
    }
}
