import { expect, test } from "vitest";
import { sameKey } from "./hooks.ts";

// One key as ssh-keygen writes it, and as it exports it with -m PKCS8.
const line =
  "ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQCPxQeutP7ZeDNq9dnPqAQi7RDWFMVW6mCFOSXaDKwfRojOR9CPYZ1nbN67x/nVVh/Usjx0AEaPOfUjw+S3v+sCYmKRGAaBHV6vLB4vrQhXguD5ifsZIWIgd1Rc4/mb3g962j/H6YCDoAeBeotfr4lkliZ+tG4CIVqqclaZGEjKW0Zpp8VO/CenGJJUFDZw41MdbyJdhoQTGDwe/9mFTa0Ii8OVA/R4tYtvRaopTpeWQxSKPWjYrKI1AmztIODDqSv0nLRT3HlujYb1rtqwQvUKmUj3W+gp4uQjDmM56N7Mgx8CJqPFWMjYJoDPgAd3bFNxz8LKubVioZYSWezb3CYz";
const pem = `-----BEGIN PUBLIC KEY-----
MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAj8UHrrT+2XgzavXZz6gE
Iu0Q1hTFVupghTkl2gysH0aIzkfQj2GdZ2zeu8f51VYf1LI8dABGjzn1I8Pkt7/r
AmJikRgGgR1eryweL60IV4Lg+Yn7GSFiIHdUXOP5m94Peto/x+mAg6AHgXqLX6+J
ZJYmfrRuAiFaqnJWmRhIyltGaafFTvwnpxiSVBQ2cONTHW8iXYaEExg8Hv/ZhU2t
CIvDlQP0eLWLb0WqKU6XlkMUij1o2KyiNQJs7SDgw6kr9Jy0U9x5bo2G9a7asEL1
CplI91voKeLkIw5jOejezIMfAiajxVjI2CaAz4AHd2xTcc/Cyrm1YqGWElns29wm
MwIDAQAB
-----END PUBLIC KEY-----
`;

test.each([`${line} ann on her laptop\r\n`, pem, pem.replaceAll("\n", "\r\n")])(
  "a key is itself in any form: %#",
  (form) => {
    expect([sameKey(form, line), sameKey(line, form)]).toEqual([true, true]);
  },
);

test.each([line.replace(/.{4}$/, "AAAB"), pem.slice(0, 200), "", undefined])("and is no other: %#", (other) => {
  expect(sameKey(line, other)).toBe(false);
});
