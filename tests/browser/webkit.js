// WebKitGTK under Xvfb, through plain WebDriver calls. Puppeteer cannot drive it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { serve } from "./browsers.js";
import { eventually } from "./waiting.js";

async function freeAddress() {
  const { url, close } = await serve(() => {});
  close();
  return url;
}

/** Returns a page with Puppeteer's `goto` and `evaluate`. The browser ends with the test `t`. */
export async function launchWebKit(t) {
  const url = await freeAddress();
  const { hostname, port } = new URL(url);
  const driver = spawn(
    "xvfb-run",
    ["-a", "WebKitWebDriver", `--host=${hostname}`, `--port=${port}`],
    {
      detached: true,
      stdio: "ignore",
    },
  );
  const exit = once(driver, "exit");
  t.after(async () => {
    // The whole group that was just started: the X server, the driver and its browser.
    process.kill(-driver.pid);
    await exit;
  });

  async function call(path, body) {
    const response = await fetch(
      url + path,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  await eventually(() => call("/status").catch(() => false));
  const { sessionId } = await call("/session", {
    capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } },
  });
  return {
    goto: (address) => call(`/session/${sessionId}/url`, { url: address }),
    evaluate: (work, ...args) =>
      call(`/session/${sessionId}/execute/sync`, {
        script: `return (${work})(...arguments)`,
        args,
      }),
  };
}
