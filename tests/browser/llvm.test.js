// The LLVM IR panel, and sizes in hovers.

import assert from "node:assert/strict";
import { assertAccessible, browserTest, example, fragment, TOUR } from "./support.js";

browserTest("the LLVM IR panel translates the step, and hovers show offsets", async (app, site) => {
  await app.visit(site + fragment(example("52-gep-opaque-pointer")), "ok");
  await app.button("LLVM IR").click();
  await app.shows(".translation", /%2 = getelementptr \{ i32, \[5 x i16\] \}, ptr %0, i32 1/);
  assert.match(await app.copied("Copy the LLVM IR"), /^source_filename.*\n\ndefine \{ i32, \[3 x i16\] \} @second/);
  await assertAccessible(app.page);
  await app.editor.getByText("llvm.getelementptr").hover();
  await app.shows(".symbol", /Byte offset from the base: 16\./);
  await app.page.mouse.move(0, 0);
  await app.lists(".symbol", []);
  await app.editor.getByText("!llvm.struct").first().hover();
  await app.shows(".symbol", /Takes 12 bytes.*\n.*\nField 1 at offset 4/);

  await app.paste(example("50-gep-typed-pointer"), "invalid-input");
  await app.button("LLVM IR").click();
  await app.shows(".panel .message", /^Not translated at line 3: .*«5».*«3»/);
  await app.paste(TOUR);
  await app.button("LLVM IR").waitFor({ state: "detached" });
});
