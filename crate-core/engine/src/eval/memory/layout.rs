//! Where the parts of a value stand in memory: LLVM's layout for x86-64, after MLIR's conversion of types to LLVM's.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::eval::{Evaluated, Machine, held_as, scaled_shape, unsupported};
use crate::ir::{Type, TypeKind};
use crate::limits;

/// What a dialect's type is made of in memory.
#[derive(Clone, Copy)]
pub enum Composite {
    Pointer,
    Array { count: u64, element: Type },
    Struct { fields: &'static [Type], is_packed: bool },
}

impl Composite {
    pub fn of(ty: Type) -> Option<Composite> {
        if let TypeKind::Dialect(class, _) = ty.kind() { (class.composite)(ty) } else { None }
    }
}

pub fn is_pointer(ty: Type) -> bool {
    matches!(Composite::of(ty), Some(Composite::Pointer))
}

pub struct Layout {
    /// How far apart two values stand in an array, in bytes.
    pub size: u64,
    /// How many bytes a load or a store touches.
    pub stored: u64,
    pub alignment: u64,
    /// How many data make up one value.
    pub(super) parts: u64,
    pub(super) form: Form,
}

pub(super) enum Form {
    /// Of this builtin type.
    Number(Type),
    Complex(Rc<Layout>),
    Vector(Vec<i64>, Rows),
    Array(u64, Rc<Layout>),
    Struct(Vec<Field>),
    /// The descriptor of a ranked memref of this type.
    Descriptor(Type),
    /// A value without bytes, for which the buffer holds a position in a list of data.
    Boxed,
}

pub(super) struct Field {
    pub offset: u64,
    pub layout: Rc<Layout>,
}

/// The lanes of a vector: an array of rows, each a 1-D vector with its lanes packed bit to bit.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rows {
    /// A builtin number.
    pub lane: Type,
    pub lanes: u64,
    /// In bytes, with padding.
    pub size: u64,
}

impl Rows {
    pub fn width(self) -> u64 {
        self.lane.width().unwrap_or(0).into()
    }

    /// The bit at which a lane starts, given its row-major position.
    pub fn bit(self, position: u64) -> u64 {
        (position / self.lanes)
            .saturating_mul(self.size)
            .saturating_mul(8)
            .saturating_add(position % self.lanes * self.width())
    }
}

/// How many bytes a number takes in memory, where all targets agree on that.
pub fn byte_size(ty: Type) -> Option<i64> {
    ty.width().filter(|width| *width >= 8 && width.is_power_of_two()).map(|width| i64::from(width / 8))
}

fn round_up(size: u64, alignment: u64) -> u64 {
    size.checked_next_multiple_of(alignment).unwrap_or(u64::MAX)
}

impl Layout {
    /// `None` if it depends on `vscale`, or the type has none.
    pub fn of(ty: Type) -> Option<Rc<Layout>> {
        let mut layouts = Layouts::default();
        let layout = layouts.get(ty, 1, 0);
        if layouts.has_scaled { None } else { layout }
    }

    /// Where a field of a struct or an element of an array starts, in bytes, and its layout.
    pub fn member(&self, index: i64) -> Option<(i64, &Rc<Layout>)> {
        match &self.form {
            Form::Array(_, element) => Some((index.wrapping_mul(element.size as i64), element)),
            Form::Struct(fields) => fields.get(usize::try_from(index).ok()?).map(|it| (it.offset as i64, &it.layout)),
            _ => None,
        }
    }

    fn whole(size: u64, alignment: u64, parts: u64, form: Form) -> Layout {
        Layout { size, stored: size, alignment, parts, form }
    }

    fn number(ty: Type, width: u32) -> Layout {
        let stored = u64::from(width.div_ceil(8).max(1));
        let alignment = stored.next_power_of_two().min(16);
        Layout { size: round_up(stored, alignment), stored, alignment, parts: 1, form: Form::Number(ty) }
    }

