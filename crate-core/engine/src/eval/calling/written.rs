//! An [`Input`] as plain data, so that a report can carry it and a later run can take it up.

use std::rc::Rc;

use super::{Entry, Input, Origin, Parameter};
use crate::data::{RunArgument, RunGlobal, RunInput, RunResult};
use crate::eval::{self, Data, Datum, Evaluated, Machine, Output};
use crate::ir::strided::Strided;
use crate::ir::{Attr, Type};
use crate::problem::{Fallible, Span, problem, require};
use crate::syntax::{AttrParser, TokenKind};
use crate::{limits, order};

impl Input {
    /// The first results are left out. [`Input::write_first_results`] adds them.
    pub fn write(&self, function: String, namesake: u32) -> RunInput {
        let argument = |((datum, parameter), layout): ((&Datum, &Parameter), &Option<Strided>)| RunArgument {
            value: eval::spell(datum, parameter.ty, None),
            ty: parameter.ty.to_string(),
            layout: layout.as_ref().map(|layout| Attr::strided(&layout.strides, layout.offset).to_string()),
            buffer_layout: parameter.buffer_layout.map(|layout| layout.to_string()),
            read_only: parameter.is_read_only,
            pointer: parameter.is_pointer,
            stored_in: parameter.stored_in,
        };
        let mut globals: Vec<_> =
            self.first_global_types().map(|(name, ty)| RunGlobal { name: name.into(), ty: ty.to_string() }).collect();
        order::sort_by(&mut globals, |first, second| first.name.cmp(&second.name));
        RunInput {
            function,
            namesake,
            arguments: self.arguments.iter().zip(&self.origin.parameters).zip(&self.layouts).map(argument).collect(),
            results: self.origin.results.iter().map(|ty| RunResult { ty: ty.to_string(), like: None }).collect(),
            globals: self.has_global_types().then_some(globals),
            vscale: self.vscale,
            through_wrapper: self.entry == Entry::Wrapper,
            variant: self.variant,
            made_up: self.script.is_used(),
        }
    }

    /// No literal has single elements of poison, so another element stands in for those.
    pub fn write_first_results(&self, written: &mut RunInput) {
        for (index, (result, &ty)) in written.results.iter_mut().zip(&self.origin.results).enumerate() {
            result.like = self.first_result(index).map(|datum| {
                let Some(shape) = datum.shape() else { return eval::spell(datum, ty, None) };
                let defined = datum.elements().iter().find(|&element| *element != Datum::Poison).cloned();
                let ones = Attr::uniform_number(eval::held_as(ty), 1).and_then(Attr::as_scalar).map(Datum::Number);
                let filler = defined.or(ones).unwrap_or(Datum::Poison);
                let filled = |element: &Datum| if *element == Datum::Poison { filler.clone() } else { element.clone() };
                eval::spell(&Datum::tensor(shape.to_vec(), datum.elements().iter().map(filled).collect()), ty, None)
            });
        }
    }
}

/// A [`RunInput`] whose texts have been parsed.
pub struct ReadInput {
    origin: Rc<Origin>,
    arguments: Vec<Attr>,
    layouts: Vec<Option<Strided>>,
    /// Empty unless each result has one.
    first_results: Vec<Attr>,
    globals: Option<Vec<Output>>,
    vscale: i64,
    entry: Entry,
    variant: u32,
}

fn parser(text: &str) -> AttrParser<'_> {
    AttrParser::new(text, Span::new(0, text.len()), true)
}

fn require_end(parser: &AttrParser) -> Fallible {
    if parser.kind() == TokenKind::End { Ok(()) } else { Err(parser.unexpected("nothing more")) }
}

fn read_type(text: &str) -> Fallible<Type> {
    let mut parser = parser(text);
    let ty = parser.ty()?;
    require!(!ty.summary().ill_formed, "argument", "{ty} is ill-formed");
    require_end(&parser).map(|()| ty)
}

