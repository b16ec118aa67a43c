//! `--input` and `--fuel`: the user's own data, as `.npy` or as attributes, and the user's own budget.

use crease_core::api::{self, Argument, Verdict};

use crate::support::{Ran, crease, scratch, settings};

fn header(descr: &str, shape: &str) -> String {
    format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': {shape}, }}")
}

fn npy_of_version(version: u8, header: &str, elements: &[u8]) -> Vec<u8> {
    let header = format!("{header:117}\n");
    let length = (header.len() as u32).to_le_bytes();
    let length = &length[..if version == 1 { 2 } else { 4 }];
    [b"\x93NUMPY", &[version, 0][..], length, header.as_bytes(), elements].concat()
}

fn npy(descr: &str, shape: &str, elements: &[u8]) -> Vec<u8> {
    npy_of_version(1, &header(descr, shape), elements)
}

fn identity(types: &[&str]) -> String {
    let names: Vec<_> = (0..types.len()).map(|index| format!("%x{index}")).collect();
    let parameters: Vec<_> = names.iter().zip(types).map(|(name, ty)| format!("{name}: {ty}")).collect();
    let types = types.join(", ");
    format!("func.func @f({}) -> ({types}) {{\n  return {} : {types}\n}}\n", parameters.join(", "), names.join(", "))
}

/// The data comes on standard input.
fn with_data(verb: &str, source: &str, flags: &[&str], data: &[u8]) -> Ran {
    let test = std::thread::current().name().unwrap().replace(':', "-");
    let file = format!("{}/f.mlir", scratch(&test, &[("f.mlir", source)]));
    crease(&[&[verb, &file], flags].concat(), data)
}

#[track_caller]
fn assert_read(types: &[&str], data: &[u8], results: &[&str]) {
    let ran = with_data("run", &identity(types), &["--input", "-"], data);
    assert_eq!((ran.status, Vec::from_iter(ran.stdout.lines())), (Some(0), results.to_vec()), "{}", ran.stderr);
}

#[track_caller]
fn assert_refused(ty: &str, data: &[u8], message: &str) {
    let ran = with_data("run", &identity(&[ty]), &["--input", "-"], data);
    assert!(ran.status == Some(2) && ran.stderr.contains(message), "{:?}: {}", ran.status, ran.stderr);
}

