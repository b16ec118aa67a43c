// Builds each recipe of docs/embedding.md, as it is written there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { browserTest, host, Playground, scratch, ZERO_TILE } from "../browser/support.js";

const markdown = `# Tiles\n\n\`\`\`mlir\n${ZERO_TILE}\`\`\`\n`;

const GENERATORS = {
  mdBook: {
    command: ["mdbook", "build", "--dest-dir", "out"],
    files: (recipe) => ({
      "book.toml": '[book]\ntitle = "Docs"',
      "theme/head.hbs": recipe,
      "src/SUMMARY.md": "- [Tiles](tiles.md)",
      "src/tiles.md": markdown,
    }),
  },
  MkDocs: {
    command: ["mkdocs", "build", "--strict", "--site-dir", "out"],
    // The default theme would fetch its highlighter from a CDN.
    files: (recipe) => ({
      "mkdocs.yml": `site_name: Docs\ntheme: { name: mkdocs, highlightjs: false }\n${recipe}`,
      "docs/index.md": markdown,
    }),
  },
  Sphinx: {
    command: ["sphinx-build", "--fail-on-warning", ".", "out"],
    files: (recipe) => ({
      "conf.py": recipe,
      "index.rst": `Tiles\n=====\n\n.. code-block:: mlir\n\n${ZERO_TILE.replace(/^/gm, "   ")}`,
    }),
  },
};

for (const [name, { command, files }] of Object.entries(GENERATORS)) {
  browserTest(`the ${name} recipe`, async ({ page }, site) => {
    const [, recipe] = new RegExp(`### ${name}.*?\`\`\`\\w+\n(.*?)\`\`\``, "s").exec(readFileSync("docs/embedding.md", "utf8"));
    const cwd = scratch();
    for (const [path, text] of Object.entries(files(recipe.replace("https://example.org/crease/", site)))) {
      mkdirSync(dirname(`${cwd}/${path}`), { recursive: true });
      writeFileSync(`${cwd}/${path}`, text);
    }
    execFileSync(command[0], command.slice(1), { cwd, stdio: "pipe" });

    await page.goto((await host(`${cwd}/out`)).url);
    const root = page.locator("crease-playground");
    const app = new Playground(page, root, root);
    await app.verdict("broken");
    assert.equal(await app.text(), ZERO_TILE.trimEnd());
    await app.button("Next step").press("n");
    await app.shows(".step h2 code", "FoldTensorCastPackOp");
  });
}
