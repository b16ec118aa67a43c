// What index.html says in place of a playground that could not start.

export function showFailure(reason: unknown): void {
  const root = document.getElementById("crease");
  // A script in the head can fail before the body is there.
  if (!root) return addEventListener("DOMContentLoaded", () => showFailure(reason));
  const cause = reason instanceof Error ? reason.message : String(reason);
  const textContent = `Crease could not start: ${cause}. Reload the page to try again.`;
  delete root.dataset.verdict;
  root.replaceChildren(Object.assign(document.createElement("p"), { className: "failure", role: "alert", textContent }));
}
