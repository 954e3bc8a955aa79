//! Pure functions that turn input events into new game data.

use std::sync::Arc;

use super::{Input, InputEvent, read_controls};
use crate::ecs::{Component, First, PreUpdate, World};
use crate::{Error, ErrorKind};

/// Returns whether it handled the event.
type Handler = Arc<dyn Fn(&mut World, InputEvent) -> Result<bool, Error> + Send + Sync>;

/// In the order they were added.
#[derive(Component, Clone, Default)]
struct InputHandlers(#[state(skip)] Vec<Handler>);

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Input::default()).insert_resource(InputHandlers::default());
    world.insert_resource(super::controls::TouchAreas::default());
    world.add_systems(First, read_controls).add_systems(PreUpdate, handle_input);
}

pub(crate) fn add_handler<D: Component>(
    world: &mut World,
    handle: impl Fn(InputEvent, &D) -> Option<D> + Send + Sync + 'static,
) {
    world.res_mut::<InputHandlers>().0.push(Arc::new(move |world, event| {
        let data = world.get_res::<D>().ok_or_else(|| {
            let message = format!(
                "the resource `{}`, which an `on_input` function takes, is missing: add it with `resource`",
                D::NAME
            );
            Error::new(ErrorKind::MissingResource, message)
        })?;
        Ok(handle(event, data).map(|data| world.insert_resource(data)).is_some())
    }));
}

fn handle_input(world: &mut World) -> Result<(), Error> {
    let mut next = 0;
    while let Some(&event) = world.res::<Input>().events().get(next) {
        next += 1;
        for handler in world.res::<InputHandlers>().0.clone() {
            if handler(world, event)? {
                break;
            }
        }
    }
    Ok(())
}
