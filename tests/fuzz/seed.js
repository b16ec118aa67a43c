// Writes a fuzz target's first inputs, from the tests and examples, and a dictionary of their words.
// Usage: node tests/fuzz/seed.js TARGET FOLDER

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const [target, folder] = process.argv.slice(2);
const read = (path) => readFileSync(path, "utf8");
const paths = (root, pattern) =>
  readdirSync(root, { recursive: true }).filter((name) => pattern.test(name)).map((name) => `${root}/${name}`);
const texts = (root, pattern) => paths(root, pattern).map(read);
const examples = texts("static/examples", /\.mlir$/);

/** Each part of each file, under the file's `// RUN:` line. */
function programs() {
  return [...texts("tests", /\.mlir$/), ...examples].flatMap((text) => {
    const flags = /^\/\/ RUN:(.*)/.exec(text)?.[1];
    const heading = flags ? `// RUN: mlir-opt${flags}\n` : "";
    return text.split("// -----\n").map((part) => heading + part.replace(/^\s*\/\/.*\n/gm, ""));
  });
}

function rules() {
  const withInput = (path) => `${read(path.replace(/\w+$/, "mlir"))}//--- rules\n${read(path)}`;
  const documented = [...read("docs/user-rules.md").matchAll(/```\w*\n(.*?)```/gs)].map(([, code]) => code);
  const shown = examples.filter((text) => text.includes("//--- rules"));
  return [...paths("tests/user_rules", /\.pdll?$/).map(withInput), ...documented, ...shown];
}

function links() {
  const link = read("tests/fixtures/link-v1.txt").trim();
  const pipelines = ["builtin.module(func.func(canonicalize{top-down=0 max-iterations=2},cse))", "--sccp --symbol-dce"];
  const stored = pipelines.map((passes) => `${JSON.stringify({ passes })}\n`);
  return [link, Buffer.from(link.slice(4), "base64url"), read("tests/fixtures/draft-v1.txt").replace(/.*\n/, ""), ...stored];
}

const logs = () => texts("tests/logs", /\.(log|mlir)$/);
const inputs = { ir: programs, passes: programs, log: logs, rules, link: links }[target]();
mkdirSync(`${folder}/corpus`, { recursive: true });
inputs.forEach((input, index) => writeFileSync(`${folder}/corpus/seed-${index}`, input));

const words = new Set(inputs.join("\n").match(/[!#]?[A-Za-z][\w.-]{2,40}[<(]?/g));
const marks = ["->", "=>", "::", "...", "{-#", "#-}", "// -----\\x0A", "\\x0D\\x0A", "\\x1B[0m", "\\xC3\\xA9", "\\xF0\\x9F\\x98\\x80"];
writeFileSync(`${folder}/dictionary`, [...marks, ...words].map((word) => `"${word}"\n`).join(""));
