//! Which files a development build has read, and whether they have changed since.

use std::any::Any;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::{Asset, AssetError, AssetFile};

const IS_WATCHING: bool = cfg!(all(dev_build, not(target_family = "wasm")));

/// How many versions of an asset are still recognised: the first, and the latest few. A rewind can
/// bring back an older one.
const MOST_VERSIONS: usize = 8;

thread_local! {
    /// A game stays on one thread, and tests on others should not see its files.
    static WATCHED: RefCell<Vec<Watched>> = const { RefCell::new(Vec::new()) };
}

pub(super) type AnyAsset = Arc<dyn Any + Send + Sync>;

/// When a file was last written and how long it is, if it is there.
type Stamp = Option<(SystemTime, u64)>;

/// The files that were opened for one asset.
#[derive(Clone, Default)]
pub(super) struct Trail(Arc<Mutex<Vec<(PathBuf, Stamp)>>>);

impl Trail {
    pub fn note(&self, path: &Path) {
        if IS_WATCHING {
            let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            files.push((path.to_owned(), stamp(path)));
        }
    }

    fn take(&self) -> Vec<(PathBuf, Stamp)> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn stamp(path: &Path) -> Stamp {
    let about = std::fs::metadata(path).ok()?;
    Some((about.modified().ok()?, about.len()))
}

#[derive(Clone)]
struct Watched {
    /// The first is the asset's own.
    files: Vec<(PathBuf, Stamp)>,
    /// The last is the current one.
    versions: Vec<AnyAsset>,
    read: fn(&Path, &Trail) -> Result<AnyAsset, AssetError>,
    is_same: fn(&AnyAsset, &AnyAsset) -> bool,
}

impl Watched {
    fn add_version(&mut self, asset: AnyAsset) {
        if self.versions.last().is_some_and(|last| (self.is_same)(last, &asset)) {
            return;
        }
        if self.versions.len() == MOST_VERSIONS {
            self.versions.remove(1);
        }
        self.versions.push(asset);
    }

    fn is_stale(&self, look: Look) -> bool {
        let was_there = self.files[0].1.is_some();
        (look == Look::AtContent && was_there)
            || self.files.iter().any(|(path, known)| stamp(path) != *known)
    }
}

pub(super) fn load<T: Asset>(path: &Path) -> Result<T, AssetError> {
    let trail = Trail::default();
    let asset: T = T::read(&AssetFile::open(path, &trail)?)?;
    watch(&asset, &trail);
    Ok(asset)
}

/// Watches an asset that came from these files, its own first.
pub(super) fn adopt<T: Asset>(asset: &T, paths: &mut dyn Iterator<Item = PathBuf>) {
    let trail = Trail::default();
    paths.for_each(|path| trail.note(&path));
    watch(asset, &trail);
}

fn watch<T: Asset>(asset: &T, trail: &Trail) {
    if IS_WATCHING {
        register(Watched {
            files: trail.take(),
            versions: vec![Arc::new(asset.clone())],
            read: |path, trail| Ok(Arc::new(T::read(&AssetFile::open(path, trail)?)?)),
            is_same: |one, other| one.downcast_ref::<T>() == other.downcast_ref::<T>(),
        });
    }
}

fn register(mut new: Watched) {
    if new.files.is_empty() {
        return;
    }
    WATCHED.with_borrow_mut(|watched| {
        let kind = |it: &Watched| Any::type_id(&*it.versions[0]);
        let is_known =
            |it: &&mut Watched| it.files[0].0 == new.files[0].0 && kind(it) == kind(&new);
        match watched.iter_mut().find(is_known) {
            Some(known) => {
                known.files = new.files;
                known.add_version(new.versions.remove(0));
            }
            None => watched.push(new),
        }
    });
}

/// How hard to look for a change.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Look {
    /// Cheap enough to do several times a second.
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    AtDates,
    AtContent,
}

/// Reads each changed asset again. One that fails stays as it was, and gives one of the errors.
pub(crate) fn refresh(look: Look) -> Vec<AssetError> {
    let mut errors: Vec<AssetError> = Vec::new();
    // Reading may load further assets, so the list is not borrowed meanwhile.
    for index in 0..WATCHED.with_borrow(Vec::len) {
        let stale = |all: &Vec<Watched>| all[index].is_stale(look).then(|| all[index].clone());
        let Some(mut watched) = WATCHED.with_borrow(stale) else { continue };
        let trail = Trail::default();
        match (watched.read)(&watched.files[0].0, &trail) {
            Ok(asset) => watched.add_version(asset),
            Err(error) if errors.contains(&error) => {}
            Err(error) => errors.push(error),
        }
        watched.files = trail.take();
        WATCHED.with_borrow_mut(|all| all[index] = watched);
    }
    errors
}

/// The versions of each asset that has more than one, oldest first.
pub(super) fn histories() -> Vec<Vec<AnyAsset>> {
    WATCHED.with_borrow(|watched| {
        watched.iter().filter(|it| it.versions.len() > 1).map(|it| it.versions.clone()).collect()
    })
}
