//! The choices of types at which a pattern is tried.

use super::instance;
use super::skeleton::{Cell, Demand, MatchedOp, Skeleton};
use crate::ir::number::FloatFormat;
use crate::ir::{Ir, Signedness, Type, TypeKind};
use crate::limits;
use crate::passes::user_rules::item::Item;

const WIDTHS: [u32; 5] = [1, 8, 16, 32, 64];
const FLOATS: [FloatFormat; 4] = [FloatFormat::F8E5M2, FloatFormat::F16, FloatFormat::F32, FloatFormat::F64];
/// How often the search may ask the verifier about an op.
const MOST_CHECKS: usize = 50_000;
/// How many other types are tried where a pattern takes none of the usual ones.
const MOST_RARE: usize = 8;

/// A type for each cell.
pub type Typing = Vec<Type>;

fn usual_types() -> Vec<Type> {
    [&WIDTHS.map(Type::int)[..], &[Type::index()], &FLOATS.map(Type::float)].concat()
}

fn rare_types() -> Vec<Type> {
    let with_sign = |sign| WIDTHS.map(|width| Type::new(TypeKind::Int(width, sign)));
    let with_sign = [Signedness::Signed, Signedness::Unsigned].into_iter().flat_map(with_sign);
    with_sign.chain(FloatFormat::all().map(Type::float)).chain((2..=128).map(Type::int)).collect()
}

const CONTAINERS: [fn(Type) -> Type; 2] =
    [|element| Type::vector(&[2], element), |element| Type::tensor(&[2], element)];

/// Cells that have the same type.
struct Class {
    cells: Vec<Cell>,
    demands: Vec<Demand>,
}

impl Class {
    fn fixed(&self) -> Option<Type> {
        self.demands.iter().find_map(|demand| if let Demand::Is(ty) = *demand { Some(ty) } else { None })
    }

    fn accepts(&self, ir: &Ir, ty: Type) -> bool {
        self.demands.iter().all(|demand| match *demand {
            Demand::Is(only) => ty == only,
            Demand::SameAs(_) => true,
            Demand::Slot(constraint) => (constraint.accepts)(ty),
            Demand::Check { constraint, is_negated } => {
                constraint.holds(ir, &Item::of_type(ty)).ok() == Some(!is_negated)
            }
        })
    }

    fn candidates(&self, ir: &Ir, pool: &[Type]) -> Vec<Type> {
        let mut types = self.fixed().map_or_else(|| pool.to_vec(), |fixed| vec![fixed]);
        types.retain(|&ty| self.accepts(ir, ty));
        if types.is_empty() {
            types.extend(rare_types().into_iter().filter(|&ty| self.accepts(ir, ty)).take(MOST_RARE));
        }
        types
    }
}

/// In the order in which the ops need them.
fn classes(skeleton: &Skeleton) -> Vec<Class> {
    let mut labels: Vec<_> = (0..skeleton.demands.len()).collect();
    for (cell, demands) in skeleton.demands.iter().enumerate() {
        for demand in demands {
            let Demand::SameAs(other) = *demand else { continue };
            let [old, new] = [labels[cell], labels[other]];
            labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
        }
    }
    let mut classes = Vec::<Class>::new();
    for cell in skeleton.ops.iter().flat_map(MatchedOp::values).chain(0..labels.len()) {
        if classes.iter().all(|class| labels[class.cells[0]] != labels[cell]) {
            let cells: Vec<_> = (0..labels.len()).filter(|&other| labels[other] == labels[cell]).collect();
            let demands = cells.iter().flat_map(|&cell| skeleton.demands[cell].clone()).collect();
            classes.push(Class { cells, demands });
        }
    }
    classes
}

impl MatchedOp {
    fn values(&self) -> impl Iterator<Item = Cell> {
        self.operands.iter().chain(&self.results).copied()
    }
}

pub struct Typings<'a> {
    skeleton: &'a Skeleton<'a>,
    classes: Vec<Class>,
    /// Those under which the matched ops are valid, the narrowest first.
    pub found: Vec<Typing>,
    /// There are more than the limit allows.
    pub is_cut_short: bool,
    checks: usize,
    /// Where ops are made only to be verified.
    scratch: Ir,
}

