/**
 * One TypeScript program for each project, so that a family's checks load its own SDK and no other. The root's
 * tsconfig files give the options and the files; this divides the files by project.
 */
import { join, relative } from "node:path";
import { projectRoot } from "@hawser/catalog";
import ts from "typescript";
import { projectOf } from "./projects.ts";

/** Names the program that holds a file. A provider is a few lines around its family, so the two share one. */
export function programKeyOf(file: string): string {
  const project = projectOf(relative(projectRoot(), file));
  return project?.family ?? project?.root ?? ".";
}

function readConfig(name: string): ts.ParsedCommandLine {
  const config = ts.getParsedCommandLineOfConfigFile(join(projectRoot(), name), undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: () => undefined,
  });
  if (!config) throw new Error(`Cannot read ${name}.`);
  return config;
}

export class Programs {
  readonly config: ts.ParsedCommandLine;
  readonly #host: ts.CompilerHost;
  /** Most files are in several programs, and are parsed once. */
  readonly #parsed = new Map<string, ts.SourceFile | undefined>();
  readonly #edited = new Map<string, string>();

  constructor(configFile: string, docComments = ts.JSDocParsingMode.ParseForTypeErrors) {
    this.config = readConfig(configFile);
    const host = ts.createCompilerHost(this.config.options);
    const [read, parse] = [host.readFile.bind(host), host.getSourceFile.bind(host)];
    const resolutions = ts.createModuleResolutionCache(projectRoot(), (name) => name, this.config.options);
    host.jsDocParsingMode = docComments;
    host.readFile = (file) => this.#edited.get(file) ?? read(file);
    host.getSourceFile = (file, ...rest) => {
      if (!this.#parsed.has(file)) this.#parsed.set(file, parse(file, ...rest));
      return this.#parsed.get(file);
    };
    host.getModuleResolutionCache = () => resolutions;
    host.resolveModuleNameLiterals = (literals, from, _redirect, options, source) =>
      literals.map((literal) => {
        const mode = ts.getModeForUsageLocation(source, literal, options);
        return ts.resolveModuleName(literal.text, from, options, host, resolutions, undefined, mode);
      });
    this.#host = host;
  }

  filesOf(key: string): string[] {
    return this.config.fileNames.filter((file) => programKeyOf(file) === key);
  }

  create(files: string[]): ts.Program {
    return ts.createProgram(files, this.config.options, this.#host);
  }

  /** Later programs see this text in place of the file on disk. */
  edit(file: string, text: string): void {
    this.#edited.set(file, text);
    this.#parsed.delete(file);
  }
}
