// The gallery's examples.

import assert from "node:assert/strict";
import { browserTest, eventually, example } from "./support.js";

browserTest("the transpose example infers its type, and writes it in", async (app, site) => {
  await app.visitExample(site, /^The type that a TOSA transpose/, "ok");
  await app.shows(".line.added:has-text('tosa.transpose')", /-> tensor<3x2x7xi16>/);
  await app.shows(".inline-hint", /^inferred: tensor<3x2x7xi16>/);
  await app.button(/^Messages/).click();
  await app.shows(".message", /declared tensor<\*xi16>, inferred tensor<3x2x7xi16>.*dimension 0.*element type/i);
  await app.scope.locator(".message").getByRole("button", { name: "Write it in" }).click();
  await eventually(() => app.text(), example("21-transpose-inference").replaceAll("*", "3x2x7"));
  await app.shows(".headline", "No step to take");
  await app.lists(".timeline :is(.empty, .idle)", ["No steps."]);
});

browserTest("the example of an unknown dialect folds around its unchecked ops", async (app, site) => {
  await app.visitExample(site, /^Ops of a dialect that Crease does not know/, "inconclusive");
  await app.shows(app.banner, /cannot verify or rewrite 2 ops.*proved for every input/);
  await app.button("Last step").click();
  await app.button("Whole IR").click();
  await app.shows(".unified .line:has(.tag) code", /acme\.send %queue, %x priority\(high\) : i32unchecked$/);
  await app.lists(".unified .line:has-text('arith.')", []);
});

browserTest("the example of a log leads to the pattern at fault", async (app, site) => {
  await app.visitExample(site, /^A dump log/, "broken");
  await app.atStep(3);
  await app.button("Step inside").click();
  await app.shows(".headline", /^IndexCastUIOfIndexCastUI /);
});

browserTest("every entry of the gallery runs, and every defect in it shows", async (app, site) => {
  await app.visit(site, "broken");
  const cards = app.dialog.locator(".cards .card");
  await app.button("Examples").click();
  await app.dialog.getByRole("heading", { name: "Defects of MLIR 22" }).waitFor();
  const [titles, files] = [await cards.locator("b").allTextContents(), await app.dialog.locator(".cards").first().locator(".card").count()];
  for (const [index, title] of titles.entries()) {
    await cards.nth(index).dispatchEvent("click");
    await app.dialog.waitFor({ state: "hidden" });
    await eventually(() => app.root.getAttribute("data-verdict"), /^(?!running)/);
    const [verdict, banner] = [await app.root.getAttribute("data-verdict"), await app.banner.textContent()];
    assert.doesNotMatch(banner, /Crease cannot run this/, title);
    if (index >= files) assert.ok(!["ok", "inconclusive"].includes(verdict) || /healed|\d warnings?: /.test(banner), `${title}: ${banner}`);
    await app.button("Examples").dispatchEvent("click");
  }
});
