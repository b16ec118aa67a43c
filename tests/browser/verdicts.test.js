// The third verdict, and opening several files at once.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertAccessible, browserTest, eventually, holdRequests, scratch } from "./support.js";

/** A public log, which is not part of this repository. */
const IREE_LOG = "../shared/logs/iree-after-all.log";

const twice = (op) => `func.func @f(%a: i32) -> i32 {\n  %0 = arith.${op} %a, %a : i32\n  return %0 : i32\n}\n`;
const dump = (pass, ir) => `// -----// IR Dump After ${pass} (${pass}) //----- //\n${ir}\n`;

/** Writes files, and gives their paths. */
function written(files) {
  const folder = scratch();
  return Object.entries(files).map(([name, content]) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
}

const marks = (app) => app.scope.locator(".step-row .health").evaluateAll((all) => all.map((each) => each.ariaLabel));

browserTest("a log with gaps is inconclusive, and each gap is marked and explained", async (app, site) => {
  const wide = (op) => twice(op).replaceAll("i32", "i512").replace("  return", '  "acme.note"() : () -> ()\n  return');
  await app.visit(site, "broken");
  await app.paste(dump("a", wide("addi")) + dump("b", wide("addi")) + dump("c", wide("muli")), "inconclusive");
  await app.shows(".headline", "Inconclusive. Pass 2 keeps the results.");
  await app.shows(".not-checked", /^Not checked: pass 1 \(the log lacks its input\), pass 3 \(.*at most 256 bits in a run\)/);
  assert.equal(await app.banner.getAttribute("class"), "verdict unchecked");
  await eventually(() => marks(app), ["unchecked", "partly verified", "unchecked"]);
  assert.equal(await app.scope.locator(".strip .valid").count(), 0);
  assert.match(await app.scope.locator(".strip .unchecked").first().evaluate((cell) => getComputedStyle(cell).backgroundImage), /gradient/);
  await app.button("What to do").click();
  await app.shows(".panel-body", /--mlir-print-ir-before-all/);
  await assertAccessible(app.page);
  await app.button("pass 3").click();
  await app.atStep(3);
  await app.shows(".about .omission", /@f: .*at most 256 bits in a run/);
});

if (existsSync(IREE_LOG)) {
  browserTest("IREE's log gets the third verdict", async (app, site) => {
    await app.visit(site, "broken");
    await app.drop(IREE_LOG);
    await app.verdict("inconclusive");
    await app.shows(".not-checked", /pass 1 \(the log lacks its input\).*Crease cannot run '\w+\./);
    assert.equal(await app.banner.getAttribute("class"), "verdict unchecked");
    assert.ok(!(await marks(app)).includes("valid"));
  });
}

browserTest("gaps stay listed beside a break, and a crash after the last dump is one", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(`${dump("a", twice("addi"))}Stack dump:\n0.\tProgram arguments: my-opt\n`);
  await app.shows(".headline", "The compiler died in a pass that the log does not name");
  await app.verdict("broken");
  await app.shows(".not-checked", /pass 1 \(the log lacks its input\)/);
});

browserTest("an input that is dropped or pasted with its log is the state before the first dump", async (app, site) => {
  const log = dump("square", twice("muli"));
  await app.visit(site, "broken");
  await app.drop(...written({ "passes.log": Buffer.from(`\ufeff${log}`, "utf16le"), "input.mlir": twice("addi") }));
  await app.shows(".headline", "square changed the result of func.func at step 1 of 1");
  await app.shows(".step-row .where", /line 1 of passes.log/);
  await app.button("Go to the input").click();
  await app.shows(".panel-body", /arith.addi/);
  await app.paste(twice("muli") + log, "ok");
});

browserTest("two files are shown in their order, which can be swapped", async (app, site) => {
  await app.visit(site, "broken");
  await app.drop(...written({ "new.mlir": twice("muli"), "old.mlir": twice("addi") }));
  await app.shows(".file-order p", "Before: old.mlir. After: new.mlir.");
  await app.shows(".headline", /^new.mlir changed the result/);
  await app.button("Swap").click();
  await app.shows(".file-order p", "Before: new.mlir. After: old.mlir.");
  await app.shows(".headline", /^old.mlir changed the result/);

  await app.scope.locator("input[type=file]").setInputFiles(written({ "pear.mlir": twice("addi"), "fig.mlir": twice("addi") }));
  await app.shows(".notice", /do not tell the order.*pear.mlir, fig.mlir/);
  await app.verdict("ok");
});

browserTest("an input that is dropped with a .pdll is an input with rules", async (app, site) => {
  const rules = "Pattern Square => replace op<arith.addi>(a: Value, a) with op<arith.muli>(a, a);";
  await app.visit(site, "broken");
  await app.drop(...written({ "mine.pdll": rules, "input.mlir": twice("addi") }));
  await app.shows(".headline", /^Square changed the result/);
  assert.match(await app.text(), /^func.func @f/);
});

browserTest("an empty input is no all-clear", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste("// nothing yet\n", "inconclusive");
});

browserTest("a split text gets the gravest verdict of its parts, and the way to that part", async (app, site) => {
  const split = (...parts) => parts.join("// -----\n");
  const picker = app.scope.getByRole("combobox", { name: "Part" });
  await app.visit(site, "broken");
  await app.paste(split(twice("subi"), "// no IR\n", twice("xori")), "ok");
  await app.shows(".all-parts", "The whole text: 2 parts without a break.");
  assert.equal(await app.banner.getAttribute("class"), "verdict valid");

  await app.paste(split(twice("subi"), '"acme.op"() : () -> ()\n'), "inconclusive");
  await app.shows(".headline", "Part 2 is inconclusive");

  await app.paste(split(twice("subi"), twice("addf"), readFileSync("static/examples/10-zero-tile.mlir", "utf8")), "broken");
  await app.shows(".headline", "Part 3 has a break");
  await app.shows(".all-parts", "The whole text: 1 part with a break, 1 part with an error, 1 part without a break.");
  const listed = ["1 of 3: @f", "2 of 3: @f has an error", "3 of 3: @tile has a break"];
  assert.deepEqual(await picker.locator("option").allTextContents(), listed);
  await assertAccessible(app.page);
  for (const other of [1, 0]) {
    await app.button("Show part 3").click();
    await app.shows(".headline", "fold(arith.subi) broke linalg.pack at step 1 of 6");
    assert.match(await picker.inputValue(), /^3 of 3: .* has a break$/);
    await picker.selectOption({ index: other });
    await app.shows(".headline", "Part 3 has a break");
  }
});

browserTest("one part is no all-clear while the others are still to be checked", async (app, site) => {
  const release = await holdRequests(app, "OtherPart");
  await app.visit(site, "broken");
  await app.paste(`${twice("subi")}// -----\n${twice("xori")}`);
  await app.shows(".headline", /^No break in .* in part 1$/);
  await app.shows(".all-parts", "Checking the other parts…");
  await app.verdict("running");
  assert.equal(await app.banner.getAttribute("class"), "verdict neutral");
  await release();
  await app.verdict("ok");
});

browserTest("passes that the text asks for and Crease lacks are not checked", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(`// RUN: mlir-opt %s --convert-arith-to-llvm\n${twice("subi")}`, "inconclusive");
  await app.shows(".not-checked", /the text asks for passes that Crease lacks: convert-arith-to-llvm/);
});
