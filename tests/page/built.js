// What the tests run: the release build, and the package of `.ci/build-npm`.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const TARGET = fileURLToPath(new URL("../../target", import.meta.url));
export const ENGINE = process.env.RAVELIN ?? join(TARGET, "release/ravelin");

/** A new project with nothing but the packed file installed. */
export function installPackage() {
  const project = mkdtempSync(join(tmpdir(), "ravelin-"));
  after(() => rmSync(project, { recursive: true }));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  const packed = readdirSync(join(TARGET, "npm")).filter((name) => name.endsWith(".tgz"));
  const words = ["install", "--offline", "--no-audit", join(TARGET, "npm", ...packed)];
  execFileSync("npm", words, { cwd: project });
  return project;
}
