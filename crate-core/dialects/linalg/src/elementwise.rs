//! Named ops that work element by element.

use crease_base::common::destination;
use crease_base::prelude::*;

use super::body::Body;
use super::enums::{CAST, ELEMENTWISE_KIND};
use super::fill;
use super::loops::{self, INDEXING_MAPS, LoopNest, Loops, Structured};
use super::named::{self, NAMED};
use super::structured::{MAP_ARRAY_ATTR, OUTPUTS};

static KIND_ATTR: AttrRule = AttrRule::of_enum(&ELEMENTWISE_KIND);

pub const fn pointwise(body: Body) -> Structured {
    Structured { loops: Loops::Pointwise, body }
}

ops! {
    ELEMENTWISE = NAMED.named("linalg.elementwise", "Applies a function to elements, which its maps may rearrange.")
        .attrs(&[attr("kind", &KIND_ATTR), attr(INDEXING_MAPS, &MAP_ARRAY_ATTR).optional()])
        .interfaces(&[&OUTPUTS, &Structured { loops: Loops::Computed(mapped_loops), body: Body::ApplyKind }])
        .custom(parse, print);

    COPY = NAMED.named("linalg.copy", "Copies each element, converted to the output's element type.")
        .attrs(&[CAST])
        .interfaces(&[&OUTPUTS, &pointwise(Body::Convert)])
        .patterns(&[
            fill::INTO_COPY,
            Pattern::new("EraseSelfCopy", "Drops a copy onto its own input.", erase_self_copy),
        ]);

    EXP = NAMED.named("linalg.exp", "Raises e to each element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("exp"))]);
    LOG = NAMED.named("linalg.log", "Takes the natural logarithm of each element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("log"))]);
    ABS = NAMED.named("linalg.abs", "Takes the absolute value of each element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("abs"))]);
    CEIL = NAMED.named("linalg.ceil", "Rounds each element up.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("ceil"))]);
    FLOOR = NAMED.named("linalg.floor", "Rounds each element down.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("floor"))]);
    NEGF = NAMED.named("linalg.negf", "Negates each element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("negf"))]);
    RECIPROCAL = NAMED.named("linalg.reciprocal", "Divides 1 by each element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("reciprocal"))]);
    ROUND = NAMED.named("linalg.round", "Rounds each element to the nearest whole number.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("round"))]);
    SQRT = NAMED.named("linalg.sqrt", "Takes the square root of each element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("sqrt"))]);
    RSQRT = NAMED.named("linalg.rsqrt", "Divides 1 by the square root of each element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("rsqrt"))]);
    SQUARE = NAMED.named("linalg.square", "Squares each element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("square"))]);
    TANH = NAMED.named("linalg.tanh", "Takes the hyperbolic tangent of each element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("tanh"))]);
    ERF = NAMED.named("linalg.erf", "Takes the error function of each element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("erf"))]);
    ADD = NAMED.named("linalg.add", "Adds, element by element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("add"))]);
    SUB = NAMED.named("linalg.sub", "Subtracts, element by element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("sub"))]);
    MUL = NAMED.named("linalg.mul", "Multiplies, element by element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("mul"))]);
    DIV = NAMED.named("linalg.div", "Divides floats or signed integers, element by element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("div"))]);
    DIV_UNSIGNED = NAMED.named("linalg.div_unsigned", "Divides unsigned integers, element by element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("div_unsigned"))]);
    MAX = NAMED.named("linalg.max", "Takes the greater of each pair of elements.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("max_signed"))]);
    MIN = NAMED.named("linalg.min", "Takes the lesser of each pair of elements.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("min_signed"))]);
    POWF = NAMED.named("linalg.powf", "Raises floats to a power, element by element.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("powf"))]);
    SELECT = NAMED.named("linalg.select", "Picks each element from one of two inputs, by a condition.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Apply("select"))]);
}

fn mapped_loops(ir: &Ir, op: Op) -> Option<LoopNest> {
    let maps = ir.attr(op, INDEXING_MAPS).map_or(Some(Vec::new()), loops::maps_in)?;
    Some(LoopNest::parallel(maps, loops::output_rank(ir, op)))
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    p.expect("kind")?;
    p.expect("=")?;
    let kind = p.attr()?;
    if !KIND_ATTR.accepts(kind) {
        return Err(problem!("attribute", "expected {}, found {kind}", KIND_ATTR.description).at(p.span()));
    }
    draft.set_attr("kind", kind);
    named::parse(p, draft)
}

fn print(p: &mut OpPrinter, op: Op) {
    let kind = p.ir.attr(op, "kind").unwrap_or_else(Attr::unit);
    named::print(p.text(" kind=").attr(kind), op);
}

fn erase_self_copy(rw: &mut Rewriter, op: Op) -> Match {
    let inputs = rw.group(op, "inputs");
    ensure!(inputs == rw.group(op, "outputs"), "the input is not the output");
    if destination::has_pure_buffer_semantics(rw, op) {
        rw.erase(op);
    } else {
        rw.replace(op, &inputs);
    }
    Ok(())
}
