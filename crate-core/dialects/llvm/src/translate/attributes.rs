//! The attributes of instructions, functions and parameters.

use crease_base::prelude::*;

use super::templates::is_of_translated_dialect;
use super::text::{self, quoted};
use super::{Term, Translator, is_among, refusal};
use crate::attrs::{MEMORY_EFFECTS, TARGET_FEATURES};
use crate::function::FUNC;
use crate::slots::{case_name, type_attr};
use crate::verifier_gaps::verify_translatable;
use crate::{enums, parameters, releases};

#[rustfmt::skip]
const FLAGS: &[(&str, &str)] = &[
    ("isExact", " exact"), ("isDisjoint", " disjoint"), ("nonNeg", " nneg"), ("has_side_effects", " sideeffect"),
    ("is_align_stack", " alignstack"), ("no_unwind", " nounwind"), ("will_return", " willreturn"),
    ("no_inline", " noinline"), ("always_inline", " alwaysinline"), ("inline_hint", " inlinehint"),
    ("optimize_none", " optnone"), ("nontemporal", ", !nontemporal !{i32 1}"), ("invariant", ", !invariant.load !{}"),
    ("invariantGroup", ", !invariant.group !{}"), ("noundef", ", !noundef !{}"),
    ("cleanup", "\n          cleanup"),
];

/// Those that become `"target-cpu"="…"`.
pub const KEYED: &str = "{target_cpu}{tune_cpu}{target_features}{frame_pointer}{reciprocal_estimates}{fp_contract}\
    {prefer_vector_width}{no_infs_fp_math}{no_nans_fp_math}{no_signed_zeros_fp_math}{denormal_fp_math}\
    {denormal_fp_math_f32}{instrument_function_entry}{instrument_function_exit}{unsafe_fp_math}{approx_func_fp_math}";

/// What `passthrough` can name of the attributes that LLVM has keywords for.
const KEYWORDS: &str = "alwaysinline builtin cold convergent hot inlinehint minsize mustprogress naked nobuiltin \
    nocallback nocf_check noduplicate nofree noimplicitfloat noinline nomerge nonlazybind noprofile norecurse \
    noredzone noreturn nosync nounwind null_pointer_is_valid optnone optsize presplitcoroutine returns_twice safestack \
    sanitize_address sanitize_memory sanitize_thread speculatable ssp sspreq sspstrong strictfp willreturn";

const MEMORIES: [&str; 6] = ["", "argmem: ", "inaccessiblemem: ", "errnomem: ", "target_mem0: ", "target_mem1: "];

/// What stands before a section, a comdat or an alignment.
pub fn comma(ir: &Ir, op: Op) -> &'static str {
    if ir.is(op, &FUNC) { "" } else { "," }
}

fn string(value: Attr) -> String {
    quoted(value.as_bytes().unwrap_or_default())
}

fn items(value: Option<Attr>) -> &'static [Attr] {
    value.and_then(Attr::as_array).unwrap_or_default()
}

/// The names of the bits that are set, in the order given.
fn bits(set: u64, def: &EnumDef, order: &str) -> String {
    let is_set = |name: &&str| def.cases.iter().any(|case| case.0 == *name && set & case.1 == case.1);
    order.split(' ').filter(is_set).map(|name| format!(" {name}")).collect()
}

/// A keyword that is unknown here would turn into a string, which means nothing to LLVM. No keyword has a hyphen.
fn passed_through(entry: Attr) -> Fallible<String> {
    let is_free = |key: Attr| key.as_str().is_some_and(|key| key.contains(['-', '.']));
    Ok(match (entry.as_str(), items(Some(entry))) {
        (Some(key), _) if is_among(key, KEYWORDS) => format!(" {key}"),
        _ if is_free(entry) => format!(" {}", string(entry)),
        (_, &[key, value]) if is_free(key) && value.as_bytes().is_some() => {
            format!(" {}={}", string(key), string(value))
        }
        _ => return Err(refusal(&format!("{entry} in 'passthrough'"))),
    })
}

