use std::fs;

use flipstage::asset::Asset;
use flipstage::prelude::*;
use tempfile::TempDir;

use super::*;

#[test]
fn a_changed_file_reaches_loops_music_and_later_one_shots() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("hum.wav");
    fs::write(&path, wav(48_000, &[1_001; TICK])).unwrap();
    let hum = Sound::load(&path).unwrap();
    let mut play = flipstage_golden::play!(game().spawn((SoundLoop::new(&hum), Music::new(&hum))));
    play.ticks(1);
    fs::write(&path, wav(48_000, &[8_192; TICK + 1])).unwrap();
    play.reload_assets();
    let mut silent = game().start(0).unwrap();
    let before = silent.world().state_hash();
    silent.reload_assets().unwrap();
    assert_eq!(silent.world().state_hash(), before);
    play.world_mut().play_sound(&hum);
    let mix: Vec<Frame> = play.ticks(1).soundtrack().mix().collect();
    assert_eq!([mix[GLIDE][0], mix[TICK + GLIDE][0]], [2_002.0 / 32_768.0, 0.75]);
}
