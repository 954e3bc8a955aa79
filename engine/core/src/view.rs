//! Views: functions from a model to a description, which the world is kept in step with.

use std::any::{Any, type_name};
use std::sync::Arc;

use crate::ecs::{Component, Entity, IntoSystems, Model, Mount, Node, World};
use crate::state::State;
use crate::tick::UpdateViews;
use crate::{Error, ErrorKind};

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Views::default());
}

/// In the order they were added.
#[derive(Component, Clone, Default)]
struct Views(Vec<View>);

#[derive(State, Clone, Default)]
struct View {
    mount: Mount,
    /// The paths of its function and of its model.
    #[state(skip)]
    paths: [&'static str; 2],
    /// What was last shown, so that an equal write wakes nothing.
    #[state(skip)]
    model: Option<Arc<dyn Any + Send + Sync>>,
}

/// The name of the function of the view whose root this is, or of its model if that is a closure.
pub fn view_name(world: &World, root: Entity) -> Option<&'static str> {
    let view = world.get_res::<Views>()?.0.iter().find(|view| view.mount.root() == Some(root))?;
    let path = view.paths[usize::from(view.paths[0].ends_with('}'))];
    path.split(['<', ',']).next()?.rsplit("::").next()
}

/// `function` is the path by which failures know the view.
pub(crate) fn view<M: Model>(
    world: &mut World,
    function: &'static str,
    describe: impl Fn(&M) -> Node + Send + Sync + 'static,
) {
    let views = &mut world.res_mut::<Views>().0;
    let index = views.len();
    views.push(View { paths: [function, type_name::<M>()], ..View::default() });
    let refresh = move |world: &mut World| {
        let model = M::of(world).map_err(missing_model)?;
        let shown = world.res::<Views>().0[index].model.as_deref();
        if shown.and_then(|shown| shown.downcast_ref()).is_some_and(|it| M::is_same_as(&model, it))
        {
            return Ok(());
        }
        let node = world.res::<Views>().0[index].mount.build_next(|| describe(&model));
        let model = Arc::new(model.into_owned());
        change(world, index, |world, view| {
            view.mount.show(world, node).map(|_| view.model = Some(model))
        })
    };
    world.remove_systems(follow_modes);
    world.add_systems(UpdateViews, (M::when_written(refresh.into_systems()), follow_modes));
}

/// It comes after every view, so that it never brings back an outdated description.
fn follow_modes(world: &mut World) {
    for index in 0..world.res::<Views>().0.len() {
        if world.res::<Views>().0.get(index).is_some_and(|view| view.mount.is_behind(world)) {
            change(world, index, |world, view| view.mount.catch_up(world));
        }
    }
}

/// The view leaves the world meanwhile, so no snapshot may be taken or restored.
fn change<T>(world: &mut World, index: usize, work: impl FnOnce(&mut World, &mut View) -> T) -> T {
    world.in_one_go(|world| {
        let mut view = std::mem::take(&mut world.res_mut::<Views>().0[index]);
        let outcome = work(world, &mut view);
        world.res_mut::<Views>().0[index] = view;
        outcome
    })
}

fn missing_model(name: &str) -> Error {
    let message = format!(
        "the view's model, the resource `{name}`, is missing: add it with `resource`, \
         and keep an `Option` in it if there is not always something to show"
    );
    Error::new(ErrorKind::MissingResource, message)
}
