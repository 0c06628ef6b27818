import { defineConfig } from "@playwright/test";

const ADDRESS = "http://127.0.0.1:8765/";
const JOBS = /(play|review|assist|lab|variants)\.spec/;

export default defineConfig({
  testDir: "tests",
  timeout: 300_000,
  expect: { timeout: 120_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  use: { baseURL: ADDRESS, launchOptions: { executablePath: process.env.CHROMIUM } },
  webServer: {
    command: "python3 -m http.server 8765 --bind 127.0.0.1 --directory dist",
    url: ADDRESS,
    stderr: "ignore",
  },
  projects: [
    {
      name: "phone",
      testMatch: JOBS,
      use: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
    },
    { name: "desktop", testMatch: JOBS, use: { viewport: { width: 1280, height: 860 } } },
    { name: "engine", testMatch: /(engine|files)\.spec/ },
    { name: "bench", testMatch: /bench\.spec/ },
  ],
});
