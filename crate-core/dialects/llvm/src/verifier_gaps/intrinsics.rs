//! The signatures that LLVM gives its intrinsics, where MLIR's ops are looser.

use crease_base::prelude::*;

use super::{VerifierGap, verify_cast};
use crate::constants::POISON;
use crate::data_layout::has_layout;
use crate::function::{FUNC, signature};
use crate::memory::ALLOCA;
use crate::slots::{FLOATS, INTS, LANES, MASK, PTR, PTRS, TOKEN};
use crate::types::{self, is_scalable, literal_struct, same_lanes};

pub static INTRINSIC_SIGNATURE: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-intrinsic-signature",
        "the verifiers of the llvm.intr ops",
        "Many intrinsics may claim any result type, take vectors of different lengths, or have an attribute out of \
         range. The guard holds each to the signature that LLVM gives it.",
        "llvm.func @f(%a: i32, %b: i32) -> !llvm.struct<(i32, i8)> {
  %sum = \"llvm.intr.sadd.with.overflow\"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i8)>
  llvm.return %sum : !llvm.struct<(i32, i8)>
}",
    ),
    |ir, op| Call { ir, op, result: ir.result_type(op) }.verify(ir.name(op).trim_start_matches("llvm.intr.")),
);

struct Call<'a> {
    ir: &'a Ir,
    op: Op,
    result: Type,
}

