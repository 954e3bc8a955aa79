//! What a game asks of its window.

use super::Game;
use crate::draw::Image;
use crate::window::{Cursor, DevKeys, Window};

/// The [`Window`] as it opens. Systems change it through that resource.
impl Game {
    /// Titles the window with this instead of the game's name, which also names saves and replays.
    pub fn title(self, title: impl Into<String>) -> Self {
        let title = title.into();
        self.setup(|world| world.res_mut::<Window>().title = title)
    }

    /// Sets the window's icon.
    pub fn icon(self, icon: &Image) -> Self {
        let icon = Some(icon.clone());
        self.setup(|world| world.res_mut::<Window>().icon = icon)
    }

    /// Sets how the pointer looks, or hides it.
    pub fn cursor(self, cursor: Cursor) -> Self {
        self.setup(move |world| world.res_mut::<Window>().cursor = cursor)
    }

    /// Has closing the window only [ask](crate::input::Input::close_requested) the game to
    /// [`Quit`](crate::Quit).
    pub fn answer_close(self) -> Self {
        self.setup(|world| world.res_mut::<Window>().answers_close = true)
    }

    /// Has a display that is faster than the tick rate show nodes on their way between two ticks.
    /// That changes no state, hash or golden, and shows the game up to one tick later.
    pub fn interpolate(self) -> Self {
        self.setup(|world| world.res_mut::<Window>().interpolates = true)
    }

    /// Moves the keys that a dev build keeps for its tools, or gives them to the game.
    pub fn dev_keys(self, keys: DevKeys) -> Self {
        self.resource(keys)
    }
}
