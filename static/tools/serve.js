// Usage: node static/tools/serve.js FOLDER

import { serve } from "./server.js";

const folder = process.argv[2] ?? "dist/site";
const port = Number(process.env.PORT ?? 8000);
const { url } = await serve(folder, { port }).catch((error) => {
  if (error.code !== "EADDRINUSE") throw error;
  console.log(`Port ${port} is taken, so this uses another.`);
  return serve(folder);
});
console.log(`Crease is at ${url} (Ctrl-C stops it)`);
