// The code examples in the docs, as the tests run them.

import { readFileSync } from "node:fs";

export const readDoc = (name) =>
  readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");

/** Each fenced block, with its heading and the lines that its "prints:" comments promise. */
export function examplesIn(name) {
  const text = readDoc(name);
  return [...text.matchAll(/^(`{3,})(\S+)\n(.*?)^\1$/gms)].map(
    ({ 2: language, 3: code, index }) => ({
      language,
      code,
      heading: [...text.slice(0, index).matchAll(/^#+ (.+)/gm)].at(-1)[1],
      prints: [...code.matchAll(/\/\/ prints: (.+)/g)].map(([, line]) => line),
    }),
  );
}

export const exampleIn = (name, language) =>
  examplesIn(name).find((example) => example.language === language).code;
