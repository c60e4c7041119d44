// Usage: node heap_lock.mjs <micropython.mjs> <script> <path on the board>=<file>...
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";

const [build, script, ...files] = process.argv.slice(2);
const { loadMicroPython } = await import(pathToFileURL(build));
const python = await loadMicroPython();
for (const [name, source] of files.map((pair) => pair.split(/=(.*)/))) {
  python.FS.mkdirTree(dirname(`/lib/${name}`));
  python.FS.writeFile(`/lib/${name}`, readFileSync(source));
}
python.runPython(readFileSync(script, "utf8"));
