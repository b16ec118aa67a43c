// Telling whether the host page is light or dark.

/** Themes differ in how they say that they are dark, but all of them then have light text. */
export function themeAround(element: Element): "light" | "dark" {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  canvas.fillStyle = getComputedStyle(element).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 128 ? "dark" : "light";
}

/** Calls `follow` whenever the theme may have changed. */
export function watchTheme(follow: () => void): void {
  const observer = new MutationObserver(follow);
  for (const node of [document.documentElement, document.body]) observer.observe(node, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow);
  addEventListener("transitionend", (event) => event.propertyName === "color" && follow());
}
