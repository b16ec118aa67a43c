// Text from other releases of MLIR, and what the page says of a defect on trunk.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, browserTest, eventually, example, fragment } from "./support.js";

const PASSES = "mlir-opt --pass-pipeline='builtin.module(canonicalize)' input.mlir";

const MLIR_19 = `func.func @f(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %a = tosa.reshape %x {new_shape = array<i64: 3, 2>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %b = tosa.reshape %a {new_shape = array<i64: 6>} : (tensor<3x2xf32>) -> tensor<6xf32>
  return %b : tensor<6xf32>
}`;

const GENERIC = `"func.func"() <{function_type = () -> i32, sym_name = "f"}> ({
  %one = "arith.constant"() <{value = 1 : i32}> : () -> i32
  %two = "arith.addi"(%one, %one) : (i32, i32) -> i32
  "func.return"(%two) : (i32) -> ()
}) : () -> ()`;

const WRONG_SLICE = `func.func @f(%v: vector<8xi32>, %a: vector<4xi32>, %b: vector<2xi32>) -> vector<3xi32> {
  %x = vector.insert_strided_slice %a, %v offsets = [0], strides = [1] : vector<4xi32> into vector<8xi32>
  %y = vector.insert_strided_slice %b, %x offsets = [2], strides = [1] : vector<2xi32> into vector<8xi32>
  %r = vector.extract_strided_slice %y offsets = [0], sizes = [3], strides = [1] : vector<8xi32> to vector<3xi32>
  return %r : vector<3xi32>
}`;

async function lastState(app) {
  await app.page.keyboard.press("End");
  return app.copied("Copy this step's IR");
}

browserTest("trunk's text keeps its spelling, and the page says whose steps it shows", async (app, site) => {
  await app.visitExample(site, /^IR that LLVM trunk has printed/, "ok");
  await app.shows(".release p", /^This text seems to be from LLVM trunk\. The steps are still MLIR 22's/);
  await app.scope.getByText("Check your own compiler's steps").click();
  assert.equal(await app.copied("Copy the bisect command"), `crease bisect -- ${PASSES}`);
  assert.match(await app.copied("Copy as mlir-opt command"), /\n# The input seems to be from LLVM trunk, and needs/);
  await assertAccessible(app.page);

  const copied = await lastState(app);
  assert.match(copied, /memref\.alloc\(\) alignment = 64 : memref<2xi32>/);
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Download this step's IR").click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), copied);
  await app.page.keyboard.press("Home");
  await app.button("Next step").click();
  await app.shows(".line.added:has-text('memref.alloc')", /memref\.alloc\(\) alignment = 64/);

  await app.paste(example("30-tour"));
  await eventually(() => app.scope.locator(".release").count(), 0);
});

browserTest("MLIR 19's text keeps its spelling in the ops that a rule makes", async (app, site) => {
  await app.visit(site + fragment(MLIR_19), "ok");
  await app.shows(".release p", /^This text seems to be from MLIR 19 or 20\. The steps are still MLIR 22's/);
  const copied = await lastState(app);
  assert.match(copied, /tosa\.reshape %arg0 \{new_shape = array<i64: 6>\}/);
  assert.doesNotMatch(copied, /const_shape/);
});

browserTest("a text in generic syntax is copied in generic syntax", async (app, site) => {
  await app.visit(site + fragment(GENERIC), "ok");
  assert.match(await lastState(app), /^"builtin\.module"[^]*"arith\.constant"\(\) <\{value = 2 : i32\}>/);
  assert.equal(await app.scope.locator(".release").count(), 0);
});

browserTest("an op that is newer than MLIR 22 is unchecked, with that reason", async (app, site) => {
  const source = "func.func @f(%h: f16) -> bf16 {\n  %b = arith.convertf %h : f16 to bf16\n  return %b : bf16\n}";
  await app.visit(site + fragment(source), "inconclusive");
  await app.shows(app.banner, /arith\.convertf'? is newer than MLIR 22/);
  await app.editor.getByText("arith.convertf").hover();
  await app.shows(".symbol", /Unchecked: '?arith\.convertf'? is newer than MLIR 22/);
});

browserTest("the bug report on trunk's text keeps its spelling, and says whether trunk has the defect", async (app, site) => {
  await app.visit(site + fragment(WRONG_SLICE), "broken");
  await app.button("Reduce").click();
  await app.shows(".reduced", /extract_strided_slice %y offsets = \[0\], sizes = \[3\]/);
  const report = await app.copied("Copy the bug report");
  assert.ok(report.includes(`crease bisect -- ${PASSES}`), report);
  assert.match(report, /defect vector-slice-skips-overlap .* On LLVM trunk: still there\./);
});

browserTest("the gallery and the list of guards say whether trunk has each defect", async (app, site) => {
  await app.visit(site, "broken");
  await app.button("Examples").click();
  await app.dialog.getByRole("heading", { name: "Defects of MLIR 22" }).waitFor();
  const cards = await app.dialog.locator(".cards").last().locator(".card").allTextContents();
  assert.deepEqual(cards.filter((card) => !card.includes("On LLVM trunk: ")), []);
  await app.page.keyboard.press("Escape");

  await app.button("Built-in rules").click();
  await app.dialog.getByRole("searchbox").fill("index-cmp-difference");
  await app.shows(".choice", /On LLVM trunk: not known\. iree-opt lacks the index dialect\./);
});
