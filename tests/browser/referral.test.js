// The commands that the page offers for passes that Crease lacks.

import assert from "node:assert/strict";
import { assertAccessible, browserTest, eventually } from "./support.js";

const IR = "func.func @f(%a: i32) -> i32 {\n  return %a : i32\n}\n";
const LOG_FLAGS = "--mlir-print-ir-before-all --mlir-print-ir-after-all --mlir-print-ir-module-scope --mlir-disable-threading";

async function assertOffers(app, compiler) {
  await app.shows(".referral code", `crease bisect -- ${compiler} input.mlir`);
  assert.equal(await app.copied("Copy the bisect command"), `crease bisect -- ${compiler} input.mlir`);
  assert.equal(await app.copied("Copy the command for a log"), `${compiler} input.mlir ${LOG_FLAGS} 2> passes.log`);
}

const assertOffersNothing = (app) => eventually(() => app.page.locator(".referral").count(), 0);

browserTest("a pass in the Passes field that Crease lacks comes with commands to copy", async (app, site) => {
  await app.visit(site, "broken");
  await assertOffersNothing(app);
  const passes = app.page.getByRole("textbox", { name: "Passes" });
  await passes.fill("cse,affine-loop-tile{tile-size=8 separate}");
  await app.shows(".verdict-text", /Crease has no pass 'affine-loop-tile'/);
  await assertOffers(app, "mlir-opt --cse --affine-loop-tile='tile-size=8 separate'");
  await assertAccessible(app.page);
  await passes.fill("canonicalize{top-dwn=0}");
  await app.shows(".verdict-text", /no option 'top-dwn'/);
  await assertOffersNothing(app);
  await passes.fill("func.func(sroa)");
  await assertOffers(app, "mlir-opt --pass-pipeline='builtin.module(func.func(sroa))'");
  await passes.fill("canonicalize");
  await app.verdict("broken");
  await assertOffersNothing(app);
});

browserTest("the commands for a RUN line name its tool, until the user chooses other passes", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(`// RUN: iree-opt %s -cse \\\n// RUN:   -iree-lower="to=<b>" | FileCheck %s\n${IR}`, "inconclusive");
  await assertOffers(app, "iree-opt --cse --iree-lower='to=<b>'");
  await app.page.getByRole("textbox", { name: "Passes" }).fill("sccp");
  await app.verdict("ok");
  await assertOffersNothing(app);
});

browserTest(
  "the commands for a reproducer fit a narrow window",
  async (app, site) => {
    await app.visit(site, "broken");
    const resources = '{-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(inline,cse)" } } #-}';
    await app.paste(`${IR}${resources}\n`, "inconclusive");
    await assertOffers(app, "mlir-opt --pass-pipeline='builtin.module(inline,cse)'");
    assert.ok(await app.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    const long = `${"cse,".repeat(300)}inline`;
    await app.page.getByRole("textbox", { name: "Passes" }).fill(long);
    await assertOffers(app, `mlir-opt --${long.replaceAll(",", " --")}`);
    assert.ok((await app.page.locator(".referral").boundingBox()).height < 300);
  },
  { viewport: { width: 360, height: 740 } },
);
