import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTest, eventually, fragment, TOUR, ZERO_TILE } from "./support.js";

const SMALL = `func.func @f(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  %square = arith.muli %sum, %sum : i32
  return %square : i32
}
`;

const selection = (app) => app.page.evaluate(() => getSelection().toString());

browserTest("the editor highlights, and explains values and ops", async (app, site) => {
  await app.visit(site + fragment(SMALL), "ok");
  await app.lists(".editor .t-op", ["func.func", "arith.addi", "arith.muli", "return"]);
  await app.lists(".editor .t-symbol", ["@f"]);

  const use = app.editor.getByText("%sum").last();
  await use.hover();
  await app.shows(".symbol code", "%sum : i32");
  await app.editor.getByText("arith.muli").click();
  await app.page.mouse.move(0, 0);
  await app.page.keyboard.press("ControlOrMeta+i");
  await app.shows(".symbol", /^arith\.muli\w.{8}/);

  await use.click();
  await app.lists(".editor .use", ["%sum", "%sum", "%sum"]);
  await app.page.keyboard.press("F12");
  await eventually(() => selection(app), "%sum");
  await app.page.keyboard.type("%total");
  assert.match(await app.text(), /%total = arith\.addi/);
});

browserTest("op names complete", async (app, site) => {
  await app.visit(site + fragment(""), "inconclusive");
  await app.editor.click();
  await app.page.keyboard.type("%0 = arith.mulsi");
  await eventually(async () => {
    await app.page.keyboard.press("Control+Space");
    return app.scope.locator(".cm-completionLabel").first().textContent({ timeout: 1000 });
  }, "arith.mulsi_extended");
  await app.scope.locator(".cm-completionLabel").first().click();
  assert.equal(await app.text(), "%0 = arith.mulsi_extended");
});

browserTest("errors show as you type, at their place and with their notes", async (app, site) => {
  await app.visit(site + fragment(SMALL), "ok");
  await app.editor.getByText("%square").first().dblclick();
  await app.page.keyboard.type("sum");
  await app.verdict("invalid-input");
  await app.shows(".cm-line:has(.cm-lintRange-error)", /arith\.muli/);
  await app.shows(".message p", /^Error at line 3: /);
  await app.scope.locator(".cm-lintRange-error").first().hover();
  await app.shows(".cm-diagnostic .note", /^line 2 /);
  await app.scope.locator(".message .note").getByRole("button", { name: "line 2" }).click();
  await eventually(() => selection(app), /%sum/);
});

browserTest("every verifier error is listed", async (app, site) => {
  const wrong = (name) => `func.func @${name}(%x: i32) -> i64 {\n  return %x : i32\n}\n`;
  await app.visit(site + fragment(`// 😀\n${wrong("a")}${wrong("b")}`), "invalid-input");
  await app.shows(".headline", "The input has 2 errors");
  assert.equal(await app.scope.getByRole("slider").getAttribute("aria-valuetext"), "the input, invalid");
  await app.lists(".message p:first-child .link", ["line 3", "line 6"]);
  await app.shows(".cm-lintRange-error", /^return/);
});

browserTest("unknown ops are marked and counted", async (app, site) => {
  await app.visit(site + fragment(SMALL.replace("arith.muli", "acme.frob")), "inconclusive");
  await app.shows(app.banner, /Not checked: the input \(Crease cannot verify or rewrite 1 op/);
  await app.shows(".editor .unchecked-op", /acme\.frob/);
  await app.shows(".line:has(.tag) code", /acme\.frob.*unchecked$/);
});

browserTest("a fragment in a Markdown fence is run, and its places are those of the pasted text", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste("Why does this vanish?\n\n```mlir\n%0 = arith.subi %x, %x : i32\n%1 = arith.addi %0, %y : i32\n```\nThanks!", "ok");
  await app.shows(app.steps, /fold\(arith\.subi\)arith\.subi, line 4/);
  await app.button(/^Messages/).click();
  await app.shows(".message", /fragment.*takes %x, %y/);
});

