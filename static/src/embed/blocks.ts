// Turns the host page's code blocks into playgrounds.

import { NAME } from "./element";
import { script } from "./script";
import { holdsOnlyNumbers } from "./text";

const ATTRIBUTES = ["passes", "behavior", "fixes", "rules", "fuel", "step", "readonly", "theme"];

/** Sphinx writes the second class, and other tools the first: on the <code>, on the <pre>, or further out. */
const MARKED = ".language-mlir, .highlight-mlir";
const DEFAULT_BLOCKS = `pre > code.language-mlir, pre.language-mlir, :is(${MARKED}) pre`;

/** The table that has a block's line numbers in its first cell and its code in the second. */
function numberedTable(pre: HTMLElement): HTMLTableElement | undefined {
  const table = pre.closest("table");
  const [numbers, ...others] = table?.querySelectorAll("td") ?? [];
  if (!table || others.length !== 1 || !numbers?.querySelector("pre")) return undefined;
  return holdsOnlyNumbers(numbers) ? table : undefined;
}

/** Options come from `data-` attributes of the block, or else of the script. */
function upgrade(block: HTMLElement): void {
  const pre = block.closest("pre") ?? block;
  if (!pre.isConnected || pre.closest(NAME) || pre.querySelector(NAME)) return;
  const table = numberedTable(pre);
  if (table?.querySelector("td")?.contains(pre)) return;
  const holders = [block, pre, pre.closest<HTMLElement>(MARKED), script];
  const playground = document.createElement(NAME);
  for (const name of ATTRIBUTES) {
    const value = holders.map((holder) => holder?.dataset[name]).find((each) => each !== undefined);
    if (value !== undefined) playground.setAttribute(name, value);
  }
  // MkDocs puts a block's title in the head of that table.
  (table ?? pre).replaceWith(...(table?.querySelectorAll("th > *") ?? []), playground);
  playground.append(pre);
}

export function upgradeBlocks(): void {
  const selector = script.dataset.upgrade ?? DEFAULT_BLOCKS;
  if (!selector) return;
  const upgradeAll = () => document.querySelectorAll<HTMLElement>(selector).forEach(upgrade);
  upgradeAll();
  // MkDocs Material and Docusaurus go to another page by replacing the content of this one.
  new MutationObserver(upgradeAll).observe(document.documentElement, { childList: true, subtree: true });
}