#[test]
fn each_version_of_the_format_is_read() {
    for version in 1..=3 {
        let data = npy_of_version(version, &header("|i1", "(2,)"), &[1, 255]);
        assert_read(&["tensor<2xi8>"], &data, &["dense<[1, -1]> : tensor<2xi8>"]);
    }
    let by_another_writer = npy_of_version(1, r#"{"shape":(1L,2L),"fortran_order":False,"descr":"u1"}"#, &[1, 2]);
    assert_read(&["tensor<?x?xui8>"], &by_another_writer, &["dense<[[1, 2]]> : tensor<1x2xui8>"]);
}

#[test]
fn each_dtype_is_read_in_either_byte_order() {
    let complex = [1.5_f32.to_le_bytes(), (-2_f32).to_le_bytes()].concat();
    let cases: [(&str, &str, &[u8], &str); 9] = [
        ("b1", "i1", &[2], "true"),
        ("i2", "i16", &(-300_i16).to_le_bytes(), "-300 : i16"),
        ("u4", "i32", &70_000_u32.to_le_bytes(), "70000 : i32"),
        ("u8", "ui64", &(u64::MAX - 1).to_le_bytes(), "18446744073709551614 : ui64"),
        ("i8", "index", &5_i64.to_le_bytes(), "5 : index"),
        ("f2", "f16", &0x3e00_u16.to_le_bytes(), "1.500000e+00 : f16"),
        ("f4", "f32", &0.25_f32.to_le_bytes(), "2.500000e-01 : f32"),
        ("f8", "f64", &(-3_f64).to_le_bytes(), "-3.000000e+00 : f64"),
        ("c8", "complex<f32>", &complex, "[1.500000e+00 : f32, -2.000000e+00 : f32]"),
    ];
    for (code, ty, little, result) in cases {
        assert_read(&[ty], &npy(&format!("<{code}"), "()", little), &[result]);
        let number_size = if code == "c8" { 4 } else { little.len() };
        let big: Vec<_> = little.chunks(number_size).flat_map(|number| number.iter().rev()).copied().collect();
        assert_read(&[ty], &npy(&format!(">{code}"), "()", &big), &[result]);
    }
}

#[test]
fn fortran_order_is_undone() {
    let header = header("|i1", "(2, 3, 2)").replace("False", "True");
    let data = npy_of_version(1, &header, &[0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11]);
    let result = "dense<[[[0, 1], [2, 3], [4, 5]], [[6, 7], [8, 9], [10, 11]]]> : tensor<2x3x2xi8>";
    assert_read(&["tensor<*xi8>"], &data, &[result]);
}

#[test]
fn arrays_stand_for_tensors_and_vectors_of_any_size_and_may_share_a_file() {
    let data = [npy("|i1", "()", &[7]), npy("|i1", "(0, 3)", &[]), npy("|i1", "(2,)", &[1, 2])].concat();
    let results = ["dense<7> : tensor<i8>", "dense<> : tensor<0x3xi8>", "dense<[1, 2]> : vector<2xi8>"];
    assert_read(&["tensor<i8>", "tensor<?x3xi8>", "vector<2xi8>"], &data, &results);
}

#[test]
fn a_type_that_numpy_lacks_takes_numbers_that_it_holds_exactly() {
    assert_read(&["tensor<2xi4>"], &npy("|i1", "(2,)", &[7, 248]), &["dense<[7, -8]> : tensor<2xi4>"]);
    assert_refused(
        "tensor<2xi4>",
        &npy("|i1", "(2,)", &[7, 16]),
        "element 1 of the array is not exactly a value of i4",
    );
    assert_read(&["bf16"], &npy("<f4", "()", &1.5_f32.to_le_bytes()), &["1.500000e+00 : bf16"]);
    assert_read(&["bf16"], &npy("<V2", "()", &[0xc0, 0x3f]), &["1.500000e+00 : bf16"]);
    assert_refused("bf16", &npy("<f4", "()", &0.1_f32.to_le_bytes()), "is not exactly a value of bf16");
}

#[test]
fn an_array_that_does_not_fit_is_refused_with_the_cause() {
    let pair = npy("<f8", "(2,)", &[0; 16]);
    assert_refused("tensor<2xf32>", &pair, "the array's dtype is float64; convert it with .astype('float32')");
    assert_refused("tensor<2xi64>", &pair, "the array's dtype is float64; convert it with .astype('int64')");
    assert_refused("ui8", &npy("|i1", "()", &[1]), "the array's dtype is int8");
    assert_refused("tensor<1x2xf64>", &pair, "argument 0 (<stdin>): the array's shape is (2,), but the function takes");
    assert_refused("f64", &pair, "takes f64, for which the shape is ()");
    assert_refused("tensor<2xf64>", &pair.repeat(2), "takes 1 argument (tensor<2xf64>), but got 2");
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    let whole = npy("<i2", "(2,)", &[1, 0, 2, 0]);
    for end in [1, 6, 7, 9, 10, 60, 128, 131] {
        assert_refused("tensor<2xi16>", &whole[..end], "cannot read <stdin>: it is truncated");
    }
    assert_refused("tensor<2xi16>", &whole[..131], "the shape (2,) of int16 takes 4 bytes, but it has 3");
    assert_refused("tensor<2xi16>", &[&whole[..], b"\r\n"].concat(), "it has 2 bytes more than");
    assert_refused("i8", &npy_of_version(4, "", &[]), "version 4.0");
    assert_refused("i8", &npy("|O", "()", &[]), "pickled");
    assert_refused("i8", &npy("<U3", "()", &[]), "its dtype '<U3' is not");
    assert_refused("i8", &npy_of_version(1, "{'descr': [('a', '<i4')]}", &[]), "structured");
    assert_refused("i8", &npy("|i1", "(-1,)", &[]), "no sound 'shape'");
    assert_refused("i8", &npy("|i1", "(4294967296, 4294967296, 4)", &[]), "past the limit");
    assert_refused("i8", b"PK\x03\x04", "numpy.savez");
    assert_refused("i8", &1.5_f32.to_le_bytes(), "neither text nor in the .npy format");
}

#[test]
fn a_file_of_attributes_is_read_as_editors_save_it() {
    let text = "// x, then n\r\ndense<[[1, 2], // a row\r\n  [3, 4]]>\r\n  : tensor<2x2xi32>\r\n\r\n-5, true\r\n";
    let types = ["tensor<2x2xi32>", "i8", "i1"];
    let results = ["dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>", "-5 : i8", "true"];
    let marked = format!("\u{feff}{text}");
    assert_read(&types, marked.as_bytes(), &results);
    assert_read(&types, &Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes)), &results);
    assert_refused(
        "tensor<2xi8>",
        b"\ndense<1> : tensor<3xi8>",
        "(<stdin>, line 2): a value of type tensor<3xi8> has the wrong shape",
    );
    assert_refused("tensor<2xi8>", b"dense<1> : tensor<2xi16>", "has the wrong element type for tensor<2xi8>");
}

#[test]
fn arguments_and_files_count_in_the_order_given() {
    let flags = ["--arg", "1", "--input", "-", "--arg", "4"];
    let ran = with_data("run", &identity(&["i8"; 4]), &flags, b"2\n3\n");
    assert_eq!(ran.stdout, "1 : i8\n2 : i8\n3 : i8\n4 : i8\n");
    assert_eq!(crease(&["run", "--input", "-"], identity(&["i8"])).status, Some(2));
}

