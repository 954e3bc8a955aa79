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

#[test]
fn sounds_that_are_alike_follow_their_own_files() {
    let folder = TempDir::new().unwrap();
    let paths = ["a.wav", "b.wav"].map(|name| folder.path().join(name));
    paths.iter().for_each(|path| fs::write(path, wav(48_000, &[1])).unwrap());
    let [a, b] = paths.each_ref().map(|path| Sound::load(path).unwrap());
    let mut stage = game().spawn((SoundLoop::new(a), Music::new(b))).start(0).unwrap();
    fs::write(&paths[0], wav(8_000, &[1])).and(fs::write(&paths[1], wav(16_000, &[1]))).unwrap();
    stage.reload_assets().unwrap();
    let playing = stage.world().query::<(&SoundLoop, &Music)>();
    let (hum, tune) = playing.single().unwrap();
    assert_eq!((hum.sound.rate(), tune.sound.rate()), (8_000, 16_000));
}
