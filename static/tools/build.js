// Usage: node static/tools/build.js FOLDER [--quick]

import { writeDeliveries } from "./bundle.js";
import { compileEngine, compilePage } from "./wasm.js";

const [folder = "dist", mode] = process.argv.slice(2);
const quick = mode === "--quick";
writeDeliveries(compileEngine(quick), compilePage(quick), folder);
console.log(`Built ${folder}/site, ${folder}/crease.html and ${folder}/npm.`);
