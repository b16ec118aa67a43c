import assert from "node:assert/strict";
import { browserTest, chain, eventually, fragment, TOUR } from "./support.js";

const tour = fragment(TOUR, { passes: "canonicalize,cse" });
const lastStep = async (app) => Number(await app.scope.getByRole("slider").getAttribute("aria-valuemax"));

browserTest("the pipeline can be typed or picked, and copied as a command", async (app, site) => {
  await app.visit(site + fragment(TOUR, { passes: "" }), "ok");
  await app.shows(".headline", "No step to take");
  await app.passes.fill("canonicalise");
  await app.verdict("invalid-input");
  await app.shows(app.banner, /cannot run this.*canonicalise/);

  await app.passes.fill("symbol-dce,canonicalize");
  await app.button("Add a pass").click();
  await app.dialog.getByRole("button", { name: /^cse/ }).click();
  await app.verdict("ok");
  assert.equal(await app.passes.inputValue(), "symbol-dce,canonicalize,cse");
  await app.lists(".pass code", ["canonicalize", "cse"]);
  await app.shows(".idle", "No steps in symbol-dce");
  assert.match(await app.copied("Copy as mlir-opt command"), /^mlir-opt .*canonicalize.*cse/);

  await app.button("fixed").click();
  await app.verdict("ok");
  assert.match(await app.copied("Copy as mlir-opt command"), /\n# mlir-opt has no flag for: .*fixed/);
});

browserTest("buttons, keys, the strip and Play move through the steps", async (app, site) => {
  await app.visit(site + tour, "ok");
  const last = await lastStep(app);
  for (const [name, step] of [["Next step", 2], ["Previous step", 1], ["Last step", last], ["Go to the input", 0]]) {
    await app.button(name).click();
    await app.atStep(step);
  }
  for (const [key, step] of [["ArrowRight", 1], ["j", 2], ["ArrowLeft", 1], ["Home", 0], ["End", last]]) {
    await app.page.keyboard.press(key);
    await app.atStep(step);
  }
  await app.shows(".explanation", /\w.{8}/);
  await app.scope.getByRole("slider").click({ position: { x: 2, y: 20 } });
  await app.atStep(0);
  await app.steps.nth(last - 3).click();
  await app.button("Play").click();
  await app.atStep(last);
  await app.button("Play").waitFor();
});

browserTest("the strip shows where the IR is valid, broken and healed", async (app, site) => {
  const source = `func.func @f(%src: tensor<9x6xf32>, %fill: f32, %n: index, %dst: tensor<3x3x?x2xf32>) {
  %t = arith.subi %n, %n : index
  %p = linalg.pack %src padding_value(%fill : f32) inner_dims_pos = [0, 1] inner_tiles = [%t, 2] into %dst : tensor<9x6xf32> -> tensor<3x3x?x2xf32>
  return
}`;
  await app.visit(site + fragment(source), "ok");
  await app.shows(app.banner, /1 break healed/);
  const heights = [];
  for (const health of ["valid", "healed", "invalid"]) {
    heights.push((await app.scope.locator(`.strip .${health}`).first().boundingBox()).height);
  }
  assert.ok(heights[0] < heights[1] && heights[1] < heights[2], `${heights}`);
  await app.button(/^Healed at step/).click();
  await app.shows(".step .title .tag", "healed");
});

browserTest("the timeline filters by rule or op", async (app, site) => {
  await app.visit(site + tour, "ok");
  const filter = app.scope.getByRole("searchbox", { name: /Filter/ });
  await filter.fill("arith.addi");
  await eventually(async () => (await app.steps.allTextContents()).map((row) => row.includes("arith.addi")).join(), /^true(,true)+$/);
  const second = await app.steps.nth(1).locator(".number").textContent();
  await app.steps.first().click();
  await app.page.keyboard.press("ArrowDown");
  await app.atStep(Number(second));
  await filter.fill("no such rule");
  await app.shows(".timeline .empty", "No step matches the filter.");
});

browserTest("diffs are split or unified, mark changes, collapse the rest, and compare any two steps", async (app, site) => {
  await app.visit(site + tour, "ok");
  await app.shows(".split .line.removed", /arith\.muli %two, %three/);
  const lines = await app.scope.locator(".line.same").count();
  await app.button(/^Show \d+ unchanged lines/).last().click();
  await eventually(async () => (await app.scope.locator(".line.same").count()) > lines, true);

  await app.button("Unified").click();
  await app.scope.locator(".diff.unified").waitFor();
  assert.equal(await app.scope.locator(".twin").count(), 0);
  await app.steps.filter({ hasText: "fold(arith.addi)" }).first().click();
  await app.shows(".line.added:has(mark)", /%b = arith\.addi %x, %two/);
  await app.shows(".line.added mark", /^%?x$/);

  await app.button("Last step").click();
  await app.scope.getByRole("spinbutton", { name: "Compare with step" }).fill("0");
  await app.shows(".line.removed:has-text('%six = ')", /arith\.muli/);
  await app.shows(".line.removed:has-text('scf.if')", /%small/);
  await app.steps.nth((await lastStep(app)) - 2).click({ modifiers: ["Shift"] });
  await app.lists(".line.removed:has-text('%six = ')", []);
});

browserTest("an op shows its history back to the source, and why its rules do not apply", async (app, site) => {
  await app.visit(site, "broken");
  await app.scope.locator(".line.faulty").first().click();
  await app.shows(".inspector h3", "linalg.pack");
  await app.shows(".history", /From line 5 of the source.*changed linalg\.pack.*fold\(arith\.subi\).*FoldTensorCastPackOp/);
  await app.shows(".attempts li:has-text('FoldTensorCastPackOp')", /Not here: \w/);
  await app.scope.locator(".history li", { hasText: "FoldTensorCastPackOp" }).getByRole("button").first().click();
  await app.shows(".step h2 code", "FoldTensorCastPackOp");
  await app.scope.locator(".line.removed", { hasText: "linalg.pack" }).click();
  await app.shows(".attempts li:has-text('FoldTensorCastPackOp') .tag", "applies");
  await app.scope.locator(".line.added", { hasText: "linalg.pack" }).click();
  await app.shows(".history", /made linalg\.pack/);
  await app.scope.locator(".history").getByRole("button", { name: "line 5" }).click();
  await eventually(() => app.page.evaluate(() => getSelection().toString()), /linalg\.pack/);
});

browserTest("the graph marks added, erased and invalid ops in words", async (app, site) => {
  await app.visit(site, "broken");
  await app.button("Graph").click();
  for (const name of [/^arith\.constant added/, /^arith\.subi erased/, /^linalg\.pack .*invalid/]) {
    await app.button(name).waitFor();
  }
  assert.ok((await app.scope.locator(".edge").count()) >= 4);
  await app.button(/^arith\.subi erased/).press("Enter");
  await app.shows(".history", /erased arith\.subi/);
});

browserTest("a long timeline and a long diff hold only a window of rows", async (app, site) => {
  await app.visit(site + fragment(chain(1500), { step: 0 }), "ok");
  const last = await lastStep(app);
  assert.ok(last >= 1500);
  const inView = (locator) =>
    eventually(
      () =>
        locator.evaluate((row) => {
          const [box, list] = [row, row.closest(".virtual, .cm-scroller")].map((element) => element.getBoundingClientRect());
          return box.bottom > list.top && box.top < list.bottom;
        }),
      true,
    );
  for (const [list, row, end] of [[".steps", ".step-row", `#step-${last}`], [".diff", ".row", ".line:has-text('return')"]]) {
    await app.scope.locator(list).evaluate((element) => (element.scrollTop = element.scrollHeight));
    await inView(app.scope.locator(end));
    assert.ok((await app.scope.locator(`${list} ${row}`).count()) <= 120);
  }
  await app.scope.getByRole("slider").click();
  await app.shows(app.heading, /^Step 7\d\d /);
  await inView(app.steps.and(app.scope.locator("[aria-selected=true]")));
  await inView(app.scope.locator(".step-line"));
});

browserTest("on a very tall screen the lists are filled to the bottom", async (app, site) => {
  await app.page.setViewportSize({ width: 1440, height: 3840 });
  await app.visit(site + fragment(chain(1500), { step: 0 }), "ok");
  const isFilled = (element) => element.firstChild.lastChild.getBoundingClientRect().bottom >= element.getBoundingClientRect().bottom;
  for (const list of [".steps", ".diff"].map((selector) => app.scope.locator(selector))) {
    await list.evaluate((element) => (element.scrollTop = element.scrollHeight / 2));
    await eventually(() => list.evaluate((element) => parseFloat(element.firstChild.style.paddingTop) > 0), true);
    await eventually(() => list.evaluate(isFilled), true);
  }
});
