//! The searches of `cargo flipstage explore`, which spend a budget of their own, show their progress,
//! and go on where they were stopped.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{env, fs};

use flipstage::state::hash;
use flipstage_core::host::sought_files;
use indicatif::{ProgressBar, ProgressStyle};

use super::Found;
use super::routes::SearchName;
use super::search::{Progress, Search, Until};
use crate::results::Stamp;
use crate::store;

/// The variable that holds the budget and the seed of a long search, with a space between them.
pub const LONG_SEARCH: &str = "FLIPSTAGE_EXPLORE";

const BETWEEN_SAVES: Duration = Duration::from_secs(5);

/// The files that the game has loaded on the way, as they were then.
type Assets = BTreeMap<String, Option<Stamp>>;

pub(super) fn request() -> Option<(u64, u64)> {
    let words = env::var(LONG_SEARCH).ok()?;
    let (ticks, seed) = words.split_once(' ')?;
    Some((ticks.parse().ok()?, seed.parse().ok()?))
}

/// As [`Search::go`], unless a long search is asked for.
#[expect(clippy::disallowed_methods, reason = "the clock says only when to save")]
pub(super) fn go(
    search: &mut Search<'_>,
    name: &SearchName,
    until: Until,
    budget: u64,
) -> Option<Found> {
    let Some((budget, seed)) = request() else { return search.go(until, budget) };
    search.seed = hash(&(search.seed, seed));
    let file = PathBuf::from(format!("{}-{seed}.json", name.progress.display()));
    let basis = hash(&(program_hash(), search.start.world().state_hash()));
    let is_unchanged = |(path, stamp): (&String, &_)| Stamp::of(path.as_ref()) == *stamp;
    let mut assets = Assets::new();
    match fs::read(&file).map(|bytes| serde_json::from_slice::<(u64, Assets, Progress)>(&bytes)) {
        Ok(Ok((old, loaded, progress))) if old == basis && loaded.iter().all(is_unchanged) => {
            tell(&format!("{}: going on after {} ticks", name.title, progress.ticks));
            (search.state, assets) = (progress, loaded);
        }
        Ok(_) => tell(&format!("{}: the game has changed, so the search starts again", name.title)),
        Err(_) => {}
    }
    let mut save = |progress: &Progress| {
        for path in sought_files() {
            assets.entry(path.to_string_lossy().into()).or_insert_with(|| Stamp::of(&path));
        }
        let json = serde_json::to_vec(&(basis, &assets, progress));
        let json = json.expect("its keys are numbers and text");
        _ = store::write(&file, &json).inspect_err(|error| tell(&format!("warning: {error}")));
    };
    let style =
        ProgressStyle::with_template("{prefix} {wide_bar} {human_pos} ticks, {msg}, {eta} left");
    let bar = ProgressBar::new(budget).with_style(style.expect("the template is right"));
    let bar = bar.with_prefix(name.name.clone()).with_position(search.state.ticks);
    let summary = |it: &Progress| {
        let (met, wishes) = (it.met.iter().flatten().count(), it.met.len());
        format!("{} cells, {met} of {wishes} goals", it.archive.cells.len())
    };
    let mut saved = Instant::now();
    let searched = search.advance(Until::Passed, budget, &mut |progress| {
        bar.set_position(progress.ticks);
        bar.set_message(summary(progress));
        if saved.elapsed() > BETWEEN_SAVES {
            save(progress);
            saved = Instant::now();
        }
    });
    bar.finish_and_clear();
    if searched.is_ok() {
        save(&search.state);
    }
    tell(&format!("{}: {} ticks, {}", name.title, search.state.ticks, summary(&search.state)));
    search.conclude(searched)
}

/// The test runner does not hold this back, as it would with `eprintln!`.
pub(super) fn tell(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Cells and hints are code, so an archive is of use only to the program that made it.
fn program_hash() -> u64 {
    static HASH: OnceLock<u64> = OnceLock::new();
    *HASH.get_or_init(|| {
        let mut hasher = DefaultHasher::new();
        hasher.write(&env::current_exe().and_then(fs::read).unwrap_or_default());
        hasher.finish()
    })
}
