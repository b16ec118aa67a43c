//! A tight loop nest around a region, whose arguments are elements of tensors or memrefs at linear subscripts.

use std::rc::Rc;

use super::arithmetic::{float, perturbed};
use super::word::{BOXED, Word, unboxed};
use super::{FloatOp, Instruction, Kind, Mode, Slot};
use crate::eval::memory::{Memory, pointer, word_size};
use crate::eval::{
    Data, Datum, Evaluated, Machine, Packed, Perturbation, Tensor, View, each_index, row_major_strides, unsupported,
};
use crate::ir::affine::AffineMap;
use crate::ir::number::FloatFormat;
use crate::ir::{Region, Value};

/// What it costs to move one element between its operand and a slot.
const TICKS_PER_ACCESS: u64 = 3;
const TICKS_PER_PRODUCT: u64 = 3;
const TICKS_PER_PERTURBED_PRODUCT: u64 = 12;

/// The last loop is the innermost.
pub struct Nest<'a> {
    /// Has one argument for each operand, and yields one value for each output.
    pub body: Region,
    pub trip_counts: &'a [i64],
    pub operands: &'a [Value],
    /// From the loops to the subscripts of each operand.
    pub maps: &'a [AffineMap],
    /// The operands from here on are outputs.
    pub first_output: usize,
    pub counters: &'a [Counter],
}

/// A value in the body that holds the counter of a loop.
pub struct Counter {
    pub value: Value,
    pub loop_index: usize,
}

enum Elements {
    Tensor { shape: Vec<i64>, packed: Packed },
    Memory { view: Rc<View>, size: u8 },
}

/// The way of one operand through its elements.
struct Stream {
    elements: Elements,
    argument: Slot,
    is_read: bool,
    /// For an output.
    yielded: Option<Slot>,
    /// The position of the element at the first point, and how far each loop moves it.
    first: i64,
    strides: Vec<i64>,
    /// The same for the present point, and the innermost loop.
    position: i64,
    stride: i64,
}

impl Stream {
    /// `None` for poison, and for an access that needs the general way.
    #[inline(always)]
    fn word(&self, memory: &Memory) -> Option<Word> {
        unboxed(match &self.elements {
            Elements::Tensor { packed, .. } => packed.words[self.position as usize],
            Elements::Memory { view, size } => memory.load_word(view.pointer(self.position), *size)?,
        })
    }

    #[inline(always)]
    fn put_word(&mut self, memory: &mut Memory, word: Word) -> Option<()> {
        match &mut self.elements {
            Elements::Tensor { packed, .. } => Rc::make_mut(&mut packed.words)[self.position as usize] = word,
            Elements::Memory { view, size } => memory.store_word(view.pointer(self.position), *size, word)?,
        }
        Some(())
    }

    fn buffer(&self) -> Option<usize> {
        if let Elements::Memory { view, .. } = &self.elements { Some(pointer::buffer(view.base)) } else { None }
    }
}

/// The position of an operand's element at the first point, and then its stride in each loop.
/// `None` unless the subscripts are linear and stay inside the shape.
fn walk(map: &AffineMap, trip_counts: &[i64], sizes: &[i64], strides: &[i64]) -> Option<(i64, Vec<i64>)> {
    if map.results.len() != sizes.len() || map.dims as usize != trip_counts.len() || map.symbols > 0 {
        return None;
    }
    let mut first = 0i64;
    let mut steps = vec![0i64; trip_counts.len()];
    for ((subscript, &size), &stride) in map.results.iter().zip(sizes).zip(strides) {
        let flat = subscript.flatten(map.dims, 0).filter(|flat| flat.locals.is_empty())?;
        let mut reach = [flat.constant; 2];
        for ((&factor, &count), step) in flat.dims.iter().zip(trip_counts).zip(&mut steps) {
            let end = &mut reach[usize::from(factor > 0)];
            *end = end.checked_add(factor.checked_mul(count - 1)?)?;
            *step = step.checked_add(factor.checked_mul(stride)?)?;
        }
        if reach[0] < 0 || reach[1] >= size {
            return None;
        }
        first = first.checked_add(flat.constant.checked_mul(stride)?)?;
    }
    Some((first, steps))
}

#[inline(always)]
fn add_product(
    sum: Word,
    a: Word,
    b: Word,
    format: FloatFormat,
    perturbation: &mut Option<Perturbation>,
) -> Option<Word> {
    let Some(perturbation) = perturbation else {
        return float(FloatOp::Add, sum, float(FloatOp::Mul, a, b, format)?, format);
    };
    let product = perturbed(FloatOp::Mul, a, b, format, perturbation)?;
    perturbed(FloatOp::Add, sum, product, format, perturbation)
}