impl Call<'_> {
    fn operand(&self, index: usize) -> Type {
        self.ir.operand_type(self.op, index)
    }

    fn number(&self, attr: &str) -> i64 {
        self.ir.int_attr(self.op, attr).unwrap_or(0)
    }

    /// `what` completes "needs …".
    fn needs(&self, holds: bool, what: &str) -> Fallible {
        let ir = self.ir;
        let op = self.op;
        let has = || Type::function(&ir.operand_types(op), &ir.result_types(op));
        require!(holds, "intrinsic-type", "'{}' needs {what}; its type here is {}", ir.name(op), has());
        Ok(())
    }

    fn gives(&self, expected: Type) -> Fallible {
        let name = self.ir.name(self.op);
        let result = self.result;
        require!(expected == result, "intrinsic-type", "'{name}' gives {expected} here, not {result}");
        Ok(())
    }

    fn gives_any(&self, kind: &Constraint) -> Fallible {
        let name = self.ir.name(self.op);
        let result = self.result;
        require!((kind.accepts)(result), "intrinsic-type", "'{name}' gives {}, not {result}", kind.description);
        Ok(())
    }

    /// These operands all have the result's type.
    fn gives_like(&self, operands: std::ops::Range<usize>) -> Fallible {
        operands.into_iter().try_for_each(|index| self.gives(self.operand(index)))
    }

    fn has_equal_lanes(&self) -> Fallible {
        let all = self.ir.operand_types(self.op).into_iter().chain([self.result]);
        let vectors: Types = all.filter(|ty| ty.is_vector()).collect();
        self.needs(vectors.iter().all(|&ty| same_lanes(ty, vectors[0])), "all its vectors to have as many lanes")
    }

    fn has_plain_pointers(&self) -> Fallible {
        let is_plain = |&ty: &Type| matches!(types::address_space(ty), None | Some(0));
        self.needs(self.ir.operand_types(self.op).iter().all(is_plain), "pointers in address space 0")
    }

    /// The symbol whose address an operand is.
    fn global(&self, operand: usize) -> Option<Op> {
        self.ir.resolve_symbol(self.op, self.ir.operand_constant(self.op, operand)?)
    }

    fn verify(&self, name: &str) -> Fallible {
        let first = self.operand(0);
        let result = self.result;
        let bits = |ty: Type| ty.element().width().unwrap_or(0);
        match name {
            "abs" | "powi" | "ldexp" => self.gives(first),
            "ssa.copy" | "is.constant" => self.needs(!(TOKEN.accepts)(first), "a value other than a token"),
            "threadlocal.address" => {
                let is_thread_local = self.global(0).is_some_and(|global| self.ir.probe(global).flag("thread_local_"));
                self.needs(is_thread_local, "the address of a thread-local global").and(self.gives(first))
            }
            "vastart" => {
                let function = self.ir.parent_of_kind(self.op, &FUNC);
                self.needs(function.is_none_or(|op| signature(self.ir, op).is_variadic), "to be in a variadic function")
            }
            "assume" if self.ir.flag(self.op, "op_bundle_tags") => {
                let is_true = self.ir.operand_constant(self.op, 0).and_then(Attr::as_int).is_some_and(|bit| bit.bit(0));
                self.needs(is_true, "the constant true as its condition, as it has operand bundles")
            }
            "bswap" => self.needs(bits(first) % 16 == 0, "an even number of bytes"),
            "is.fpclass" => {
                self.needs((0..1024).contains(&self.number("bit")), "a mask of 10 bits")?;
                self.gives(bool_like(first))
            }
            "sincos" => self.gives(literal_struct(&[first, first], false)),
            "frexp" => {
                let exponent = types::member(result, 1).filter(|&ty| (INTS.accepts)(ty));
                self.gives(literal_struct(&[first, exponent.unwrap_or(first.with_element(Type::i32()))], false))
            }
            "lround" | "llround" | "lrint" | "llrint" | "scmp" | "ucmp" => {
                self.gives_any(&INTS)?;
                self.needs(!name.ends_with("cmp") || bits(result) > 1, "a result that can hold -1, 0 and 1")?;
                self.gives(first.with_element(result.element()))
            }
            _ if name.ends_with(".with.overflow") => {
                self.needs(first == self.operand(1), "operands of one type")?;
                self.gives(literal_struct(&[first, bool_like(first)], false))
            }
            "ptrmask" => {
                let is_wide_enough = bits(self.operand(1)) == 64 || has_layout(self.ir, self.op);
                self.needs(is_wide_enough && same_lanes(first, self.operand(1)), "a mask as wide as each pointer")
            }
            "prefetch" => {
                let mut limits = [("rw", 1), ("hint", 3), ("cache", 1)].into_iter();
                let fits = limits.all(|(attr, most)| (0..=most).contains(&self.number(attr)));
                self.needs(fits, "'rw' and 'cache' to be 0 or 1, and 'hint' 0 to 3")
            }
            "lifetime.start" | "lifetime.end" => {
                let slot = self.ir.operand(self.op, 0);
                let is_slot = self.ir.made_by(slot, &ALLOCA).or(self.ir.made_by(slot, &POISON)).is_some();
                self.needs(is_slot, "the result of an 'llvm.alloca'")
            }
            "vacopy" => self.needs(first == self.operand(1), "pointers of one type"),
            "stacksave" => self.gives_any(&PTR),
            "vscale" | "coro.size" | "coro.align" => self.gives_any(&SIGNLESS_INT),
            "eh.typeid.for" => self.gives(Type::i32()),
            _ if name.starts_with("coro.") => self.verify_coroutine(name),
            _ if name.starts_with("experimental.constrained.") => {
                let from = if name.ends_with("itofp") { &INTS } else { &FLOATS };
                self.needs((from.accepts)(first), from.description)?;
                self.verify_conversion(name)
            }
            _ if name.starts_with("vp.") || name.starts_with("experimental.vp.") => self.verify_predicated(name),
            _ if name.starts_with("masked.") => self.verify_masked(name),
            _ if name.starts_with("matrix.") => self.verify_matrix(name),
            _ => self.verify_vector(name),
        }
    }

    fn verify_coroutine(&self, name: &str) -> Fallible {
        self.has_plain_pointers()?;
        match name {
            "coro.id" => {
                let is_constant = self.ir.operand_constant(self.op, 3).is_some();
                self.needs(is_constant, "null or a global as its last operand").and(self.gives_any(&TOKEN))
            }
            "coro.save" => self.gives_any(&TOKEN),
            "coro.end" => {
                self.needs(self.ir.has_unused_results_only(self.op), "its result to go unused, as LLVM's has none")
            }
            "coro.begin" | "coro.free" | "coro.promise" => self.gives(types::pointer(0)),
            "coro.suspend" => self.gives(Type::int(8)),
            _ => Ok(()),
        }
    }

    fn verify_conversion(&self, name: &str) -> Fallible {
        self.gives_any(match name {
            _ if name.ends_with("toptr") => &PTRS,
            _ if ["tofp", "fpext", "fptrunc"].iter().any(|end| name.ends_with(end)) => &FLOATS,
            _ => &INTS,
        })?;
        verify_cast(self.ir.name(self.op), self.operand(0), self.result)
    }

    fn verify_predicated(&self, name: &str) -> Fallible {
        self.has_equal_lanes()?;
        let data = self.ir.operand_count(self.op) - 2;
        match name.rsplit('.').next().unwrap_or(name) {
            "store" => Ok(()),
            "load" => self.gives_any(&LANES),
            "select" | "merge" => self.gives_like(1..3),
            _ if name.contains("reduce") => self.gives(self.operand(0)).and(self.gives(self.operand(1).element())),
            "fneg" => self.gives_like(0..1),
            _ if data == 1 => self.verify_conversion(name),
            _ => self.gives_like(0..data),
        }
    }

    fn verify_masked(&self, name: &str) -> Fallible {
        self.has_equal_lanes()?;
        if matches!(name, "masked.expandload" | "masked.compressstore") {
            self.has_plain_pointers()?;
        }
        let alignment = self.ir.probe(self.op).int_attr("alignment").unwrap_or(1) as u32;
        let is_unstated = alignment == 0 && self.ir.origin.releases().is_newer();
        self.needs(alignment.is_power_of_two() || is_unstated, "an alignment that is a power of 2")?;
        let count = self.ir.operand_count(self.op);
        if self.ir.result_count(self.op) == 0 {
            return Ok(());
        }
        self.needs(name != "masked.gather" || count <= 3, "at most one vector to pass through")?;
        self.gives_like(2..count)
    }

    fn verify_matrix(&self, name: &str) -> Fallible {
        self.has_plain_pointers()?;
        let holds = |ty: Type, rows: &str, columns: &str| {
            let fits = !is_scalable(ty) && Some(ty.dim(0)) == self.number(rows).checked_mul(self.number(columns));
            self.needs(
                fits && !types::is_pointer(ty.element()),
                &format!("a vector of '{rows}' times '{columns}' numbers"),
            )
        };
        match name {
            "matrix.multiply" => {
                holds(self.operand(0), "lhs_rows", "lhs_columns")?;
                holds(self.operand(1), "lhs_columns", "rhs_columns")?;
                holds(self.result, "lhs_rows", "rhs_columns")?;
                (0..2).try_for_each(|index| self.gives(self.result.with_element(self.operand(index).element())))
            }
            "matrix.transpose" => self.gives_like(0..1).and(holds(self.result, "rows", "columns")),
            "matrix.column.major.load" => holds(self.result, "rows", "columns"),
            _ => holds(self.operand(0), "rows", "columns"),
        }
    }

    fn verify_vector(&self, name: &str) -> Fallible {
        let first = self.operand(0);
        let result = self.result;
        match name {
            _ if name.starts_with("vector.reduce.") => self.gives(result.element()),
            "stepvector" => self.needs(result.element().width() >= Some(8), "lanes of at least 8 bits"),
            "get.active.lane.mask" => {
                self.needs(first == self.operand(1), "operands of one type").and(self.gives_any(&MASK))
            }
            "vector.insert" => self.verify_part(self.operand(1), result),
            "vector.extract" => self.verify_part(result, first),
            "vector.deinterleave2" => {
                self.needs(first.dim(0) % 2 == 0, "an even number of lanes")?;
                self.gives(literal_struct(&[first.with_shape(&[first.dim(0) / 2]); 2], false))
            }
            _ => Ok(()),
        }
    }

    fn verify_part(&self, part: Type, whole: Type) -> Fallible {
        let start = self.number("pos");
        let length = part.dim(0);
        self.needs(part.element() == whole.element(), "vectors of one element type")?;
        self.needs(
            start >= 0 && start.checked_rem(length) == Some(0),
            "a position that is a multiple of the part's length",
        )?;
        let fits = is_scalable(part) != is_scalable(whole) || start.saturating_add(length) <= whole.dim(0);
        self.needs(fits, "the part to lie within the whole")
    }
}
