// Work that takes long: the check's own worker, progress, fuel, the user's data, and the move to the fast engine.

import assert from "node:assert/strict";
import { appendFileSync, renameSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { asset, assertAccessible, browserTest, DIST, embedded, eventually, fastEngineFetches, fragment, host, hostSite, scratch, TOUR } from "./support.js";

const logOf = (...dumps) =>
  dumps.map((dump, number) => `// -----// IR Dump ${number ? "After" : "Before"} Change (change) //----- //\n${dump}\n`).join("\n");

/** It adds `trips` times, at about a unit of fuel each. */
const summing = (trips, sum) => `func.func @sum(%x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %end = arith.constant ${trips} : index
  %r = scf.for %i = %zero to %end step %one iter_args(%s = %x) -> i32 {
    %n = arith.addi ${sum} : i32
    scf.yield %n : i32
  }
  return %r : i32
}`;

const commuting = (trips) => logOf(summing(trips, "%s, %x"), summing(trips, "%x, %s"), summing(trips, "%s, %x"));

/** Its first run does not end before the test does. */
const ENDLESS = fragment(commuting(1e15), { fuel: 1e15 });

async function assertStepsDuringCheck(app) {
  await app.shows(".check .gauge", /^0% of 1000T fuel burnt$/);
  await app.button("Next step").click();
  await app.shows(".line.added", /addi %x, %s/);
  await app.button("Next step").click();
  await app.shows(".line.added", /addi %s, %x/);
  await app.verdict("running");
  assert.equal(await app.banner.getAttribute("class"), "verdict neutral");

  await app.button("Stop the check").click();
  await app.verdict("inconclusive");
  await app.shows(app.banner, /did not come to its end.*you stopped it/);
  await eventually(() => app.page.workers().length, 1);
  await app.button("Previous step").click();
  await app.shows(".line.added", /addi %x, %s/);
  await app.button("Start the check again").click();
  await app.button("Stop the check").waitFor();
  await app.paste(TOUR, "ok");
}

browserTest("during a run of the check, the hosted page steps, stops the check and takes an edit", async (app, site) => {
  await app.visit(site + ENDLESS);
  await app.button("Stop the check").waitFor();
  await assertAccessible(app.page);
  await assertStepsDuringCheck(app);
});

browserTest("so does the offline file", async (app) => {
  await app.visit(pathToFileURL(`${DIST}/crease.html`).href + ENDLESS);
  await assertStepsDuringCheck(app);
});

browserTest("so does an embed, which fetches the fast engine from another origin", async ({ page }) => {
  const { url, requests } = await hostSite();
  const folder = scratch();
  const element = `<crease-playground fuel="1000T"><pre>${commuting(1e15)}</pre></crease-playground>`;
  writeFileSync(`${folder}/index.html`, `<!doctype html><title>Docs</title><script src="${url}embed.js"></script>${element}`);
  await page.goto((await host(folder)).url);
  await eventually(() => fastEngineFetches(requests), 1);
  await assertStepsDuringCheck(embedded(page));
  assert.equal(fastEngineFetches(requests), 1);
});

browserTest("if the check's worker dies, the steps stay and the verdict is not ok", async (app) => {
  const { url, folder } = await hostSite();
  function dieAtCheck() {
    const receive = self.onmessage;
    self.onmessage = (event) => (String(event.data).startsWith('"Meaning"') ? postMessage(["died", "it ran out of luck"]) : receive(event));
  }
  appendFileSync(asset(folder, "worker"), `(${dieAtCheck})();`);
  await app.visit(url + fragment(commuting(3)), "inconclusive");
  await app.shows(app.banner, /did not come to its end.*it ran out of luck/);
  await app.button("Next step").click();
  await app.shows(".line.added", /addi %x, %s/);
});

/** What 20,000 trips come to. That is too many for the prover, so only runs can show it. */
const PRODUCT = `func.func @sum(%x: i32) -> i32 {
  %factor = arith.constant 20001 : i32
  %r = arith.muli %x, %factor : i32
  return %r : i32
}`;

browserTest("a step that lacks fuel offers more, which a link then keeps", async (app, site) => {
  await app.visit(site + fragment(logOf(summing(20_000, "%s, %x"), PRODUCT), { fuel: 1000, step: 2 }), "inconclusive");
  await assertAccessible(app.page);
  await app.scope.locator(".omission").getByRole("button", { name: "Check again with 10k fuel" }).click();
  await app.lists(".overrides code", ["10k"]);
  await app.verdict(/^(ok|inconclusive)$/);
  await app.button("Meaning").click();
  const field = app.scope.getByLabel("Fuel for the check");
  await field.fill("plenty");
  await app.shows(".budget .note", /such as 500M/);
  await field.fill("5e6");
  await field.press("Enter");
  await app.verdict("ok");
  await app.page.reload();
  await app.lists(".overrides code", ["5M"]);
  await app.verdict("ok");
});

browserTest("the Run panel shows how far a run is, and offers more fuel", async (app, site) => {
  await app.visit(site + fragment(summing(20_000, "%s, %x"), { passes: "" }), "ok");
  await app.button("Run").click();
  await app.scope.getByRole("textbox", { name: "%x: i32" }).fill("1");
  await app.scope.getByRole("textbox", { name: "fuel" }).fill("1k");
  await app.button("Run again with 10k fuel").click();
  await app.shows(".outcome", "Returned20001 : i32");
  await app.scope.getByRole("textbox", { name: "fuel" }).fill("1000T");
  await app.paste(summing(1e15, "%s, %x"));
  await app.shows(".outcome", /^Running… Stop0% of 1000T fuel burnt$/);
});

/** Some two million units of fuel, in few instructions. */
const DEAR = `func.func @f() -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %end = arith.constant 40 : index
  %seven = arith.constant 7 : i32
  %r = scf.for %i = %zero to %end step %one iter_args(%s = %seven) -> i32 {
    %t = tensor.splat %s : tensor<50000xi32>
    %e = tensor.extract %t[%i] : tensor<50000xi32>
    %n = arith.addi %e, %seven : i32
    scf.yield %n : i32
  }
  return %r : i32
}`;

for (const isThere of [true, false]) {
  browserTest(`a dear run asks for the fast engine, and ends ${isThere ? "on it" : "without it"}`, async (app) => {
    const { url, folder, requests } = await hostSite();
    if (!isThere) renameSync(asset(folder, "fast-engine"), `${folder}/away`);
    await app.visit(url + fragment(DEAR, { passes: "" }), "ok");
    assert.equal(fastEngineFetches(requests), 0);
    await app.button("Run").click();
    await app.shows(".outcome", "Returned287 : i32");
    assert.equal(fastEngineFetches(requests), 1);
  });
}

function npy(name, descr, shape, elements) {
  const header = `{'descr': '${descr}', 'fortran_order': False, 'shape': ${shape}, }`.padEnd(117) + "\n";
  const buffer = Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}`, "latin1"), Buffer.from(elements.buffer)]);
  return { name, mimeType: "application/octet-stream", buffer };
}

const PICK = `func.func @pick(%t: tensor<?xi32>, %i: index) -> i32 {
  %e = tensor.extract %t[%i] : tensor<?xi32>
  return %e : i32
}`;

browserTest("the Run panel takes files and long attributes, and keeps them out of its fields", async (app, site) => {
  await app.visit(site + fragment(PICK), "ok");
  await app.button("Run").click();
  const file = app.scope.getByLabel("File for %t");
  await file.setInputFiles(npy("wide.npy", "<i8", "(2,)", new BigInt64Array(2)));
  await app.shows(".outcome", /^Not run: in argument 0 \(wide\.npy\): .*dtype is int64/);
  await app.button("Remove wide.npy").click();
  await file.setInputFiles(npy("ramp.npy", "<i4", "(100000,)", Int32Array.from({ length: 100_000 }, (_, index) => 2 * index)));
  await app.scope.getByRole("textbox", { name: "%i: index" }).fill("99999");
  await app.shows(".outcome", "Returned199998 : i32");
  await app.shows(".held", "ramp.npy, 400,128 bytes");
  await assertAccessible(app.page);

  await app.button("Remove ramp.npy").click();
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), `dense<[${"1, ".repeat(99_999)}5]> : tensor<100000xi32>`);
  await app.scope.getByRole("textbox", { name: /^%t:/ }).press("ControlOrMeta+v");
  await app.shows(".held", /^a long attribute/);
  await app.shows(".outcome", "Returned5 : i32");

  const buffer = Buffer.from("\ufeffdense<[4, 6]> : tensor<2xi32>\r\n1\r\n");
  await app.scope.getByLabel("All arguments from a file").setInputFiles({ name: "both.txt", mimeType: "text/plain", buffer });
  await app.shows(".outcome", "Returned6 : i32");
  await app.openFiles({ "x.npy": "" });
  await app.shows(".notice", /x\.npy holds data, not IR/);
});

const SECOND = `func.func @second(%m: memref<2xi32>) -> i32 {
  %one = arith.constant 1 : index
  %e = memref.load %m[%one] : memref<2xi32>
  return %e : i32
}`;

const LOWERED = `llvm.func @second(%allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64, %size: i64, %stride: i64) -> i32 {
  %p = llvm.getelementptr %aligned[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %e = llvm.load %p : !llvm.ptr -> i32
  llvm.return %e : i32
}`;

browserTest("in a log, a function keeps its arguments as it is lowered to llvm", async (app, site) => {
  await app.visit(site + fragment(logOf(`module {\n${SECOND}\n}`, `module {\n${LOWERED}\n}`), { step: 1 }), "ok");
  await app.button("Run").click();
  await app.scope.getByLabel("File for %m").setInputFiles(npy("m.npy", "<i4", "(2,)", Int32Array.of(4, 6)));
  await app.shows(".line:has-text('memref.load') .value", "%e = 6 : i32");
  await app.button("Next step").click();
  await app.shows(".line:has-text('llvm.load') .value", "%e = 6 : i32");
  await app.shows(".outcome", /^Returned6 : i32/);
});

/** The later one differs on one input only, which no constant gives away. Memory hides it from the prover. */
const rare = (last) => `func.func @rare(%x: i64) -> i64 {
  %factor = arith.constant 6364136223846793005 : i64
  %slot = memref.alloca() : memref<i64>
  memref.store %x, %slot[] : memref<i64>
  %held = memref.load %slot[] : memref<i64>
  %hash = arith.muli %held, %factor : i64
  %wanted = arith.constant -1696839283549571151 : i64
  %is = arith.cmpi eq, %hash, %wanted : i64
  %r = arith.select %is, ${last}, %x : i64
  return %r : i64
}`;

browserTest("the Run panel's arguments become an input of the check", async (app, site) => {
  await app.visit(site + fragment(logOf(rare("%x"), rare("%hash"))), "ok");
  await app.button("Run").click();
  await app.scope.getByRole("textbox", { name: "%x: i64" }).fill("123456789");
  await app.button("Check the steps on these arguments").click();
  await app.verdict("broken");
  await app.shows(app.banner, /123456789/);
  await app.button("Undo: Your arguments for: @rare").click();
  await app.verdict("ok");
});

/** The pass sees an op that Crease does not know, and gives it another operand. */
const calling = (operand) => `func.func @f(%x: i32, %y: i32) -> i32 {
  %r = "acme.frob"(${operand}) : (i32) -> i32
  return %r : i32
}`;

browserTest("a suspect step stands out, and the page goes to it", async (app, site) => {
  await app.visit(site + fragment(logOf(calling("%x"), calling("%x"), calling("%y"))), "inconclusive");
  await app.shows(".headline", /is suspect at step 3 of 3$/);
  await app.atStep(3);
  await app.shows(".omission .tag", "suspect");
  await app.lists(".step-row.suspect .number", ["3"]);
  assert.equal(await app.scope.locator(".strip .suspect").count(), 1);
  await assertAccessible(app.page);
});
