const path = require("node:path");
const CopyPlugin = require("copy-webpack-plugin");
const HtmlPlugin = require("html-webpack-plugin");
const webpack = require("webpack");
const LicensePlugin = require("webpack-license-plugin");
const stripProse = require("./tools/strip-prose");

/** `npm run typecheck` checks types, so the loader only strips them. */
const typescript = (name, transformers = [], rules = []) => ({
  name,
  resolve: { extensions: [".ts", ".tsx", ".js"] },
  module: {
    rules: [
      ...rules,
      {
        test: /\.tsx?$/,
        exclude: /node_modules/,
        loader: "ts-loader",
        options: {
          transpileOnly: true,
          getCustomTransformers: () => ({ before: transformers }),
          compilerOptions: { noEmit: false, incremental: false },
        },
      },
    ],
  },
  cache: {
    type: "filesystem",
    cacheDirectory: path.resolve(__dirname, ".cache/webpack"),
    buildDependencies: { config: [__filename] },
  },
  devtool: false,
  performance: false,
  stats: "errors-warnings",
});

const dist = path.resolve(__dirname, "dist");

/** Only the diligence copy reads the step trees' guards. */
const dropGuards = {
  test: /steps\.generated\.json$/,
  parser: {
    parse: (json) => JSON.parse(json, (key, value) => (key === "guards" ? undefined : value)),
  },
};

const listLicenses = () => new LicensePlugin({ outputFilename: "licenses.json" });

const functions = {
  ...typescript("functions", [stripProse], [dropGuards]),
  entry: { functions: "./src/functions/main.ts" },
  output: { path: dist },
};

const taskpane = async (env) => ({
  ...typescript("taskpane"),
  entry: { taskpane: "./src/taskpane/main.tsx" },
  output: {
    path: dist,
    chunkFilename: "chunks/[name].[contenthash:8].js",
    clean: { keep: /^(functions\.|help)/ },
  },
  plugins: [
    new HtmlPlugin({ template: "src/taskpane/taskpane.html", filename: "taskpane.html" }),
    listLicenses(),
    new CopyPlugin({ patterns: ["manifest.xml", { from: "assets", to: "assets" }] }),
  ],
  devServer: env.WEBPACK_SERVE && {
    port: 3000,
    static: dist,
    headers: { "Access-Control-Allow-Origin": "*" },
    server: {
      type: "https",
      options: await require("office-addin-dev-certs").getHttpsServerOptions(),
    },
  },
});

const cli = {
  ...typescript("cli"),
  target: "node20",
  entry: { cpst: "./src/cli/main.ts" },
  output: { path: path.resolve(__dirname, "lib"), clean: true },
  optimization: { minimize: false },
  plugins: [
    listLicenses(),
    new webpack.BannerPlugin({ banner: "#!/usr/bin/env node", raw: true, entryOnly: true }),
  ],
};

module.exports = async (env) => [functions, await taskpane(env), cli];
