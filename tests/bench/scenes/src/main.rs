//! Prints a line for each scene, with tabs between its id, its goal, the median milliseconds of a tick
//! and its frame, that time in copies of a frame, and the last frame's hash.

use std::process::ExitCode;
use std::time::Instant;

#[allow(clippy::disallowed_methods, reason = "a benchmark has to read the clock")]
fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let filter = arguments.next().unwrap_or_default();
    let size = arguments.next().map_or(Ok(1), |size| size.parse());
    let chosen =
        Vec::from_iter(flipstage_scenes::ALL.iter().filter(|(id, ..)| id.contains(&filter)));
    let (Ok(size @ 1..=10), false) = (size, chosen.is_empty()) else {
        eprintln!("usage: flipstage-scenes [PART OF A SCENE'S ID] [SIZE FROM 1 TO 10]");
        return ExitCode::from(2);
    };
    let start = Instant::now();
    for (id, goal, build) in chosen {
        let (scene, copy, hash) = build(size).measure(id, &|| start.elapsed());
        println!("{id}\t{goal}\t{scene:.2}\t{:.1}\t{hash:016x}", scene / copy);
    }
    ExitCode::SUCCESS
}
