//! The names by which a printed display list, and so a golden's failure, knows its nodes.

use crate::draw::{DisplayList, sketch};
use crate::ecs::{Entity, Name, World};

pub(crate) fn label_entries(world: &World, list: &mut DisplayList) {
    let owners: Vec<Entity> =
        list.entries().iter().filter_map(|entry| Entity::from_bits(entry.owner)).collect();
    for owner in owners {
        let label = world.get::<Name>(owner).map_or_else(|| owner.to_string(), Name::to_string);
        list.set_label(owner.to_bits(), label);
    }
    list.set_label(sketch::OWNER, "sketch");
}
