import { defineConfig } from "@playwright/test";

const PORT = process.env.PORT ?? 8765;
const ADDRESS = `http://127.0.0.1:${PORT}/`;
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
    command: `python3 -m http.server ${PORT} --bind 127.0.0.1 --directory dist`,
    url: ADDRESS,
    stderr: "ignore",
  },
  projects: [
    {
      name: "phone",
      testMatch: [JOBS, /(touch|random)\.spec/],
      use: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
    },
    { name: "desktop", testMatch: JOBS, use: { viewport: { width: 1280, height: 860 } } },
    { name: "engine", testMatch: /(engine|files|keeping|showing|loading|remote)\.spec/ },
    { name: "browsers", testMatch: /browsers\.spec/ },
    { name: "bench", testMatch: /bench\.spec/ },
  ],
});