impl<'a> Typings<'a> {
    pub fn of(skeleton: &'a Skeleton) -> Typings<'a> {
        let classes = classes(skeleton);
        let scratch = Ir::default();
        let mut typings = Typings { skeleton, classes, found: Vec::new(), is_cut_short: false, checks: 0, scratch };
        let mut pool = usual_types();
        typings.search_in(&pool);
        if typings.found.is_empty() {
            // Such a pattern is about vectors or tensors, or extends what is as wide as the usual types get.
            let shaped = typings.fixed_shapes();
            for element in usual_types() {
                pool.extend(CONTAINERS.map(|container| container(element)));
                pool.extend(shaped.iter().map(|ty| ty.with_element(element)));
            }
            pool.push(Type::int(128));
            typings.search_in(&distinct(pool));
        }
        typings
    }

    fn fixed_shapes(&self) -> Vec<Type> {
        self.classes.iter().filter_map(Class::fixed).filter(|ty| ty.is_vector() || ty.is_tensor()).collect()
    }

    fn search_in(&mut self, pool: &[Type]) {
        let candidates: Vec<_> = self.classes.iter().map(|class| class.candidates(&self.scratch, pool)).collect();
        self.search(&candidates, 0, &mut vec![Type::unknown(); self.skeleton.demands.len()]);
    }

    /// Tries each candidate for one class, and verifies an op as soon as all its values have types.
    fn search(&mut self, candidates: &[Vec<Type>], index: usize, typing: &mut Typing) {
        let Some(cells) = self.classes.get(index).map(|class| class.cells.clone()) else {
            return self.found.push(typing.clone());
        };
        for &ty in &candidates[index] {
            self.is_cut_short |= self.found.len() >= limits::RULE_CASES || self.checks >= MOST_CHECKS;
            if self.is_cut_short {
                break;
            }
            cells.iter().for_each(|&cell| typing[cell] = ty);
            let is_due = |op: &&MatchedOp| {
                op.values().any(|cell| cells.contains(&cell)) && op.values().all(|cell| !typing[cell].is_unknown())
            };
            if self.skeleton.ops.iter().filter(is_due).all(|op| self.is_valid(op, typing)) {
                self.search(candidates, index + 1, typing);
            }
        }
        cells.iter().for_each(|&cell| typing[cell] = Type::unknown());
    }

    fn is_valid(&mut self, op: &MatchedOp, typing: &Typing) -> bool {
        self.checks += 1;
        instance::is_valid_alone(&mut self.scratch, self.skeleton, op, typing)
    }

    /// Whether it has a vector or tensor of a shape that the pattern does not ask for.
    pub fn has_open_shape(&self, typing: &Typing) -> bool {
        let fixed = self.fixed_shapes();
        let is_asked_for = |ty: Type| fixed.iter().any(|fixed| fixed.with_element(ty.element()) == ty);
        typing.iter().any(|&ty| (ty.is_vector() || ty.is_tensor()) && !is_asked_for(ty))
    }

    /// A name for each of some typings, made of the types that tell it from the others.
    pub fn names(&self, typings: &[&Typing]) -> Vec<String> {
        let mut columns: Vec<Vec<Type>> = Vec::new();
        for class in &self.classes {
            let is_value = |cell: &Cell| self.skeleton.ops.iter().any(|op| op.values().any(|value| value == *cell));
            if class.cells.iter().any(is_value) {
                columns.push(typings.iter().map(|typing| typing[class.cells[0]]).collect());
            }
        }
        columns = distinct(columns);
        // A condition is always an i1, which says nothing.
        let is_telling = |column: &Vec<Type>| !column.iter().all(|ty| ty.element().is_i(1));
        if columns.iter().any(is_telling) {
            columns.retain(is_telling);
        }
        let name = |index: usize| match &columns[..] {
            [only] => only[index].to_string(),
            _ => crate::problem::listed(&columns.iter().map(|column| column[index]).collect::<Vec<_>>()),
        };
        (0..typings.len()).map(name).collect()
    }

    /// The kinds of types that the pattern seems to match too. It errs towards naming too many.
    pub fn not_covered(&mut self, typings: &[&Typing]) -> Vec<String> {
        let is_left_out = |ty: Type| {
            let is_tried = |class: &Class| typings.iter().any(|typing| typing[class.cells[0]] == ty);
            self.classes.iter().any(|class| class.accepts(&self.scratch, ty) && !is_tried(class))
        };
        let kinds = [
            (is_left_out(Type::int(24)), "other widths"),
            (is_left_out(Type::float(FloatFormat::BF16)), "other floats"),
            (is_left_out(Type::complex(Type::float(FloatFormat::F32))), "other types"),
            (typings.iter().any(|typing| self.has_shaped_twin(typing)), "vectors and tensors"),
        ];
        kinds.into_iter().filter(|(applies, _)| *applies).map(|(_, kind)| kind.into()).collect()
    }

    /// Whether the ops stay valid with vectors or tensors in place of all the types that may be such.
    fn has_shaped_twin(&mut self, typing: &Typing) -> bool {
        CONTAINERS.into_iter().any(|container| {
            let mut twin = typing.clone();
            for class in &self.classes {
                let element = typing[class.cells[0]].element();
                let shaped = if element.width().is_some() { container(element).with_shape(&[3]) } else { element };
                if class.accepts(&self.scratch, shaped) {
                    class.cells.iter().for_each(|&cell| twin[cell] = shaped);
                }
            }
            twin != *typing && self.skeleton.ops.iter().all(|op| self.is_valid(op, &twin))
        })
    }
}

fn distinct<T: PartialEq>(items: Vec<T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
