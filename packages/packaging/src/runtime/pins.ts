import type { Architecture } from "../oci/types.ts";

/** The conda-forge packages that the Node layer's files come from, as `name==version=build`. */
export interface Pins {
  /** Conda's name for the platform. */
  subdir: string;
  packages: string[];
}

const CERTIFICATES = "ca-certificates==2026.10.18=hbd8a1cb_0";

const NODE_AND_LIBRARIES = [
  "c-ares==1.34.8=hebe6cf0_2",
  "icu==78.3=py310h44b86e0_2",
  "libbrotlicommon==1.2.1=h39a168f_0",
  "libbrotlidec==1.2.1=ha411449_0",
  "libbrotlienc==1.2.1=h018ffa1_0",
  "libgcc==16.2.0=ha9f2e26_7",
  "libnghttp2==1.68.1=h74cf4be_1",
  "libsqlite==3.54.1=h13e7031_0",
  "libstdcxx==16.2.0=h934c35e_7",
  "libuv==1.52.1=h280c20c_1",
  "libzlib==1.3.2=h25fd6f3_3",
  "nodejs==24.16.0=h3d65ac4_0",
  "openssl==3.6.5=h781a0a9_0",
  "zstd==1.5.7=hb78ec9c_7",
];

export const PINS: Record<Architecture, Pins> = {
  amd64: {
    subdir: "linux-64",
    packages: [...NODE_AND_LIBRARIES, CERTIFICATES, "sysroot_linux-64==2.34=h087de78_3"],
  },
  arm64: {
    subdir: "linux-aarch64",
    // The same versions. Build strings differ by platform, so conda-forge's newest build of each is taken.
    packages: [
      ...NODE_AND_LIBRARIES.map((pin) => pin.slice(0, pin.lastIndexOf("="))),
      CERTIFICATES,
      "sysroot_linux-aarch64==2.34=h96c1060_3",
    ],
  },
};
