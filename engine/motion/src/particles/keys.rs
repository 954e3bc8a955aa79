//! Values that change over a particle's life.

use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::state::State;

/// Values at shares of a particle's life, in order from 0 for its birth to 1 for its end. Between
/// two it changes evenly, and beyond the first and last it stays. It is collected from pairs.
#[derive(State, Clone, Debug, PartialEq)]
pub struct Keys<T>(Option<Arc<[(f32, T)]>>);

impl<T: Copy> Keys<T> {
    /// The value at this share of a life, unless there are no keys.
    #[inline]
    pub(super) fn at(&self, share: f32, mix: impl Fn(T, T, f32) -> T) -> Option<T> {
        let keys = self.0.as_deref()?;
        Some(match keys.iter().position(|(at, _)| *at > share) {
            Some(0) => keys[0].1,
            Some(next) => {
                let [(start, from), (end, to)] = [keys[next - 1], keys[next]];
                mix(from, to, (share - start) / (end - start))
            }
            None => keys[keys.len() - 1].1,
        })
    }

    pub(super) fn check(&self, what: &str, is_valid: impl Fn(T) -> bool) -> Result<(), Error> {
        let keys = self.0.as_deref().unwrap_or_default();
        let shares = keys.iter().map(|(at, _)| *at);
        if !(shares.clone().is_sorted() && shares.clone().all(|at| (0.0..=1.0).contains(&at))) {
            let shares: Vec<f32> = shares.collect();
            return Err(Error::invalid(format!(
                "{what} are at {shares:?}, but must be in order from 0 to 1"
            )));
        }
        let Some((at, _)) = keys.iter().find(|(_, value)| !is_valid(*value)) else { return Ok(()) };
        Err(Error::invalid(format!("{what} have a value that is not finite at {at}")))
    }
}

/// No keys, which change nothing.
impl<T> Default for Keys<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> FromIterator<(f32, T)> for Keys<T> {
    fn from_iter<I: IntoIterator<Item = (f32, T)>>(keys: I) -> Self {
        let keys: Arc<[_]> = keys.into_iter().collect();
        Self((!keys.is_empty()).then_some(keys))
    }
}
