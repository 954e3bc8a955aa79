//! How much memory a copy of a world takes.

use flipstage_state::{Scale, State, Visitor};

use super::World;
use crate::system::Inspector;

/// About what each entity, each value, each column and each system takes in the world's own records.
const ENTITY_BYTES: usize = 32;
const STAMP_BYTES: usize = 8;
const COLUMN_BYTES: usize = 400;
const SYSTEM_BYTES: usize = 400;

impl World {
    /// About how many bytes a clone takes, beyond what it shares with the world that `scale` weighed
    /// last. This bounds a history of snapshots.
    pub fn weigh(&self, scale: &mut Scale) -> usize {
        scale.weigh(&Weighed(self))
    }
}

/// It has a description only for a scale.
pub(super) struct Weighed<'w>(pub &'w World);

impl State for Weighed<'_> {
    fn visit(&self, visitor: &mut Visitor) {
        let world = self.0;
        for archetype in world.store.archetypes() {
            let rows = archetype.entities().len();
            visitor.weigh(rows * ENTITY_BYTES);
            for (column, ty) in archetype.types().enumerate() {
                visitor.weigh(COLUMN_BYTES + rows * (ty.size() + STAMP_BYTES));
                if ty.needs_drop() {
                    (0..rows).for_each(|row| archetype.cell(column, row).visit(visitor));
                }
            }
        }
        let systems = world.schedules.runners().map(|(_, runner)| runner);
        for runner in systems.chain(world.observers.runners()) {
            visitor.weigh(SYSTEM_BYTES);
            runner.inspect(&mut Inspector::Locals(&mut |local| {
                local.inspect(|local| visitor.weigh(size_of_val(*local))).visit(visitor);
            }));
        }
        for mailbox in world.services.mailboxes.non_empty() {
            mailbox.starting_by(0).visit(visitor);
        }
    }
}
