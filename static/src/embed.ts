// embed.js: defines <crease-playground> and upgrades code blocks. The rest loads when one scrolls into view.

import type { Playground } from "crease:page";
import type { Runtime } from "./packed";

const NAME = "crease-playground";
const ATTRIBUTES = ["passes", "behavior", "fixes", "rules", "step", "readonly", "theme"];

const script = document.currentScript as HTMLScriptElement;
const site = new URL(".", script.src);

let runtime: Promise<Runtime> | undefined;

function loadRuntime(): Promise<Runtime> {
  return (runtime ??= new Promise((resolve, reject) => {
    const packed = Object.assign(document.createElement("script"), {
      src: new URL(ASSETS.packed, site).href,
      nonce: script.nonce,
      onerror: () => reject(new Error(`${packed.src} did not load`)),
    });
    packed.addEventListener("crease-ready", (event) => resolve((event as CustomEvent<Runtime>).detail));
    document.head.append(packed);
  }));
}

const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
  else resolve(undefined);
});

function dedent(text: string): string {
  const lines = text.trimEnd().replace(/^\s*\n/, "").split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** Themes differ in how they say that they are dark, but all of them then have light text. */
function hasLightText(element: Element): boolean {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  canvas.fillStyle = getComputedStyle(element).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 128;
}

const placeholderStyle = new CSSStyleSheet();
placeholderStyle.replaceSync(`:host { display: block; margin: 1em 0 } :host([hidden]) { display: none }
  slot { display: block; white-space: pre-wrap; font-family: monospace }`);

const live = new Set<CreasePlayground>();

const viewport = new IntersectionObserver(
  (entries) => {
    for (const { isIntersecting, target } of entries) {
      if (!isIntersecting) continue;
      viewport.unobserve(target);
      void (target as CreasePlayground).start();
    }
  },
  { rootMargin: "200px" },
);

class CreasePlayground extends HTMLElement {
  readonly #shadow = this.attachShadow({ mode: "open" });
  readonly #root = Object.assign(document.createElement("div"), { className: "embedded" });
  #playground: Playground | undefined;

  connectedCallback(): void {
    this.#showText();
    viewport.observe(this);
  }

  disconnectedCallback(): void {
    viewport.unobserve(this);
    live.delete(this);
    this.#playground?.close();
    this.#playground = undefined;
  }

  #showText(...message: Node[]): void {
    this.#shadow.adoptedStyleSheets = [placeholderStyle];
    this.#shadow.replaceChildren(document.createElement("slot"), ...message);
  }

  async start(): Promise<void> {
    try {
      const [{ sheet, mount }] = await Promise.all([loadRuntime(), parsed]);
      if (!this.isConnected || live.has(this)) return;
      const stray = [...this.querySelectorAll("*")].find((child) => child instanceof HTMLUnknownElement);
      if (stray) throw new Error(`HTML took <${stray.localName}> for a tag; write "<" as "&lt;"`);
      live.add(this);
      this.followTheme();
      const attributes = Object.fromEntries([...this.attributes].map(({ name, value }) => [name, value]));
      const inline = { source: dedent((this.querySelector("code") ?? this).textContent), attributes };
      const options = { compact: true, read_only: "readonly" in attributes, site: site.href, inline };
      this.#shadow.adoptedStyleSheets.push(sheet);
      this.#shadow.append(this.#root);
      this.#playground = await mount(this.#root, this, options);
      this.#shadow.querySelector("slot")?.remove();
    } catch (error) {
      const textContent = `Crease could not start: ${error instanceof Error ? error.message : String(error)}.`;
      this.#showText(Object.assign(document.createElement("p"), { role: "alert", textContent }));
    }
  }

  followTheme(): void {
    this.#root.dataset.theme = this.getAttribute("theme") ?? (hasLightText(this) ? "dark" : "light");
  }
}

/** Options come from `data-` attributes of the block, or else of the script. */
function upgrade(block: HTMLElement): void {
  const pre = block.closest("pre") ?? block;
  if (pre.closest(NAME)) return;
  const playground = document.createElement(NAME);
  for (const name of ATTRIBUTES) {
    const value = block.dataset[name] ?? pre.dataset[name] ?? script.dataset[name];
    if (value !== undefined) playground.setAttribute(name, value);
  }
  pre.replaceWith(playground);
  playground.append(pre);
}

function watchTheme(): void {
  const follow = () => live.forEach((playground) => playground.followTheme());
  const observer = new MutationObserver(follow);
  for (const node of [document.documentElement, document.body]) observer.observe(node, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow);
  addEventListener("transitionend", (event) => event.propertyName === "color" && follow());
}

if (!customElements.get(NAME)) {
  customElements.define(NAME, CreasePlayground);
  void parsed.then(() => {
    watchTheme();
    const selector = script.dataset.upgrade ?? "pre > code.language-mlir";
    if (selector) document.querySelectorAll<HTMLElement>(selector).forEach(upgrade);
  });
}
