// The npm package, installed from its tarball.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { DIST, example, TOUR, withLongAttribute, ZERO_TILE } from "../browser/support.js";
import { projectWithPackage } from "./package.js";

const cwd = projectWithPackage();
const run = (command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" });

writeFileSync(`${cwd}/entry.js`, 'export * from "crease-mlir";');
const crease = await (await import(`${cwd}/entry.js`)).load();
const settings = { pipeline: "canonicalize" };

test("it explains, checks and optimises", () => {
  const { verdict, breaks } = crease.explain(ZERO_TILE, settings);
  assert.deepEqual([verdict, ...breaks.map(({ kind }) => kind)], ["broken", "invalid", "invalid", "crash"]);
  assert.equal(crease.explain(ZERO_TILE, { ...settings, behavior: "fixed" }).verdict, "ok");
  assert.equal(crease.check("func.func @f(").diagnostics[0].line, 1);
  const keepsOperand = (name) => crease.prove(`Pattern { let x: Value; replace op<${name}>(x, x) with x; }`);
  assert.equal(keepsOperand("arith.andi").verdict, "ok");
  assert.equal(keepsOperand("arith.addi").rules[0].cases[1].counterexample.kind, "meaning");
  assert.match(crease.opt(ZERO_TILE, {}, { print_op_generic: true }).output, /"arith\.subi"/);
});

test("it offers nothing but its four calls, and the meaning check can be left out", async () => {
  assert.deepEqual([Object.keys(await import(`${cwd}/entry.js`)), Object.keys(crease)], [["load"], ["explain", "check", "prove", "opt"]]);
  assert.equal(crease.explain(TOUR, settings).meaning[0].outcome, "agrees");
  assert.equal(crease.explain(TOUR, { ...settings, no_meaning: true }).meaning, null);
});

test("the meaning check takes a budget, and arguments as attributes or bytes", () => {
  const divide = "func.func @f(%x: i8, %y: i8) -> i8 {\n%z = arith.subi %x, %x : i8\n%q = arith.divui %z, %y : i8\nreturn %q : i8\n}";
  const explain = (more) => crease.explain(divide, { ...settings, ...more });
  assert.equal(explain({ input: ["1", Buffer.from("2\r\n")], entry: "f", fuel: 1e12 }).verdict, "ok");
  assert.match(explain({ input: [new TextEncoder().encode("1, 0").buffer] }).unchecked[0].summary, /your arguments.*divisor is zero/);
  assert.equal(explain({ fuel: 1 }).unchecked[0].lacks_fuel, true);
  assert.throws(() => explain({ input: ["1"] }), /takes 2 arguments/);
  assert.throws(() => explain({ input: [new Float32Array(1)] }), /input\[0\] must be/);
  assert.throws(() => explain({ fuel: 0.5 }), /fuel must be a whole number/);
});

/** The options that a flag of `opt` stands for, or nothing if it gives passes. */
function optionsOf(name, value) {
  const option = name.replace(/^mlir-/, "").replaceAll("-", "_");
  if (["disable_threading", "print_op_on_diagnostic"].includes(option)) return {};
  if (option === "split_input_file") return { input_split_marker: value };
  if (option === "output_split_marker") return { [option]: value };
  if (option === "verify_diagnostics") return { [option]: true, verify_only_expected: value === "only-expected" };
  if (["print_ir_before", "print_ir_after"].includes(option)) return { [option]: value.split(",") };
  if (option.endsWith("_if_larger")) return { [option]: Number(value) };
  return /^(mlir|verify|no|run|dump)-/.test(name) ? { [option]: value !== "false" } : undefined;
}

/** What tests/recorded makes of the command line's answer. */
function outcome(flags, source) {
  const [passes, options] = [[], { allow_unregistered_dialect: true }];
  for (const word of flags.match(/(?:[^\s']|'[^']*')+/g) ?? []) {
    const [, name, value] = /^--?([^=]+)=?(.*)$/.exec(word.replaceAll("'", ""));
    const own = optionsOf(name, value);
    if (own) Object.assign(options, own);
    else passes.push(`--${name}={${value}}`);
  }
  const { output, dumps, diagnostics } = crease.opt(source, { pipeline: passes.join(" ") }, options);
  const error = diagnostics.find(({ severity }) => severity === "error");
  return dumps + (error ? `error on line ${error.line}\n` : `${output.trimEnd()}\n`);
}

test("in wasm, every case gives what was recorded, as it does natively", () => {
  const parts = (name) => readFileSync(`tests/cases/${name}`, "utf8").split("// -----\n");
  const names = readdirSync("tests/cases", { recursive: true }).filter((name) => name.endsWith(".mlir"));
  assert.ok(names.length > 0);
  const differing = names.flatMap((name) => {
    const [cases, expected] = [parts(name), parts(name.replace(/mlir$/, "expected"))];
    const [, flags] = /^\/\/ RUN:(.*)/.exec(cases[0]);
    return cases.flatMap((source, index) => (outcome(flags, source) === expected[index] ? [] : `${name}, case ${index + 1}`));
  });
  assert.deepEqual(differing, []);
});

test("wrong settings throw, and leave the engine usable", () => {
  assert.throws(() => crease.explain("", { pipeline: "no-such-pass" }), /no-such-pass/);
  assert.throws(() => crease.explain("", { behavior: "other" }), /other/);
  assert.throws(() => crease.explain(ZERO_TILE, { passes: "canonicalize" }), /unknown field `passes`.*pipeline/);
  assert.throws(() => crease.opt(ZERO_TILE, {}, { generic: true }), /unknown field `generic`/);
  for (const call of [crease.explain, crease.check, crease.opt]) {
    for (const source of [undefined, null, Buffer.from(ZERO_TILE)]) assert.throws(() => call(source), /must be a string/);
  }
  assert.equal(crease.check("").verdict, "ok");
});

test("running out of memory is a clear error, after which this engine and a new one work", () => {
  writeFileSync(`${cwd}/memory.js`, `import { load } from "crease-mlir";
    const crease = await load();
    const large = "module {} ".repeat(4_000_000);
    for (const call of [crease.explain, crease.check, crease.opt]) {
      try {
        call(large);
      } catch (error) {
        console.log(error.message, crease.check("module {}").verdict, (await load()).check("module {}").verdict);
      }
    }`);
  // 64 MiB, which holds the text but not what is read from it.
  const expected = "Crease's engine stopped: it ran out of memory. The next call gets a fresh engine. ok ok\n";
  assert.equal(run("node", "--wasm-max-mem-pages=1024", "memory.js"), expected.repeat(3));
});

test("its memory stays in bounds over many inputs, each with an attribute that is never freed", async (t) => {
  const memories = [];
  const { Instance } = WebAssembly;
  t.mock.method(WebAssembly, "Instance", function (module, imports) {
    const instance = new Instance(module, imports);
    memories.push(instance.exports.memory);
    return instance;
  });
  const engine = await (await import(`${cwd}/entry.js`)).load();
  for (let round = 0; round < 50; round++) assert.equal(engine.check(withLongAttribute(round)).verdict, "ok");
  const largest = Math.max(...memories.map((memory) => memory.buffer.byteLength));
  assert.ok(largest > 0 && largest < 128 << 20, `an instance grew to ${largest} bytes`);
  assert.ok(memories.length < 10, `it started ${memories.length} instances`);
});

test("what it could not check is listed, under a verdict of its own", () => {
  const { verdict, unchecked } = crease.explain(example("40-unknown-dialect"), settings);
  assert.deepEqual([verdict, unchecked[0].step], ["inconclusive", 0]);
});

test("in wasm too, what verified in one dump does not vouch for the next", () => {
  const dump = (type) => `// -----// IR Dump After A (a) //----- //
module {\n  func.func @f(%a: ${type}, %b: ${type}) -> ${type} {\n    %0 = arith.andi %a, %b : ${type}\n    return %0 : ${type}\n  }\n}\n\n`;
  for (let count = 1; count <= 120; count++) {
    const log = Array.from({ length: count }, (_, index) => dump(`i${index + 8}`)).join("") + dump("f32");
    assert.equal(crease.explain(log, { no_meaning: true }).verdict, "broken", `after ${count} dumps`);
  }
});

test("the README's example runs", () => {
  writeFileSync(`${cwd}/readme.js`, /```js\n(.*?)```/s.exec(readFileSync(`${DIST}/npm/README.md`, "utf8"))[1]);
  assert.match(run("node", "readme.js"), /^ok \[\].*arith\.constant 0/s);
});

test("its types describe exactly what it returns", () => {
  const invalid = "func.func @f(%x: i32, %x: i32) { return }";
  const results = {
    Report: crease.explain(ZERO_TILE + TOUR + example("40-unknown-dialect"), settings),
    CheckReport: crease.check(invalid),
    OptOutput: crease.opt(ZERO_TILE),
  };
  const lines = Object.entries(results).map(([type, value]) => `(${JSON.stringify(value)}) satisfies crease.${type};`);
  writeFileSync(`${cwd}/types.ts`, ['import type * as crease from "crease-mlir";', ...lines].join("\n"));
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022"];
  assert.equal(run(resolve("node_modules/.bin/tsc"), ...flags, "types.ts"), "");
});
