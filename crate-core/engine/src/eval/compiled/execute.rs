//! Running the instructions of a region, and the evaluators where they do not suffice.

use super::arithmetic::{address, checked_product, converted, float, integer, perturbed, resized, to_host, wrapped};
use super::word::{BOXED, unboxed};
use super::{Frame, Instruction, Slot, spreading};
use crate::define::Traits;
use crate::eval::machine::only_yields;
use crate::eval::{Data, Datum, Evaluated, Machine, fault, unsupported};
use crate::ir::{Block, Op, Region};

/// Setting up this many slots takes about as long as one instruction.
const SLOTS_PER_TICK: usize = 2;
/// For an evaluator to hand a region its arguments and to take its results.
const FUEL_OF_A_REGION: u64 = 2;
/// Far below [`BOXED`]. Shifted by the unused bits of a narrower integer, it is below that one's largest value too.
const SMALL: u64 = (1 << 62) - 1;

impl Machine<'_> {
    /// Gives an op a frame of its own while `work` runs.
    pub(in crate::eval) fn in_frame(&mut self, op: Op, work: &mut dyn FnMut(&mut Self) -> Evaluated) -> Evaluated {
        let mut frame = Frame::new(self.code.program(self.ir, op));
        self.tick((frame.words.len() / SLOTS_PER_TICK) as u64)?;
        for &value in &frame.program.clone().captured {
            if let Some(datum) = self.frame.get(value) {
                frame.set(value, datum);
            }
        }
        let outer = std::mem::replace(&mut self.frame, Box::new(frame));
        let results = work(self);
        let frame = std::mem::replace(&mut self.frame, outer);
        self.remember(&frame, op);
        results
    }

    /// Runs a region in the present frame if that has it, and gives the operands of the op that ends it.
    pub(in crate::eval) fn run_compiled(&mut self, region: Region, arguments: &[Datum]) -> Evaluated {
        let ir = self.ir;
        let Some(block) = ir.entry(region) else {
            return self.bind(&[], arguments.iter().cloned()).map(|()| Data::new());
        };
        let Some(start) = self.frame.program.start_of(ir, region) else {
            let parent = ir.region_parent(region).unwrap_or(Op::MISSING);
            return self.in_frame(parent, &mut |machine| machine.run_from(region, block, arguments));
        };
        self.burn(FUEL_OF_A_REGION + arguments.len() as u64 / 2)?;
        self.bind(&ir.args(block), arguments.iter().cloned())?;
        let last = self.execute(region, start as usize)?;
        let yields = ir.has(last, Traits::TERMINATOR) || only_yields(ir, last);
        if yields { self.all(&ir.operands(last)) } else { Ok(Data::new()) }
    }

    /// In a new frame for the op around the region.
    fn run_from(&mut self, region: Region, entry: Block, arguments: &[Datum]) -> Evaluated {
        if !self.frame.program.starts.contains_key(&entry) {
            return Err(unsupported("the region belongs to no op"));
        }
        self.run_compiled(region, arguments)
    }

    /// Goes on from a position to the end of the region, and gives the op that ends it.
    pub(super) fn execute(&mut self, region: Region, mut position: usize) -> Evaluated<Op> {
        loop {
            position = self.sprint(region, position);
            let origin = self.frame.program.origins[position];
            let instruction = self.frame.program.instructions[position];
            let next = match (instruction, origin.resume) {
                (Instruction::End(_), _) => return Ok(origin.op),
                (Instruction::Enter { .. }, _) => self.tick(0).map(|()| position + 1),
                (Instruction::Watch { slot, probe }, _) => self.pass_probe(slot, probe as usize, position),
                _ if self.spread(position).is_some() => self.tick(spreading::TICKS).map(|()| position + 1),
                (_, Some(resume)) => self.stand_in(origin.op, resume as usize),
                (Instruction::JumpUnless { condition, .. }, None) if self.frame.read(condition).is_some() => {
                    Err(fault("the condition is poison"))
                }
                (_, None) => Err(unsupported("an operand has not been computed")),
            };
            position = next.map_err(|stop| {
                self.frame.stopped_at.get_or_insert(origin.op);
                self.blame(origin.op, stop)
            })?;
        }
    }

    /// Runs an op's evaluator, and gives the position to go on from.
    pub(super) fn stand_in(&mut self, op: Op, resume: usize) -> Evaluated<usize> {
        let ir = self.ir;
        let is_branch = ir.successor_count(op) > 0;
        let Frame { program, dying, .. } = &mut *self.frame;
        dying.clear();
        if !is_branch {
            let freed =
                |instruction: &Instruction| if let Instruction::Free(slot) = instruction { Some(*slot) } else { None };
            dying.extend(program.instructions[resume..].iter().map_while(freed));
        }
        self.evaluate(op)?;
        if !is_branch {
            return Ok(resume);
        }
        let block = ir.successor(op, self.successor);
        let passed = self.all(&ir.forwarded_values(op, self.successor))?;
        self.bind(&ir.args(block), passed.into_iter())?;
        match self.frame.program.starts.get(&block) {
            Some(&start) if ir.block_region(block) == ir.parent_region(op) => Ok(start as usize),
            _ => Err(unsupported("it branches out of its region")),
        }
    }

    /// Runs instructions for as long as all is ordinary, and gives the position of the one that needs more.
    // A browser optimises a function once it has run for a while, but only a new call of it gains by that.
    #[inline(never)]
    fn sprint(&mut self, region: Region, mut position: usize) -> usize {
        let Frame { program, words, boxed, visits, .. } = &mut *self.frame;
        let instructions = &program.instructions[..];
        let words = &mut words[..];
        let mut ticks = self.meter.ticks;
        // Macros, since the small engine is built without inlining, and this loop is where a long run spends its time.
        macro_rules! word {
            ($slot:expr) => {
                words[$slot.0 as usize]
            };
        }
        macro_rules! or_stop {
            ($option:expr) => {
                match $option {
                    Some(value) => value,
                    None => break,
                }
            };
        }
        macro_rules! number {
            ($slot:expr) => {
                or_stop!(unboxed(word!($slot)))
            };
        }
        macro_rules! wrapping {
            ($compute:path, $to:expr, $a:expr, $b:expr, $width:expr, $no_wrap:expr) => {{
                let a = word!($a);
                let b = word!($b);
                let exact = or_stop!($compute(a, b));
                // One test covers nearly all counters and subscripts: no sign, no box, and nothing that could wrap.
                word!($to) = if (a | b | exact) as u64 <= SMALL >> $width.0 {
                    exact
                } else {
                    or_stop!(wrapped(exact, or_stop!(unboxed(a)), or_stop!(unboxed(b)), $width, $no_wrap))
                };
            }};
        }
        macro_rules! enter {
            ($block:expr, $cost:expr) => {{
                visits[$block as usize] += 1;
                ticks -= i64::from($cost);
                if ticks < 0 {
                    break;
                }
            }};
        }
        // Most jumps lead to the start of a block, and entering it here spares a turn of the loop.
        macro_rules! go_to {
            ($target:expr) => {{
                position = $target as usize;
                if let Instruction::Enter { block, ticks: cost } = instructions[position] {
                    enter!(block, cost);
                    position += 1;
                }
                continue;
            }};
        }
        loop {
            match instructions[position] {
                Instruction::Evaluate => break,
                Instruction::Enter { block, ticks: cost } => enter!(block, cost),
                Instruction::End(ended) if ended == region => break,
                Instruction::End(_) => {}
                Instruction::Jump(target) => go_to!(target.0),
                Instruction::JumpUnless { condition, target } if number!(condition) == 0 => go_to!(target.0),
                Instruction::JumpUnless { .. } => go_to!(position + 1),
                Instruction::Repeat { counter, step, end, target } => {
                    let next = word!(counter).saturating_add(word!(step));
                    if next < word!(end) {
                        word!(counter) = next;
                        go_to!(target.0);
                    }
                }
                Instruction::Require { slot, least } => {
                    if word!(slot) < least.into() || word!(slot) >= BOXED {
                        break;
                    }
                }
                Instruction::RequireUnperturbed if self.perturbation.is_some() => break,
                Instruction::RequireUnperturbed => {}
                Instruction::Copy { to, from } => {
                    word!(to) = word!(from);
                    if word!(from) == BOXED {
                        boxed[to.0 as usize] = boxed[from.0 as usize].clone();
                    }
                }
                Instruction::Move { to, from } => {
                    word!(to) = word!(from);
                    if word!(from) == BOXED {
                        boxed[to.0 as usize] = boxed[from.0 as usize].take();
                    }
                }
                Instruction::Free(Slot(slot)) => boxed[slot as usize] = None,
                Instruction::Watch { slot, probe } => {
                    let tally = &mut self.watch.tallies[probe as usize];
                    if tally.count == tally.next {
                        break;
                    }
                    tally.add(number!(slot));
                    self.watch.clock += 1;
                }

                Instruction::Add { to, a, b, width, no_wrap } => wrapping!(i64::checked_add, to, a, b, width, no_wrap),
                Instruction::Sub { to, a, b, width, no_wrap } => wrapping!(i64::checked_sub, to, a, b, width, no_wrap),
                Instruction::Mul { to, a, b, width, no_wrap } => wrapping!(checked_product, to, a, b, width, no_wrap),
                Instruction::Int { to, a, b, width, op } => {
                    word!(to) = or_stop!(integer(op, number!(a), number!(b), width));
                }
                Instruction::CompareSigned { to, a, b, outcomes } => {
                    let a = number!(a);
                    let b = number!(b);
                    word!(to) = outcomes.truth(a < b, a > b);
                }
                Instruction::CompareUnsigned { to, a, b, outcomes } => {
                    let a = number!(a) as u64;
                    let b = number!(b) as u64;
                    word!(to) = outcomes.truth(a < b, a > b);
                }
                Instruction::Select { to, condition, if_true, if_false } => {
                    word!(to) = number!(if number!(condition) == 0 { if_false } else { if_true });
                }
                Instruction::Resize { to, from, old, new, conversion } => {
                    word!(to) = or_stop!(resized(number!(from), old, new, conversion));
                }
                Instruction::Convert { to, from, conversion } => {
                    let old = program.kinds[from.0 as usize];
                    let new = program.kinds[to.0 as usize];
                    word!(to) = or_stop!(converted(word!(from), old, new, conversion));
                }
                Instruction::Float { to, a, b, format, op } => {
                    word!(to) = or_stop!(match &mut self.perturbation {
                        None => float(op, word!(a), word!(b), format),
                        Some(perturbation) => perturbed(op, word!(a), word!(b), format, perturbation),
                    });
                }
                Instruction::CompareFloats { to, a, b, format, outcomes } => {
                    let a = to_host(word!(a), format);
                    let b = to_host(word!(b), format);
                    if a.is_nan() || b.is_nan() {
                        break;
                    }
                    word!(to) = outcomes.truth(a < b, a > b);
                }

                Instruction::Extract { to, tensor, indices, rank } => {
                    let Some(Datum::Tensor(tensor)) = &boxed[tensor.0 as usize] else { break };
                    let indices = &program.indices[indices as usize..][..rank.into()];
                    let index: smallvec::SmallVec<[i64; 8]> = indices.iter().map(|slot| word!(slot)).collect();
                    let position = or_stop!(tensor.position(&index));
                    word!(to) = or_stop!(unboxed(tensor.word(position, program.kinds[to.0 as usize])));
                }
                Instruction::Member { to, aggregate, indices, depth } => {
                    let mut member = boxed[aggregate.0 as usize].as_ref();
                    for index in &program.indices[indices as usize..][..depth.into()] {
                        member = match member {
                            Some(Datum::Aggregate(members)) => members.get(word!(index) as usize),
                            _ => None,
                        };
                    }
                    word!(to) = or_stop!(unboxed(program.kinds[to.0 as usize].word(or_stop!(member))));
                }
                Instruction::Address { to, view, indices, rank, size } => {
                    let Some(Datum::View(view)) = &boxed[view.0 as usize] else { break };
                    let indices = &program.indices[indices as usize..][..rank.into()];
                    word!(to) = or_stop!(address(view, indices, words, size));
                }
                Instruction::Advance { to, pointer, index, scale } => {
                    // No index of a buffer has more bits, and a boxed one has.
                    let index = or_stop!(u32::try_from(word!(index)).ok());
                    let bytes = (u64::from(index) * u64::from(scale)) as i64;
                    word!(to) = or_stop!(self.memory.advance_inside(word!(pointer) as u64, bytes)) as i64;
                }
                // A boxed pointer names no buffer.
                Instruction::Load { to, pointer, size } => {
                    word!(to) = or_stop!(unboxed(or_stop!(self.memory.load_word(word!(pointer) as u64, size))));
                }
                Instruction::Store { pointer, from, size } => {
                    or_stop!(self.memory.store_word(word!(pointer) as u64, size, number!(from)));
                }
            }
            position += 1;
        }
        self.meter.ticks = ticks;
        position
    }
}
