// Proofs of steps, and of rules with no input.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { assertAccessible, browserTest, DIST, eventually, example, fragment, holdRequests, host, scratch } from "./support.js";

const [IS_TEN, NEVER_TEN] = example("63-rule-passes-tests").split("//--- rules\n");

const RIGHT = "Pattern Cancel => replace op<arith.subi>(op<arith.addi>(x: Value, y: Value), y) with x;\n";
const WRONG = "Pattern Halve => replace op<arith.divui>(op<arith.muli>(x: Value, y: Value), y) with x;\n";
const OPAQUE = "Pattern Undo => replace op<my.neg>(op<my.neg>(x: Value<t: Type>)) -> (t) with x;\n";

const unary = (name, type, body) => `func.func @${name}(%x: ${type}) -> ${type} {\n${body}\n  return %r : ${type}\n}\n`;
const INTEGER = unary("integer", "i32", "  %r = arith.andi %x, %x : i32");
/** The prover does not model floats. */
const FLOAT = unary("float", "f64", "  %one = arith.constant 1.0 : f64\n  %r = arith.mulf %x, %one : f64");

const hasTone = (app, tone) => eventually(() => app.banner.getAttribute("class"), `verdict ${tone}`);

browserTest("a step is marked tested once it is, and proved once it is", async (app, site) => {
  const release = await holdRequests(app, "Proofs");
  await app.visit(site + fragment(INTEGER));
  await app.shows(app.banner, /^No break so far.*no difference on \d+ inputs\. Looking for proofs…/);
  await app.lists(".assurance", ["tested", "tested"]);
  await app.verdict("running");
  await hasTone(app, "neutral");
  await release();
  await app.verdict("ok");
  await app.lists(".assurance", ["proved", "proved"]);
  await app.shows(".proofs", " The step is proved.");

  await app.paste(INTEGER + FLOAT);
  await app.shows(".meaning", /no difference in the tests of 1 function, 1 function proved\.$/);
  await app.shows(".step-row:has-text('fold(arith.andi)') .assurance", "proved");
  await app.shows(".step-row:has-text('fold(arith.mulf)') .assurance", "tested");
  await app.scope.locator(".about .assurance").click();
  await app.shows(".glossary", /^proved.*every input.*tested.*unchecked/);
  await assertAccessible(app.page);
});

browserTest("no step is marked before its test, and stopping the prover keeps the tests' result", async (app, site) => {
  await holdRequests(app, "Proofs");
  await app.visit(site + fragment(INTEGER));
  await app.shows(".proofs", / Looking for proofs/);
  await app.button("Stop the check").click();
  await app.verdict("inconclusive");
  await app.lists(".assurance", ["tested", "tested"]);

  await holdRequests(app, "Meaning");
  await app.page.reload();
  await app.atStep(1);
  await app.steps.first().waitFor();
  await app.lists(".assurance", []);
  await app.button("Stop the check").click();
  await app.lists(".assurance", ["unchecked", "unchecked"]);
});

