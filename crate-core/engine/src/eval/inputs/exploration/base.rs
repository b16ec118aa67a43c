//! Finding one setting of the knobs with which a function runs.

use super::{Explorer, FARTHEST, MOST_SETS, PROBE_FUEL};
use crate::eval::StopKind;
use crate::eval::calling::Conventions;
use crate::eval::inputs::probe::Probe;
use crate::eval::inputs::space::Knob;

impl Explorer<'_> {
    fn uniform(&self, size: i64, number: i64) -> Vec<i64> {
        self.space.knobs.iter().map(|knob| if knob.axis.is_some() { size } else { number }).collect()
    }

    /// First all sizes are alike, which most functions take.
    pub(super) fn find_base(&mut self) -> Option<(Vec<i64>, Probe)> {
        let own = self.prober.survey.sizes.iter().copied().filter(|&size| size <= FARTHEST).take(12);
        // A lowered function may have any static size built in, which no type shows.
        let is_lowered = self.ir.def(self.prober.function).interface::<Conventions>().is_some();
        let powers = (3..=if is_lowered { 20 } else { 6 }).map(|power| 1 << power);
        let sizes: Vec<_> = [2, 4, 3].into_iter().chain(own).chain([1]).chain(powers).collect();
        let mut tried = Vec::new();
        let mut best: Option<(Vec<i64>, Probe)> = None;
        let mut endless = None;
        'search: for size in sizes {
            for number in [1, 0, size] {
                let settings = self.uniform(size, number);
                if tried.contains(&settings) || !self.has_time() {
                    continue;
                }
                tried.push(settings.clone());
                let probe = self.run(&settings, PROBE_FUEL);
                if probe.stopped_by(StopKind::OutOfFuel) {
                    // An input that is too large to be made here says nothing against the rejections so far.
                    if best.is_none() || probe.progress > 0 || is_lowered {
                        endless.get_or_insert((settings, probe));
                    }
                    if best.is_none() {
                        break 'search;
                    }
                    break;
                }
                if !probe.is_rejected() {
                    return Some((settings, probe));
                }
                if best.as_ref().is_none_or(|(_, best)| probe.progress > best.progress) {
                    best = Some((settings, probe));
                }
            }
        }
        // Large sizes run out of fuel before they can be rejected, so small ones that can be repaired come first.
        self.start_stage();
        let repaired = best.and_then(|(settings, probe)| self.repair(settings, probe));
        repaired.or_else(|| endless.map(|(settings, probe)| self.lightened(settings, probe)))
    }

    /// For a dear function: a batch of 1, if it takes that.
    fn lightened(&mut self, settings: Vec<i64>, probe: Probe) -> (Vec<i64>, Probe) {
        // Where the other sizes only serve to make a buffer large enough, they must make up for it.
        for factor in [1, 2, 4] {
            let lighten = |(knob, &setting): (&Knob, &i64)| match knob.axis {
                Some(0) => 1,
                Some(_) => setting * factor,
                None => setting,
            };
            let light: Vec<_> = self.space.knobs.iter().zip(&settings).map(lighten).collect();
            if light == settings {
                break;
            }
            let light_probe = self.run(&light, PROBE_FUEL);
            if !light_probe.is_rejected() {
                return (light, light_probe);
            }
        }
        (settings, probe)
    }

    /// Takes any change that gets the run further, until it is not rejected.
    fn repair(&mut self, mut settings: Vec<i64>, mut probe: Probe) -> Option<(Vec<i64>, Probe)> {
        while probe.is_rejected() {
            let mut changes = self.changes(&settings, &probe).into_iter();
            (settings, probe) = loop {
                if !self.has_time() {
                    return None;
                }
                let changed = changes.next()?;
                let outcome = self.run(&changed, PROBE_FUEL);
                if outcome.progress > probe.progress || !outcome.is_rejected() {
                    break (changed, outcome);
                }
            };
        }
        Some((settings, probe))
    }

    /// Settings that may get past the op which rejected these: an argument takes a shape that the op has, or one knob
    /// takes a number that the op has.
    fn changes(&self, settings: &[i64], probe: &Probe) -> Vec<Vec<i64>> {
        let mut shapes: Vec<Vec<i64>> = Vec::new();
        let mut numbers = Vec::new();
        if let Some((op, operands)) = probe.stop.as_ref().and_then(|stop| stop.op.as_ref()) {
            shapes.extend(operands.iter().filter_map(|operand| Some(operand.shape()?.to_vec())));
            shapes.extend(self.ir.result_types(*op).iter().map(|ty| ty.shape().to_vec()));
            numbers.extend(operands.iter().filter_map(|operand| Some(operand.as_int()?.to_i64())));
        }
        numbers.extend(shapes.iter().flatten());
        let constants = self.prober.survey.ints.iter().take(16);
        let near = numbers.iter().chain(constants).flat_map(|number| [*number, number.saturating_add(1)]);
        let numbers: Vec<_> = near.chain(0..=9).filter(|number| (0..=FARTHEST).contains(number)).collect();

        let knobs = &self.space.knobs;
        let mut changes = Vec::new();
        for (argument, own) in self.space.shapes.iter().enumerate() {
            for sizes in shapes.iter().filter(|sizes| sizes.len() == own.len()) {
                let size_of =
                    |knob: &Knob| sizes.get(knob.axis?).copied().filter(|&size| knob.argument == argument && size > 0);
                changes.push(knobs.iter().zip(settings).map(|(knob, &old)| size_of(knob).unwrap_or(old)).collect());
            }
        }
        for &number in &numbers {
            let is_open = |at: &usize| number > 0 || knobs[*at].axis.is_none();
            for at in (0..knobs.len().min(MOST_SETS)).filter(is_open) {
                let mut changed = settings.to_vec();
                changed[at] = number;
                changes.push(changed);
            }
        }
        // An op may want several sizes larger at once, as a convolution does of its input.
        for (argument, size) in (0..self.space.shapes.len()).flat_map(|argument| [(argument, 1), (argument, 8)]) {
            let set =
                |(knob, &old): (&Knob, &i64)| if knob.argument == argument && knob.axis.is_some() { size } else { old };
            changes.push(knobs.iter().zip(settings).map(set).collect());
        }
        let mut seen = rustc_hash::FxHashSet::from_iter([settings.to_vec()]);
        changes.retain(|changed| seen.insert(changed.clone()));
        changes
    }
}
