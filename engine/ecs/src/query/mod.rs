//! Queries: typed views of the entities that have some components.

mod cache;
mod data;
mod filter;
mod iter;
mod matches;
mod mutation;
mod related;

use std::marker::PhantomData;
use std::num::NonZero;

pub(crate) use cache::MatchCache;
pub use data::{Has, QueryData, ReadOnlyData};
pub use filter::{Added, Changed, Not, Or, QueryFilter, With, Without};
pub use iter::QueryIter;
use matches::Entry;
pub(crate) use matches::{Matches, View, passes};
pub use mutation::Mut;
pub use related::Related;

use crate::access::{self, Access, Verdict};
use crate::storage::{Location, Store, Tick};
use crate::type_name::short_name;
use crate::{Entity, Error, ErrorKind, Holders, Relation};

/// The entities that have the data `D` and pass the filter `F`, in a fixed order: archetypes as
/// they were created, then rows.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Health(i32);
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Poisoned;
/// system!(
///     fn poison(mut victims: Query<&mut Health, With<Poisoned>>) {
///         for health in &mut victims {
///             health.0 -= 1;
///         }
///     }
/// );
///
/// let mut world = World::new();
/// let victim = world.spawn((Health(3), Poisoned));
/// world.spawn(Health(3));
/// world.add_systems(Update, poison).update()?;
/// let healths = world.query::<&Health>();
/// assert_eq!((healths.count(), healths.get(victim).unwrap().0), (2, 2));
/// # Ok::<(), Error>(())
/// ```
pub struct Query<'w, D, F = ()> {
    view: View<'w>,
    matches: &'w Matches,
    /// Invariant, since the table was made for exactly these types.
    types: PhantomData<fn(D, F) -> (D, F)>,
}

/// Where a matching entity is, and the offset of its archetype's entry in the table.
#[derive(Clone, Copy, Default)]
struct Found {
    location: Location,
    offset: u32,
}

/// What a query of `D` yields without writing.
type Seen<'a, D> = <<D as QueryData>::ReadOnly as QueryData>::Item<'a>;

