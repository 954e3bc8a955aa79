use std::fs;
use std::process::ExitCode;

use flipstage::prelude::*;
use flipstage::run::CommandLine;
use tempfile::TempDir;

use super::*;

fn run(flags: &[&str]) -> ExitCode {
    let cue = Sound::stereo("click", 48_000, [[0.5, -1.0], [1.0, 0.25]]).unwrap();
    let click = move |time: Res<Time>, mut commands: Commands| {
        if time.ticks() == 2 {
            commands.play_sound(&cue);
        }
    };
    CommandLine::new("clicks", [&["--headless"], flags].concat()).run(game().systems(click))
}

#[test]
fn the_wav_flag_writes_the_mix_with_or_without_a_movie() {
    let folder = TempDir::new().unwrap();
    let [file, movie] = ["mix.wav", "run.png"].map(|name| folder.path().join(name));
    let mut samples = [0_i16; 2 * 3 * TICK];
    samples[2 * TICK..][..4].copy_from_slice(&[16_384, -32_768, 32_767, 8_192]);
    let data = chunk("data", samples.map(i16::to_le_bytes).as_flattened());
    let wanted = riff(&[chunk("fmt ", &format(1, 2, 48_000, 16)), data]);
    for more in [&[][..], &["--movie", movie.to_str().unwrap()]] {
        let flags = [&["--ticks", "3", "--wav", file.to_str().unwrap()], more].concat();
        assert_eq!(run(&flags), ExitCode::SUCCESS);
        assert!(fs::read(&file).unwrap() == wanted);
        fs::remove_file(&file).unwrap();
    }
}

#[test]
fn a_wav_that_cannot_be_written_fails_before_the_run_and_keeps_the_old_file() {
    let folder = TempDir::new().unwrap();
    let paths = ["mix.wav", "absent/mix.wav"].map(|name| folder.path().join(name));
    let [file, astray] = paths.each_ref().map(|path| path.to_str().unwrap());
    fs::write(file, "old").unwrap();
    assert_eq!(run(&["--wav", astray]), ExitCode::FAILURE);
    assert_eq!(run(&["--wav", file, "--ticks", "99999999"]), ExitCode::FAILURE);
    assert_eq!(run(&["--wav", file, "--png", file]), ExitCode::from(2));
    assert_eq!(fs::read(file).unwrap(), b"old");
}
