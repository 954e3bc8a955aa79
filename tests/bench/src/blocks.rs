//! Building and exporting ten million blocks, against one million.

use std::fs;
use std::path::Path;
use std::time::Duration;

use flipstage_blocks::castle::mossy;
use flipstage_blocks::{Axis, Blocks, grid};

use crate::measure::{Stopwatch, Times};
use crate::row::{Row, Unit};

pub const ROWS: &[Row] =
    &[Row::new("blocks", "ours with a tenth of the blocks", A_BLOCK, |_| blocks()).of_one_size()];

const A_BLOCK: Unit = Unit { label: "ns a block", divisor: LARGE as f64 };
const SMALL: usize = 1_000_000;
const LARGE: usize = 10_000_000;
/// A round takes seconds, so there are fewer than for other rows.
const ROUNDS: usize = 3;
const MEMORY_LIMIT_MIB: u64 = 1024;

fn blocks() -> Times {
    let folder = std::env::temp_dir().join(format!("flipstage-bench-{}", std::process::id()));
    let mut rounds: [Vec<Duration>; 2] = Default::default();
    for _ in 0..ROUNDS {
        for (times, count) in rounds.iter_mut().zip([LARGE, SMALL]) {
            let mut stopwatch = Stopwatch::default();
            let made = stopwatch.time_thread(|| build_and_export(count, &folder));
            assert!((count..count + count / 4).contains(&made), "{made} blocks");
            let text = fs::metadata(folder.join("plain.mcfunction")).unwrap();
            assert!(text.len() >= ("setblock ~0 ~0 ~0 air\n".len() * made) as u64);
            fs::remove_dir_all(&folder).unwrap();
            times.push(stopwatch.elapsed().mul_f64(LARGE as f64 / made as f64));
        }
    }
    if let Some(peak) = peak_memory_mib() {
        eprintln!("blocks: the process peaked at {peak} MiB");
        assert!(peak < MEMORY_LIMIT_MIB);
    }
    let [ours, peer] = rounds.map(|mut times| *times.select_nth_unstable(ROUNDS / 2).1);
    Times { ours, peer }
}

/// Lays out at least `count` blocks as castles, weathers and turns them all, and saves them in each
/// of the four formats. It gives their number.
fn build_and_export(count: usize, folder: &Path) -> usize {
    let castle = mossy();
    let row = [&castle; 5];
    let rows = count.div_ceil(castle.len() * row.len());
    let mut realm: Blocks = grid(115, vec![row; rows]);
    realm = realm.substitute("stone_bricks", "cracked_stone_bricks", 0.1, 1);
    realm = realm.turn(1);
    realm = realm.center(Axis::X);

    let export = realm.export();
    export.save_setblocks(folder.join("plain.mcfunction")).unwrap();
    export.data_pack("bench:realm").unwrap().save(folder.join("pack")).unwrap();
    export.save_schematic(folder.join("realm.schem")).unwrap();
    export.save_structure(folder.join("realm.nbt")).unwrap();
    realm.len()
}

/// The most memory that was ever resident. Only Linux tells.
fn peak_memory_mib() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<u64>().ok()? / 1024)
}
