//! The `play` program, run as a person runs it, on a machine without a display.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use flipstage::draw::Frame;
use flipstage::replay::Replay;
use tempfile::TempDir;

const FLIGHT: &str = "0 tap Enter\n5 press Left\n20 press Up\n70 tap Space\n";

/// An empty working folder.
struct Folder(TempDir);

struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    /// With [`FLIGHT`] in `typed.replay`.
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("typed.replay", FLIGHT);
        folder
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_play"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn play(&self, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    fn headless(&self, flags: &str) -> Outcome {
        self.play(&format!("asteroids --headless {flags}"))
    }

    #[track_caller]
    fn hash(&self, flags: &str) -> String {
        self.headless(&format!("{flags} --hash")).exits(0, "").stdout
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }
}

impl Outcome {
    #[track_caller]
    fn exits(self, code: i32, phrase: &str) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        assert!(self.stderr.contains(phrase), "no {phrase:?} in {}", self.stderr);
        self
    }
}

/// What an animated PNG's control chunk says.
fn frame_count(movie: &[u8]) -> u32 {
    let chunk = movie.windows(4).position(|name| name == b"acTL").unwrap();
    u32::from_be_bytes(*movie[chunk + 4..].first_chunk().unwrap())
}

#[test]
fn every_listed_game_plays_its_demo_the_same_way_twice() {
    let folder = Folder::new();
    let list = folder.play("--list").exits(0, "").stdout;
    assert!(list.lines().any(|game| game == "asteroids"));
    for game in list.lines() {
        let run = || folder.play(&format!("{game} --headless --demo --hash")).exits(0, "").stdout;
        assert_eq!(run(), run(), "{game}");
    }
}

#[test]
fn help_names_every_flag() {
    let help = Folder::new().play("asteroids --help").exits(0, "").stdout;
    assert!(help.contains("Usage: play asteroids"), "{help}");
    for flag in "headless ticks seed replay demo record png movie hash dump".split(' ') {
        assert!(help.contains(&format!("--{flag} ")), "{flag}");
    }
}

#[test]
fn bad_usage_exits_with_2_and_names_the_mistake() {
    let folder = Folder::new();
    for (line, phrase) in [
        ("", "name a game"),
        ("astroids", "there is no game \"astroids\""),
        ("asteroids --headles", "--headless"),
        ("asteroids --ticks many", "expected a whole number"),
        ("asteroids --seed -1", "expected a whole number"),
        ("asteroids --png", "--png <FILE>"),
        ("asteroids --ticks 999999999999", "past the limit"),
        ("asteroids --ticks 2000000 --movie m.png", "for a movie"),
        ("asteroids --demo --replay typed.replay", "keep one"),
        ("asteroids --replay typed.replay --record ./typed.replay", "a file of its own"),
    ] {
        folder.play(line).exits(2, phrase);
    }
    assert_eq!(folder.text("typed.replay"), FLIGHT);
}

#[test]
fn the_hash_line_follows_the_seed_the_ticks_and_the_input() {
    let folder = Folder::new();
    let runs = ["--ticks 71", "--ticks 72", "--ticks 71 --seed 1", "--replay typed.replay"];
    let mut lines = runs.map(|flags| folder.hash(flags)).to_vec();
    assert_eq!(lines[0], folder.hash("--ticks 71 --seed 0"));
    assert_eq!(lines[3], folder.hash("--ticks 71 --replay typed.replay"));
    lines.sort();
    lines.dedup();
    assert_eq!(lines.len(), runs.len());
    assert_eq!(folder.headless("--hash").exits(0, "600 ticks").stdout, folder.hash("--ticks 600"));
}

#[test]
fn the_picture_the_movie_and_the_dump_show_the_run() {
    let folder = Folder::new();
    let line = folder.hash("--ticks 3 --png last.png --movie run.png --dump world.json");
    let frame = |name| Frame::from_png(name, &folder.bytes(name)).unwrap().hash();
    assert!(line.starts_with("state ") && line.len() == 46, "{line}");
    assert!(line.ends_with(&format!(" frame {:016x}\n", frame("last.png"))));
    assert_eq!(frame_count(&folder.bytes("run.png")), 3);
    assert!(folder.hash("--ticks 1").ends_with(&format!("{:016x}\n", frame("run.png"))));

    let world: serde_json::Value = serde_json::from_slice(&folder.bytes("world.json")).unwrap();
    assert_eq!(world["resources"]["Time"]["ticks"], 3);
    let ship =
        world["entities"].as_array().unwrap().iter().find(|it| it["name"] == "ship").unwrap();
    assert!(ship["id"].is_string() && ship["components"]["Transform"].is_object());
    assert_eq!(folder.file_count(), 4);

    folder.headless("--ticks 0 --movie run.png").exits(0, "");
    assert_eq!(frame_count(&folder.bytes("run.png")), 1);
}

