import type { Architecture } from "../oci/types.ts";

/** The conda-forge packages that the Node layer's files come from, as `name==version=build`. */
export interface Pins {
  /** Conda's name for the platform. */
  subdir: string;
  packages: string[];
}

/** With the build for each processor. Where none is given, conda-forge's newest is taken, and digests can change. */
const PACKAGES: ({ name: string; version: string } & Partial<Record<Architecture, string>>)[] = [
  { name: "c-ares", version: "1.34.8", amd64: "hebe6cf0_2", arm64: "h29ee22c_2" },
  { name: "ca-certificates", version: "2026.10.18", amd64: "hbd8a1cb_0", arm64: "hbd8a1cb_0" },
  { name: "icu", version: "78.3", amd64: "py310h44b86e0_2", arm64: "py311h3512406_2" },
  { name: "libbrotlicommon", version: "1.2.1", amd64: "h39a168f_0" },
  { name: "libbrotlidec", version: "1.2.1", amd64: "ha411449_0" },
  { name: "libbrotlienc", version: "1.2.1", amd64: "h018ffa1_0" },
  { name: "libgcc", version: "16.2.0", amd64: "ha9f2e26_7", arm64: "h205dda4_7" },
  { name: "libnghttp2", version: "1.68.1", amd64: "h74cf4be_1" },
  { name: "libsqlite", version: "3.54.1", amd64: "h13e7031_0" },
  { name: "libstdcxx", version: "16.2.0", amd64: "h934c35e_7", arm64: "hef695bb_7" },
  { name: "libuv", version: "1.52.1", amd64: "h280c20c_1", arm64: "h80f16a2_1" },
  { name: "libzlib", version: "1.3.2", amd64: "h25fd6f3_3", arm64: "hdc9db2a_3" },
  { name: "nodejs", version: "24.16.0", amd64: "h3d65ac4_0" },
  { name: "openssl", version: "3.6.5", amd64: "h781a0a9_0", arm64: "he6ad1d5_0" },
  { name: "zstd", version: "1.5.7", amd64: "hb78ec9c_7", arm64: "h9d15635_7" },
];

function pinsOf(architecture: Architecture, subdir: string, glibc: string): Pins {
  const pins = PACKAGES.map(
    ({ name, version, [architecture]: build }) => `${name}==${version}${build ? `=${build}` : ""}`,
  );
  return { subdir, packages: [...pins, `sysroot_${subdir}==${glibc}`] };
}

export const PINS: Record<Architecture, Pins> = {
  amd64: pinsOf("amd64", "linux-64", "2.34=h087de78_3"),
  arm64: pinsOf("arm64", "linux-aarch64", "2.34=h96c1060_3"),
};
