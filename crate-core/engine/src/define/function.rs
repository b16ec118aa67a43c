//! Function-like ops, of any dialect: MLIR's `FunctionOpInterface`.

use super::{OpDef, Traits};
use crate::ir::{Attr, Block, Ir, Op, PROPERTIES, SYMBOL_NAME, Type};
use crate::registry;
use crate::syntax::verbatim_types::Header;

/// The attributes that every function-like op has under these names.
pub const FUNCTION_TYPE: &str = "function_type";
pub const ARGUMENT_ATTRS: &str = "arg_attrs";
pub const RESULT_ATTRS: &str = "res_attrs";

/// What a function takes and gives, whichever dialect's type says so.
#[derive(Clone, Copy, Default)]
pub struct Signature {
    pub inputs: &'static [Type],
    pub results: &'static [Type],
    pub is_variadic: bool,
}

/// An op interface: a symbol whose first region is a function's body. It is used through [`Function`].
pub struct FunctionLike {
    /// `None` if the type is not one that such a function can have.
    pub read_type: fn(Type) -> Option<Signature>,
    /// The type of a function like the old one, with these inputs and results.
    pub build_type: fn(old: Signature, inputs: &[Type], results: &[Type]) -> Type,
    /// The terminator whose operands are the function's results.
    pub return_op: Option<&'static OpDef>,
    /// Whether the interpreter enters it.
    pub is_runnable: bool,
}

impl FunctionLike {
    /// For a function that has a builtin function type, and of which no more is known.
    pub const WITH_BUILTIN_TYPE: FunctionLike = FunctionLike {
        read_type: |ty| {
            ty.is_function().then(|| Signature { inputs: ty.inputs(), results: ty.results(), is_variadic: false })
        },
        build_type: |_, inputs, results| Type::function(inputs, results),
        return_op: None,
        is_runnable: false,
    };
}

/// An op that is a function or declares one.
#[derive(Clone, Copy)]
pub struct Function {
    pub op: Op,
    interface: &'static FunctionLike,
}

impl Function {
    /// An op that Crease does not know counts as one if it has a `function_type`, or a name like `util.func`.
    pub fn of(ir: &Ir, op: Op) -> Option<Function> {
        if !ir.has(op, Traits::UNCHECKED) {
            return Some(Function { op, interface: ir.def(op).interface()? });
        }
        // An op that was read without its definition still has the type that its namesake has.
        let namesake = if ir.has(op, Traits::VERBATIM) { None } else { registry::op(ir.name(op)) };
        let interface = namesake.and_then(|def| def.interface()).unwrap_or(&FunctionLike::WITH_BUILTIN_TYPE);
        let function = Function { op, interface };
        let has_type = ir.attr(op, FUNCTION_TYPE).is_some() || function.properties(ir).is_some();
        (has_type || ir.name(op).ends_with("func")).then_some(function)
    }

    /// The op as a function, if it is one that the interpreter enters.
    pub fn runnable(ir: &Ir, op: Op) -> Option<Function> {
        if ir.has(op, Traits::UNCHECKED) {
            let function = Function::of(ir, op).filter(|function| function.name(ir).is_some())?;
            // Such an op may name more arguments after its results, as `gpu.func` does for its memory.
            let inputs = function.signature(ir)?.inputs.len();
            return function.body(ir).is_none_or(|body| ir.args(body).len() == inputs).then_some(function);
        }
        // Whole modules are searched with this, and most ops fail the test of a trait faster than a lookup.
        if !ir.has(op, Traits::SYMBOL) {
            return None;
        }
        Function::of(ir, op).filter(|function| function.interface.is_runnable)
    }

    /// The `<{…}>` of an unknown op, if its type stands there and not among its attributes.
    fn properties(self, ir: &Ir) -> Option<Attr> {
        if !ir.has(self.op, Traits::UNCHECKED) {
            return None;
        }
        ir.attrs(self.op).get(PROPERTIES).filter(|properties| properties.get(FUNCTION_TYPE).is_some())
    }

    /// The type that it is declared with. That of an op which is kept as text is unknown.
    pub fn ty(self, ir: &Ir) -> Type {
        let attrs = self.properties(ir).unwrap_or(ir.attrs(self.op));
        attrs.get(FUNCTION_TYPE).and_then(Attr::as_type).unwrap_or_else(Type::unknown)
    }

    pub fn signature(self, ir: &Ir) -> Option<Signature> {
        let ty =
            if ir.has(self.op, Traits::VERBATIM) { Header::of(ir, self.op)?.function_type()? } else { self.ty(ir) };
        (self.interface.read_type)(ty)
    }

    /// Its symbol. MLIR does not see that of an unknown op, unless it stands among the attributes.
    pub fn name(self, ir: &Ir) -> Option<&'static [u8]> {
        let property = || self.properties(ir)?.get(SYMBOL_NAME)?.as_bytes();
        let written = || Some(Header::of(ir, self.op)?.name.as_str().as_bytes());
        ir.symbol_name(self.op).or_else(property).or_else(written)
    }

    pub fn is_public(self, ir: &Ir) -> bool {
        let property = self.properties(ir).and_then(|properties| properties.get("sym_visibility")?.as_str());
        ir.is_public_symbol(self.op)
            && property.is_none_or(|visibility| visibility == "public")
            && Header::of(ir, self.op).is_none_or(|header| header.is_public())
    }

    /// The entry block; `None` for a declaration.
    pub fn body(self, ir: &Ir) -> Option<Block> {
        ir.entry(ir.region(self.op, 0))
    }

    /// Whether the op returns the function's results. Of an unknown function, only the op's name can tell.
    pub fn is_return(self, ir: &Ir, op: Op) -> bool {
        match self.interface.return_op {
            Some(def) => ir.name(op) == def.name,
            None => ir.has(self.op, Traits::UNCHECKED) && ir.name(op).ends_with("return"),
        }
    }

    /// Makes its type that of its body, after the body was changed. The results stay if no op returns any. A new type
    /// drops the attributes of arguments and results, as their positions no longer hold.
    pub fn update_signature(self, ir: &mut Ir) {
        let (Some(old), Some(body)) = ((self.interface.read_type)(self.ty(ir)), self.body(ir)) else { return };
        let mut terminators = ir.child_blocks(self.op).map(|block| ir.terminator(block));
        let returning = terminators.find(|&last| self.is_return(ir, last));
        drop(terminators);
        let results = returning.map_or_else(|| old.results.into(), |last| ir.operand_types(last));
        let ty = (self.interface.build_type)(old, &ir.types(&ir.args(body)), &results);
        if ty == self.ty(ir) {
            return;
        }
        let retyped = |attrs: Attr| {
            let attrs = attrs.with_entry(ARGUMENT_ATTRS.into(), None).with_entry(RESULT_ATTRS.into(), None);
            attrs.with_entry(FUNCTION_TYPE.into(), Some(Attr::of_type(ty)))
        };
        let attrs = match self.properties(ir) {
            Some(properties) => ir.attrs(self.op).with_entry(PROPERTIES.into(), Some(retyped(properties))),
            None => retyped(ir.attrs(self.op)),
        };
        ir.set_attrs(self.op, attrs);
    }
}
