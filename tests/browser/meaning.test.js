// Beyond the verifier: the meaning check, the Run panel and the reducer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, browserTest, eventually, fragment, holdRequests, Playground, TOUR } from "./support.js";

/** MLIR 22 deletes this loop, which runs twice. The fold before it is harmless. */
const LOST_LOOP = `func.func @twice(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %a, %zero : i32
  %lb = arith.constant -100 : i8
  %ub = arith.constant 100 : i8
  %s = arith.constant 110 : i8
  %r = scf.for %i = %lb to %ub step %s iter_args(%x = %same) -> (i32) : i8 {
    %y = arith.addi %x, %x : i32
    scf.yield %y : i32
  }
  return %r : i32
}
`;

/** Its integers are too wide to run. */
const OPAQUE = `func.func @opaque(%x: i32) -> i512 {
  %zero = arith.subi %x, %x : i32
  %r = arith.extui %x : i32 to i512
  return %r : i512
}
`;

const argument = (app, name) => app.scope.getByRole("textbox", { name: new RegExp(`^${name}:`) });

browserTest("the meaning check follows the timeline, and leads to the step that changed a result", async (app, site) => {
  const release = await holdRequests(app, "Meaning");
  await app.visit(site + fragment(LOST_LOOP));
  await app.shows(".line.removed", /arith\./);
  await app.steps.first().waitFor();
  await app.shows(app.banner, /^No break so far.*Comparing results/);
  await app.verdict("running");
  await release();
  await app.verdict("broken");
  await app.shows(".headline", /^SimplifyTrivialLoops changed the result of scf\.for/);
  await app.shows(".about .break", /^meaning.*@twice\(.*\).* was .*, but is now /);
  await app.shows(".line.removed", /scf\.for/);
  await app.steps.getByRole("img", { name: "wrong results" }).first().waitFor();
  await app.button("fixed").click();
  await app.verdict("ok");
  await app.shows(".meaning", /: proved for every input\b/);
});

browserTest("a break that is found later does not move a user who has navigated", async (app, site) => {
  const release = await holdRequests(app, "Meaning");
  await app.visit(site + fragment(LOST_LOOP));
  await app.atStep(1);
  await app.button("Go to the input").click();
  await release();
  await app.verdict("broken");
  await app.shows(".break-list b", "meaning");
  await app.atStep(0);
});

browserTest("each function is said to agree, to differ or not to have been checked", async (app, site) => {
  await app.visit(site + fragment(TOUR + OPAQUE), "inconclusive");
  await app.shows(".meaning", /: 1 function not checked, 1 function proved\.$/);
  await app.paste(TOUR + OPAQUE + LOST_LOOP, "broken");
  await app.button("Meaning").click();
  await eventually(
    async () => (await app.scope.locator(".message").allTextContents()).join("\n"),
    /^@twice, line \d+: differs: .*\n@opaque, line \d+: not checked: .*arith\.extui.*\n@scale, line 1: proved for every input.*$/,
  );
  await assertAccessible(app.page);
});

browserTest("a function runs at the present step on edited arguments, with each value at its op", async (app, site) => {
  await app.visit(site + fragment(TOUR + LOST_LOOP, { step: 0 }), "broken");
  await app.button("Run").click();
  await argument(app, "%a").fill("3");
  await app.shows(".outcome", "Returned12 : i32");
  await app.shows(".line:has-text('%y = arith.addi') .value", "%y = 12 : i32 (last of 2)");
  await assertAccessible(app.page);
  await app.button("Last step").click();
  await app.shows(".outcome", "Returned3 : i32");
  await argument(app, "%a").fill("three");
  await app.shows(".outcome", /^Not run: in argument 0: /);

  await app.scope.getByRole("combobox", { name: "Function" }).selectOption("scale");
  await argument(app, "%x").fill("1");
  await argument(app, "%y").fill("10");
  await app.shows(".outcome", "Returned120 : i32");
});

