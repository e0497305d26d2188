import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: {
    // The page may fetch no font or picture, and one style sheet is easily made part of a single file.
    assetsInlineLimit: Infinity,
    cssCodeSplit: false,
    modulePreload: { polyfill: false },
    license: { fileName: "notices.txt" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: ["index.html", "press.html"] },
  },
});
