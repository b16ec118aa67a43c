// What a step that changed results shows: where the two states part, the input and both outcomes, and the replay.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, browserTest, fragment } from "./support.js";

/** The edited line stands so far down that the diff would not show it unasked. */
function dump(pass, edited, spelling) {
  const filler = Array.from({ length: 60 }, (_, i) => `    %f${i} = arith.constant ${spelling * 100 + i} : i64\n`).join("");
  return `// -----// IR Dump After ${pass} (${pass.toLowerCase()}) //----- //
module {
  func.func @f(%m: memref<4xi32, strided<[?], offset: ?>>) {
${filler}    %ten = arith.constant 10 : i32
    affine.for %i = 0 to 4 {
      %n = arith.index_cast %i : index to i32
      %sum = arith.${edited} %ten, %n : i32
      affine.store %sum, %m[%i] : memref<4xi32, strided<[?], offset: ?>>
    }
    return
  }
}

`;
}

const LOG = dump("Sound", "addi", 1) + dump("Wrong", "subi", 2);

browserTest("a break shows where the states part, in words and in the diff, and its input and outcomes", async (app, site) => {
  await app.visit(site + fragment(LOG), "broken");
  await app.atStep(2);
  await app.shows(".parting", /^The two states part at line 140: %sum of 'arith\.subi' is 9 : i32 in iteration 2 \(%i = 1\), where .* was 11 : i32 \(line 67\)\.$/);
  await app.lists(".line.diverges .first", ["first difference: 11 : i32", "first difference: 9 : i32"]);
  await app.shows(".line.added.diverges", /arith\.subi/);

  await app.scope.getByText("Input and outcomes").click();
  await app.shows(".difference dd", /^argument 0 is dense<\[.*\]> : tensor<4xi32>/);
  await app.shows(".difference dd:nth-of-type(2)", "argument 0 is dense<[10, 11, 12, 13]> : tensor<4xi32>");
  await app.shows(".difference dd:nth-of-type(3)", "argument 0 is dense<[10, 9, 8, 7]> : tensor<4xi32>");
  await app.shows(".difference dd:nth-of-type(4)", "argument 0 at [1] was 11 : i32, but is now 9 : i32");
  await assertAccessible(app.page);

  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Download the report").click()]);
  const [found] = JSON.parse(readFileSync(await download.path(), "utf8")).breaks;
  assert.equal(found.difference.divergence.after.value, "9 : i32");
});

browserTest("the Run panel replays a break in either state, until other arguments are asked for", async (app, site) => {
  await app.visit(site + fragment(LOG), "broken");
  await app.button("Replay before").click();
  await app.atStep(1);
  await app.shows(".replay", /^Replaying @f at step 1, on the input whose results step 2 changes\.argument 0 is dense</);
  await app.shows(".outcome", /argument 0 holds dense<\[10, 11, 12, 13\]>/);
  await app.button("Last step").click();
  await app.shows(".outcome", /argument 0 holds dense<\[10, 9, 8, 7\]>/);
  await app.shows(".line.diverges", /%sum = arith\.subi.*first difference: 9 : i32%sum = 7 : i32 \(last of 4\)/);
  await assertAccessible(app.page);

  await app.button("Use other arguments").click();
  await app.scope.getByRole("combobox", { name: "Function" }).waitFor();
  await app.button("Replay after").click();
  await app.shows(".replay", /^Replaying @f at step 2/);
});
