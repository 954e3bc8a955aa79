//! The kinds of golden that a script can take.

use std::fmt::Debug;
use std::panic::Location;

use flipstage::Error;
use flipstage::draw::Region;
use flipstage::ecs::{NodeRef, Scene};

use super::{Play, expect};
use crate::picture::{Picture, Strip};
use crate::results::Shot;
use crate::store;

/// Goldens. Each is compared with `golden/frames/<test crate>/<test name>/<name>.png`. If that is
/// missing or differs in any pixel, the test goes on, and fails at its end. With
/// `FLIPSTAGE_UPDATE=1` the picture is stored instead.
impl Play {
    /// Compares the whole frame. A name is used once in a test, and has up to 100 bytes of letters,
    /// digits, `-` and `_`, with dots or spaces only between them.
    ///
    /// ```no_run
    /// use flipstage::prelude::*;
    ///
    /// let game = Game::new("spin", 32, 32).spawn((Shape::rect(16.0, 4.0), Action::rotate_by(PI, 3.0)));
    /// let mut play = flipstage_golden::play!(game);
    /// for second in 1..=3 {
    ///     play.ticks(60).golden(format!("second-{second}"));
    /// }
    /// ```
    #[track_caller]
    pub fn golden(&mut self, name: impl AsRef<str>) -> &mut Self {
        let picture = expect(Picture::of(&mut self.stage));
        self.check(name, Ok(picture))
    }

    /// Compares a part of the frame, in pixels from its top left, so that the rest is free to change.
    #[track_caller]
    pub fn golden_region(&mut self, name: impl AsRef<str>, region: Region) -> &mut Self {
        let picture = expect(Picture::of(&mut self.stage));
        self.check(name, picture.crop(region))
    }

    /// Compares a node and its descendants, drawn alone on the background and cropped to what they
    /// cover. The node is given by its `Entity` or its name.
    #[track_caller]
    pub fn golden_node(&mut self, name: impl AsRef<str>, node: impl NodeRef + Debug) -> &mut Self {
        let list = self.display_list();
        let node = Scene::of(self.world())
            .find(&node)
            .ok_or(Error::invalid(format!("there is no node {node:?}")));
        self.check(name, node.and_then(|node| Picture::of_node(self.world(), &list, node)))
    }

    /// Compares a film strip of `frames` frames: this one, and one after each further `interval`
    /// ticks. So it runs `(frames - 1) * interval` ticks.
    #[track_caller]
    pub fn golden_strip(&mut self, name: impl AsRef<str>, frames: u32, interval: u64) -> &mut Self {
        let mut strip = match Strip::new(expect(Picture::of(&mut self.stage)), frames) {
            Ok(strip) => strip,
            Err(problem) => return self.check(name, Err(problem)),
        };
        let mut shots = Vec::new();
        for index in 0..frames {
            if index > 0 {
                strip.push(expect(Picture::of(&mut self.ticks(interval).stage)));
            }
            shots.push(Shot { cell: Some(strip.cell(index)), ..Shot::at(self.stage.ticks()) });
        }
        self.check_frames(name, strip.finish(), shots)
    }

    #[track_caller]
    fn check(&mut self, name: impl AsRef<str>, picture: Result<Picture, Error>) -> &mut Self {
        self.check_frames(name, picture, vec![Shot::at(self.stage.ticks())])
    }

    #[track_caller]
    fn check_frames(
        &mut self,
        name: impl AsRef<str>,
        picture: Result<Picture, Error>,
        frames: Vec<Shot>,
    ) -> &mut Self {
        let (name, ticks, place) = (name.as_ref(), self.stage.ticks(), Location::caller());
        let checked = picture.and_then(|it| store::check(&self.test, name, &it, frames, place));
        if let Err(problem) = checked {
            let problem = problem.to_string().replace('\n', "\n  ");
            self.mismatches
                .push((ticks, format!("{name:?} after {ticks} ticks, at {place}\n  {problem}")));
        }
        self
    }
}
