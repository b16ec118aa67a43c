//! What a hover says of an aggregate or a getelementptr: sizes and byte offsets.

use crease_base::prelude::*;

use super::gep::{self, GETELEMENTPTR, Index};
use super::layout::Layout;
use super::slots::type_attr;
use super::types;

const MOST_FIELDS: usize = 24;

pub fn describe(ir: &Ir, op: Op, ty: Option<Type>) -> Option<String> {
    let layout = Layout::at(ir, op);
    let facts = match ty {
        Some(ty) => aggregate(&layout, types::pointee(ty).unwrap_or(ty))?,
        None => address(ir, op, &layout)?,
    };
    // Crease does not read a layout that is stated in the dlti dialect.
    let source = if layout.stated.is_some() { "the module's llvm.data_layout" } else { "LLVM's default data layout" };
    Some(format!("{facts}\nBy {source}."))
}

pub fn size(layout: &Layout, ty: Type) -> String {
    layout.extent(ty).map_or("no fixed size".into(), |extent| bytes(extent.size))
}

fn bytes(count: u64) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

fn aggregate(layout: &Layout, ty: Type) -> Option<String> {
    let extent = types::is_aggregate(ty).then(|| layout.extent(ty))??;
    let mut text = format!("Takes {}, aligned to {}.", bytes(extent.size), extent.alignment);
    if let Some((_, element)) = types::as_array(ty) {
        return Some(format!("{text} Each element takes {}.", size(layout, element)));
    }
    let fields = types::as_struct(ty)?.fields;
    let offsets = layout.offsets(ty)?;
    for (index, (&field, &start)) in fields.iter().zip(&offsets).enumerate().take(MOST_FIELDS) {
        let size = layout.extent(field)?.size;
        text += &format!("\nField {index} at offset {start}: {field}, {}", bytes(size));
        if let padding @ 1.. = offsets.get(index + 1).unwrap_or(&extent.size) - start - size {
            text += &format!(", then {} of padding", bytes(padding));
        }
    }
    Some(if fields.len() > MOST_FIELDS { text + "\n…" } else { text })
}

fn address(ir: &Ir, op: Op, layout: &Layout) -> Option<String> {
    let (element, indices) =
        ir.is(op, &GETELEMENTPTR).then(|| (type_attr(ir, op, "elem_type"), gep::indices(ir, op)))?;
    let known = |&index| match index {
        Index::Constant(number) => Some(number),
        Index::Dynamic(value) => ir.constant_int(value),
    };
    let (fixed, strides) = layout.offset(element, &indices.iter().map(known).collect::<Vec<_>>())?;
    let steps: String = strides.iter().map(|(position, stride)| format!(" + {stride} × index {position}")).collect();
    let member = gep::indexed_type(element, &indices).ok()?;
    Some(format!(
        "Byte offset from the base: {fixed}{steps}.\nSteps over {element}, {}.\nPoints to {member}, {}.",
        size(layout, element),
        size(layout, member)
    ))
}