impl Machine<'_> {
    /// Gives the outputs that are tensors. `None` if the nest is not of a kind that this can run, and nothing was done.
    pub fn run_nest(&mut self, nest: &Nest) -> Evaluated<Option<Data>> {
        let program = self.frame.program.clone();
        let (Some(start), Some(mut streams)) = (program.start_of(self.ir, nest.body), self.streams(nest)) else {
            return Ok(None);
        };
        for stream in &streams {
            if let (Elements::Tensor { shape, .. }, Some(_)) = (&stream.elements, stream.yielded) {
                self.reserve_packed(shape)?;
            }
        }
        let (&length, outer) = nest.trip_counts.split_last().unwrap_or((&1, &[]));
        let product_format = self.product_format(start as usize, &streams);
        self.deepen(&mut |machine| {
            each_index(outer, &mut |point| {
                for stream in &mut streams {
                    let step = |sum: i64, (at, &stride): (&i64, &i64)| sum.wrapping_add(at.wrapping_mul(stride));
                    stream.position = point.iter().zip(&stream.strides).fold(stream.first, step);
                }
                let done = match product_format {
                    Some(format) => machine.add_products(start as usize, &mut streams, length, format)?,
                    None => 0,
                };
                for inner in done..length {
                    for counter in nest.counters {
                        let at = point.get(counter.loop_index).copied().unwrap_or(inner);
                        machine.frame.set(counter.value, Datum::index(at));
                    }
                    machine.run_point(nest.body, start as usize, &mut streams)?;
                }
                Ok(())
            })
            .map(|()| Data::new())
        })?;
        let result = |stream: Stream| match stream.elements {
            Elements::Tensor { shape, packed } => stream.yielded.map(|_| Tensor::of_packed(shape, packed).into()),
            Elements::Memory { .. } => None,
        };
        Ok(Some(streams.into_iter().filter_map(result).collect()))
    }

    fn streams(&self, nest: &Nest) -> Option<Vec<Stream>> {
        let ir = self.ir;
        let body = ir.entry(nest.body)?;
        let arguments = ir.args(body);
        let yielded = ir.yielded(body);
        let fits = ir.has_one_block(nest.body)
            && [arguments.len(), nest.maps.len(), nest.first_output + yielded.len()] == [nest.operands.len(); 3]
            && ir.types(&yielded) == ir.types(&arguments[nest.first_output..])
            && nest.trip_counts.iter().all(|&count| count > 0)
            && nest.counters.iter().all(|counter| counter.loop_index < nest.trip_counts.len());
        if !fits || self.code.mode == Mode::EvaluatorsOnly {
            return None;
        }

        let slot = |value| self.frame.program.slots.get(&value).copied();
        let mut streams = Vec::new();
        for (index, (&operand, &argument)) in nest.operands.iter().zip(&arguments).enumerate() {
            let kind = Some(Kind::of(ir.ty(argument))).filter(|&kind| kind != Kind::Other)?;
            let output = index.checked_sub(nest.first_output);
            let (elements, offset, sizes, strides) = match self.frame.get(operand)? {
                Datum::View(view) if Kind::of(view.element) == kind && self.is_plain(&view) => {
                    let size = word_size(kind)?;
                    (
                        Elements::Memory { view: view.clone(), size },
                        view.offset,
                        view.sizes.clone(),
                        view.strides.clone(),
                    )
                }
                Datum::Tensor(tensor) if ir.ty(operand).is_ranked_tensor() => {
                    let elements = Elements::Tensor { shape: tensor.shape.clone(), packed: tensor.to_packed(kind)? };
                    (elements, 0, tensor.shape.clone(), row_major_strides(&tensor.shape))
                }
                number @ Datum::Number(_) if output.is_none() => {
                    let packed = Tensor::new(Vec::new(), vec![number]).to_packed(kind)?;
                    (Elements::Tensor { shape: Vec::new(), packed }, 0, Vec::new(), Vec::new())
                }
                _ => return None,
            };
            let (first, strides) = walk(&nest.maps[index], nest.trip_counts, &sizes, &strides)?;
            // A memref is read even if the body ignores it, since that may fault.
            let is_input_memory = output.is_none() && matches!(elements, Elements::Memory { .. });
            streams.push(Stream {
                elements,
                argument: slot(argument)?,
                is_read: is_input_memory || ir.first_use(argument).is_some() || self.code.mode != Mode::Fast,
                yielded: output.and_then(|output| slot(yielded[output])),
                first: first.checked_add(offset)?,
                position: 0,
                stride: strides.last().copied().unwrap_or(0),
                strides,
            });
        }
        Some(streams)
    }

    fn run_point(&mut self, body: Region, start: usize, streams: &mut [Stream]) -> Evaluated<()> {
        self.tick(TICKS_PER_ACCESS * streams.len() as u64)?;
        for stream in streams.iter().filter(|stream| stream.is_read) {
            if let Some(word) = stream.word(&self.memory) {
                self.frame.words[stream.argument.0 as usize] = word;
                continue;
            }
            let datum = match &stream.elements {
                Elements::Tensor { .. } => Datum::Poison,
                Elements::Memory { view, .. } => self.read(view.pointer(stream.position), view.element)?,
            };
            self.frame.write(stream.argument, datum);
        }
        self.execute(body, start)?;
        for stream in streams {
            if let Some(slot) = stream.yielded {
                let word = unboxed(self.frame.words[slot.0 as usize]);
                if word.and_then(|word| stream.put_word(&mut self.memory, word)).is_none() {
                    self.put_datum(stream, slot)?;
                }
            }
            stream.position = stream.position.wrapping_add(stream.stride);
        }
        Ok(())
    }

    #[cold]
    fn put_datum(&mut self, stream: &mut Stream, slot: Slot) -> Evaluated<()> {
        match (&stream.elements, self.frame.read(slot)) {
            (Elements::Memory { view, .. }, Some(datum)) => {
                self.write(view.pointer(stream.position), view.element, &datum)
            }
            (Elements::Tensor { .. }, Some(Datum::Poison)) => {
                stream.put_word(&mut self.memory, BOXED);
                Ok(())
            }
            _ => Err(unsupported("an element is not a number that its tensor can hold")),
        }
    }

    /// The format, if the innermost loop does nothing but add the products of two inputs to one element of the output.
    fn product_format(&self, start: usize, streams: &[Stream]) -> Option<FloatFormat> {
        let [left, right, total] = streams else { return None };
        let &[
            _,
            Instruction::Float { to: product, a, b, op: FloatOp::Mul, .. },
            Instruction::Float { to: sum, a: first, b: second, op: FloatOp::Add, format },
            Instruction::End(_),
        ] = self.frame.program.instructions.get(start..start + 4)?
        else {
            return None;
        };
        let is_apart =
            |input: &Stream| input.yielded.is_none() && (input.buffer().is_none() || input.buffer() != total.buffer());
        let matches = [a, b] == [left.argument, right.argument]
            && ([first, second] == [total.argument, product] || [second, first] == [total.argument, product])
            && total.yielded == Some(sum)
            && total.stride == 0
            && is_apart(left)
            && is_apart(right);
        let is_host_format = matches!(format, FloatFormat::F32 | FloatFormat::F64);
        (matches && is_host_format).then_some(format)
    }

    /// Runs the innermost loop for as long as all is ordinary, and gives how many iterations that was.
    fn add_products(
        &mut self,
        start: usize,
        streams: &mut [Stream],
        length: i64,
        format: FloatFormat,
    ) -> Evaluated<i64> {
        let [left, right, total] = streams else { return Ok(0) };
        // The last iteration is left to the body, so that its values can be shown.
        let length = length - i64::from(self.code.mode == Mode::KeepingValues);
        let ticks = if self.perturbation.is_some() { TICKS_PER_PERTURBED_PRODUCT } else { TICKS_PER_PRODUCT };
        self.tick((length as u64).saturating_mul(ticks))?;
        let memory = &mut self.memory;
        let perturbation = &mut self.perturbation;
        // The write shows that the element can be written, so that the one after the loop cannot fail.
        let Some(mut sum) = total.word(memory).filter(|&word| total.put_word(memory, word).is_some()) else {
            return Ok(0);
        };
        let mut done = 0;
        while done < length
            && let (Some(a), Some(b)) = (left.word(memory), right.word(memory))
            && let Some(next) = add_product(sum, a, b, format, perturbation)
        {
            sum = next;
            done += 1;
            left.position = left.position.wrapping_add(left.stride);
            right.position = right.position.wrapping_add(right.stride);
        }
        total.put_word(memory, sum);
        if let Instruction::Enter { block, .. } = self.frame.program.instructions[start] {
            self.frame.visits[block as usize] += done as u64;
        }
        Ok(done)
    }
}