fn read_layout(text: &str) -> Fallible<Attr> {
    let mut parser = parser(text);
    let layout = parser.attr()?;
    require!(layout.as_strided().is_some() || layout.as_map().is_some(), "argument", "{layout} is not a layout");
    require_end(&parser).map(|()| layout)
}

fn read_strides(text: &str, value: Attr) -> Fallible<Strided> {
    let layout = read_layout(text)?;
    let (strides, offset) = layout.as_strided().ok_or_else(|| problem!("argument", "{layout} has no strides"))?;
    let strided = Strided { strides: strides.to_vec(), offset };
    require!(strided.numbers().all(|number| number >= 0), "argument", "{layout} has an open or negative number");
    require!(value.ty().is_none_or(|ty| ty.rank() >= strides.len()), "argument", "{layout} has too many strides");
    Ok(strided)
}

impl ReadInput {
    /// An error is one of usage.
    pub fn new(written: &RunInput) -> Result<ReadInput, String> {
        if !(1..=limits::VSCALE).contains(&written.vscale) {
            return Err(format!("vscale must be from 1 to {}, but is {}", limits::VSCALE, written.vscale));
        }
        let mut origin = Origin { parameters: Vec::new(), results: Vec::new(), guess: None };
        let mut arguments = Vec::new();
        let mut layouts = Vec::new();
        for (index, argument) in written.arguments.iter().enumerate() {
            let mut read = || -> Fallible {
                let ty = read_type(&argument.ty)?;
                let value = eval::read_argument(&argument.value, ty, written.vscale)?;
                arguments.push(value);
                layouts.push(argument.layout.as_ref().map(|layout| read_strides(layout, value)).transpose()?);
                origin.parameters.push(Parameter {
                    buffer_layout: argument.buffer_layout.as_deref().map(read_layout).transpose()?,
                    is_read_only: argument.read_only,
                    is_pointer: argument.pointer,
                    stored_in: argument.stored_in,
                    ..Parameter::new(ty)
                });
                Ok(())
            };
            read().map_err(|problem| format!("in argument {index}: {}", problem.message))?;
        }
        let mut first_results = Vec::new();
        for (index, result) in written.results.iter().enumerate() {
            let mut read = || -> Fallible {
                let ty = read_type(&result.ty)?;
                origin.results.push(ty);
                let like = result.like.as_ref().map(|like| eval::read_argument(like, ty, written.vscale));
                first_results.push(like.transpose()?);
                Ok(())
            };
            read().map_err(|problem| format!("in result {index}: {}", problem.message))?;
        }
        let global = |RunGlobal { name, ty }: &RunGlobal| match read_type(ty) {
            Ok(ty) => Ok(Output { name: name.clone(), datum: Datum::Poison, ty }),
            Err(problem) => Err(format!("in {name}: {}", problem.message)),
        };
        Ok(ReadInput {
            origin: Rc::new(origin),
            arguments,
            layouts,
            first_results: first_results.into_iter().collect::<Option<_>>().unwrap_or_default(),
            globals: written.globals.as_ref().map(|globals| globals.iter().map(global).collect()).transpose()?,
            vscale: written.vscale,
            variant: written.variant,
            entry: if written.through_wrapper { Entry::Wrapper } else { Entry::Function },
        })
    }

    /// Also gives the machine the input's `vscale`.
    pub fn make(&self, machine: &mut Machine) -> Evaluated<Input> {
        machine.set_vscale(self.vscale);
        let mut data = |attrs: &[Attr], types: &[Type]| -> Evaluated<Data> {
            attrs.iter().zip(types).map(|(&attr, &ty)| machine.argument(attr, ty)).collect()
        };
        let mut input = Input::new(self.origin.clone(), data(&self.arguments, &self.origin.types())?);
        input.layouts.clone_from(&self.layouts);
        input.vscale = self.vscale;
        input.entry = self.entry;
        input.variant = self.variant;
        if !self.first_results.is_empty() {
            input.note_results(&data(&self.first_results, &self.origin.results)?);
        }
        if let Some(globals) = &self.globals {
            input.note_global_types(globals);
        }
        Ok(input)
    }
}
