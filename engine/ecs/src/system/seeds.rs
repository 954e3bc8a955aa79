//! Where the generators of a world's systems come from.
//!
//! A generator follows from the world's seed, its system's name without the path, and a number that
//! tells namesakes apart. Goldens and replays depend on that, so it never changes.

use std::any::TypeId;

use flipstage_state::hash;
use rustc_hash::FxHashMap;

use super::Adjustment;
use crate::type_name::shorten;
use crate::{Error, ErrorKind, Rng};

#[derive(Clone)]
pub(crate) struct Seeds {
    pub seed: u64,
    /// How many generators went to systems of each name, so that no two get the same.
    taken: FxHashMap<String, u64>,
    /// The generators that namesakes may still exchange, as they were handed out.
    open: Vec<Claim>,
    /// The names that have gained a namesake since the last `settle`.
    contested: Vec<String>,
}

#[derive(Clone)]
struct Claim {
    name: String,
    owner: Owner,
    rng: Rng,
}

/// The function that a generator goes to.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub path: &'static str,
    pub signature: &'static str,
    pub id: TypeId,
}

impl Owner {
    fn rank(&self) -> (&'static str, String) {
        (self.path, shorten(self.signature))
    }
}

impl Seeds {
    pub fn new(seed: u64) -> Self {
        Self { seed, taken: FxHashMap::default(), open: Vec::new(), contested: Vec::new() }
    }

    /// Deals out the generators of namesakes by their paths, so that the order in which they were
    /// added does not matter. `adjust` reaches every function of the world.
    pub fn settle(&mut self, mut adjust: impl FnMut(&mut Adjustment<'_>)) -> Result<(), Error> {
        for name in std::mem::take(&mut self.contested) {
            let mut unused = Vec::new();
            adjust(&mut Adjustment::Reseed(&mut |rng| {
                unused.push(rng.clone());
                None
            }));
            self.open.retain(|claim| unused.contains(&claim.rng));
            let mut claims: Vec<_> = self.open.iter_mut().filter(|own| own.name == name).collect();
            let mut ranked: Vec<_> =
                claims.iter().map(|own| (own.owner, own.rng.clone())).collect();
            ranked.sort_by_cached_key(|(owner, _)| owner.rank());
            let are_alike =
                |one: &Owner, other: &Owner| one.id != other.id && one.rank() == other.rank();
            if ranked.windows(2).any(|pair| are_alike(&pair[0].0, &pair[1].0)) {
                return Err(indistinct(&name));
            }
            adjust(&mut Adjustment::Reseed(&mut |rng| {
                ranked.iter().position(|(_, held)| held == rng).map(|rank| claims[rank].rng.clone())
            }));
            claims.iter_mut().zip(ranked).for_each(|(claim, (owner, _))| claim.owner = owner);
        }
        Ok(())
    }

    /// Has each generator so far stay with its system, whatever namesake is added later.
    pub fn close(&mut self) {
        self.open.clear();
    }
}

fn indistinct(name: &str) -> Error {
    let message = format!(
        "two closures `{name}` have the same parameters, with a `Local<Rng>`, so nothing keeps each \
         one's numbers its own: make one of them a function"
    );
    Error::new(ErrorKind::Invalid, message)
}

pub struct Seeder<'a> {
    pub(super) seeds: &'a mut Seeds,
    pub(super) owner: Owner,
}

impl Seeder<'_> {
    pub(super) fn generator(&mut self) -> Rng {
        let (seeds, name) = (&mut *self.seeds, shorten(self.owner.path));
        let taken = seeds.taken.entry(name.clone()).or_default();
        *taken += 1;
        let rng = Rng::new(hash(&(seeds.seed, &name, *taken)));
        if seeds.open.iter().any(|claim| claim.name == name && claim.owner.id != self.owner.id) {
            seeds.contested.push(name.clone());
        }
        seeds.open.push(Claim { name, owner: self.owner, rng: rng.clone() });
        rng
    }
}