    fn vector(sizes: Vec<i64>, lane: Type) -> Option<Layout> {
        let parts = crate::ir::shape::element_count(&sizes).filter(|&count| count > 0)? as u64;
        let lanes = sizes.last().map_or(1, |&last| last as u64);
        let row_bytes = lanes.checked_mul(lane.width()?.into())?.div_ceil(8).max(1);
        let alignment = row_bytes.checked_next_power_of_two()?;
        let size = (parts / lanes).saturating_mul(alignment);
        let stored = if sizes.len() > 1 { size } else { row_bytes };
        let form = Form::Vector(sizes, Rows { lane, lanes, size: alignment });
        Some(Layout { size, stored, alignment, parts, form })
    }
}

/// Those that are worked out so far.
#[derive(Default)]
pub(super) struct Layouts {
    known: FxHashMap<Type, Rc<Layout>>,
    has_scaled: bool,
}

impl Layouts {
    fn get(&mut self, ty: Type, vscale: i64, depth: u32) -> Option<Rc<Layout>> {
        if let Some(known) = self.known.get(&ty) {
            return Some(known.clone());
        }
        // A named struct can hold itself.
        if depth > limits::RUN_DEPTH {
            return None;
        }
        let layout = Rc::new(self.work_out(ty, vscale, depth + 1)?);
        self.known.insert(ty, layout.clone());
        Some(layout)
    }

    fn work_out(&mut self, ty: Type, vscale: i64, depth: u32) -> Option<Layout> {
        let boxed = || Layout::whole(8, 8, 1, Form::Boxed);
        Some(match ty.kind() {
            TypeKind::Complex(part) => {
                let part = self.get(*part, vscale, depth)?;
                Layout::whole(part.size.saturating_mul(2), part.alignment, 1, Form::Complex(part))
            }
            TypeKind::Vector { element, .. } => {
                self.has_scaled |= ty.is_scalable();
                match self.get(*element, vscale, depth)?.form {
                    Form::Number(lane) => Layout::vector(scaled_shape(ty, vscale), lane)?,
                    _ => boxed(),
                }
            }
            TypeKind::MemRef { shape: Some(shape), .. } => {
                Layout::whole(8 * (3 + 2 * shape.len() as u64), 8, 1, Form::Descriptor(ty))
            }
            _ => match Composite::of(ty) {
                Some(composite) => self.compose(composite, vscale, depth)?,
                None => held_as(ty).width().map_or_else(boxed, |width| Layout::number(held_as(ty), width)),
            },
        })
    }

    fn compose(&mut self, composite: Composite, vscale: i64, depth: u32) -> Option<Layout> {
        Some(match composite {
            Composite::Pointer => Layout::number(Type::i64(), 64),
            Composite::Array { count, element } => {
                let element = self.get(element, vscale, depth)?;
                let parts = count.saturating_mul(element.parts).saturating_add(1);
                Layout::whole(count.saturating_mul(element.size), element.alignment, parts, Form::Array(count, element))
            }
            Composite::Struct { fields, is_packed } => {
                let mut placed = Vec::new();
                let mut end = 0;
                let mut alignment = 1;
                let mut parts = 1u64;
                for &field in fields {
                    let layout = self.get(field, vscale, depth)?;
                    let own = if is_packed { 1 } else { layout.alignment };
                    let offset = round_up(end, own);
                    end = offset.saturating_add(layout.size);
                    alignment = alignment.max(own);
                    parts = parts.saturating_add(layout.parts);
                    placed.push(Field { offset, layout });
                }
                Layout::whole(round_up(end, alignment), alignment, parts, Form::Struct(placed))
            }
        })
    }
}

impl Machine<'_> {
    /// The layout of a type in this run.
    pub fn layout(&mut self, ty: Type) -> Evaluated<Rc<Layout>> {
        let layout = self.memory.layouts.get(ty, self.vscale, 0);
        if self.memory.layouts.has_scaled {
            self.has_read_vscale.set(true);
        }
        layout.ok_or_else(|| unsupported(format!("{ty} has no size in memory")))
    }
}
