// Inputs on either side of each limit, given to the wasm engine and to the command line, which must agree.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { DIST, PATIENCE } from "../browser/support.js";

execFileSync("cargo", ["build", "--quiet", "--locked"]);
const wasm = await (await import(`${DIST}/npm/index.js`)).load();

/** macOS has no way to cap a process's address space. */
const CAP_OF_4_GIB = process.platform === "linux" ? "ulimit -v 4194304 &&" : "";

function native(args, input) {
  const command = ["-c", `${CAP_OF_4_GIB} exec target/debug/crease "$@"`, "sh", ...args];
  return spawnSync("sh", command, { input, encoding: "utf8", timeout: PATIENCE, maxBuffer: Infinity });
}

function explain(source) {
  const { stdout, stderr } = native(["explain", "--canonicalize", "--json"], source);
  assert.ok(stdout, stderr);
  const report = JSON.parse(stdout);
  assert.deepEqual(wasm.explain(source, { pipeline: "canonicalize" }), report);
  return report;
}

function assertWorks(source) {
  const { verdict, unchecked } = explain(source);
  assert.match(verdict, /^(ok|inconclusive)$/);
  assert.doesNotMatch(JSON.stringify(unchecked), /Crease's limit/);
  const { output } = wasm.opt(source, { pipeline: "canonicalize,cse,sccp" }, { allow_unregistered_dialect: true });
  assert.match(output, /^module/m);
  assert.equal(native(["opt", "--allow-unregistered-dialect", "--canonicalize", "--cse", "--sccp"], source).stdout, output);
}

const assertRefused = (source, message) => assert.match(explain(source).diagnostics[0].message, message);
const each = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join("\n");
const nest = (depth, open, inside, close) => open.repeat(depth) + inside + close.repeat(depth);
const holding = (attribute) => `"a.b"() {x = ${attribute}} : () -> ()\n`;
const inFunction = (body) => `func.func @f(%c: i1, %n: index, %m: memref<i32>) {\n${body}\nreturn\n}\n`;
const WORK = "%v = memref.load %m[] : memref<i32>\n%w = arith.subi %v, %v : i32\nmemref.store %w, %m[] : memref<i32>\n";
const aliases = (count, first, next) => `#a0 = ${first}\n${each(count, (at) => `#a${at + 1} = ${next(`#a${at}`)}`)}\n`;
const doubled = (count, first) => aliases(count, first, (last) => `[${last}, ${last}]`);

const NESTINGS = {
  modules: (depth) => nest(depth, "module {", "", "}"),
  "unknown ops": (depth) => nest(depth, '"a.b"() ({', "", "}) : () -> ()"),
  conditionals: (depth) => inFunction(nest(depth, "scf.if %c {\n", WORK, "}\n")),
  loops: (depth) => inFunction(each(depth, (at) => `affine.for %i${at} = 0 to %n {`) + WORK + "}".repeat(depth)),
  types: (depth) => holding(nest(depth, "tuple<", "", ">")),
  attributes: (depth) => holding(nest(depth, "{a = ", "1", "}")),
  literals: (depth) => holding(`dense<${nest(depth, "[", "1", "]")}> : tensor<${"1x".repeat(depth)}i8>`),
  locations: (depth) => holding(`loc(${nest(depth, 'callsite("a" at ', '"b"', ")")})`),
  "affine expressions": (depth) => holding(`affine_map<(d) -> (${nest(depth, "(", "d", " floordiv 2 + d)")})>`),
  "aliases inside regions": (depth) =>
    aliases(depth, "1", (last) => `[${last}]`) + inFunction(nest(250, "scf.if %c {\n", WORK + holding(`#a${depth}`), "}\n")),
};

for (const [name, nested] of Object.entries(NESTINGS)) {
  test(`${name} nest to the limit and no further`, () => {
    assertWorks(nested(250));
    assertRefused(nested(257), /nested more than 256 deep/);
  });
}

test("aliases cannot stand for too many parts, or for too much text in one use or in many", () => {
  assertRefused(doubled(40, "1"), /more than 4194304 parts/);
  assertRefused(doubled(20, `"${"a".repeat(100_000)}"`), /grows by more than 128 MiB/);
  assertRefused(doubled(20, "1") + holding("#a20").repeat(100), /grows by more than 128 MiB/);
});

test("what keeps its alias in print may be used without end", () => {
  assertWorks(`#at = loc("${"a".repeat(1 << 20)}")\n${holding("#at").repeat(200)}`);
});

test("long chains of values, blocks and calls do not use up the stack", () => {
  const length = 5000;
  const squares = each(length, (at) => `%v${at + 1} = arith.muli %v${at}, %v${at} : index`);
  const store = `affine.store %x, %b[symbol(%v${length})] : memref<?xi8>`;
  assertWorks(`func.func @f(%v0: index, %x: i8, %b: memref<?xi8>) {\naffine.for %i = 0 to 2 {\n${squares}\n${store}\n}\nreturn\n}`);
  assertWorks(inFunction(`cf.br ^b0\n${each(length, (at) => `^b${at}: cf.br ^b${at + 1}`)}\n^b${length}:`));
  const calls = each(length, (at) => `func.func @f${at}() {\ncall @f${at + 1}() : () -> ()\nreturn\n}`);
  assertWorks(`${calls}\nfunc.func private @f${length}()`);
  const recursion = `${WORK}func.call @f(%c, %n, %m) : (i1, index, memref<i32>) -> ()\n`;
  assertWorks(inFunction(nest(100, "scf.if %c {\n", recursion, "}\n")));
});

test("a long affine expression, an op with too many results and a large input are refused", () => {
  assertRefused(holding(`affine_map<(d)[s] -> (d${" floordiv s".repeat(600)})>`), /over 10000 nodes or 512 levels/);
  assertRefused("%r:4000000000 = a.b\n", /4096 results at most/);
  assert.match(native(["check"], Buffer.alloc((256 << 20) + 1, " ")).stderr, /larger than the limit of 256 MiB/);
  assert.match(wasm.check(" ".repeat((128 << 20) + 1)).diagnostics[0].message, /larger than the limit of 128 MiB/);
});

test("a constant past the limit is not built, and a run past one is given up", () => {
  const huge = "tensor<100000x100000xi32>";
  const returning = (type, body) => `func.func @f() -> ${type} {\n${body}\nreturn %r : ${type}\n}`;
  const doubling = (literal) => returning(huge, `%a = arith.constant ${literal} : ${huge}\n%r = arith.addi %a, %a : ${huge}`);
  assert.match(native(["opt", "--canonicalize"], doubling("dense<1>")).stdout, /dense<2>/);
  const unfolded = native(["opt", "--canonicalize"], doubling("sparse<[[0, 0]], [1]>"));
  assert.match(unfolded.stdout, /arith\.addi/);
  assert.match(unfolded.stderr, /limit of 256 MiB for a constant/);
  const wide = "tensor<2000000xi65536>";
  for (const [source, message] of [
    [doubling("dense<1>"), /more than 8388608 elements/],
    [returning("i1", "%r = call @f() : () -> i1"), /nest more than 400 deep/],
    [returning(wide, `%r = arith.constant dense<-3> : ${wide}`), /at most 256 bits/],
  ]) {
    assert.match(native(["run", "--entry", "f"], source).stderr, message);
  }
});

test("each example and defect is explained alike", () => {
  for (const folder of ["static/examples", "tests/defects"]) {
    for (const name of readdirSync(folder)) explain(readFileSync(`${folder}/${name}`, "utf8"));
  }
});