browserTest("the gallery's rule passes the tests and is refuted, and its repair is proved", async (app, site) => {
  const release = await holdRequests(app, "Proofs");
  await app.visit(site + fragment(IS_TEN, { rules: NEVER_TEN }));
  await app.shows(".meaning", /no difference on \d+ inputs\.$/);
  await release();
  await app.shows(".headline", /^NeverTen changed the result of arith\.cmpi/);
  await app.shows(".about .break", /@is_ten\(613566758 : i32, /);
  await app.lists(".about .assurance", []);
  await app.button("Switch off this rule").click();
  await app.verdict("ok");
  await app.shows(".step-row:has-text('NeverTenWithoutWrap') .assurance", "proved");
});

browserTest("two pasted versions are proved or refuted", async (app, site) => {
  const version = (body) => unary("f", "i32", `  %c = arith.constant 1 : i32\n${body}`);
  const versions = (later) => ({ "before.mlir": version("  %r = arith.addi %x, %x : i32"), "after.mlir": version(later) });
  await app.visit(site, "broken");
  await app.openFiles(versions("  %r = arith.shli %x, %c : i32"));
  await app.verdict("ok");
  await app.lists(".step-row .assurance", ["proved"]);
  await app.openFiles(versions(`  %k = arith.constant 987654321 : i32
  %p = arith.muli %x, %k : i32
  %hit = arith.cmpi eq, %p, %c : i32
  %s = arith.shli %x, %c : i32
  %r = arith.select %hit, %c, %s : i32`));
  await app.verdict("broken");
  await app.lists(".step-row .assurance", []);
});

browserTest("a link with rules and no IR opens on their answers, and leads to the break and back", async (app, site) => {
  await app.visit(site + fragment("", { rules: RIGHT + WRONG + OPAQUE }), "broken");
  await app.shows(".headline", "Halve is wrong");
  await app.lists(".rule-switch .tag", ["proved", "wrong", "not decided"]);
  await app.shows(".message.invalid", /^Halve: wrong for .*i32.*Before.*arith\.divui.*After/s);
  await app.shows(".message.valid", /^Cancel: proved for .*i64/);
  await app.shows(".message.unchecked", /^Undo: not decided.*my\.neg/);
  await assertAccessible(app.page);
  await app.button("Open this IR at the break").click();
  await app.shows(".headline", /^Halve changed the result of arith\.divui/);
  await app.button("Back to the original").click();
  await app.shows(".headline", "Halve is wrong");
  await app.hasText("");
});

browserTest("rules are proved as they are typed, off the views' worker, and kept as a draft", async (app, site) => {
  const release = await holdRequests(app, "ProveRule");
  await app.visit(site + fragment(""), "inconclusive");
  await app.button("Your rules").click();
  await app.rules.focus();
  await app.page.keyboard.insertText(RIGHT);
  await app.shows(".headline", "Proving 1 rule…");
  await app.verdict("running");
  await app.button("Stop").click();
  await app.shows(".headline", "Cancel is not decided");
  await release();
  await app.button("Try again").click();
  await app.shows(".headline", "Cancel is proved");
  await app.verdict("ok");
  for (const key of ["Backspace", "Backspace", "Backspace", "y", ";"]) await app.rules.press(key);
  await app.shows(".headline", "Cancel is wrong");
  assert.match((await app.draftTitles())[0], /^Pattern Cancel/);
});

browserTest("a rule that never applied is no all-clear, unless it is proved", async (app, site) => {
  await app.visit(site + fragment(INTEGER, { rules: RIGHT + WRONG + OPAQUE }), "broken");
  await app.shows(".headline", "Halve is wrong");
  await app.scope.getByRole("checkbox", { name: "Halve" }).uncheck();
  await app.shows(".headline", /^Inconclusive/);
  await app.verdict("inconclusive");
  await app.scope.getByRole("checkbox", { name: "Undo" }).uncheck();
  await app.verdict("ok");
  await app.shows(".rules-summary", /: 1 proved, 2 switched off\. Cancel never applied to this IR\.$/);

  await app.append("// mine");
  await app.button("Halve: wrong").click();
  await app.button("Open this IR at the break").click();
  await app.shows(".headline", /^Halve changed the result/);
  await app.button("Back to my draft").click();
  await app.hasText(`${INTEGER}// mine`);
});

browserTest("the offline file and an embed prove rules", async (app, site) => {
  await app.visit(`file://${DIST}/crease.html${fragment("", { rules: RIGHT })}`, "ok");
  await app.shows(".headline", "Cancel is proved");
  const folder = scratch();
  const element = `<crease-playground rules="${WRONG}"></crease-playground>`;
  writeFileSync(`${folder}/index.html`, `<!doctype html><script src="${site}embed.js"></script>${element}`);
  await app.visit((await host(folder)).url);
  await app.shows(".headline", "Halve is wrong");
});
