import http from "node:http";
import https from "node:https";

/** Whether a GET answers 200. It uses a connection of its own, which no proxy setting redirects. */
export function answersOk(url: string, options: https.RequestOptions = {}): Promise<boolean> {
  return new Promise((resolve) => {
    const { get } = url.startsWith("https:") ? https : http;
    get(url, { ...options, agent: false, signal: AbortSignal.timeout(5_000) }, (response) => {
      response.resume();
      resolve(response.statusCode === 200);
    }).on("error", () => resolve(false));
  });
}
