// The root package's `prepare` script. It builds for `npm pack` and for an install from a folder or a git URL.
// It is plain JavaScript, since it may run before anything is installed.
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";

const { npm_command: command, npm_config_local_prefix: project = ".", npm_config_global: global } = process.env;

// npm also runs this after installing the checkout's own dependencies, which `npm run setup` does below.
const ownInstall =
  !["pack", "publish"].includes(command) && global !== "true" && realpathSync(project) === realpathSync(".");

if (!ownInstall) {
  // These flags were meant for the outer command.
  const outerFlag = /^npm_config_(global|location|dry_run|json|omit|package_lock_only)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outerFlag.test(name)));
  for (const script of ["setup", "build"]) {
    // All output goes to stderr, because `npm pack` prints the tarball's name on stdout.
    const { status } = spawnSync("npm", ["run", script], { env, stdio: ["ignore", 2, 2] });
    if (status !== 0) process.exit(status ?? 1);
  }
}