impl Translator<'_> {
    /// Nothing if the op lacks it.
    pub(super) fn attribute(&mut self, op: Op, key: &str) -> Fallible<String> {
        let ir = self.ir;
        let Some(value) = ir.probe(op).attr(key).filter(|_| releases::is_inherent(ir, op, key)) else {
            return Ok(String::new());
        };
        let case = value.as_case().unwrap_or(0);
        let word = case_name(ir, op, key);
        Ok(match key {
            _ if is_among(key, KEYED) => {
                let features = items(TARGET_FEATURES.get(value, "features"));
                let text = match (value.as_bytes(), value.as_bool()) {
                    (Some(text), _) => text.to_vec(),
                    (_, Some(truth)) => truth.to_string().into(),
                    _ if !word.is_empty() => word.into(),
                    _ => features.iter().filter_map(|feature| feature.as_bytes()).collect::<Vec<_>>().join(&b','),
                };
                format!(" \"{}\"={}", key.replace('_', "-"), quoted(&text))
            }
            _ if value.is_unit() => match FLAGS.iter().find(|flag| flag.0 == key) {
                Some(flag) => flag.1.into(),
                None => format!(" {}", key.trim_end_matches('_')),
            },
            "predicate" | "bin_op" => format!(" {}", word.trim_start_matches('_')),
            "overflowFlags" => bits(case, &enums::OVERFLOW, "nuw nsw"),
            "fastmathFlags" if word == "fast" => " fast".into(),
            "fastmathFlags" => bits(case, &enums::FASTMATH, "reassoc nnan ninf nsz arcp contract afn"),
            "syncscope" => format!(" syncscope({})", string(value)),
            "section" => format!("{} section {}", comma(ir, op), string(value)),
            "garbageCollector" => format!(" gc {}", string(value)),
            "asm_string" | "constraints" => string(value),
            "callee" | "personality" | "resolver" | "comdat" => {
                let name = value.as_symbol().and_then(<[_]>::last).map_or(&[][..], |name| name.as_bytes());
                match key {
                    "comdat" => format!("{} comdat({})", comma(ir, op), text::name('$', name)),
                    "personality" => format!(" personality ptr {}", text::name('@', name)),
                    _ => text::name('@', name),
                }
            }
            "addr_space" if value.as_i64() != Some(0) => format!(" addrspace({})", value.as_i64().unwrap_or(0)),
            "passthrough" => items(Some(value)).iter().map(|&entry| passed_through(entry)).collect::<Fallible<_>>()?,
            "branch_weights" => {
                let weights: String = ir.ints(op, key).iter().map(|weight| format!(", i32 {weight}")).collect();
                format!(", !prof !{{!\"branch_weights\"{weights}}}")
            }
            "memory_effects" => {
                let given = value.params(&MEMORY_EFFECTS.class).unwrap_or_default();
                let access = |(place, access): (&str, &Attr)| {
                    let word = ["none", "read", "write", "readwrite"][access.as_case()? as usize & 3];
                    (place.is_empty() || *access != given[0]).then(|| format!("{place}{word}"))
                };
                format!(" memory{}", listed(&MEMORIES.into_iter().zip(given).filter_map(access).collect::<Vec<_>>()))
            }
            "op_bundle_tags" => {
                let mut operands = ir.group(op, "op_bundle_operands").into_iter();
                let mut bundles = Vec::new();
                for (&tag, &size) in items(Some(value)).iter().zip(ir.ints(op, "op_bundle_sizes")) {
                    let own = self.operands(&operands.by_ref().take(size as usize).collect::<Values>())?;
                    bundles.push(format!("{}({})", string(tag), self.all_typed(&own)));
                }
                if bundles.is_empty() { String::new() } else { format!(" [ {} ]", bundles.join(", ")) }
            }
            _ if value.as_type().is_some() => self.ty(type_attr(ir, op, key)),
            _ if case == 0 => String::new(),
            "TailCallKind" | "tail_call_kind" => format!("{word} "),
            "tls_mode" => format!("({})", releases::globals::MODES.name_of(case).unwrap_or_default()),
            "asm_dialect" => " inteldialect".into(),
            "uwtable_kind" => format!(" uwtable({word})"),
            "CConv" if word.contains("kernel") => format!(" {}", word.trim_end_matches("cc")),
            "CConv" if !matches!(case, 8 | 9 | 13..=20) => format!(" cc {case}"),
            _ => format!(" {word}"),
        })
    }

    /// Those of one argument or result. `key` names the op's list of them.
    pub(super) fn parameter_attributes(&mut self, op: Op, key: &str, index: usize, ty: Type) -> Fallible<String> {
        let mut text = String::new();
        for &(full, value) in items(self.ir.probe(op).attr(key)).get(index).map_or(&[][..], |list| list.entries()) {
            if !is_of_translated_dialect(&full) {
                continue;
            }
            let name = full.strip_prefix("llvm.").unwrap_or(&full);
            let value = parameters::spelled_out(ty, &full, value);
            text += &match (name, value.as_type(), value.as_i64()) {
                _ if parameters::form(name).is_none() => return Err(refusal(&format!("the attribute '{full}'"))),
                ("nocapture", ..) => " captures(none)".into(),
                ("align", _, Some(bytes)) => format!(" align {bytes}"),
                (_, _, Some(number)) => format!(" {name}({number})"),
                (_, Some(ty), _) => verify_translatable(ty).map(|()| format!(" {name}({})", self.ty(ty)))?,
                _ => format!(" {name}"),
            };
        }
        Ok(text)
    }

    /// A call's arguments, each with its type and attributes.
    pub(super) fn arguments(&mut self, op: Op, given: &[Term]) -> Fallible<Vec<String>> {
        let argument = |(index, term): (usize, &Term)| {
            let attributes = self.parameter_attributes(op, "arg_attrs", index, term.ty)?;
            Ok(format!("{}{attributes} {}", self.ty(term.ty), self.value(term)))
        };
        given.iter().enumerate().map(argument).collect()
    }
}
