//! Storing an [`Entity`], whose id means nothing in another run.

use std::cell::RefCell;
use std::collections::HashMap;
use std::num::NonZeroU32;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::Entity;

thread_local! {
    /// Serde passes no context to a field, so this holds it for the length of a call.
    static IN_USE: RefCell<Option<Addresses>> = const { RefCell::new(None) };
}

const PLACEHOLDER: &str = "placeholder";
const NO_ADDRESSES: &str =
    "an `Entity` can be stored only with its world, in a slot: store a `Name`";

/// The text that stands for each entity while values are serialized or deserialized. An [`Entity`]
/// refuses to be either outside [`apply`](Self::apply).
///
/// An entity without an address gets one such as `gone-1`. An address without an entity gets an id
/// that is never alive. So what was distinct stays distinct, as the keys of a map must.
///
/// ```
/// # use flipstage_ecs::*;
/// # use serde::{Deserialize, de::IntoDeserializer, de::value};
/// let hero = World::new().spawn(());
/// let mut addresses = Addresses::default();
/// addresses.insert(hero, "hero".into());
/// let read = addresses.apply(|| Entity::deserialize("hero".into_deserializer()));
/// assert_eq!(read, Ok::<_, value::Error>(hero));
/// ```
// The maps are only ever searched, so their order shows nowhere.
#[derive(Clone, Debug, Default)]
pub struct Addresses {
    by_entity: HashMap<Entity, String>,
    by_address: HashMap<String, Entity>,
    gone: u32,
}

impl Addresses {
    /// What is written before each address, so that it can be told from other text.
    pub const PREFIX: &str = "entity:";

    /// Gives an entity its address.
    pub fn insert(&mut self, entity: Entity, address: String) {
        self.by_address.insert(address.clone(), entity);
        self.by_entity.insert(entity, address);
    }

    /// The address of an entity.
    pub fn of(&self, entity: Entity) -> Option<&str> {
        self.by_entity.get(&entity).map(String::as_str)
    }

    /// The entity at an address.
    pub fn find(&self, address: &str) -> Option<Entity> {
        self.by_address.get(address).copied()
    }

    /// Calls `work`, in which entities are written as these addresses and read from them.
    pub fn apply<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let _loan = Loan { outer: IN_USE.replace(Some(std::mem::take(self))), lender: self };
        work()
    }

    fn write(&mut self, entity: Entity) -> String {
        if entity == Entity::PLACEHOLDER {
            return PLACEHOLDER.into();
        }
        if self.of(entity).is_none() {
            self.gone += 1;
            self.insert(entity, format!("gone-{}", self.gone));
        }
        self.by_entity[&entity].clone()
    }

    fn read(&mut self, address: String) -> Entity {
        let known = (address == PLACEHOLDER).then_some(Entity::PLACEHOLDER).or(self.find(&address));
        known.unwrap_or_else(|| {
            let generation = NonZeroU32::MIN.saturating_add(self.gone);
            let entity = Entity { generation, ..Entity::PLACEHOLDER };
            self.gone += 1;
            self.insert(entity, address);
            entity
        })
    }
}

/// Gives the addresses back, also after a panic.
struct Loan<'a> {
    outer: Option<Addresses>,
    lender: &'a mut Addresses,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        *self.lender = IN_USE.replace(self.outer.take()).unwrap_or_default();
    }
}

/// As its text among the [`Addresses`] in use.
impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let address = IN_USE.with_borrow_mut(|it| Some(it.as_mut()?.write(*self)));
        let address = address.ok_or_else(|| ser::Error::custom(NO_ADDRESSES))?;
        to.serialize_str(&[Addresses::PREFIX, &address].concat())
    }
}

impl<'de> Deserialize<'de> for Entity {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let address = text.strip_prefix(Addresses::PREFIX).unwrap_or(&text).to_owned();
        let entity = IN_USE.with_borrow_mut(|it| Some(it.as_mut()?.read(address)));
        entity.ok_or_else(|| de::Error::custom(NO_ADDRESSES))
    }
}
