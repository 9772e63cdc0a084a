// Running the Python libraries that people open our files with.

import { execFileSync, spawnSync } from "node:child_process";

/** Debian's packages serve only its own Python, which may not be the first on the path. */
export const findPython = (library) =>
  ["python3", "/usr/bin/python3"].find(
    (python) => spawnSync(python, ["-c", `import ${library}`]).status === 0,
  );

/** Runs a script in which `files` maps each name to its text's bytes, and gives its `result`. */
export function runPython(python, script, files) {
  const program = `import io, json, sys
files = {name: io.BytesIO(text.encode()) for name, text in json.load(sys.stdin.buffer).items()}
${script}
print(json.dumps(result))`;
  return JSON.parse(execFileSync(python, ["-c", program], { input: JSON.stringify(files) }));
}
