import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

interface PackageJson {
  name: string;
  version: string;
  license?: string;
  private?: boolean;
  dependencies?: Record<string, string>;
}

/** The licence of every npm package that a workspace depends on at run time, and so of all that its bundle holds. */
export function thirdPartyNotices(workspace: string): string {
  const notices = new Map<string, string>();
  const visited = new Set<string>();
  const visit = (folder: string): void => {
    if (visited.has(folder)) return;
    visited.add(folder);
    const found = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as PackageJson;
    if (!found.private) notices.set(`${found.name} ${found.version}`, noticeOf(folder, found));
    for (const name of Object.keys(found.dependencies ?? {})) visit(installedCopy(name, folder));
  };
  visit(workspace);
  return [...notices.keys()]
    .sort()
    .map((title) => `======== ${title}\n\n${notices.get(title) ?? ""}\n`)
    .join("\n");
}

function noticeOf(folder: string, { license }: PackageJson): string {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map(({ name }) => name)
    .sort()
    .map((name) => readFileSync(join(folder, name), "utf8").trim());
  return [`Licence: ${license ?? "see below"}`, ...texts].join("\n\n");
}

/** `require.resolve` will not do: a package's `exports` may hide its package.json. */
function installedCopy(name: string, dependent: string): string {
  for (let folder = dependent; folder !== dirname(folder); folder = dirname(folder)) {
    const candidate = join(folder, "node_modules", name);
    if (existsSync(candidate)) return realpathSync(candidate);
  }
  throw new Error(`${dependent} depends on ${name}, which is not installed. Run \`npm run setup\`.`);
}
