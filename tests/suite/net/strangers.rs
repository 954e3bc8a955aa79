//! Fuzzing by seed: real packets, damaged, sent again or sent from elsewhere. `NET_FUZZ_SEEDS` runs more.

use flipstage::net::players;
use flipstage::prelude::*;
use flipstage_net::{Address, Status};

use super::bench::Bench;
use super::{game, pair, script, tally};

/// The magic, the kind and the pass, without which a packet gets nowhere.
const ENVELOPE: usize = 22;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("NET_FUZZ_SEEDS").map_or(12, |it| it.parse().unwrap())
}

fn damage(packet: &[u8], spared: usize, rng: &mut Rng) -> Vec<u8> {
    let mut packet = packet.to_vec();
    for _ in 0..rng.range(1..4) {
        let at = rng.range(spared.min(packet.len())..=packet.len());
        match rng.range(0..6) {
            0 => packet.truncate(at),
            1 => drop(packet.splice(at..at, vec![0xff; *rng.pick(&[1, 4, 9, 9_000]).unwrap()])),
            2 => packet.get_mut(at).into_iter().for_each(|byte| *byte ^= 1 << rng.range(0..8)),
            3 => packet.get_mut(at).into_iter().for_each(|byte| *byte = rng.range(0..4)),
            _ => packet.get_mut(at).into_iter().for_each(|byte| *byte = rng.range(0..=255)),
        }
    }
    packet
}

#[test]
fn a_stranger_who_has_seen_the_packets_changes_nothing_from_another_address() {
    for seed in seeds() {
        let (scripts, mut rng) = ([script(seed, 200), script(!seed, 200)], Rng::new(seed));
        let mut bench = Bench::new(pair, &[&scripts[0].0, &scripts[1].0], 200, 3);
        while bench.step() {
            for (_, _, to, packet) in bench.flying.clone().into_iter().filter(|it| it.2 < 2) {
                let mut forged =
                    if rng.chance(0.3) { packet.clone() } else { damage(&packet, 0, &mut rng) };
                // A guest knows the host by the pass alone, and that is what a stranger lacks.
                forged
                    .iter_mut()
                    .skip(6)
                    .take(usize::from(to == 1))
                    .for_each(|it| *it = !packet[6]);
                bench.peers[to].0.receive(Address::Number(rng.range(50..90)), &forged);
            }
        }
        for (peer, desk) in &bench.peers {
            assert_eq!(*peer.status(), Status::Finished, "seed {seed}");
            assert_eq!(
                [0, 1].map(|it| tally(desk.stage.world(), it)),
                [scripts[0].1, scripts[1].1]
            );
        }
    }
}

#[test]
fn a_guest_who_sends_anything_at_all_gives_nobody_elses_input() {
    let mut finished = 0;
    for seed in seeds() {
        let (scripts, mut rng) = ([0, 1, 2].map(|it| script(seed * 3 + it, 300)), Rng::new(seed));
        let mut bench =
            Bench::new(|| game(players!(3)), &scripts.each_ref().map(|it| &*it.0), 300, 2);
        while bench.step() {
            // It plays honestly at first, and in the end it leaves.
            let (now, has_begun) = (bench.now, bench.peers[0].1.stage.ticks() > 20);
            bench.flying.retain(|it| it.1 != 2 || now < 400);
            for flight in
                bench.flying.iter_mut().filter(|it| has_begun && it.1 == 2 && it.0 == now + 2)
            {
                if rng.chance(0.3) {
                    flight.3 = damage(&flight.3, ENVELOPE, &mut rng);
                }
            }
        }
        for (peer, desk) in &bench.peers[..2] {
            assert_eq!(*peer.status(), Status::Finished, "seed {seed}");
            assert_eq!(
                [0, 1].map(|it| tally(desk.stage.world(), it)),
                [scripts[0].1, scripts[1].1]
            );
        }
        finished += u32::from(tally(bench.peers[0].1.stage.world(), 2) == scripts[2].1);
    }
    assert!(finished < seeds().end as u32, "the damage never reached the match");
}

#[test]
fn the_rollback_librarys_own_ways_to_drop_a_player_are_not_heard() {
    let steps = |body: &[u8]| {
        let mut bench = Bench::new(|| game(players!(3)), &[""; 3], 100, 2);
        while bench.step() {
            // The kind of a trade and its cast, the player whom it is for, its length, and the library's header.
            let is_trade =
                |it: &&(_, usize, _, Vec<u8>)| it.1 == 2 && it.3[ENVELOPE..][..3] == [2, 1, 0];
            if let Some((.., trade)) =
                bench.flying.iter().find(is_trade).filter(|_| bench.now == 50)
            {
                let (start, header) = (&trade[..ENVELOPE + 3], &trade[ENVELOPE + 4..][..8]);
                let only_piece = [0, 0, 0, 0, 0, 1];
                let forged = [start, &[14 + body.len() as u8], header, body, &only_piece].concat();
                bench.peers[0].0.receive(Address::Number(2), &forged);
            }
        }
        bench.now
    };
    let (keep_alive, goodbye) = ([7, 0, 0, 0], [17, 0, 0, 0, 0]);
    assert_eq!(steps(&goodbye), steps(&keep_alive));
}

#[test]
fn a_host_who_sends_anything_at_all_ends_the_match_at_worst() {
    let mut broken = 0;
    for seed in seeds() {
        let mut rng = Rng::new(seed);
        let mut bench = Bench::new(pair, &[&script(seed, 200).0, &script(!seed, 200).0], 200, 2);
        let (start, share) = (rng.range(0..60), *rng.pick(&[0.02, 0.5]).unwrap());
        // A host whose guest has left before the match began goes on waiting for another.
        while bench.step() && !matches!(bench.peers[1].0.status(), Status::Broken(_)) {
            let now = bench.now;
            for flight in
                bench.flying.iter_mut().filter(|it| now > start && it.1 == 0 && it.0 == now + 2)
            {
                if rng.chance(share) {
                    flight.3 = damage(&flight.3, ENVELOPE, &mut rng);
                }
            }
        }
        let [host, guest] = [0, 1].map(|it| bench.peers[it].1.stage.world().state_hash());
        match bench.peers[1].0.status() {
            Status::Finished => assert_eq!(host, guest, "seed {seed}"),
            _ => broken += 1,
        }
    }
    assert!(broken > 0, "the damage never reached the log");
}

#[test]
fn a_flood_of_knocks_leaves_nothing_behind_and_gets_less_than_it_sends() {
    let mut bench = Bench::new(pair, &["", ""], 10, 2);
    bench.step();
    let (knock, host) = (bench.flying[0].3.clone(), &mut bench.peers[0].0);
    let memory = allocation_counter::measure(|| {
        for from in 100..20_000 {
            host.receive(Address::Number(from), &knock);
            host.receive(Address::Number(from), &knock[..knock.len() - 1]);
            let answers = host.outgoing();
            assert!(answers.len() == 1 && answers[0].1.len() < knock.len());
        }
    });
    assert_eq!(memory.bytes_current, 0);
}

#[test]
fn a_full_match_lets_guests_watch_up_to_its_limit() {
    let mut bench = Bench::new(pair, &[""; 19], 60, 2);
    while bench.step() {}
    let statuses = Vec::from_iter(bench.peers.iter().map(|it| format!("{:?}", it.0.status())));
    assert_eq!(statuses.iter().filter(|it| *it == "Finished").count(), 17);
    assert_eq!(statuses.iter().filter(|it| it.contains("the match is full")).count(), 2);
    assert_eq!(bench.peers.iter().filter(|it| it.0.player().is_some()).count(), 2);
}
