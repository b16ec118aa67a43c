// Each kind of export fails on the compiler for the reason that it gives, and passes on a compiler without the defect.

import assert from "node:assert/strict";
import { symlinkSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { CREASE, defect, read, run, scratch } from "./support.js";

const LIT_CONFIG = `import os, lit.formats
config.name = "exports"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.environment["PATH"] = os.environ["PATH"]
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"
`;

/** The environment in which this script is the compiler, under both names that exports use. */
function withCompiler(script) {
  const bin = scratch();
  symlinkSync(CREASE, `${bin}/crease`);
  for (const name of ["mlir-opt", "my opt"]) writeFileSync(`${bin}/${name}`, `#!/bin/bash\n${script}\n`, { mode: 0o755 });
  return { ...process.env, PATH: `${bin}:${process.env.PATH}`, LLVM_DISABLE_SYMBOLIZATION: "1" };
}

const REAL = withCompiler('exec mlir-opt-22 "$@"');
const GUARDED = withCompiler('exec crease opt --behavior=fixed "$@"');
// No guard keeps TOSA conforming.
const WITHOUT_CANONICALIZE = withCompiler('exec mlir-opt-22 "${@//canonicalize/symbol-dce}"');

function folderWith(files) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) writeFileSync(`${folder}/${name}`, text);
  return folder;
}

const lit = (files, env) => run("lit", ["-v", folderWith({ ...files, "lit.cfg": LIT_CONFIG })], { env });

function follow(report, env, files) {
  const block = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(report)?.[1] ?? "";
  const cwd = folderWith({ "input.mlir": block("mlir"), "rules.pdll": block("pdll"), ...files });
  return run("bash", ["-c", block("sh")], { cwd, env });
}

