//! Memory in a run: its limits, and what a rewrite may change about it. tests/run has the cases on single ops.

use crease_core::api::Verdict;

use crate::run::{assert_gives, assert_stops};
use crate::support::{explained, log};

fn verdict(before: &str, after: &str) -> Verdict {
    explained(&log(&[("Before Lower (lower)", before), ("After Lower (lower)", after)])).verdict
}

/// A function that gives `%result`, with the addresses `%a` and `%b` of two buffers at hand.
fn with_addresses(allocations: &str, body: &str) -> String {
    format!(
        "func.func @f() -> index {{
  {allocations}
  %a = memref.extract_aligned_pointer_as_index %first : memref<4xf32> -> index
  %b = memref.extract_aligned_pointer_as_index %second : memref<4xf32> -> index
  {body}
  return %result : index
}}"
    )
}

const FIRST: &str = "%first = memref.alloc() : memref<4xf32>\n";
const SECOND: &str = "%second = memref.alloc() : memref<4xf32>\n";

#[test]
fn what_follows_from_an_address_may_change() {
    for body in ["%result = arith.addi %a, %a : index", "%result = arith.subi %a, %b : index"] {
        let [before, after] = [[FIRST, SECOND], [SECOND, FIRST]].map(|order| with_addresses(&order.concat(), body));
        assert_ne!(verdict(&before, &after), Verdict::Broken, "{body}");
    }
}

#[test]
fn whether_addresses_are_equal_may_not_change() {
    let body = "%same = arith.cmpi eq, %a, %b : index\n%result = arith.index_castui %same : i1 to index";
    let apart = with_addresses(&[FIRST, SECOND].concat(), body);
    assert_eq!(verdict(&apart, &with_addresses(&[SECOND, FIRST].concat(), body)), Verdict::Ok);
    assert_eq!(verdict(&apart, &apart.replace("as_index %second", "as_index %first")), Verdict::Broken);
}

#[test]
fn a_buffer_that_is_returned_may_not_move_to_the_stack() {
    let heap = "func.func @f(%x: i32) -> memref<i32> {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return %m : memref<i32>
}";
    assert_eq!(verdict(heap, &heap.replace("alloc()", "alloca()")), Verdict::Broken);
}

#[test]
fn a_lowered_global_is_held_to_the_one_that_it_came_from() {
    let before = "module {
memref.global @g : memref<2xi32> = dense<[1, 2]>
func.func @f(%x: i32) {
  %g = memref.get_global @g : memref<2xi32>
  %one = arith.constant 1 : index
  memref.store %x, %g[%one] : memref<2xi32>
  return
}
}";
    let after = "module {
llvm.mlir.global external @g(dense<[1, 2]> : tensor<2xi32>) : !llvm.array<2 x i32>
func.func @f(%x: i32) {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %at = llvm.getelementptr %g[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %at : i32, !llvm.ptr
  return
}
}";
    assert_eq!(verdict(before, after), Verdict::Ok);
    assert_eq!(verdict(before, &after.replace("%g[1]", "%g[0]")), Verdict::Broken);
}

#[test]
fn the_limit_counts_bytes_and_gives_freed_ones_back() {
    let source = "func.func @f(%n: index) {
  %a = memref.alloc(%n) : memref<?xi8>
  memref.dealloc %a : memref<?xi8>
  %b = memref.alloc(%n) : memref<?xi8>
  return
}";
    assert_gives(source, &["150000000"], &[]);
    assert_stops(source, &["300000000"], 1, "more than 268435456 bytes");
    assert_stops(source, &["0x7fffffffffffffff"], 1, "more than 268435456 bytes");
}

#[test]
fn what_has_no_layout_or_no_lowering_is_unsupported() {
    let cast = "func.func @f(%x: i32) -> f32 {
  %y = builtin.unrealized_conversion_cast %x : i32 to f32
  return %y : f32
}";
    assert_stops(cast, &["1"], 1, "no lowering that Crease knows converts between these types");
    let narrow = "func.func @f() {
  %m = memref.alloc() : memref<f32>
  %address = memref.extract_aligned_pointer_as_index %m : memref<f32> -> index
  %cut = arith.index_cast %address : index to i32
  %p = llvm.inttoptr %cut : i32 to !llvm.ptr
  return
}";
    assert_stops(narrow, &[], 1, "an address needs 64 bits");
}

#[test]
fn a_load_that_may_leave_its_memref_is_not_blamed_on_its_lowering() {
    let function = |load: &str| {
        format!(
            "func.func @f(%m: memref<4xi32>, %i: index) -> i32 {{
  {load}
  %x = vector.extract %v[0] : i32 from vector<2xi32>
  return %x : i32
}}"
        )
    };
    let before = function("%v = vector.load %m[%i] : memref<4xi32>, vector<2xi32>");
    let after = function(
        "%base = builtin.unrealized_conversion_cast %m : memref<4xi32> to !llvm.ptr
  %n = builtin.unrealized_conversion_cast %i : index to i64
  %at = llvm.getelementptr %base[%n] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %v = llvm.load %at : !llvm.ptr -> vector<2xi32>",
    );
    assert_eq!(verdict(&before, &after), Verdict::Ok);
    assert_eq!(verdict(&before, &after.replace("!llvm.ptr, i32", "!llvm.ptr, i16")), Verdict::Broken);
}

#[test]
fn a_constant_of_private_linkage_is_no_output() {
    let source = "llvm.mlir.global private constant @weight(3 : i32) : i32
llvm.func @f() -> i32 {
  %at = llvm.mlir.addressof @weight : !llvm.ptr
  %x = llvm.load %at : !llvm.ptr -> i32
  llvm.return %x : i32
}";
    assert_gives(source, &[], &["3 : i32"]);
}
