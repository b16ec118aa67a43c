//! Counting the time of a run, so that the count is the same on any computer.

use std::rc::Rc;

use super::machine::stop;
use super::{Evaluated, Machine, StopKind};

/// A tick pays for one compiled instruction, and a unit of fuel for one element that an evaluator makes or visits.
pub const TICKS_PER_FUEL: u64 = 32;
/// Progress is reported after this many ticks: about a hundred times a second.
const TICKS_PER_REPORT: u64 = 1 << 23;

/// Hears how much fuel a run has burnt.
pub type FuelListener = Rc<dyn Fn(u64)>;

/// The ticks are handed out in portions, so that one comparison finds both the end of the fuel and the time to report.
pub(super) struct Meter {
    /// What is left of the present portion.
    pub ticks: i64,
    reserve: u64,
    /// The fuel at the start.
    supply: u64,
    is_spent: bool,
}

impl Meter {
    pub fn new(fuel: u64) -> Meter {
        let supply = fuel.min(i64::MAX as u64 / TICKS_PER_FUEL);
        let portion = TICKS_PER_REPORT.min(supply * TICKS_PER_FUEL);
        Meter { ticks: portion as i64, reserve: supply * TICKS_PER_FUEL - portion, supply, is_spent: false }
    }
}

impl Machine<'_> {
    /// What is left.
    pub fn fuel(&self) -> u64 {
        self.meter.reserve.saturating_add_signed(self.meter.ticks) / TICKS_PER_FUEL
    }

    /// Whether the run was stopped for want of fuel, and not at another limit.
    pub fn is_fuel_spent(&self) -> bool {
        self.meter.is_spent
    }

    pub fn burn(&mut self, fuel: u64) -> Evaluated<()> {
        self.tick(fuel.saturating_mul(TICKS_PER_FUEL))
    }

    /// Pays for work that is done in a tight loop. What cannot be paid for is not charged.
    #[inline]
    pub fn tick(&mut self, ticks: u64) -> Evaluated<()> {
        if self.meter.ticks >= 0 && ticks <= self.meter.ticks as u64 {
            self.meter.ticks -= ticks as i64;
            return Ok(());
        }
        self.start_portion(ticks)
    }

    #[cold]
    fn start_portion(&mut self, cost: u64) -> Evaluated<()> {
        let left = self.meter.reserve.checked_add_signed(self.meter.ticks).and_then(|left| left.checked_sub(cost));
        self.meter.is_spent = left.is_none();
        let left = left.ok_or_else(|| stop(StopKind::OutOfFuel, "the fuel ran out".into()))?;
        let portion = left.min(TICKS_PER_REPORT);
        self.meter.ticks = portion as i64;
        self.meter.reserve = left - portion;
        if let Some(listener) = &self.on_progress {
            listener(self.meter.supply - self.fuel());
        }
        Ok(())
    }
}
