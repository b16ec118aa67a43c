use super::*;
use crate::define::UNREGISTERED;
use crate::ir::{Op, Type};
use crate::problem::Span;

/// A constant of that many distinct bytes, which `seed` tells from others.
fn constant(seed: u8, length: usize) -> Attr {
    let bytes = (0..length).map(|index| seed.wrapping_add(index as u8)).collect();
    Attr::dense(Type::tensor(&[length as i64], Type::int(8)), bytes)
}

fn large(seed: u8) -> Attr {
    constant(seed, LARGEST_INTERNED + 1)
}

fn is_alive(attr: Attr) -> bool {
    match attr.kind() {
        AttrKind::Dense(_, StoredBytes(Storage::Owned(blob))) => blob.strong_count() > 0,
        _ => true,
    }
}

fn holding(attr: Attr) -> Attr {
    Attr::dict(vec![("value".into(), attr)])
}

/// An IR whose root has the attribute.
fn ir_with(attr: Attr) -> (Ir, Op) {
    let mut ir = Ir::default();
    let mut draft = UNREGISTERED.draft();
    draft.set_attr("value", attr);
    let op = ir.create(draft, Span::default());
    ir.root = op;
    ir.start_journal();
    (ir, op)
}

#[test]
fn a_constant_goes_with_the_last_ir_that_holds_it() {
    let attr = large(1);
    let (first, _) = ir_with(attr);
    let (second, _) = ir_with(Attr::array([large(1)]));
    assert!(large(1) == attr);
    drop(first);
    assert!(is_alive(attr));
    drop(second);
    assert!(!is_alive(attr));
}

#[test]
fn an_ir_that_lives_on_does_not_keep_the_constants_of_others() {
    let (_kept, _) = ir_with(large(1));
    let passing = large(2);
    drop(ir_with(passing));
    assert!(!is_alive(passing));
}

#[test]
fn no_identity_is_used_again() {
    let mut seen = FxHashSet::default();
    for round in 0..100 {
        let attr = large(round % 2);
        assert!(seen.insert(attr.address()) && seen.insert(holding(attr).address()));
        drop(ir_with(attr));
    }
}

#[test]
fn bytes_that_are_being_read_outlast_their_owner() {
    let attr = large(7);
    let dense = attr.as_dense().unwrap();
    drop(ir_with(attr));
    assert_eq!(dense.bytes()[..2], [7, 8]);
}

#[test]
#[should_panic(expected = "a constant was read after its owner let it go")]
fn a_freed_constant_never_reads_as_another() {
    let attr = large(1);
    drop(ir_with(attr));
    large(2);
    attr.as_dense();
}

#[test]
fn constants_are_found_in_sparse_literals_locations_and_types() {
    let [values, metadata, encoding] = [1, 2, 3].map(large);
    let ty = Type::new(crate::ir::TypeKind::Tensor { shape: None, element: Type::i1(), encoding: Some(encoding) });
    let (mut ir, op) = ir_with(Attr::new(AttrKind::Sparse { ty, indices: constant(0, 2), values }));
    let fused = crate::ir::Location::Fused { parts: [].into(), metadata: Some(metadata) };
    ir.set_location(op, Some(Attr::new(AttrKind::Location(fused))));
    ir.collect_constants();
    assert_eq!([values, metadata, encoding].map(is_alive), [true; 3]);
    drop(ir);
    assert_eq!([values, metadata, encoding].map(is_alive), [false, false, true]);
}

#[test]
fn a_replaced_constant_stays_only_while_a_state_can_reach_it() {
    let [old, new, unused] = [1, 2, 3].map(|seed| constant(seed, COLLECTION_SLACK));
    let (mut ir, op) = ir_with(old);
    ir.set_attrs(op, holding(new));
    ir.collect_constants();
    assert_eq!([old, new, unused].map(is_alive), [true, true, false]);
    ir.forget_history();
    ir.collect_constants();
    assert_eq!([old, new].map(is_alive), [false, true]);
}
