// TOSA: valid, conforming and lowerable are answered apart.

import { assertAccessible, browserTest, eventually, example, fragment } from "./support.js";

const answer = (app, question, expected) => app.shows(`.answers .message:has(b:text-is("${question}:"))`, expected);

/** Waits until the strip's first or second lane has these cells. */
function lane(app, index, expected) {
  const kinds = (cells) => cells.map((cell) => cell.className.split(" ").filter((name) => !["current", "pass-start"].includes(name)).join(" "));
  return eventually(() => app.scope.getByRole("slider").nth(index).locator("i").evaluateAll(kinds), expected);
}

browserTest("the slice example is valid and lowers, but does not conform", async (app, site) => {
  await app.visitExample(site, /^A TOSA slice/, "ok");
  await app.button("Last step").click();
  await app.button("Diff").click();
  await app.shows(app.heading, /SliceConverter/);
  await eventually(async () => (await app.scope.locator(".line.added").allTextContents()).join(), /tensor\.dim.*arith\.subi.*tensor\.extract_slice/);
  await app.button("Go to the input").click();
  await app.button("Conforming").click();
  await answer(app, "Valid", "Valid: yes.");
  await answer(app, "Conforming", /mlir-opt 22 says so, but the specification does not.*-1.*can still be lowered/);
  await answer(app, "Lowerable", /^Lowerable: yes/);
  await assertAccessible(app.page);

  await app.button("fixed").click();
  await app.verdict("invalid-input");
  await app.shows(app.banner, /does not allow -1 as entry 0 of 'size'/);
  await lane(app, 0, ["valid", "valid"]);
  await lane(app, 1, ["untargeted", "invalid"]);
  await app.button("Conforming").click();
  await answer(app, "Conforming", /^Conforming: no/);
  await answer(app, "Lowerable", /^Lowerable: yes/);
});

browserTest("the reshape example gives the size to write", async (app, site) => {
  await app.visitExample(site, /^A TOSA reshape/, "ok");
  await app.button(/^Messages/).click();
  await app.shows(".message", /Warning.*-1 as entry 0 of 'shape'; write 15/);
  await app.paste(example("23-reshape-minus-one").replace("-1", "15"), "ok");
  await app.button("Conforming").click();
  await answer(app, "Conforming", "Conforming: yes.");
});

browserTest("a step that loses conformance is a break in that lane only", async (app, site) => {
  await app.visitExample(site, /^A rewrite that keeps TOSA valid/, "broken");
  await app.shows(".headline", /lost the conformance of tosa\.cond_if at step 2/);
  await lane(app, 0, ["valid", "valid", "valid"]);
  await lane(app, 1, ["untargeted", "valid", "invalid break"]);
  await app.shows(".diff", /'then_graph' uses a value from outside/);
});

browserTest("the picker writes the target into the passes", async (app, site) => {
  const source = `func.func @f(%x: tensor<2xbf16>) -> tensor<2xbf16> {
  %y = tosa.exp %x : (tensor<2xbf16>) -> tensor<2xbf16>
  return %y : tensor<2xbf16>
}`;
  const pick = async (name, passes) => {
    await app.button(name).click();
    await eventually(() => app.passes.inputValue(), passes);
    await app.verdict("ok");
  };
  await app.visit(site + fragment(source), "ok");
  await app.button("Conforming").click();
  await answer(app, "Conforming", /not checked/);
  await answer(app, "Lowerable", /Left for other passes: tosa\.exp \(1\)/);
  await pick("8k", "tosa-attach-target{level=8k profiles=pro_int,pro_fp},canonicalize");
  await answer(app, "Conforming", /no\..*needs extension bf16/);
  await pick("bf16", "tosa-attach-target{level=8k profiles=pro_int,pro_fp extensions=bf16},canonicalize");
  await answer(app, "Conforming", "Conforming: yes.");
  await pick("Remove the target", "canonicalize");
  await lane(app, 1, ["untargeted"]);
});