browserTest("an inferred type shows beside the declared one, and can be written in", async (app, site) => {
  const source = `func.func @f(%t: tensor<2x3xf32>) {
  %0 = tosa.transpose %t {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<?x?xf32>
  return
}`;
  await app.visit(site + fragment(source, { passes: "" }), "ok");
  await app.shows(".inline-hint", /^inferred: tensor<3x2xf32>/);
  for (const place of [".message", ".inline-hint"]) {
    await app.button("Messages (1)").click();
    await app.shows(".message p", /declared tensor<\?x\?xf32>, inferred tensor<3x2xf32>/);
    await app.scope.locator(place).getByRole("button", { name: "Write it in" }).click();
    await eventually(() => app.text(), source.replace("?x?", "3x2"));
    await app.paste(source, "ok");
  }
});

browserTest("a file can be opened or dropped, in UTF-16 too", async (app, site) => {
  await app.visit(site, "broken");
  const buffer = Buffer.from(`\ufeff${SMALL.replaceAll("\n", "\r\n")}`, "utf16le");
  await app.scope.getByLabel("Open").setInputFiles({ name: "small.mlir", mimeType: "text/plain", buffer });
  await eventually(() => app.text(), SMALL);
  await app.verdict("ok");

  const dataTransfer = await app.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "tile.mlir"));
    return transfer;
  }, ZERO_TILE);
  await app.editor.dispatchEvent("drop", { dataTransfer });
  await eventually(() => app.text(), ZERO_TILE);
  await app.verdict("broken");
});

browserTest("long constants are folded in every view, and whole in a copy or a download", async (app, site) => {
  const numbers = Array.from({ length: 90 }, (_, i) => 1000 + i).join(", ");
  const source = `func.func @f() -> tensor<90xi32> {
  %big = arith.constant dense<[${numbers}]> : tensor<90xi32>
  %zero = arith.constant dense<0> : tensor<90xi32>
  %sum = arith.addi %big, %zero : tensor<90xi32>
  return %sum : tensor<90xi32>
}`;
  await app.visit(site + fragment(source), "ok");
  for (const [panel, drawn] of [["Diff", ".diff.split"], ["Whole IR", ".diff.unified"], ["Graph", ".graph"]]) {
    await app.button(panel).click();
    await app.shows(drawn, /%big/);
    assert.doesNotMatch(await app.root.textContent(), /1045/, panel);
  }
  const copied = await app.copied("Copy this step's IR");
  assert.ok(copied.includes(numbers) && !copied.includes("arith.addi"), copied);
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Download this step's IR").click()]);
  assert.equal(download.suggestedFilename(), "step-1.mlir");
  assert.equal(readFileSync(await download.path(), "utf8"), copied);

  await app.scope.locator(".folded").click();
  await eventually(() => app.text(), source);
});

browserTest("a split file offers each part, and its RUN line picks the passes", async (app, site) => {
  await app.visit(site, "broken");
  const run = "// RUN: mlir-opt %s -split-input-file -cse -canonicalize -acme-lower | FileCheck %s";
  await app.paste(`${run}\n${TOUR}// -----\n${ZERO_TILE}`, "broken");
  assert.match(await app.passes.inputValue(), /cse.*canonicalize/);
  await app.shows(".parts span", /lacks: .*acme-lower/);
  await app.shows(".parts option", /^1 of 2: @?scale is inconclusive$/);
  await app.scope.getByRole("combobox", { name: "Part" }).selectOption({ index: 1 });
  await app.verdict("broken");
  await app.shows(".break p", new RegExp(`line ${TOUR.split("\n").length + 6}:`));

  // The user's own choice then stands, through further edits.
  await app.passes.fill("cse");
  await app.verdict("ok");
  await app.editor.press("ControlOrMeta+End");
  await app.editor.press("Enter");
  await app.verdict("ok");
  assert.equal(await app.passes.inputValue(), "cse");
});

browserTest("a reproducer's pipeline picks the passes", async (app, site) => {
  await app.visit(site, "broken");
  const resources = '{-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(cse)" } } #-}';
  await app.paste(`${ZERO_TILE}${resources}\n`, "ok");
  assert.match(await app.passes.inputValue(), /cse/);
});

browserTest("a new line keeps its indentation, which Backspace takes away a level at a time", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste("    a {}");
  for (const key of ["ArrowLeft", "Enter", "1", "Enter", "Backspace", "2"]) await app.page.keyboard.press(key);
  await eventually(() => app.text(), "    a {\n    1\n  2\n    }");
});
