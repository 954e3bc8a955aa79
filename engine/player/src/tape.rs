//! The sound of a run, on its way to the file of `--wav`.

use std::io;
use std::path::Path;

use flipstage_core::Error;
use flipstage_core::ecs::World;
use flipstage_core::files::{Draft, unwritable};
use flipstage_core::time::Time;
use flipstage_sound::Soundtrack;

/// Without a file it does nothing.
pub(super) struct Tape<'a>(Option<(&'a Path, Soundtrack)>);

impl<'a> Tape<'a> {
    /// Fails now if a run of so many ticks would not fit.
    pub fn new(path: Option<&'a Path>, ticks: u64, world: &World) -> Result<Self, Error> {
        let Some(path) = path else { return Ok(Self(None)) };
        if Soundtrack::frames_in(ticks, world.res::<Time>().rate()) > Soundtrack::MOST_WAV_FRAMES {
            let cause = format!(
                "the run's {ticks} ticks last longer than a WAV file's six hours: \
                 stop it sooner with `--ticks`"
            );
            return Err(unwritable(path, io::Error::other(cause)));
        }
        Ok(Self(Some((path, Soundtrack::new()))))
    }

    pub fn listen(&mut self, world: &World) {
        if let Some((_, soundtrack)) = &mut self.0 {
            soundtrack.listen(world);
        }
    }

    pub fn write(self) -> Result<(), Error> {
        let Some((path, soundtrack)) = self.0 else { return Ok(()) };
        let draft = Draft::create(path)?;
        soundtrack.write_wav(draft.file()).map_err(|error| unwritable(path, error))?;
        draft.commit()
    }
}
