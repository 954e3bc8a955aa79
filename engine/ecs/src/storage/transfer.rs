//! Moving an entity between tables, by a route that is worked out once for each kind of move.

use std::any::TypeId;

use super::stamps::Stamp;
use super::{Archetype, ComponentType, EMPTY_META, Location, RowWriter, Store};

/// How an entity of one archetype gains, replaces and loses components.
pub(crate) struct Transfer {
    source: u32,
    target: u32,
    /// The target column of each value that will be put, or `None` for one to throw away.
    pub(super) writes: Box<[Option<u32>]>,
    /// The source and target column of each value that is kept.
    moves: Box<[(u32, u32)]>,
    /// The source column of each value that ends, and the target column of its successor, if any.
    losses: Box<[(u32, Option<u32>)]>,
    /// The target columns that the source lacks.
    fresh: Box<[u32]>,
    /// Whether any of `losses` has a destructor.
    drops: bool,
}

impl Transfer {
    /// `incoming` lists the values that will be put, with `None` for one to throw away. The rest
    /// are of distinct types, and none of them is among `outgoing`.
    pub fn new(
        store: &mut Store,
        source: u32,
        incoming: &[Option<&'static ComponentType>],
        outgoing: &[TypeId],
    ) -> Self {
        let from = store.archetype(source);
        let written = || incoming.iter().flatten().copied();
        let is_written = |id: TypeId| written().filter(|ty| ty.id == id).count();
        assert!(written().all(|ty| is_written(ty.id) == 1 && !outgoing.contains(&ty.id)));
        let gained: Vec<_> = written().filter(|ty| from.position(ty.id).is_none()).collect();
        let types = from
            .types()
            .filter(|ty| !outgoing.contains(&ty.id))
            .chain(gained.iter().copied())
            .collect();
        let target = store.archetype_of(types, from.is_meta);

        let (from, to) = (store.archetype(source), store.archetype(target));
        let column = |ty: &ComponentType| to.position(ty.id).map(|column| column as u32);
        let (mut moves, mut losses, mut drops) = (Vec::new(), Vec::new(), false);
        for (ty, from) in from.types().zip(0..) {
            match column(ty) {
                Some(to) if is_written(ty.id) == 0 => moves.push((from, to)),
                successor => {
                    losses.push((from, successor));
                    drops |= ty.drop.is_some();
                }
            }
        }
        Self {
            source,
            target,
            writes: incoming.iter().map(|ty| ty.and_then(column)).collect(),
            moves: moves.into(),
            losses: losses.into(),
            fresh: gained.into_iter().filter_map(column).collect(),
            drops,
        }
    }

    /// Whether it starts from nothing, and so writes every column of its target.
    #[inline(always)]
    pub(super) fn is_spawn(&self) -> bool {
        self.source <= EMPTY_META
    }

    #[inline(always)]
    pub fn target(&self) -> u32 {
        self.target
    }
}

/// A transfer is used only with the store that it was made for, or a clone of that.
impl Store {
    /// Takes the entity at `location` through `transfer`.
    #[inline(always)]
    pub(crate) fn transfer(
        &mut self,
        location: Location,
        transfer: &Transfer,
        write: impl FnOnce(&mut RowWriter<'_>),
    ) {
        let row = location.row as usize;
        assert!(
            location.archetype == transfer.source
                && row < self.archetype(transfer.source).entities.len()
        );
        RowWriter::stage(self.archetype_mut(transfer.target), transfer, 0, write);
        // SAFETY: the row is in use, and the values are staged.
        unsafe {
            if transfer.source == transfer.target {
                self.replace(row, transfer)
            } else {
                self.migrate(row, transfer)
            }
        }
    }

    /// # Safety
    /// `row` is in use, and the transfer's values are staged.
    unsafe fn replace(&mut self, row: usize, transfer: &Transfer) {
        let archetype = &mut self.archetypes[transfer.source as usize];
        let spare = archetype.entities.len();
        for (column, _) in &transfer.losses {
            let column = &mut archetype.columns[*column as usize];
            column.stamps.get_mut().touch(row, self.now);
            // SAFETY: the row holds the old value, and the spare one the new.
            unsafe { column.displace(row, spare) };
        }
        // SAFETY: `displace` left the old values in the spare row.
        unsafe { drop_displaced(archetype, transfer) }
    }

    /// # Safety
    /// `row` is in use in the source, and the transfer's values are staged.
    unsafe fn migrate(&mut self, row: usize, transfer: &Transfer) {
        let tables =
            self.archetypes.get_disjoint_mut([transfer.source as usize, transfer.target as usize]);
        let [source, target] = tables.expect("a migration is between two archetypes");
        let (last, new_row) = (source.entities.len() - 1, target.entities.len());
        target.spawn_tick = 0;
        let (sources, targets) = (&mut source.columns[..], &mut target.columns[..]);
        for &(from, to) in &transfer.moves {
            // SAFETY: the transfer found these columns in these archetypes.
            let (from, to) = unsafe {
                (sources.get_unchecked_mut(from as usize), targets.get_unchecked_mut(to as usize))
            };
            to.stamps.get_mut().push(new_row, from.stamps.get_mut().swap_remove(row, last));
            // SAFETY: both rows are in use, the columns are of one type, and staging made room.
            unsafe { from.extract(row, last, to, new_row) }
        }
        for &(from, successor) in &transfer.losses {
            let from = &mut sources[from as usize];
            let stamp = Stamp { changed: self.now, ..from.stamps.get_mut().swap_remove(row, last) };
            if let Some(to) = successor {
                targets[to as usize].stamps.get_mut().push(new_row, stamp);
            }
            // SAFETY: both rows are in use.
            unsafe { from.displace(row, last) }
        }
        for column in &transfer.fresh {
            targets[*column as usize].stamps.get_mut().push(new_row, Stamp::at(self.now));
        }
        let entity = source.entities.swap_remove(row);
        target.entities.push(entity);
        if let Some(moved) = source.entities.get(row) {
            self.locations
                .relocate(*moved, Location { archetype: transfer.source, row: row as u32 });
        }
        self.locations
            .relocate(entity, Location { archetype: transfer.target, row: new_row as u32 });
        // SAFETY: `displace` left the old values in what was the last row, and is now the spare one.
        unsafe { drop_displaced(source, transfer) }
    }

    /// Removes the entity at `location`, and drops its values.
    #[inline]
    pub(crate) fn despawn(&mut self, location: Location) {
        let (archetype, row) =
            (&mut self.archetypes[location.archetype as usize], location.row as usize);
        self.locations.vacate(archetype.entities.swap_remove(row));
        if let Some(moved) = archetype.entities.get(row) {
            self.locations.relocate(*moved, location);
        }
        let last = archetype.entities.len();
        if archetype.needs_drop {
            // SAFETY: both rows were in use, and the last no longer is.
            return unsafe { drop_row(archetype, row, last) };
        }
        for column in &mut archetype.columns {
            column.stamps.get_mut().swap_remove(row, last);
            // SAFETY: both rows were in use.
            unsafe { column.overwrite(row, last) }
        }
    }
}

/// # Safety
/// Both rows hold values, and `last` lies just past the rows in use.
unsafe fn drop_row(archetype: &mut Archetype, row: usize, last: usize) {
    for column in &mut archetype.columns {
        column.stamps.get_mut().swap_remove(row, last);
        // SAFETY: both rows hold values.
        unsafe { column.displace(row, last) }
    }
    for column in &archetype.columns {
        // SAFETY: `displace` left the value there, past the rows in use.
        unsafe { column.drop_rows(last, 1) }
    }
}

/// Destructors run last, so one that panics leaves the tables whole.
///
/// # Safety
/// The spare row of `source` holds the values that `transfer` replaced or removed.
#[inline(always)]
unsafe fn drop_displaced(source: &Archetype, transfer: &Transfer) {
    if transfer.drops {
        for (column, _) in &transfer.losses {
            // SAFETY: the caller vouches for the value, and the spare row is not in use.
            unsafe { source.columns[*column as usize].drop_rows(source.entities.len(), 1) }
        }
    }
}
