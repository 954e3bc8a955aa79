//! Components, and what a type declares about itself.

use std::marker::PhantomData;
use std::sync::Arc;

use flipstage_state::State;

use crate::mode::Season;
use crate::node::Part;
use crate::storage::{ComponentType, RowWriter};
use crate::system::ObserverSpec;
use crate::{Add, Bundle, Insert, Observer, Remove, World};

/// Data that an entity, or the world as a resource, can hold. Use `#[derive(Component, Clone)]`.
///
/// ```
/// # use flipstage_ecs::*;
/// #[derive(Component, Clone, Default)]
/// # #[component(crate = flipstage_ecs)]
/// struct Health(u32);
///
/// #[derive(Component, Clone)]
/// # #[component(crate = flipstage_ecs)]
/// #[require(Health = Health(100))]
/// struct Player;
///
/// let mut world = World::new();
/// let player = world.spawn(Player);
/// assert_eq!(world.get::<Health>(player).unwrap().0, 100);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    label = "not a component",
    note = "add `#[derive(Component, Clone)]` to it, or wrap it in a struct of your own that has that"
)]
pub trait Component: Clone + State + Send + Sync + 'static {
    /// The type's name without its path or parameters. The state hash includes it.
    const NAME: &'static str;

    /// Tells types apart at compile time. Zero leaves that to the check at registration.
    #[doc(hidden)]
    const KEY: u64 = 0;

    /// Whether this is a [`Mode`](crate::Mode).
    #[doc(hidden)]
    const IS_MODE: bool = false;

    /// How the mode stands that this ties its entity to, if it is a [`During`](crate::During).
    #[doc(hidden)]
    fn season(&self, _world: &World) -> Option<Season> {
        None
    }

    /// Declares the type's requirements and hooks. Each world calls it once.
    fn register(_registration: &mut Registration<Self>) {}
}

/// What can be read from an entity: any [`Component`], and the values that the world keeps itself,
/// which are [`Name`](crate::Name), [`Targets`](crate::Targets) and [`Holders`](crate::Holders).
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    label = "not a component",
    note = "add `#[derive(Component, Clone)]` to it, or wrap it in a struct of your own that has that"
)]
pub trait Stored: Clone + State + Send + Sync + 'static {
    #[doc(hidden)]
    const TYPE: &'static ComponentType;

    #[doc(hidden)]
    fn stored_season(&self, _world: &World) -> Option<Season> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<T: Component> Stored for T {
    const TYPE: &'static ComponentType = &ComponentType::of::<T>(T::NAME, T::KEY).declaring(|| {
        let mut registration =
            Registration { declared: Default::default(), component: PhantomData };
        T::register(&mut registration);
        registration.declared
    });

    fn stored_season(&self, world: &World) -> Option<Season> {
        self.season(world)
    }
}

/// Collects the requirements and hooks of `T`. See [`Component::register`].
pub struct Registration<T> {
    declared: Declared,
    component: PhantomData<T>,
}

impl<T: Component> Registration<T> {
    /// Whenever `T` is inserted on an entity that lacks an `R`, the entity also gets `make()`.
    pub fn require<R: Stored + Bundle>(&mut self, make: fn() -> R) -> &mut Self {
        self.declared.requirements.push(Requirement {
            ty: R::TYPE,
            write: Arc::new(move |row| row.put(make())),
            make: Arc::new(move || Arc::new(make())),
        });
        self
    }

    /// Runs `hook` when an entity first gets a `T`, before the world's own observers.
    pub fn on_add<M>(&mut self, hook: impl Observer<M, Event = Add<T>>) -> &mut Self {
        self.hook(hook.into_spec())
    }

    /// Runs `hook` after each insert of a `T`, before the world's own observers.
    pub fn on_insert<M>(&mut self, hook: impl Observer<M, Event = Insert<T>>) -> &mut Self {
        self.hook(hook.into_spec())
    }

    /// Runs `hook` just before an entity loses its `T`, before the world's own observers.
    pub fn on_remove<M>(&mut self, hook: impl Observer<M, Event = Remove<T>>) -> &mut Self {
        self.hook(hook.into_spec())
    }

    fn hook(&mut self, hook: ObserverSpec) -> &mut Self {
        self.declared.hooks.push(hook);
        self
    }
}

/// A [`Registration`] without its type.
#[derive(Default)]
pub struct Declared {
    pub(crate) requirements: Vec<Requirement>,
    pub(crate) hooks: Vec<ObserverSpec>,
}

#[derive(Clone)]
pub(crate) struct Requirement {
    pub ty: &'static ComponentType,
    /// Puts exactly one value, of type `ty`.
    pub write: Arc<dyn Fn(&mut RowWriter<'_>) + Send + Sync>,
    /// Gives the same value outside any row.
    pub make: Arc<dyn Fn() -> Arc<dyn Part> + Send + Sync>,
}

/// `Default`, with an error that suits `#[require]`.
#[diagnostic::on_unimplemented(
    message = "the required component `{Self}` has no default",
    label = "needs a value",
    note = "give it one with `#[require({Self} = value)]`, or derive `Default` for it"
)]
pub trait RequiredDefault {
    /// The default value.
    fn default() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> RequiredDefault for T {
    fn default() -> Self {
        Default::default()
    }
}

/// The [`Component::KEY`] of a type declared at this place: FNV-1a, never zero.
pub const fn key(module: &str, line: u32, column: u32, name: &str) -> u64 {
    let parts: [&[u8]; 4] =
        [module.as_bytes(), &line.to_le_bytes(), &column.to_le_bytes(), name.as_bytes()];
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut part = 0;
    while part < parts.len() {
        let mut index = 0;
        while index < parts[part].len() {
            hash = (hash ^ parts[part][index] as u64).wrapping_mul(0x100_0000_01b3);
            index += 1;
        }
        part += 1;
    }
    hash | 1
}
