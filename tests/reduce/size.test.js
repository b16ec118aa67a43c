// A miscompile in 2,000 ops and ten passes reduces to under 20 ops and one pass, against mlir-opt-22.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { CREASE, run, scratch } from "./support.js";

const OPS = 2000;

const PASSES = [
  "cse",
  "symbol-dce",
  "loop-invariant-code-motion",
  "control-flow-sink",
  "arith-expand",
  "canonicalize",
  "lower-affine",
  "convert-scf-to-cf",
  "convert-arith-to-llvm",
  "reconcile-unrealized-casts",
];

/** Each makes `%out` from a value, and `canonicalize` gets it wrong. `sign` is in any input that shows that. */
const DEFECTS = {
  "a trip count that overflows": {
    sign: /scf\.for.*: i8/,
    ops: (value) => `%lb = arith.constant -100 : i8
      %ub = arith.constant 100 : i8
      %step = arith.constant 110 : i8
      %out = scf.for %i = %lb to %ub step %step iter_args(%x = ${value}) -> (i32) : i8 {
        %y = arith.addi %x, %x : i32
        scf.yield %y : i32
      }`,
  },
  "a condition that is moved into a loop": {
    sign: /scf\.while/,
    ops: (value) => `%zero = arith.constant 0 : i32
      %five = arith.constant 5 : i32
      %mask = arith.constant 63 : i32
      %other = arith.constant 77 : i32
      %limit = arith.andi ${value}, %mask : i32
      %loop:3 = scf.while (%x = %zero) : (i32) -> (i32, i32, i32) {
        %go = arith.cmpi ult, %x, %limit : i32
        %next = scf.if %go -> i32 {
          %sum = arith.addi %x, %five : i32
          scf.yield %sum : i32
        } else {
          scf.yield %other : i32
        }
        scf.condition(%go) %x, %next, %next : i32, i32, i32
      } do {
      ^bb0(%p: i32, %q: i32, %s: i32):
        scf.yield %s : i32
      }
      %out = arith.addi %loop#0, ${value} : i32`,
  },
  "an affine quotient": {
    sign: /affine\.apply/,
    ops: (value) => `%mask = arith.constant 255 : i32
      %eight = arith.constant 8 : i32
      %low = arith.andi ${value}, %mask : i32
      %positive = arith.addi %low, %eight : i32
      %symbol = arith.index_cast %positive : i32 to index
      %quotient = affine.apply affine_map<()[s0] -> ((s0 floordiv 2 + (s0 * 3) floordiv 4) floordiv s0)>()[%symbol]
      %narrow = arith.index_cast %quotient : index to i32
      %out = arith.addi %narrow, ${value} : i32`,
  },
};

/** A function of about `size` ops, all of which its result depends on. */
function generated(name, size, defect, random) {
  const values = ["%a", "%b", "%c"];
  const lines = [];
  const place = random(size);
  for (let index = 0; index < size; index++) {
    if (defect && index === place) {
      lines.push(defect.ops(values.at(-1)));
      values.push("%out");
    }
    const last = values.at(-1);
    const other = values[random(values.length - 1)];
    const side = ["muli", "andi", "ori", "maxsi", "minui"][random(5)];
    lines.push(index % 2 ? `%v${index} = arith.${["addi", "subi", "xori"][random(3)]} ${last}, %s${index - 1} : i32` : `%s${index} = arith.${side} ${other}, ${values[random(3)]} : i32`);
    if (index % 2) values.push(`%v${index}`);
  }
  return `func.func @${name}(%a: i32, %b: i32, %c: i32) -> i32 {\n${lines.join("\n")}\nreturn ${values.at(-1)} : i32\n}\n`;
}

let seed = 0;
for (const functions of [1, 50]) {
  for (const [name, defect] of Object.entries(DEFECTS)) {
    let state = ++seed;
    const random = (bound) => (state = (state * 48271) % 0x7fffffff) % bound;
    test(`${name}, in ${functions === 1 ? "one function" : `one of ${functions} functions`}`, (context) => {
      const cwd = scratch();
      const faulty = random(functions);
      const each = (_, index) => generated(`f${index}`, OPS / functions, index === faulty ? defect : null, random);
      writeFileSync(`${cwd}/in.mlir`, Array.from({ length: functions }, each).join(""));
      const reduced = run(CREASE, ["reduce", "--", "mlir-opt-22", ...PASSES.map((pass) => `--${pass}`), "in.mlir"], { cwd });
      assert.equal(reduced.status, 0, reduced.stderr);
      const [summary, before, after] = /from (\d+) ops to (\d+), and from 10 passes to 1$/m.exec(reduced.stderr) ?? [];
      context.diagnostic(summary);
      assert.ok(before >= OPS && after < 20, reduced.output);
      assert.match(reduced.stdout, defect.sign);
      const again = run(CREASE, ["bisect", "--json", "--", "mlir-opt-22", "--canonicalize"], { input: reduced.stdout });
      assert.equal(JSON.parse(again.stdout).breaks[0].kind, "meaning");
    });
  }
}