#[test]
fn a_recording_replays_by_itself_and_notices_any_change() {
    let folder = Folder::new();
    let hash = folder.hash("--replay typed.replay --seed 9 --ticks 130 --record run.replay");
    assert_eq!(folder.hash("--replay run.replay"), hash);
    let recording = folder.text("run.replay");
    assert!(recording.ends_with(&format!("\n129 check {hash}129 end\n")), "{recording}");

    folder.headless("--replay run.replay --seed 8").exits(1, "made with the seed 9");
    folder.play("hunted --headless --replay run.replay").exits(1, "of the game \"asteroids\"");
    folder.write("run.replay", recording.replace("70 tap", "71 tap"));
    folder.headless("--replay run.replay").exits(1, "tick 119 does not match").exits(1, "tick 59");
}

#[test]
fn a_killed_run_leaves_a_recording_that_plays() {
    let folder = Folder::new();
    let line = "asteroids --headless --replay typed.replay --ticks 100000000 --record run.replay";
    let mut child = folder.command(line).stderr(Stdio::null()).spawn().unwrap();
    let is_under_way = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        Replay::load(folder.path("run.replay")).is_ok_and(|replay| replay.ticks() > 100)
    });
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(is_under_way);

    folder.write("run.replay", folder.text("run.replay") + "99999 press Le");
    let ticks = Replay::load(folder.path("run.replay")).unwrap().ticks();
    let replayed = folder.headless("--replay run.replay --hash").exits(0, "was cut off");
    assert_eq!(replayed.stdout, folder.hash(&format!("--replay typed.replay --ticks {ticks}")));
}

