//! Which files a development build has read, and whether they have changed since.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::{Asset, AssetFile};
use crate::Error;
use crate::draw::Sprite;

const IS_WATCHING: bool = cfg!(all(dev_build, not(target_family = "wasm")));

/// How many versions of an asset are still recognised: the first, and the latest few. A rewind can
/// bring back an older one.
const MOST_VERSIONS: usize = 8;

thread_local! {
    /// A game stays on one thread, and tests on others should not see its files.
    static WATCHED: RefCell<Vec<Watched>> = const { RefCell::new(Vec::new()) };
}

pub(super) type AnyAsset = Arc<dyn Version>;

/// An asset of any type.
pub(super) trait Version: Any + Send + Sync {
    fn follow(&self, sprite: &Sprite, newer: &dyn Version) -> Option<Sprite>;
}

impl<T: Asset> Version for T {
    fn follow(&self, sprite: &Sprite, newer: &dyn Version) -> Option<Sprite> {
        self.follow_sprite(sprite, newer.downcast_ref()?)
    }
}

impl dyn Version {
    pub fn downcast_ref<T: Asset>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// When a file was last written and how long it is, if it is there.
type Stamp = Option<(SystemTime, u64)>;

/// The files that were looked for through one file, and that one first.
#[derive(Clone, Default)]
pub(super) struct Trail {
    own: Arc<Mutex<Vec<(PathBuf, Stamp)>>>,
    /// That of the file which named this one.
    trunk: Option<Arc<Self>>,
}

impl Trail {
    /// For a file that this one's names.
    pub fn branch(&self) -> Self {
        Self { own: Arc::default(), trunk: Some(Arc::new(self.clone())) }
    }

    pub fn note(&self, path: &Path) {
        if IS_WATCHING {
            let stamp = stamp(path);
            for trail in successors(Some(self), |trail| trail.trunk.as_deref()) {
                let mut files = trail.own.lock().unwrap_or_else(PoisonError::into_inner);
                files.push((path.to_owned(), stamp));
            }
        }
    }

    fn files(&self) -> Vec<(PathBuf, Stamp)> {
        self.own.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn stamp(path: &Path) -> Stamp {
    let about = std::fs::metadata(path).ok()?;
    Some((about.modified().ok()?, about.len()))
}

#[derive(Clone)]
struct Watched {
    /// As it was asked for, since an asset may keep that for its messages.
    name: Arc<str>,
    /// The first is the asset's own.
    files: Vec<(PathBuf, Stamp)>,
    /// The last is the current one.
    versions: Vec<AnyAsset>,
    read: fn(&AssetFile) -> Result<AnyAsset, Error>,
    is_same: fn(&AnyAsset, &AnyAsset) -> bool,
    is_clone: fn(&AnyAsset, &AnyAsset) -> bool,
}

struct Change {
    name: Arc<str>,
    before: AnyAsset,
    now: AnyAsset,
}

impl Watched {
    /// If two files went different ways from values that do not know their files.
    fn confusion(&self, own: &Change, other: &Change) -> Option<Error> {
        let is_confused =
            (self.is_clone)(&own.before, &other.before) && !(self.is_same)(&own.now, &other.now);
        let cause = format_args!(
            "it was equal to `{}`, and both have changed, but the game's value does not tell which \
             file it came from: start the game again",
            other.name
        );
        is_confused.then(|| Error::invalid(cause.to_string()).cannot("load", &*own.name))
    }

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

/// Watches an asset that has just been read. If its file gave an equal one before, that one is
/// given back, so that all who hold this version of the file hold clones of one value.
pub(super) fn adopt<T: Asset>(asset: T, name: &Arc<str>, trail: &Trail) -> T {
    let files = trail.files();
    if files.is_empty() {
        return asset;
    }
    WATCHED.with_borrow_mut(|watched| {
        let is_known = |it: &&mut Watched| {
            it.name == *name
                && it.files[0].0 == files[0].0
                && it.versions[0].downcast_ref::<T>().is_some()
        };
        if let Some(known) = watched.iter_mut().find(is_known) {
            known.files = files;
            known.add_version(Arc::new(asset.clone()));
            return known
                .versions
                .last()
                .and_then(|it| it.downcast_ref())
                .cloned()
                .unwrap_or(asset);
        }
        watched.push(Watched {
            name: name.clone(),
            files,
            versions: vec![Arc::new(asset.clone())],
            read: |file| Ok(Arc::new(T::read(file)?)),
            is_same: |one, other| one.downcast_ref::<T>() == other.downcast_ref::<T>(),
            is_clone: |one, other| {
                let pair = one.downcast_ref::<T>().zip(other.downcast_ref());
                pair.is_some_and(|(one, other)| one.is_clone_of(other))
            },
        });
        asset
    })
}

/// How hard to look for a change.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// Cheap enough to do several times a second.
    AtDates,
    /// Every file is read again.
    AtContent,
}

/// Reads each changed asset again. One that fails stays as it was, and gives one of the errors.
pub fn refresh(look: Look) -> Vec<Error> {
    let mut errors = Vec::new();
    let mut changes: Vec<Change> = Vec::new();
    // Reading may load further assets, so the list is not borrowed meanwhile.
    for index in 0..WATCHED.with_borrow(Vec::len) {
        let stale = |all: &Vec<Watched>| all[index].is_stale(look).then(|| all[index].clone());
        let Some(mut watched) = WATCHED.with_borrow(stale) else { continue };
        let trail = Trail::default();
        let file = AssetFile::open(&watched.files[0].0, trail.clone());
        match file.and_then(|file| file.check_fetched().and_then(|()| (watched.read)(&file))) {
            Ok(now) => {
                let before = watched.versions[watched.versions.len() - 1].clone();
                if !(watched.is_same)(&before, &now) {
                    let change = Change { name: watched.name.clone(), before, now: now.clone() };
                    errors.extend(changes.iter().find_map(|it| watched.confusion(&change, it)));
                    changes.push(change);
                }
                watched.add_version(now);
            }
            Err(error) if errors.contains(&error) => {}
            Err(error) => errors.push(error),
        }
        watched.files = trail.files();
        WATCHED.with_borrow_mut(|all| all[index] = watched);
    }
    errors
}

/// The versions of each asset that has more than one, oldest first, under a number that it keeps.
pub(super) fn histories() -> BTreeMap<usize, Vec<AnyAsset>> {
    WATCHED.with_borrow(|watched| {
        let changed = watched.iter().enumerate().filter(|(_, it)| it.versions.len() > 1);
        changed.map(|(number, it)| (number, it.versions.clone())).collect()
    })
}
