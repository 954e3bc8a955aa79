//! A network whose faults follow from a seed.

use std::ops::Range;
use std::time::Duration;

use flipstage::ecs::Rng;
use flipstage_net::Address;

/// In seconds.
const LATEST_REPEAT: f32 = 5.0;

pub(super) struct Network {
    pub lag: f32,
    pub jitter: f32,
    pub loss: f32,
    pub duplicates: f32,
    pub outages: Vec<(usize, Range<u64>)>,
    rng: Rng,
    /// What was last sent by each machine, lost or not.
    last: Vec<Flight>,
    flying: Vec<Flight>,
}

#[derive(Clone)]
struct Flight {
    arrival: f64,
    from: usize,
    to: usize,
    packet: Vec<u8>,
}

impl Network {
    pub fn new(seed: u64) -> Self {
        let (lag, jitter, loss, duplicates, outages, last, flying) = Default::default();
        Self { lag, jitter, loss, duplicates, outages, rng: Rng::new(!seed), last, flying }
    }

    pub fn send(
        &mut self,
        from: usize,
        tick: u64,
        time: Duration,
        packets: Vec<(Address, Vec<u8>)>,
    ) {
        self.last.retain(|flight| flight.from != from);
        for (to, packet) in packets {
            let Address::Number(to) = to else { continue };
            let delay = self.lag + self.jitter * self.rng.range(0.0..1.0);
            let flight = Flight {
                arrival: time.as_secs_f64() + f64::from(delay),
                from,
                to: to as usize,
                packet,
            };
            self.last.push(flight.clone());
            let is_cut = |(machine, ticks): &(usize, Range<u64>)| {
                [from, flight.to].contains(machine) && ticks.contains(&tick)
            };
            if self.outages.iter().any(is_cut) || self.rng.chance(self.loss) {
                continue;
            }
            if self.rng.chance(self.duplicates) {
                let arrival = flight.arrival + f64::from(self.rng.range(0.0..LATEST_REPEAT));
                self.flying.push(Flight { arrival, ..flight.clone() });
            }
            self.flying.push(flight);
        }
    }

    pub fn arrivals(&mut self, to: usize, time: Duration) -> Vec<(Address, Vec<u8>)> {
        // A tick's time is rounded down.
        let is_due = |it: &mut Flight| it.to == to && it.arrival <= time.as_secs_f64() + 1e-6;
        let mut due = Vec::from_iter(self.flying.extract_if(.., is_due));
        due.sort_by(|one, other| one.arrival.total_cmp(&other.arrival));
        due.into_iter().map(Flight::land).collect()
    }

    /// What one machine last sent to another, at once and whole.
    pub fn flush(&mut self, from: usize, to: usize) -> impl Iterator<Item = (Address, Vec<u8>)> {
        self.last.drain(..).filter(move |it| (it.from, it.to) == (from, to)).map(Flight::land)
    }
}

impl Flight {
    fn land(self) -> (Address, Vec<u8>) {
        (Address::Number(self.from as u32), self.packet)
    }
}
