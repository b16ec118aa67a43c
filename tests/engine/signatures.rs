//! A function is compared across changes of its signature. `tests/signatures/record` writes the logs that are read here.

use crease_core::api::Verdict;

use crate::support::{across, assert_agrees, assert_breaks, breaks, crease, mlir_files, recorded_states, through};

/// mlir-opt drops the results of private functions only, and Crease runs those only through their callers.
fn states(name: &str) -> Vec<String> {
    let public = |state: &String| {
        state.replace("func private @f", "func @f").replace(" attributes {sym_visibility = \"private\"}", "")
    };
    recorded_states(&format!("signatures/{name}")).iter().map(public).collect()
}

/// Each recorded function multiplies once. This makes it add, and changes no address.
fn miscompiled(state: &str) -> String {
    let is_product = |line: &str| (line.contains("arith.muli") || line.contains("llvm.mul")) && !line.contains("i64");
    let product = state.lines().rfind(|line| is_product(line)).unwrap();
    state.replace(product, &product.replace(".mul", ".add"))
}

fn recorded() -> Vec<String> {
    mlir_files("tests/signatures").iter().map(|path| path.file_stem().unwrap().to_string_lossy().into()).collect()
}

#[test]
fn each_sound_lowering_agrees() {
    assert!(recorded().len() > 10);
    for name in recorded() {
        println!("{name}");
        assert_agrees(&through(&states(&name)));
    }
}

#[test]
fn a_fault_is_found_at_each_step_of_each_lowering() {
    for name in recorded() {
        let sound = states(&name);
        for at in 1..sound.len() {
            println!("{name} {at}");
            let mut states = sound[..=at].to_vec();
            states[at] = miscompiled(&states[at]);
            assert_breaks(&through(&states), at + 1, "");
        }
    }
}

#[test]
fn a_log_that_starts_at_llvm_level_is_compared() {
    for name in ["strided", "out-parameters", "bare-pointers", "c-wrapper", "unranked", "values", "narrow-index"] {
        println!("{name}");
        let lowered = states(name).pop().unwrap();
        let with_a_dead_constant =
            lowered.replacen("llvm.return", "%dead = llvm.mlir.constant(9) : i64\nllvm.return", 1);
        assert_agrees(&through(&[&lowered, &with_a_dead_constant]));
        assert_breaks(&through(&[&lowered, &miscompiled(&lowered)]), 2, "");
    }
}

#[test]
fn a_wrong_c_wrapper_is_found_when_it_appears() {
    let mut states = states("c-wrapper");
    let store = states[2].lines().rfind(|line| line.contains("llvm.store")).unwrap().to_owned();
    states[2] = states[2].replace(&store, "");
    assert_breaks(&through(&states), 3, "result 0");
}

#[test]
fn an_offset_that_is_ignored_is_found() {
    let mut states = states("strided");
    let offset = states[1].lines().find(|line| line.contains("llvm.getelementptr")).unwrap().to_owned();
    states[1] = states[1].replace(&offset, &offset.replace("[%arg2]", "[0]").replace(", i64)", ")"));
    assert_breaks(&through(&states), 2, "");
}

#[test]
fn a_tensor_may_be_written_in_place_unless_it_is_read_only() {
    let tensors = "func.func @f(%t: tensor<i32> ATTRS, %x: i32) -> tensor<i32> {
      %r = tensor.insert %x into %t[] : tensor<i32>
      return %r : tensor<i32>
    }";
    let in_place = "func.func @f(%m: memref<i32>, %x: i32) -> memref<i32> {
      memref.store %x, %m[] : memref<i32>
      return %m : memref<i32>
    }";
    assert_agrees(&across(&tensors.replace("ATTRS", ""), in_place));
    assert_breaks(&across(&tensors.replace("ATTRS", "{bufferization.writable = false}"), in_place), 2, "argument 0");
}

#[test]
fn narrow_integers_are_packed_with_the_first_in_the_low_bits() {
    let narrow = "func.func @f(%m: memref<2x3xi4>) -> i4 {
      %c1 = arith.constant 1 : index
      %c0 = arith.constant 0 : index
      %x = memref.load %m[%c1, %c0] : memref<2x3xi4>
      return %x : i4
    }";
    let packed = "func.func @f(%m: memref<3xi8>) -> i4 {
      %c1 = arith.constant 1 : index
      %shift = arith.constant 4 : i8
      %byte = memref.load %m[%c1] : memref<3xi8>
      %high = arith.shrui %byte, %shift : i8
      %x = arith.trunci %high : i8 to i4
      return %x : i4
    }";
    assert_agrees(&across(narrow, packed));
    assert_breaks(&across(narrow, &packed.replace("constant 4", "constant 0")), 2, "result 0");
}

