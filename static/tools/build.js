// Usage: node static/tools/build.js FOLDER [--quick]

import { writeDeliveries } from "./bundle.js";
import { compileOptimized, compileQuickly } from "./wasm.js";

const [folder = "dist", mode] = process.argv.slice(2);
writeDeliveries(await (mode === "--quick" ? compileQuickly() : compileOptimized()), folder);
console.log(`Built ${folder}/site, ${folder}/crease.html and ${folder}/npm.`);