impl<'w, D: QueryData, F: QueryFilter> Query<'w, D, F> {
    /// Visits the entities, reading only.
    #[inline]
    pub fn iter(&self) -> QueryIter<'_, D::ReadOnly, F> {
        // SAFETY: the read-only form has the same columns, and `&self` keeps the writing one away.
        unsafe { QueryIter::new(self.view, self.matches, Self::STRIDE) }
    }

    /// Visits the entities. Each `&mut T` that is handed out counts as a change.
    #[inline]
    pub fn iter_mut(&mut self) -> QueryIter<'_, D, F> {
        // SAFETY: the table is this query's, and `&mut self` keeps every other item away.
        unsafe { QueryIter::new(self.view, self.matches, Self::STRIDE) }
    }

    /// One entity's data, or `None` if it is dead or does not match.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<Seen<'_, D>> {
        // SAFETY: as in `iter`.
        self.find(entity).map(|found| unsafe { self.item::<D::ReadOnly>(found) })
    }

    /// Like [`get`](Self::get), for writing.
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<D::Item<'_>> {
        // SAFETY: as in `iter_mut`.
        self.find(entity).map(|found| unsafe { self.item::<D>(found) })
    }

    /// Several entities' data at once.
    ///
    /// # Errors
    /// If one does not match, or is named twice.
    pub fn get_many_mut<const N: usize>(
        &mut self,
        entities: [Entity; N],
    ) -> Result<[D::Item<'_>; N], Error> {
        let mut found = [Found::default(); N];
        for (index, entity) in entities.iter().enumerate() {
            if entities[..index].contains(entity) {
                return Err(Error::new(
                    ErrorKind::Conflict,
                    format!("entity {entity} was asked for twice at once"),
                ));
            }
            found[index] = self
                .find(*entity)
                .ok_or_else(|| Self::no_match(&format!("does not match entity {entity}")))?;
        }
        // SAFETY: as in `iter_mut`, and the entities are distinct.
        Ok(found.map(|found| unsafe { self.item::<D>(found) }))
    }

    /// Whether the entity is alive and matches.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.find(entity).is_some()
    }

    /// Whether no entity matches.
    pub fn is_empty(&self) -> bool {
        self.entities().next().is_none()
    }

    /// How many entities match. Only `Added` and `Changed` make it look at each.
    pub fn count(&self) -> usize {
        if F::BY_ROW { self.entities().count() } else { self.entities().size_hint().0 }
    }

    /// The data of the one entity that matches.
    ///
    /// # Errors
    /// If there are none, or several.
    pub fn single(&self) -> Result<Seen<'_, D>, Error> {
        // SAFETY: as in `iter`.
        self.find_single().map(|found| unsafe { self.item::<D::ReadOnly>(found) })
    }

    /// Like [`single`](Self::single), for writing.
    pub fn single_mut(&mut self) -> Result<D::Item<'_>, Error> {
        // SAFETY: as in `iter_mut`.
        self.find_single().map(|found| unsafe { self.item::<D>(found) })
    }

    /// Like [`single_mut`](Self::single_mut), but the data outlives the query.
    pub fn into_single(self) -> Result<D::Item<'w>, Error> {
        // SAFETY: the query is used up, so this is its only item.
        self.find_single().map(|found| unsafe { self.item::<D>(found) })
    }

    /// The matching entities that hold an `R` aimed at `target`, in the order they came to.
    pub fn related_to<R: Relation>(&self, target: Entity) -> impl Iterator<Item = Seen<'_, D>> {
        // No system can write a relationship in place, so reading one needs no declared access.
        let holders = self.view.store.get::<Holders<R>>(target);
        holders.into_iter().flat_map(Holders::iter).filter_map(|holder| self.get(holder))
    }

    /// Calls `visit` once for each unordered pair of entities, the earlier one first.
    pub fn for_each_pair(&mut self, mut visit: impl FnMut(D::Item<'_>, D::Item<'_>)) {
        let rows: Vec<_> = self.entities().filter_map(|entity| self.find(entity)).collect();
        for (index, first) in rows.iter().enumerate() {
            for second in &rows[index + 1..] {
                // SAFETY: as in `iter_mut`. The rows differ, and no item outlives the call.
                unsafe { visit(self.item::<D>(*first), self.item::<D>(*second)) }
            }
        }
    }

    /// Calls `work` for each entity on all cores, and returns the results in query order.
    ///
    /// Each call has its entity to itself and `work` is `Fn`, so short of interior mutability the
    /// outcome cannot depend on the number of threads. Starting them costs tens of microseconds.
    pub fn par_map<'a, R: Send>(&'a mut self, work: impl Fn(D::Item<'a>) -> R + Sync) -> Vec<R>
    where
        D::Item<'a>: Send,
    {
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
        crate::parallel::map(self.iter_mut().collect(), threads, &work)
    }

    const STRIDE: usize = 1 + F::WIDTH + D::WIDTH;

    pub(crate) const ACCESS: Access = Access::Query(&Access::All(&[D::ACCESS, F::ACCESS]));

    /// `into_iter().for_each(visit)`, without setting up an iterator where none is needed.
    #[inline(always)]
    pub(crate) fn visit_all(self, mut visit: impl FnMut(D::Item<'w>)) {
        if F::BY_ROW {
            return self.into_iter().for_each(visit);
        }
        let step = |(), item| visit(item);
        // SAFETY: the table is this query's, and the query is used up.
        unsafe {
            iter::fold_archetypes::<D, F, ()>(self.view, self.matches, Self::STRIDE, (), step)
        }
    }

    /// A query for one use, which may write.
    #[track_caller]
    pub(crate) fn writing(store: &'w mut Store, since: Tick) -> Self {
        const { Verdict::of(&[Self::ACCESS]).enforce() };
        if let Err(error) = access::check(&[Self::ACCESS]) {
            panic!("{}: {error}", short_name::<Self>());
        }
        // SAFETY: the store is borrowed exclusively, and the query does not conflict with itself.
        unsafe { Self::of_world(store, since) }
    }

    /// A query for one use, which only reads.
    pub(crate) fn reading(store: &'w Store, since: Tick) -> Self
    where
        D: ReadOnlyData,
    {
        const { Verdict::of(&[Self::ACCESS]).enforce() };
        // SAFETY: nothing writes during a plain borrow of the store, and neither does this.
        unsafe { Self::of_world(store, since) }
    }

    /// # Safety
    /// For `'w`, nothing else writes what this query reads, or uses what it writes.
    unsafe fn of_world(store: &'w Store, since: Tick) -> Self {
        let matches = MatchCache::find(store, F::WIDTH + D::WIDTH, matches::locate::<D, F>);
        let view = View::new(store, since, store.now);
        Self { view, matches, types: PhantomData }
    }

    /// # Safety
    /// As for `of_world`, and `matches` has only ever served these types and this store.
    #[inline(always)]
    pub(crate) unsafe fn cached(view: View<'w>, matches: &'w mut Matches) -> Self {
        matches.refresh::<D, F>(view.store);
        Self { view, matches, types: PhantomData }
    }

    fn entities(&self) -> QueryIter<'_, Entity, F> {
        // SAFETY: `Entity` uses no column.
        unsafe { QueryIter::new(self.view, self.matches, Self::STRIDE) }
    }

    #[inline(always)]
    fn find(&self, entity: Entity) -> Option<Found> {
        let location = self.view.store.locations.of_game(entity)?;
        // SAFETY: there is an offset for each archetype, since none is made while a query lives.
        let offset = unsafe { *self.matches.offsets.get_unchecked(location.archetype as usize) };
        let found = (offset != matches::ABSENT).then_some(Found { location, offset })?;
        // SAFETY: the entry is this filter's for that archetype, and the query may read the stamps.
        let passes = !F::BY_ROW || unsafe { F::test(self.entry(found), location.row as usize) };
        passes.then_some(found)
    }

    /// # Safety
    /// This query found the entity.
    #[inline(always)]
    unsafe fn entry(&self, Found { location, offset }: Found) -> Entry<'w, '_> {
        // SAFETY: the entry at that offset is that archetype's.
        unsafe { self.view.entry_of(location.archetype, &self.matches.table, offset as usize) }
    }

    fn find_single(&self) -> Result<Found, Error> {
        let mut entities = self.entities();
        match (entities.next().and_then(|entity| self.find(entity)), entities.count()) {
            (Some(found), 0) => Ok(found),
            (first, more) => Err(Self::no_match(&format!(
                "should match one entity, but matches {}",
                first.iter().count() + more
            ))),
        }
    }

    /// # Safety
    /// `find` gave the position, `T` is `D` or its read-only form, and no other item conflicts.
    #[inline(always)]
    unsafe fn item<'a, T: QueryData>(&self, found: Found) -> T::Item<'a>
    where
        'w: 'a,
    {
        // SAFETY: the data's columns follow the filter's, and the caller vouches for the rest.
        unsafe {
            let (fetch, row) =
                (T::open(self.entry(found).skip(F::WIDTH)), found.location.row as usize);
            T::touch(fetch, row);
            T::item(fetch, row)
        }
    }

    fn no_match(complaint: &str) -> Error {
        let (data, filter) = (short_name::<D>(), short_name::<F>());
        let filter = if filter == "()" { String::new() } else { format!(", {filter}") };
        Error::new(ErrorKind::NoMatch, format!("`Query<{data}{filter}>` {complaint}"))
    }
}

impl<'w, D: QueryData, F: QueryFilter> IntoIterator for Query<'w, D, F> {
    type Item = D::Item<'w>;
    type IntoIter = QueryIter<'w, D, F>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        // SAFETY: the table is this query's, and the query is used up.
        unsafe { QueryIter::new(self.view, self.matches, Self::STRIDE) }
    }
}

impl<'a, D: QueryData, F: QueryFilter> IntoIterator for &'a Query<'_, D, F> {
    type Item = Seen<'a, D>;
    type IntoIter = QueryIter<'a, D::ReadOnly, F>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, D: QueryData, F: QueryFilter> IntoIterator for &'a mut Query<'_, D, F> {
    type Item = D::Item<'a>;
    type IntoIter = QueryIter<'a, D, F>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
