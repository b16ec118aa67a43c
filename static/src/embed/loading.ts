// Loading a classic script, which needs no CORS header, for the value that it hands over.

const READY = "crease-ready";

export function loadScript<T>(src: string, nonce: string | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src, nonce });
    script.addEventListener(READY, (event) => resolve((event as CustomEvent<T>).detail));
    // A script that was cut short, or an error page with status 200, counts as loaded.
    script.onload = script.onerror = () => reject(new Error(`${src} did not load`));
    document.head.append(script);
  });
}

/** For the script that is loaded. */
export function handOver(detail: unknown): void {
  document.currentScript?.dispatchEvent(new CustomEvent(READY, { detail }));
}
