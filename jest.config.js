const ESM_ONLY_PACKAGES = ["ml-levenberg-marquardt", "is-any-array", "quickselect"];

module.exports = {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  transform: { "\\.[jt]sx?$": ["ts-jest", { tsconfig: "test/tsconfig.json" }] },
  transformIgnorePatterns: [
    `/node_modules/(?!(${ESM_ONLY_PACKAGES.join("|")})/)`,
    "<rootDir>/(dist|lib|\\.cache)/",
  ],
  setupFiles: ["<rootDir>/test/support/seed.ts"],
  testTimeout: 120_000,
  // The slow suites mostly wait for Chromium or LibreOffice, so use every core.
  maxWorkers: "100%",
};