browserTest("scalable vectors run with the vscale that is given, and what they print is shown", async (app, site) => {
  const lanes = "func.func @f() {\n  %v = vector.step : vector<[2]xindex>\n  vector.print %v : vector<[2]xindex>\n  return\n}";
  await app.visit(site + fragment(lanes), "ok");
  await app.button("Run").click();
  await app.shows(".printed pre", "( 0, 1 )\n");
  await app.scope.getByLabel("vscale").fill("2");
  await app.shows(".printed pre", "( 0, 1, 2, 3 )\n");
  await assertAccessible(app.page);
  await app.scope.getByLabel("vscale").fill("0");
  await app.shows(".outcome", /^Not run: vscale must be a whole number/);
});

browserTest("a fault, an unsupported op and a lack of fuel are told apart", async (app, site) => {
  const division = "func.func @f(%x: i32, %y: i32) -> i32 {\n  %q = arith.divui %x, %y : i32\n  return %q : i32\n}";
  await app.visit(site + fragment(division), "ok");
  await app.button("Run").click();
  await argument(app, "%y").fill("0");
  await app.shows(".outcome", /^Fault at line 2: 'arith\.divui' faults: .*%y is 0/);
  await app.paste(OPAQUE, "inconclusive");
  await app.shows(".outcome", /^Unsupported op at line 3: .*arith\.extui/);
  await app.paste("func.func @f() {\n  call @f() : () -> ()\n  return\n}", "ok");
  await app.shows(".outcome", /^Out of fuel at line /);
});

browserTest("an endless function leaves stepping alive, and can be stopped", async (app, site) => {
  const endless = "func.func @f(%x: i32) {\n  %0 = arith.subi %x, %x : i32\n  cf.br ^again\n^again:\n  cf.br ^again\n}";
  await app.visit(site + fragment(endless, { step: 0 }), "ok");
  await app.button("Run").click();
  await eventually(() => app.page.workers().length, 2);
  await app.button("Next step").click();
  await app.atStep(1);
  await app.button("Stop").click();
  await app.shows(".outcome", /^Stopped\./);
  await eventually(() => app.page.workers().length, 1);
});

browserTest("a break is reduced, exported, and opened with a way back", async (app, site) => {
  const source = TOUR + LOST_LOOP;
  await app.visit(site + fragment(source), "broken");
  await app.button("Reduce").click();
  await app.shows(".working", /^From \d\d ops to \d ops, with the same break/);
  await app.shows(".reduced", /^(?!.*@scale).*scf\.for/);
  await assertAccessible(app.page);
  const lit = await app.copied("Copy the lit test");
  assert.match(lit, /^\/\/ RUN: mlir-opt .*canonicalize.* %s \| FileCheck %s\n/);
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("reduced.mlir").click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), lit);
  const [, link] = /```sh\nmlir-opt .*\[Open step \d+ in Crease\]\((.*)\)/s.exec(await app.copied("Copy the bug report"));

  await app.button("Open in the editor").click();
  await app.shows(".editor", /^(?!.*@scale).*scf\.for/);
  const reduced = await app.text();
  await app.verdict("broken");
  await app.button("Back to the original").click();
  await eventually(() => app.text(), source);

  const reader = new Playground(await app.page.context().newPage());
  await reader.visit(link, "broken");
  await reader.shows(".step h2 code", "SimplifyTrivialLoops");
  assert.equal(await reader.text(), reduced);
});

browserTest("reducing shows its progress, and cancelling it keeps the run", async (app, site) => {
  await holdRequests(app, "Reduce");
  await app.visit(site, "broken");
  await app.button("Reduce").click();
  await app.shows(".working p", /^Shrinking .* 0 attempts so far/);
  await eventually(() => app.page.workers().length, 2);
  await app.button("Cancel").click();
  await eventually(() => app.page.workers().length, 1);
  await app.button("Next break").click();
  await app.shows(".line.added", /\w/);
  await app.shows(".step h2 code", "FoldTensorCastPackOp");
});