#[test]
fn a_difference_under_a_guess_is_no_break() {
    let both = "func.func @f(%a: memref<i32>, %x: i32) -> (memref<i32>, memref<i32>) {
      %b = memref.alloc() : memref<i32>
      memref.store %x, %b[] : memref<i32>
      return %a, %b : memref<i32>, memref<i32>
    }";
    let first_dropped =
        both.replace("(memref<i32>, memref<i32>)", "memref<i32>").replace("%a, %b : memref<i32>,", "%b :");
    let report = across(both, &first_dropped);
    assert!(breaks(&report).is_empty() && report.unchecked[0].reason.contains("more than one way"), "{report:?}");

    let narrow = "func.func @f(%a: i4) -> i8 {\n%r = arith.extui %a : i4 to i8\nreturn %r : i8\n}";
    let report = across(narrow, "func.func @f(%a: i8) -> i8 {\nreturn %a : i8\n}");
    assert_eq!(report.verdict, Verdict::Inconclusive, "{report:?}");
}

#[test]
fn two_states_that_are_called_by_the_same_guess_must_agree() {
    let narrow = "func.func @f(%a: i4) -> i8 {\n%r = arith.extsi %a : i4 to i8\nreturn %r : i8\n}";
    let wide = "func.func @f(%a: i8) -> i8 {\nreturn %a : i8\n}";
    let doubled = wide.replace("return %a", "%r = arith.addi %a, %a : i8\nreturn %r");
    assert_breaks(&through(&[narrow, wide, &doubled].map(|ir| format!("module {{\n{ir}\n}}"))), 3, "result 0");
}

#[test]
fn a_struct_with_huge_arrays_is_no_descriptor() {
    let ty = "!llvm.struct<(ptr, ptr, i64, array<4000000000 x i64>, array<4000000000 x i64>)>";
    let source = format!(
        "llvm.func @f(%p: !llvm.ptr) -> {ty} {{
           %0 = llvm.mlir.poison : {ty}
           %1 = llvm.insertvalue %p, %0[0] : {ty}
           llvm.return %1 : {ty}
         }}"
    );
    // Its first pointer is then a result of its own, which becomes poison.
    assert_breaks(&across(&source, &source.replace("%0[0]", "%0[1]")), 2, "result 0");
}

#[test]
fn outputs_that_are_all_nan_are_no_evidence() {
    let source = "func.func @f(%a: vector<2xf32>) -> vector<2xf32> {
      %nan = arith.constant dense<0x7FC00000> : vector<2xf32>
      %sum = arith.addf %a, %a : vector<2xf32>
      %r = arith.mulf %sum, %nan : vector<2xf32>
      return %r : vector<2xf32>
    }";
    assert_eq!(across(source, &source.replace("addf", "subf")).verdict, Verdict::Inconclusive);
}

#[test]
fn run_takes_a_tensor_for_a_descriptor() {
    let lowered = states("out-parameters").pop().unwrap();
    let arguments = ["dense<[1, 2]> : tensor<2xi32>", "5", "dense<0> : tensor<2xi32>"].map(|text| ["--arg", text]);
    let ran = crease(&[&["run", "--entry", "f"], arguments.as_flattened()].concat(), lowered);
    assert!(ran.stdout.contains("dense<[5, 10]> : tensor<2xi32>"), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn buffers_behind_a_table_of_pointers_are_compared() {
    let source = "llvm.func @f(%state: !llvm.ptr) {
      %fields = llvm.load %state : !llvm.ptr -> !llvm.struct<(i32, ptr)>
      %buffers = llvm.extractvalue %fields[1] : !llvm.struct<(i32, ptr)>
      %next = llvm.getelementptr %buffers[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
      %input = llvm.load %buffers : !llvm.ptr -> !llvm.ptr
      %output = llvm.load %next : !llvm.ptr -> !llvm.ptr
      %0 = llvm.load %input <alignment = 4> : !llvm.ptr -> vector<4xf32>
      %1 = llvm.fadd %0, %0 : vector<4xf32>
      llvm.store %1, %output <alignment = 4> : vector<4xf32>, !llvm.ptr
      llvm.return
    }";
    let bytewise = source.replace("[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr", "[8] : (!llvm.ptr) -> !llvm.ptr, i8");
    assert_agrees(&across(source, &bytewise));
    assert_breaks(&across(source, &bytewise.replace("fadd", "fmul")), 2, "argument 3");
}
