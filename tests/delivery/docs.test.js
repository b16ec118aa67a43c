// Builds each recipe of docs/embedding.md, as it is written there, with code blocks and with the element's markup.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { browserTest, embedded, eventually, fragment, host, scratch, ZERO_TILE } from "../browser/support.js";

const MANUAL = readFileSync("docs/embedding.md", "utf8");

/** The first code block after a heading. */
function snippet(heading, site) {
  const [, code] = new RegExp(`# ${heading}\n.*?\`\`\`\\w+\n(.*?)\`\`\``, "s").exec(MANUAL);
  return code.replaceAll("https://example.org/crease/", site);
}

const SPACED = ZERO_TILE.trimEnd().replace("\n", "\n\n");

/** All that Markdown or a template language might take for its own. */
const AWKWARD = `// CHECK: {{%.*}} = {{.*}} {%0} {{< x >}} {{#include x}} *a* _b_ \`c\` [d](e) &amp; \\\\ "f" -- </pre>
// \`\`\`

#map = affine_map<(d0) -> (d0 * 2 + d0 * 3)>

func.func @f(%t: tensor<*xf32>, %u: tensor<*xf32>, %x: i32) -> i32 {

    %0 = arith.subi %x, %x : i32


\treturn %0 : i32
}`;
const RULES = 'Pattern Twice {\n\n  replace op<my.twice>(x: Value) with x; // "a" > b\n}';
/** The rule never applies, and is not proved. */
const VERDICT_WITH_RULES = "inconclusive";

const fence = (options = "") => `\`\`\`mlir${options}\n${SPACED}\n\`\`\``;
const directive = (options) => `.. code-block:: mlir\n${options}\n${SPACED.replace(/^(?=.)/gm, "   ")}\n`;
const page = (blocks) => `# Tiles\n\n${blocks.join("\n\nSome text.\n\n")}\n`;
const MKDOCS = ["mkdocs", "build", "--strict", "--site-dir", "out"];

/** `files` gets the recipe, and the Markdown of the first page. */
const GENERATORS = {
  mdBook: {
    command: ["mdbook", "build", "--dest-dir", "out"],
    blocks: [fence()],
    files: (recipe, markdown) => ({
      "book.toml": '[book]\ntitle = "Docs"',
      "theme/head.hbs": recipe,
      "src/SUMMARY.md": "- [Tiles](tiles.md)",
      "src/tiles.md": markdown,
    }),
  },
  MkDocs: {
    command: MKDOCS,
    blocks: [fence()],
    // The default theme would fetch its highlighter from a CDN.
    files: (recipe, markdown) => ({
      "mkdocs.yml": `site_name: Docs\ntheme: { name: mkdocs, highlightjs: false }\n${recipe}`,
      "docs/index.md": markdown,
    }),
  },
  "Material for MkDocs": {
    command: MKDOCS,
    blocks: [fence(), fence(' linenums="1" title="tile.mlir" hl_lines="3"')],
    files: (recipe, markdown, url) => ({
      "mkdocs.yml": `site_name: Docs\nsite_url: ${url}\n${recipe}
theme: { name: material, font: false, features: [navigation.instant, content.code.copy] }`,
      "docs/index.md": markdown,
      "docs/other.md": `# Other\n\n\`\`\`mlir\nmodule {}\n\`\`\`\n\n\`\`\`text\nnot IR\n\`\`\`\n`,
    }),
    async goOn({ page }, assertFirstPage) {
      await page.getByText("tile.mlir").waitFor();
      await page.evaluate(() => (window.isSamePage = true));
      await page.getByRole("link", { name: "Other", exact: true }).click();
      await embedded(page).hasText("module {}");
      assert.equal(await page.locator("crease-playground").count(), 1);
      await eventually(() => page.workers().filter((worker) => worker.url().startsWith("blob:")).length, 1);
      await page.goBack();
      await assertFirstPage();
      assert.ok(await page.evaluate(() => window.isSamePage));
    },
  },
  Hugo: {
    command: ["hugo", "--minify", "--destination", "out"],
    blocks: [fence(), fence(" {linenos=table}"), fence(" {linenos=inline}")],
    files: (recipe, markdown, url, site) => ({
      "hugo.toml": recipe,
      "layouts/index.html": `<!doctype html><meta charset="utf-8">${snippet("mdBook", site)}{{ .Content }}`,
      "content/_index.md": markdown,
    }),
  },
  Sphinx: {
    command: ["sphinx-build", "--fail-on-warning", "-D", "extensions=myst_parser", ".", "out"],
    blocks: [fence(), ...["", "   :linenos:\n"].map((options) => `\`\`\`{eval-rst}\n${directive(options)}\`\`\``)],
    files: (recipe, markdown) => ({ "conf.py": recipe, "index.md": markdown }),
  },
};

async function sharedMarkup(app, site) {
  await app.visit(site + fragment(AWKWARD, { rules: RULES, passes: "canonicalize{top-down=0},cse" }), VERDICT_WITH_RULES);
  await app.button("Share").click();
  return app.copied("Copy the element");
}

for (const [name, { command, blocks, files, goOn }] of Object.entries(GENERATORS)) {
  browserTest(`the ${name} recipe`, async (app, site) => {
    const first = snippet("Embedding", site);
    const markdown = page([...blocks, first, await sharedMarkup(app, site)]);
    const cwd = scratch();
    const { url } = await host(`${cwd}/out`);
    for (const [path, text] of Object.entries(files(snippet(name, site), markdown, url, site))) {
      mkdirSync(dirname(`${cwd}/${path}`), { recursive: true });
      writeFileSync(`${cwd}/${path}`, text);
    }
    execFileSync(command[0], command.slice(1), { cwd, stdio: "pipe" });

    const texts = [...blocks.map(() => SPACED), /^func.*/ms.exec(first)[0].split("\n</")[0].replaceAll("&lt;", "<"), AWKWARD];
    const assertFirstPage = async () => {
      await eventually(() => app.page.locator("crease-playground").count(), texts.length);
      for (const [index, text] of texts.entries()) {
        const playground = embedded(app.page, index);
        await playground.root.scrollIntoViewIfNeeded();
        await playground.verdict({ [SPACED]: "broken", [AWKWARD]: VERDICT_WITH_RULES }[text] ?? "ok");
        assert.equal(await playground.text(), text);
      }
      // No column of line numbers is left beside a playground, and no frame of a code block around one.
      assert.equal(await app.page.locator("pre:visible").count(), 0);
    };
    await app.visit(url);
    await assertFirstPage();
    const shared = embedded(app.page, texts.length - 1);
    await shared.lists(".rules .cm-line", RULES.split("\n"));
    await shared.shows(".footer code", "canonicalize{top-down=0},cse");
    await embedded(app.page).button("Next step").press("n");
    await embedded(app.page).shows(".step h2 code", "FoldTensorCastPackOp");
    await goOn?.(app, assertFirstPage);
  });
}