#[test]
fn a_failure_exits_with_1_names_its_file_and_spoils_no_other() {
    let folder = Folder::new();
    folder.write("bad.replay", "1 tap Space\n2 tap Spcae\n");
    folder.write("stale.replay", "2 check state 0 frame 0\n");
    folder.write("kept", "precious");
    for (flags, phrase) in [
        ("--replay missing.replay --record kept", "cannot read the replay `missing.replay`"),
        ("--replay bad.replay --record kept", "bad.replay:2: there is no button \"Spcae\""),
        ("--replay stale.replay --movie kept", "stale.replay: the checkpoint of tick 2"),
        ("--ticks 100000000 --png nowhere/last.png", "`nowhere/last.png`: its folder does not"),
        ("--ticks 100000000 --dump .", "that is a folder"),
        ("--record nowhere/run.replay", "cannot write the recording `nowhere/run.replay`"),
    ] {
        folder.headless(flags).exits(1, phrase);
    }
    assert_eq!((folder.text("kept").as_str(), folder.file_count()), ("precious", 4));
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link() {
    let folder = Folder::new();
    folder.write("world.json", "old");
    std::os::unix::fs::symlink("world.json", folder.path("link")).unwrap();
    folder.headless("--ticks 1 --dump link").exits(0, "");
    assert!(folder.path("link").is_symlink() && folder.text("world.json").starts_with('{'));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_demo_is_filmed() {
    let folder = Folder::new();
    let said = folder.play("hunted").exits(0, "cannot open a window").stdout;
    let path = said.trim_end().strip_prefix("Wrote a movie of the demo: ").unwrap();
    let demo = Replay::parse("demo", include_str!("../hunted/demo.replay")).unwrap();
    assert_eq!(u64::from(frame_count(&fs::read(path).unwrap())), demo.ticks());

    folder.play("hunted --seed 1").exits(1, "add `--headless`");
}

#[test]
fn castle_exports_what_its_flags_ask_for_and_exits() {
    use flipstage::blocks::castle::desert;

    let folder = Folder::new();
    let line = "castle --style desert --minecraft 1.20.1 --absolute -5,64,7 \
        --mcfunction a.mcfunction --datapack pack --schem a.schem --nbt a.nbt";
    let said = folder.play(line).exits(0, "").stdout;
    assert!(said.contains("/function castle:desert\nIt builds at -5 64 7."), "{said}");
    let export = desert().export().version("1.20.1".parse().unwrap()).at([-5, 64, 7]);
    assert!(folder.text("a.mcfunction") == export.setblocks().unwrap());
    assert!(folder.bytes("a.schem") == export.schematic().unwrap());
    assert!(folder.bytes("a.nbt") == export.structure().unwrap());
    for (path, text) in export.data_pack("castle:desert").unwrap().files() {
        assert!(folder.text(&format!("pack/{path}")) == text, "{path}");
    }
    folder.play(line).exits(0, "");

    folder.play("castle --datapack pack").exits(0, "");
    assert!(folder.text("pack/data/castle/function/english.mcfunction").contains("\nfill ~"));
}

#[test]
fn castle_refuses_bad_flags_and_other_peoples_files() {
    let folder = Folder::new();
    for (flags, code, phrase) in [
        ("--style gothic", 2, "english, mossy, germanic, desert"),
        ("--schem a --minecraft 1.8", 2, "choose one of 1.20, 1.20.1,"),
        ("--mcfunction a --absolute 1,2", 2, "three whole numbers"),
        ("--mcfunction a --absolute 1,2,99999999999", 2, "three whole numbers"),
        ("--schem a --absolute 1,2,3", 2, "--absolute needs"),
        ("--minecraft 1.21", 2, "--minecraft needs"),
        ("--schem a --nbt a", 2, "named for two exports"),
        ("--schem a --png b", 2, "an export runs no viewer"),
        ("--datapack a --absolute 2147483647,0,0", 1, "choose another place"),
        ("--mcfunction typed.replay", 1, "is not an earlier export"),
        ("--datapack typed.replay", 1, "cannot write"),
    ] {
        folder.play(&format!("castle {flags}")).exits(code, phrase);
    }
    assert_eq!((folder.file_count(), folder.text("typed.replay")), (1, FLIGHT.into()));
}

/// Starts a host on a free port, and gives the address that it prints.
fn host(folder: &Folder, flags: &str) -> (std::process::Child, String) {
    use std::io::{BufRead, BufReader};

    let mut command = folder.command(&format!("duel --headless --host 127.0.0.1:0 {flags}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    let address =
        lines.find_map(|it| Some(it.split_once("--join ")?.1.trim_end_matches('`').to_owned()));
    (child, address.unwrap())
}

#[test]
fn two_processes_agree_over_udp_and_their_recording_is_an_ordinary_replay() {
    let folder = Folder::new();
    folder.write("red.replay", "5 press D\n20 press Space\n70 release D\n");
    folder.write("green.replay", "9 press Left\n30 press Enter\n60 release Left\n");
    let (host, address) =
        host(&folder, "--replay red.replay --seed 4 --ticks 300 --hash --record a.replay");
    let flags = "--replay green.replay --ticks 300 --hash --record b.replay --wav b.wav";
    let guest =
        folder.play(&format!("duel --headless --join {address} {flags}")).exits(0, "").stdout;
    let host = host.wait_with_output().unwrap();
    assert_eq!((host.status.code(), host.stdout), (Some(0), guest.clone().into_bytes()));
    assert_eq!(folder.text("a.replay"), folder.text("b.replay"));
    assert!(
        folder
            .text("b.replay")
            .contains("\n9 player 1\n9 press Left\n20 player 0\n20 press Space\n")
    );
    let again = folder.play("duel --headless --replay b.replay --hash --wav again.wav");
    assert_eq!(again.exits(0, "").stdout, guest);
    assert_eq!(folder.bytes("again.wav"), folder.bytes("b.wav"));
}

#[test]
fn going_online_fails_with_the_cause() {
    let folder = Folder::new();
    folder.play("flappy --headless --host 127.0.0.1:0").exits(1, "\"flappy\" is not played online");
    folder.play("duel --headless --host 7777").exits(1, "write a machine and a port");
    folder.play("duel --headless --join wss://127.0.0.1:1/A").exits(1, "only by a `ws://` address");
    folder.play("duel --host 127.0.0.1:0 --join 127.0.0.1:1").exits(2, "cannot be used with");
    let (mut host, address) = host(&folder, "--ticks 50");
    folder.play(&format!("duel --headless --host {address}")).exits(1, "cannot host on");
    folder
        .play(&format!("duel --headless --join {address} --ticks 90"))
        .exits(1, "the host has left");
    assert!(host.wait().unwrap().success());
}
