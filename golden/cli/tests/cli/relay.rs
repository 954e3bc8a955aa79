//! The relay, as a process on the loopback device.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use flipstage::ecs::Rng;
use tungstenite::{Message, WebSocket};

use crate::project::Project;

struct Relay(Child, String);

struct Socket(WebSocket<TcpStream>);

impl Relay {
    fn start(flags: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-flipstage"));
        command.args(["relay", "--listen", "127.0.0.1:0"]).args(flags.split_whitespace());
        let (mut child, mut line) =
            (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self(child, line.split_once("ws://").unwrap().1.trim_end_matches(['`', '\n']).into())
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.1).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    fn open(&self, path: &str) -> Option<Socket> {
        Some(Socket(tungstenite::client(format!("ws://{}/{path}", self.1), self.stream()).ok()?.0))
    }

    fn room(&self) -> (Socket, String) {
        let mut host = self.open("new").unwrap();
        let code = host.text().strip_prefix("room ").unwrap().to_owned();
        (host, code)
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

impl Socket {
    fn send(&mut self, parts: &[&[u8]]) {
        self.0.send(Message::binary(parts.concat())).unwrap();
    }

    fn bytes(&mut self) -> Vec<u8> {
        std::iter::repeat_with(|| self.0.read().unwrap())
            .find(|it| !it.is_ping())
            .unwrap()
            .into_data()
            .into()
    }

    fn text(&mut self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }
}

#[test]
fn packets_pass_only_between_a_host_and_its_own_guests() {
    let relay = Relay::start("");
    let ((mut host, code), (mut other, other_code)) = (relay.room(), relay.room());
    assert!(code.len() == 14 && code != other_code, "{code}");
    let mut guest = relay.open(&code.to_lowercase().replace('-', "").replace('0', "o")).unwrap();
    guest.send(&[b"hello"]);
    let heard = host.bytes();
    assert_eq!(&heard[4..], b"hello");
    other.send(&[&heard[..4], b"intruder"]);
    // Once this has come back, the relay has read what went before it.
    other.0.send(Message::Ping("".into())).unwrap();
    while !other.0.read().unwrap().is_pong() {}
    host.send(&[&heard[..4], b"welcome"]);
    assert_eq!(guest.text(), "welcome");
    drop(host);
    assert_eq!(guest.text(), "the host has left");
    assert_eq!(relay.open(&code).unwrap().text(), "there is no room with that code");
}

#[test]
fn rooms_guests_connections_sizes_and_rates_have_limits() {
    let relay = Relay::start("--rooms 1 --per-address 18");
    let (mut host, code) = relay.room();
    assert_eq!(relay.open("new").unwrap().text(), "it has no room left");
    let mut guests = Vec::from_iter((0..16).map(|_| relay.open(&code).unwrap()));
    assert_eq!(relay.open(&code).unwrap().text(), "the room is full");
    let idle = relay.stream();
    assert!(relay.open(&code).is_none());
    drop(idle);

    guests[0].send(&[&[0; 1_300]]);
    assert!(guests[0].0.read().map_or(true, |it| it.to_string() == "a packet was too large"));
    let flooded =
        (0..100_000).position(|_| guests[1].0.send(Message::binary(vec![1; 1_200])).is_err());
    assert!(flooded.is_some());
    // What the host could not take meanwhile was dropped, so this is said until it is heard.
    loop {
        guests[2].send(&[&[2]]);
        if host.bytes()[4..] == [2] {
            break;
        }
    }
}

#[test]
fn rubbish_before_and_after_the_greeting_harms_nobody_else() {
    let (relay, mut rng) = (Relay::start("--per-address 500"), Rng::new(1));
    let (mut host, code) = relay.room();
    for round in 0..200 {
        let rubbish = Vec::from_iter((0..rng.range(0..300)).map(|_| rng.range(0..=255_u8)));
        let mut stream = match round % 2 {
            0 => relay.stream(),
            _ => relay.open("new").unwrap().0.get_ref().try_clone().unwrap(),
        };
        _ = stream.write_all(&rubbish).and_then(|()| stream.shutdown(std::net::Shutdown::Write));
        _ = stream.read_to_end(&mut Vec::new());
    }
    relay.open(&code).unwrap().send(&[b"still here"]);
    assert_eq!(&host.bytes()[4..], b"still here");
}

#[test]
fn it_listens_on_loopback_unless_told_otherwise() {
    let project = Project::with(&[]);
    project.run("relay --help").exits(0, "[default: 127.0.0.1:7878]");
    project.run("relay --listen 7878").exits(2, "invalid socket address");
    let relay = Relay::start("");
    project.run(&format!("relay --listen {}", relay.1)).exits(1, "cannot listen on");
}

#[test]
fn desync_compares_two_files_of_one_tick() {
    let project = Project::with(&[]);
    let file = |machine: &str, tick: u32, x: &str| {
        let fields = serde_json::json!({ "ball (3v1).Velocity.x": x });
        let systems = serde_json::json!([["aim", {}], ["kick", fields]]);
        let account = serde_json::json!({
            "desync": 1, "game": "g", "seed": 1, "machine": machine, "tick": tick, "before": "00",
            "systems": systems, "after": fields,
        });
        account.to_string()
    };
    project.write("a", file("the host", 9, "1.0").as_bytes());
    project.write("b", format!("\u{feff}{}\r\n", file("player 2\x1b", 9, "1.5")).as_bytes());
    project.run("desync a b").exits(
        0,
        "the host and player 2 first differ in tick 9, in system `kick`\n  \
         ball (3v1).Velocity.x: 1.0 for the host, 1.5 for player 2",
    );
    project.write("b", file("player 2", 8, "1.5").as_bytes());
    project
        .run("desync a b")
        .exits(1, "one is of tick 9 of \"g\" with the seed 1, and one of tick 8");
    project.write("b", br#"{"desync": 2}"#);
    project.run("desync a b").exits(1, "format version 2");
    project
        .run("desync a Cargo.toml")
        .exits(1, "cannot read `Cargo.toml`: it is no file of a desync");
}
