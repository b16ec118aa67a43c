// <crease-playground>.

import type { Playground } from "crease:page";
import { loadRuntime, parsed, site } from "./script";
import { sourceOf } from "./text";
import { themeAround } from "./theme";

export const NAME = "crease-playground";

const placeholderStyle = new CSSStyleSheet();
placeholderStyle.replaceSync(`:host { display: block; margin: 1em 0 } :host([hidden]) { display: none }
  slot { display: block; white-space: pre-wrap; font-family: monospace }`);

/** Those that have started, or are starting. */
const live = new Set<CreasePlayground>();

export function followThemes(): void {
  for (const playground of live) playground.followTheme();
}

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

/**
 * Markdown leaves HTML alone, blank lines and all, only if it starts with <pre>. So the markup has that outside, and
 * it is moved inside here, where the host's style for code blocks does not frame the playground.
 */
function leavePre(element: Element): void {
  const pre = element.parentElement;
  if (pre?.localName !== "pre" || pre.children.length > 1 || pre.textContent.trim() !== element.textContent.trim()) return;
  pre.replaceWith(element);
  pre.replaceChildren(...element.childNodes);
  element.append(pre);
}

function checkMarkup(element: Element): void {
  const stray = [...element.querySelectorAll("*")].find((child) => child instanceof HTMLUnknownElement);
  if (stray) throw new Error(`HTML took <${stray.localName}> for a tag; write "<" as "&lt;"`);
  // Markdown has put the element in a paragraph, and the <pre> inside it has ended both.
  const paragraph = element.parentElement?.localName === "p" ? element.parentElement : undefined;
  if (!element.hasChildNodes() && paragraph?.nextElementSibling?.localName === "pre") {
    throw new Error(`Markdown has moved its text out of it; write <pre><${NAME}>, with the <pre> outside`);
  }
}

export class CreasePlayground extends HTMLElement {
  readonly #shadow = this.attachShadow({ mode: "open" });
  readonly #root = Object.assign(document.createElement("div"), { className: "embedded" });
  #playground: Promise<Playground> | undefined;

  connectedCallback(): void {
    if (live.has(this)) return this.followTheme();
    this.#showText();
    viewport.observe(this);
    void parsed.then(() => leavePre(this));
  }

  disconnectedCallback(): void {
    viewport.unobserve(this);
    // Moving an element takes it out and puts it back in one go, and the playground goes on as it was.
    queueMicrotask(() => this.isConnected || this.#stop());
  }

  /** In another document its style sheets are dropped, so it starts again. */
  adoptedCallback(): void {
    this.#stop();
  }

  #stop(): void {
    live.delete(this);
    this.#playground?.then((playground) => playground.close(), () => {});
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
      checkMarkup(this);
      live.add(this);
      this.followTheme();
      const attributes = Object.fromEntries([...this.attributes].map(({ name, value }) => [name, value]));
      const inline = { source: sourceOf(this), attributes };
      const options = { compact: true, read_only: "readonly" in attributes, site: site.href, inline };
      this.#shadow.adoptedStyleSheets.push(sheet);
      this.#shadow.append(this.#root);
      this.#playground = mount(this.#root, this, options);
      await this.#playground;
      this.#shadow.querySelector("slot")?.remove();
    } catch (error) {
      this.#stop();
      const textContent = `Crease could not start: ${error instanceof Error ? error.message : String(error)}.`;
      this.#showText(Object.assign(document.createElement("p"), { role: "alert", textContent }));
    }
  }

  followTheme(): void {
    this.#root.dataset.theme = this.getAttribute("theme") ?? themeAround(this);
  }
}
