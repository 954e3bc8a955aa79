//! Printing rows beside their goals.

use crate::row::{Costs, Row};

/// The most by which the cost for each item may grow at ten times the size, if it outgrows the peer's.
const ALLOWED_GROWTH: f64 = 2.0;

pub struct Report {
    pub is_tsv: bool,
    pub size: usize,
    /// Whether each row runs again at ten times the size.
    pub is_tenfold: bool,
}

impl Report {
    /// Runs the rows, and prints each as it ends.
    pub fn print(&self, rows: &[&Row]) {
        if !self.is_tsv {
            let growth = if self.is_tenfold { "  growth  peer's       " } else { "" };
            println!(
                "{:<18}{:>10}{:>10}  {:<14}{:>8}{:>6}       {growth}  against",
                "id", "ours", "peer", "unit", "speed", "goal"
            );
        }
        for row in rows {
            if self.size > 1 && !row.can_grow {
                eprintln!("{} has only one size, and is left out", row.id);
                continue;
            }
            let costs = row.measure(self.size);
            let larger = (self.is_tenfold && row.can_grow).then(|| row.measure(self.size * 10));
            if self.is_tsv {
                print_tsv(row.id, costs, row.peer);
                larger.inspect(|larger| print_tsv(&format!("{}-x10", row.id), *larger, row.peer));
            } else {
                self.print_line(row, costs, larger);
            }
        }
    }

    fn print_line(&self, row: &Row, costs: Costs, larger: Option<Costs>) {
        let (id, unit, speed) = (row.id, row.unit.label, costs.speed());
        let goal = row.goal.filter(|_| self.size == 1);
        let goal =
            goal.map_or(String::new(), |goal| format!("{goal:>6} {}", verdict(speed >= goal)));
        print!(
            "{id:<18}{:>10.3}{:>10.3}  {unit:<14}{speed:>8.2}{goal:<13}",
            costs.ours, costs.peer
        );
        if self.is_tenfold {
            print!("{:<23}", larger.map_or(String::new(), |larger| growth(costs, larger)));
        }
        println!("  {}", row.peer);
    }
}

fn print_tsv(id: &str, Costs { ours, peer }: Costs, name: &str) {
    println!("{id}\t{ours:.4}\t{peer:.4}\t{name}");
}

/// By how much each side's cost for an item grew, and whether that is allowed.
fn growth(usual: Costs, larger: Costs) -> String {
    let (ours, peer) = (larger.ours / usual.ours, larger.peer / usual.peer);
    format!("{ours:>8.2}{peer:>8.2} {}", verdict(ours <= ALLOWED_GROWTH.max(peer)))
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
