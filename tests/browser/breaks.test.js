// From pasted IR to the rewrite that broke it.

import assert from "node:assert/strict";
import { browserTest, example, TOUR, ZERO_TILE } from "./support.js";

const BREAKS = [
  ["invalid", "fold(arith.subi)"],
  ["invalid", "FoldTensorCastPackOp"],
  ["crash", "canonicalize(linalg.pack)"],
];

browserTest("a first visit opens on the zero-tile example, at its first break", async (app, site) => {
  await app.visit(site, "broken");
  assert.equal(await app.text(), ZERO_TILE);
  await app.shows(".headline", /^fold\(arith\.subi\) broke linalg\.pack at step \d+/);
  await app.shows(app.heading, /fold\(arith\.subi\)$/);
  await app.shows(".line.removed code", /arith\.subi %n, %n/);
  await app.shows(".line.added code", /arith\.constant 0/);
  await app.shows(".row:has(+ .row .problem.new) .line.faulty", /linalg\.pack/);
});

browserTest("the pasted zero-tile example breaks three times, and never under `fixed`", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(TOUR, "ok");
  await app.paste(ZERO_TILE, "broken");
  await app.lists(".break-list b", BREAKS.map(([kind]) => kind));
  for (const [kind, rule] of BREAKS) {
    await app.shows(".step h2 code", rule);
    await app.shows(".break .tag", kind);
    await app.shows(".break p", /^linalg\.pack, line 5: .*(Never healed|The run ends here)\.$/);
    await app.button("Next break").click({ force: true });
  }
  assert.equal(await app.button("Next break").getAttribute("aria-disabled"), "true");
  await app.button("Previous break").click();
  await app.shows(".step h2 code", "FoldTensorCastPackOp");

  await app.button("fixed").click();
  await app.verdict("ok");
  await app.steps.first().waitFor();
  const health = await app.steps.getByRole("img").evaluateAll((marks) => marks.map((mark) => mark.ariaLabel));
  assert.deepEqual(new Set(health), new Set(["valid"]));
});

browserTest("with local verifiers, a constant zero tile is valid until it is made static", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(example("11-constant-zero-tile"), "invalid-input");
  await app.button("Built-in rules").click();
  await app.dialog.getByRole("checkbox", { name: /^nonlocal-verifiers/ }).check();
  await app.button("Close").click();
  await app.verdict("broken");
  await app.shows(".step h2 code", "FoldTensorCastPackOp");
  await app.button("fixed").click();
  await app.verdict("ok");
  await app.shows(".caveat", /^\d+ warnings?: .*tile/);
  await app.button("mlir-22").click();
  await app.button(/^Undo: Guard on: nonlocal-verifiers/).click();
  await app.verdict("invalid-input");
});

browserTest("a step's rule can be switched off, and its defect guarded", async (app, site) => {
  await app.visit(site, "broken");
  await app.button("Switch off this rule").click();
  await app.verdict("ok");
  await app.button("Undo: Rule off: fold(arith.subi)").click();
  await app.verdict("broken");

  await app.button("Next break").click();
  await app.shows(".step h2 code", "FoldTensorCastPackOp");
  await app.shows(".defect p", /^pack-cast\. On LLVM trunk: still there\. \w.{20}.* Recorded with iree-opt /);
  await app.button("Switch on its guard").first().click();
  await app.verdict("broken");
  await app.shows(".overrides li", /^Guard on: /);
  assert.ok(!(await app.scope.locator(".break-list code").allTextContents()).includes("FoldTensorCastPackOp"));
});