const entries = read("docs/defects.md").matchAll(/^## (\S+)$(?:(?!^## ).)*?^\/\/ RUN: mlir-opt --pass-pipeline='(.*?)'\n(.*?)```/gms);
const catalogue = new Map(Array.from(entries, ([, id, pipeline, input]) => [id, { pipeline, input }]));
const ENDLESS = "bufferization-view-cycle";

const example = (name) => read(`static/examples/${name}.mlir`);
const withRules = (name, culprit) => {
  const [input, rules] = example(name).split("//--- rules\n");
  const fixedRules = rules.replace(new RegExp(`^Pattern ${culprit} .*?^}`, "ms"), "");
  return { input, rules, args: ["--rules", "rules.pdll"], fixed: REAL, fixedRules };
};
const command = (...flags) => ["--", "my opt", ...flags, "in.mlir"];
const TARGET = "--tosa-attach-target=level=8k profiles=pro_fp extensions=controlflow";
const GUARD = ["--fix=nonlocal-verifiers", "--canonicalize"];
const WRONG_OUTPUT = /not FileCheck.*(exit status: 1|Exit Code: 1)|^module \{/ms;

const HEALED = `func.func @f(%a: tensor<?xi32>) -> tensor<?xi32> {
  %true = arith.constant true
  %x = arith.xori %a, %a : tensor<?xi32>
  %r = arith.select %true, %a, %x : tensor<?xi32>
  return %r : tensor<?xi32>
}`;
const HEALED_BY_A_PASS = `func.func private @f(%a: tensor<?xi32>) -> tensor<?xi32> {
  %x = arith.xori %a, %a : tensor<?xi32>
  return %x : tensor<?xi32>
}`;
// The first fold makes poison, and the second gives the right result all the same.
const HEALED_MEANING = `func.func @f(%a: i64) -> i16 {
  %zero = arith.constant 0 : i16
  %0 = arith.trunci %a : i64 to i32
  %1 = arith.trunci %0 overflow<nuw> : i32 to i16
  %2 = arith.muli %1, %zero : i16
  return %2 : i16
}`;

const KINDS = {
  invalid: { input: defect("pack-tile-folds-to-zero"), reason: /invalid zero tile factor/ },
  "unparseable output": { input: defect("xori-self-dynamic"), reason: /must have static shape/ },
  "invalid, healed in its pass": { input: HEALED, reason: /must have static shape/ },
  "invalid, healed by a later pass": { input: HEALED_BY_A_PASS, args: ["--canonicalize", "--symbol-dce"], reason: /must have static shape/ },
  "invalid, and always healed": { input: catalogue.get("affine-index-as-symbol").input, reason: /operand cannot be used as a symbol/ },
  crash: { input: defect("tosa-greater-unranked-result"), reason: /Stack dump/ },
  meaning: { input: defect("for-i8-trip-count-overflow"), reason: /CHECK-NEXT.*(expected string not found|not on the line after)/ },
  "meaning, healed": { input: HEALED_MEANING, reason: /CHECK-NEXT.*(expected string not found|not on the line after)/ },
  "undefined behaviour": { input: catalogue.get("forall-static-bound").input, args: ["--fuel=4M", "--canonicalize"], reason: /operand that the op no longer has/, fixed: null },
  loop: { input: catalogue.get(ENDLESS).input, reason: /exit status: 124|^$/ },
  nonconforming: {
    input: example("24-lost-conformance"),
    args: [TARGET, "--canonicalize"],
    reason: /not conformant to the TOSA specification/,
    fixed: WITHOUT_CANONICALIZE,
  },
  "nonconforming, with every guard": {
    input: example("24-lost-conformance"),
    args: ["--behavior=fixed", TARGET, "--canonicalize"],
    reason: /not conformant to the TOSA specification/,
    fixed: WITHOUT_CANONICALIZE,
  },
  "nonconforming, healed": {
    input: example("24-lost-conformance").replace("func.func", "func.func private"),
    args: [TARGET, "--canonicalize", "--symbol-dce"],
    reason: /not conformant to the TOSA specification/,
    fixed: WITHOUT_CANONICALIZE,
  },
  "under a guard": { input: example("10-zero-tile"), args: GUARD, reason: /invalid zero tile factor|Stack dump/ },
  "valid only under a guard": { input: example("11-constant-zero-tile"), args: GUARD, reason: /must be positive, but is 0/, fixed: null },
  "a pass of Crease's own": { input: defect("xori-self-dynamic"), args: ["--fold"], reason: /cannot be parsed back/, fixed: null },
  "a rule that breaks types": { ...withRules("60-rule-breaks-types", "DropRoundTrip"), reason: /DropRoundTrip/ },
  "a rule that changes results": { ...withRules("61-rule-changes-results", "DivideByShift"), reason: /DivideByShift/ },
  "rules that loop": { ...withRules("62-rules-loop", "Distribute"), reason: /The run ends here/ },
  "a command that fails": { input: defect("pack-tile-folds-to-zero"), args: command("--cse", "--canonicalize"), reason: /invalid zero tile factor/ },
  "a command that crashes": { input: defect("pack-zero-tile-division"), args: command("--cse", "--canonicalize"), reason: /Stack dump/ },
  "a command whose output does not parse": { input: defect("xori-self-dynamic"), args: command("--canonicalize"), reason: /must have static shape/ },
  "a command that does not verify": {
    input: defect("pack-tile-folds-to-zero"),
    args: command("--canonicalize", "--verify-each=false"),
    reason: /invalid zero tile factor/,
  },
  "a command whose break heals": { input: HEALED_BY_A_PASS, args: command("--canonicalize", "--symbol-dce"), reason: /must have static shape/ },
  "a command that hangs": { input: catalogue.get(ENDLESS).input, args: ["--timeout=2", ...command("--canonicalize")], reason: /exit status: 124|^$/ },
  "a command that miscompiles": { input: defect("for-i8-trip-count-overflow"), args: command("--cse", "--canonicalize"), reason: WRONG_OUTPUT },
  "a command that miscompiles, and whose passes cannot be chosen": {
    input: defect("for-i8-trip-count-overflow"),
    args: command("--canonicalize", "--convert-arith-to-llvm"),
    reason: WRONG_OUTPUT,
    real: withCompiler('[[ $* != *pass-pipeline* ]] && exec mlir-opt-22 "$@"'),
    fixed: withCompiler('exec mlir-opt-22 "${@/--canonicalize/--canonicalize=max-iterations=0}"'),
  },
  "a command that dies after two passes together": {
    input: defect("while-if-result-forwarded-twice"),
    args: command("--cse", "--convert-scf-to-cf", "--symbol-dce", "--convert-cf-to-llvm"),
    reason: /cannot take a branch/,
    real: withCompiler('out=$(mlir-opt-22 "$@") || exit; [[ $out != *llvm.br* ]] || { echo "cannot take a branch" >&2; kill -SEGV $$; }'),
    fixed: REAL,
  },
  "a command that reads standard input, and writes bytecode": {
    input: defect("for-i8-trip-count-overflow"),
    args: ["--", "env", "NOTE=it's 100%s $(true)", "my opt", "--canonicalize", "--emit-bytecode", "-o", "out.mlirbc"],
    reason: WRONG_OUTPUT,
  },
};

for (const [name, kind] of Object.entries(KINDS)) {
  const { input, args = ["--canonicalize"], rules = "", fixedRules = "", reason, real = REAL, fixed = GUARDED } = kind;
  test(name, () => {
    const cwd = folderWith({ "in.mlir": input, "rules.pdll": rules });
    const [litTest, report] = ["lit", "markdown"].map((format) => {
      const reduced = run(CREASE, ["reduce", `--format=${format}`, ...args], { cwd, input, env: real });
      assert.equal(reduced.status, 0, reduced.stderr);
      return reduced.stdout;
    });

    const failed = lit({ "test.mlir": litTest, "rules.pdll": rules }, real);
    assert.match(failed.output, /^FAIL: /m, litTest);
    assert.match(failed.output, reason);
    const followed = follow(report, real);
    assert.notEqual(followed.status, 0, report);
    assert.match(followed.output, reason);

    if (fixed) {
      assert.match(lit({ "test.mlir": litTest, "rules.pdll": fixedRules }, fixed).output, /^PASS: /m);
      // `crease explain` gives 4 for an input that it cannot check in full.
      assert.ok([0, 4].includes(follow(report, fixed, { "rules.pdll": fixedRules }).status), report);
    }
  });
}

test("the lit test of each defect in the catalogue fails", () => {
  const files = {};
  for (const [id, { pipeline, input }] of catalogue) {
    const reduced = run(CREASE, ["reduce", "--format=lit", "--fuel=4M", `--pass-pipeline=${pipeline}`], { input });
    if (reduced.status === 0) files[`${id}.mlir`] = reduced.stdout;
    else assert.match(reduced.stderr, /nothing to reduce/, id);
  }
  assert.ok(Object.keys(files).length > 150);
  const { output } = lit(files, REAL);
  assert.deepEqual(output.match(/^(PASS|UNRESOLVED|UNSUPPORTED): .*/gm), null);
  assert.doesNotMatch(output, /command not found|Unknown command line argument|unregistered dialect|failed to add/);
});
