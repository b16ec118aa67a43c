//! An op in generic syntax: `"name"(operands)[successors] <{properties}> (regions) {attributes} : type`.

use super::OpParser;
use crate::define::UNREGISTERED;
use crate::ir::{Draft, PROPERTIES, SEGMENT_SIZES};
use crate::problem::{Fallible, require};

impl OpParser<'_> {
    pub(super) fn generic_op(&mut self) -> Fallible<Draft> {
        let name = self.string()?;
        let mut draft = self.draft_named(&String::from_utf8_lossy(&name))?;
        self.expect("(")?;
        let operands = self.operand_list()?;
        self.expect(")")?;
        if self.eat("[") {
            draft.successors = self.separated(Self::successor)?;
            self.expect("]")?;
        }
        if self.eat("<") {
            self.properties(&mut draft)?;
        }
        if self.eat("(") {
            draft.regions = self.separated(|p| p.region(&[]))?;
            self.expect(")")?;
        }
        let property_count = draft.attrs.len();
        self.attr_dict(&mut draft)?;
        self.expect(":")?;
        let at = self.span();
        let signature = self.function_type()?;
        draft.operands = self.resolve_each(&operands, signature.inputs()).map_err(|problem| problem.or_at(at))?;
        check_attrs(&draft, property_count)?;
        Ok(draft.results(signature.results()))
    }

    fn properties(&mut self, draft: &mut Draft) -> Fallible {
        let properties = self.attr()?;
        self.expect(">")?;
        if draft.def == &UNREGISTERED {
            draft.set_attr(PROPERTIES, properties);
            return Ok(());
        }
        let has_any = !draft.def.attrs.is_empty() || draft.def.has_segment_sizes();
        require!(has_any, "properties", "'{}' has no properties, so it takes no <{{…}}>", draft.name);
        require!(properties.is_dict(), "properties", "properties must be a dictionary, but these are {properties}");
        for &(name, value) in properties.entries() {
            // MLIR still accepts the name that earlier releases printed.
            let name = if *name == *"operand_segment_sizes" { SEGMENT_SIZES } else { name.as_str() };
            // MLIR silently drops a property that the op does not declare.
            if draft.def.is_inherent(name) {
                let convert = draft.def.attr_named(name).and_then(|attr| attr.native);
                draft.set_attr(name, convert.map_or(value, |convert| convert(value)));
            }
        }
        Ok(())
    }
}

/// The faults in attributes that MLIR finds while parsing, ahead of all that its verifier finds. The first
/// `property_count` attributes came from `<{…}>`, and of those it checks only the kind.
fn check_attrs(draft: &Draft, property_count: usize) -> Fallible {
    for (index, &(name, value)) in draft.attrs.iter().enumerate() {
        let is_property = index < property_count;
        if is_property
            && *name == *SEGMENT_SIZES
            && let Some(sizes) = value.as_ints()
        {
            let needed = draft.def.operands.len();
            let given = sizes.len();
            require!(needed == given, "segments", "'{SEGMENT_SIZES}' needs {needed} sizes, but has {given}");
        }
        let Some(attr) = draft.def.attr_named(&name) else { continue };
        if !is_property || (attr.native.is_none() && !attr.rule.is_of_kind(value)) {
            attr.check(&draft.name, value)?;
        }
    }
    Ok(())
}
