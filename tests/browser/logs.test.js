// Dump logs: dropping one, its timeline, and stepping inside a pass.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, browserTest, eventually } from "./support.js";

const PASSES = ["cse", "canonicalize", "cse", "canonicalize"];

browserTest("a dropped log opens at its failed pass, which can be stepped into", async (app, site) => {
  await app.visit(site, "broken");
  await app.drop("tests/logs/after-all-failing.log");
  await app.shows(".headline", "canonicalize broke memref.reinterpret_cast at step 4 of 6");
  await app.atStep(4);
  await app.shows(".about .break", /the compiler said: bad.mlir:13:8: error: expected sizes to be non-negative/);
  await app.shows(".panel-body", /memref<1x-1xf32/);
  assert.equal(await app.button("Reduce").count(), 0);
  await assertAccessible(app.page);

  await app.button("Step inside").click();
  await app.shows(".notice", /Inside step 4 of the log.*canonicalize arrives at the logged result/);
  await app.shows(".headline", /^ReinterpretCastOpConstantFolder broke/);
  await app.button("Back to the log").click();
  await app.shows(".headline", /^canonicalize broke/);
  await app.atStep(4);
});

browserTest("dumps that changed nothing are collapsed, and an op has a history of passes", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(readFileSync("tests/logs/after-all.log", "utf8"), "inconclusive");
  await app.lists(".step-row .rule", [...PASSES, "2 dumps with no change"]);
  await app.button("List every dump").click();
  await app.lists(".step-row .rule", [...PASSES, "symbol-dce", "canonicalize"]);

  await app.steps.nth(3).click();
  await app.atStep(4);
  await app.scope.locator(".panel-body").getByText("scf.if").first().click();
  await app.shows(".history", /Step 4 erased scf.if\s*canonicalize/);
});

browserTest("a dropped folder is one log", async (app, site) => {
  await app.visit(site, "broken");
  await app.drop("tests/logs/tree-dir");
  await app.verdict("inconclusive");
  await app.lists(".step-row .rule", ["cse", "cse", "canonicalize", "canonicalize", "2 dumps with no change"]);
  await eventually(() => app.text(), /^\/\/ ==> .*cse.mlir <==\n\/\/ -----\/\/ IR Dump After CSE/);
});

browserTest("a log of crease bisect opens at its pattern, which is a step of its own", async (app, site) => {
  await app.visit(site, "broken");
  await app.drop("tests/fixtures/bisect-v1.log");
  await app.shows(".headline", /^SwapOperands<SubIOp, true> /);
  await app.atStep(3);
  await app.shows(".about", /A pattern that tidy applied to 'arith.subi'. The diff is of that one rewrite./);
  await app.shows(".panel-body", /arith.subi %b, %a/);
  assert.equal(await app.button("Step inside").count(), 0);
});