const COUNTING: &str = "func.func @f() -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %end = arith.constant 100000 : index
  %sum = scf.for %i = %zero to %end step %one iter_args(%s = %zero) -> index {
    %next = arith.addi %s, %i : index
    scf.yield %next : index
  }
  return %sum : index
}";

#[test]
fn a_run_that_lacks_fuel_says_how_to_give_it_more() {
    let starved = crease(&["run", "--fuel", "2k"], COUNTING);
    assert!(starved.status == Some(1) && starved.stderr.contains("the fuel ran out; --fuel=20k gives it more"));
    assert_eq!(crease(&["run", "--fuel=1e12"], COUNTING).stdout, "4999950000 : index\n");
    let refused = crease(&["run", "--fuel=lots"], COUNTING);
    assert!(refused.status == Some(2) && refused.stderr.contains("such as 500M"));
    let recursion = crease(&["run"], "func.func @f() {\n  call @f() : () -> ()\n  return\n}");
    assert!(recursion.status == Some(1) && !recursion.stderr.contains("--fuel"));
}

fn log_of(before: &str, after: &str) -> String {
    let header = |when| format!("// -----// IR Dump {when} Change (change) //----- //");
    format!("{}\n{before}\n{}\n{after}\n", header("Before"), header("After"))
}

#[test]
fn a_check_that_lacks_fuel_says_how_to_give_it_more() {
    let log = log_of(COUNTING, &COUNTING.replace("%s, %i", "%i, %s"));
    let starved = crease(&["explain", "--fuel=2k", "--no-proofs"], &log);
    assert_eq!(starved.status, Some(4));
    assert!(starved.stdout.contains("--fuel 20k"), "{}", starved.stdout);
    assert!(crease(&["explain", "--fuel=2k", "--no-proofs", "--json"], &log).stdout.contains("\"lacks_fuel\":true"));
    assert_eq!(crease(&["explain", "--fuel=2M"], &log).status, Some(0));
}

/// The two states differ only if the first element is 123456789, which no constant gives away.
fn rare_fault() -> String {
    let function = |container: &str, read: &str, picked: &str| {
        format!(
            "func.func @f(%t: {container}<?xi64>) -> i64 {{
               %zero = arith.constant 0 : index
               %x = {read} %t[%zero] : {container}<?xi64>
               %factor = arith.constant 6364136223846793005 : i64
               %hash = arith.muli %x, %factor : i64
               %wanted = arith.constant -1696839283549571151 : i64
               %is = arith.cmpi eq, %hash, %wanted : i64
               %r = arith.select %is, {picked}, %x : i64
               return %r : i64
             }}"
        )
    };
    log_of(&function("tensor", "tensor.extract", "%x"), &function("memref", "memref.load", "%hash"))
}

#[test]
fn the_check_tries_the_users_data_across_a_change_of_signature() {
    let log = rare_fault();
    assert_eq!(crease(&["explain"], &log).status, Some(0));
    let data = npy("<i8", "(1,)", &123_456_789_i64.to_le_bytes());
    let ran = with_data("explain", &log, &["--input", "-"], &data);
    assert!(ran.status == Some(3) && ran.stdout.contains("dense<123456789>"), "{}", ran.stdout);

    let mut settings = settings("");
    settings.input = vec![Argument::File { name: "x.npy".into(), bytes: data.into() }];
    assert_eq!(api::explain(&log, &settings).unwrap().verdict, Verdict::Broken);
    settings.input = vec!["dense<5> : tensor<3xi64>".into()];
    assert_eq!(api::explain(&log, &settings).unwrap().verdict, Verdict::Ok);
}

#[test]
fn data_that_the_check_cannot_use_is_no_all_clear() {
    let explain = |flags: &[&str]| crease(&[&["explain"], flags].concat(), rare_fault());
    let faulting = explain(&["--arg", "dense<> : tensor<0xi64>"]);
    assert_eq!(faulting.status, Some(4));
    assert!(
        faulting.stdout.contains("your arguments stops before any pass: at 'tensor.extract'"),
        "{}",
        faulting.stdout
    );
    for (flags, message) in [
        (&["--arg", "dense<1> : tensor<1xi32>"][..], "for @f, in argument 0: a value of type tensor<1xi32>"),
        (&["--arg", "1", "--entry", "g"], "no function with a body is called 'g'"),
        (&["--entry", "f"], "no arguments are given"),
    ] {
        let refused = explain(flags);
        assert!(refused.status == Some(2) && refused.stderr.contains(message), "{}", refused.stderr);
    }
}

#[test]
fn data_goes_to_the_part_that_it_fits() {
    let folding =
        |ty| format!("func.func @f(%x: {ty}) -> {ty} {{\n  %r = arith.subi %x, %x : {ty}\n  return %r : {ty}\n}}\n");
    let source = [folding("i8"), folding("i16")].join("// -----\n");
    let status = |argument| crease(&["explain", "--canonicalize", "--arg", argument], &source).status;
    assert_eq!([status("1 : i16"), status("1 : i32")], [Some(0), Some(2)]);
}
