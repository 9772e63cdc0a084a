// Modules that scripts/lib/bundle.js supplies.

declare module "built:core" {
  const engine: import("./engine/unpack.js").PackedEngine;
  export default engine;
}

declare module "built:files" {
  /** Imports pkg/files.js. */
  const load: () => Promise<unknown>;
  export default load;
}

declare module "built:answer" {
  const answer: number;
  export default answer;
}

declare module "built:browsers" {
  /** The oldest browsers that work, in words. */
  const browsers: string;
  export default browsers;
}

declare module "built:views" {
  /** Imports pkg/views.js. */
  const load: () => Promise<unknown>;
  export default load;
}

declare module "built:version" {
  const version: string;
  export default version;
}

declare module "*.css" {
  const text: string;
  export default text;
}
