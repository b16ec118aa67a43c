// Dump logs: dropping one, its timeline, and stepping inside a pass.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, browserTest, eventually, TOUR } from "./support.js";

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

/** A log of some 100 KB whose meaning check takes many seconds, as each input has thousands of elements. */
function slowLog() {
  const dump = (number) => `// -----// IR Dump ${number ? "After" : "Before"} Commute (commute) //----- //
func.func @pick(%arg0: tensor<128x128xf32>, %arg1: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %0 = tensor.extract %arg0[%c0, %c0] : tensor<128x128xf32>
  %1 = arith.maximumf ${number % 2 ? "%0, %arg1" : "%arg1, %0"} : f32
  return %1 : f32
}
`;
  return Array.from({ length: 360 }, (_, number) => dump(number)).join("\n");
}

browserTest("a log's meaning check gives way to seeking, and a new text ends it", async (app, site) => {
  await app.page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.asked = [];
    Worker.prototype.postMessage = function (message) {
      if (typeof message === "string") window.asked.push(/\w+/.exec(message)[0]);
      post.call(this, message);
    };
  });
  const takeRequests = () => app.page.evaluate(() => window.asked.splice(0));
  await app.visit(site, "broken");
  await app.paste(slowLog());
  await app.shows(app.banner, /^No break so far.*Comparing results/);
  // The first example had a check of its own.
  await takeRequests();
  await app.page.waitForFunction(() => window.asked.filter((kind) => kind === "AdvanceMeaning").length > 2);

  await app.button("Next step").click();
  await app.atStep(2);
  await app.shows(".line.added", /maximumf %0, %arg1/);
  await app.button("Next step").click();
  await app.atStep(3);
  await app.shows(".line.added", /maximumf %arg1, %0/);
  assert.ok(!(await takeRequests()).includes("Meaning"));
  await app.page.waitForFunction(() => window.asked.includes("AdvanceMeaning"));
  await app.verdict("running");

  await app.paste(TOUR, "ok");
  await app.shows(".meaning", /: no difference on \d+ inputs\.$/);
});
