import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { previewOf } from "../../src/market/preview";
import { readSources } from "../../src/market/sources";
import {
  blockOf,
  GENAI,
  genaiJson,
  OPEN_ROUTER,
  openRouterJson,
  SOL,
  solPrices,
  TODAY,
  valuesOf,
} from "./fixtures";

type Reply = (response: ServerResponse) => unknown;
const json =
  (body: unknown): Reply =>
  (response) =>
    response.end(JSON.stringify(body));
const status =
  (code: number): Reply =>
  (response) =>
    response.writeHead(code).end("{}");

const GLM = { "z-ai/glm-5.2": { prompt: "0.0000011" } };
let replies: Record<string, Reply>;
let requests: { method?: string; url?: string; headers: IncomingHttpHeaders }[];
const server = createServer(({ method, url, headers }, response) => {
  requests.push({ method, url, headers });
  replies[url!](response);
});
const at = (path: string) => `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;

beforeAll((done) => void server.listen(0, "127.0.0.1", done));
afterAll(() => server.close().closeAllConnections());

async function refresh(street: Record<string, Reply>, network = {}) {
  requests = [];
  replies = {
    "/list": json(genaiJson({ "openai/gpt-6-sol": { ...SOL, input_mtok: 1.8 } })),
    ...street,
  };
  const feeds = [
    { ...GENAI, url: at("/list") },
    { ...OPEN_ROUTER, url: at("/street") },
  ];
  const { sources, failures } = await readSources({ feeds }, TODAY, network);
  return {
    failures,
    changes: valuesOf(previewOf([solPrices(), blockOf("glm-5.2")], sources, TODAY).changes),
  };
}

test("a request is a bare GET of the feed's address", async () => {
  const get = jest.fn(fetch);
  await refresh({ "/street": json(openRouterJson(GLM)) }, { fetch: get });
  expect(requests.map(({ method, url }) => `${method} ${url}`).sort()).toEqual([
    "GET /list",
    "GET /street",
  ]);
  for (const [, options] of get.mock.calls) {
    expect(options).toEqual({
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: expect.anything(),
    });
  }
});

test("a second page is followed", async () => {
  const first = openRouterJson({ "acme/other": { prompt: "0.000001" } }, "/street?offset=1");
  expect(
    await refresh({ "/street": json(first), "/street?offset=1": json(openRouterJson(GLM)) }),
  ).toEqual({
    failures: [],
    changes: { "Input price": 1.8, "Street input price": 1.1 },
  });
});

const page = JSON.stringify(openRouterJson(GLM));
test.each<[string, Reply, RegExp]>([
  ["a dropped connection", (response) => response.destroy(), /could not be reached/],
  ["429", status(429), /limiting requests \(429\)/],
  ["500", status(500), /server failed \(500\)/],
  ["403", status(403), /sign-in \(403\)/],
  ["404", status(404), /status 404/],
  [
    "an HTML page",
    (response) => response.end("\n<!doctype html><title>Sign in</title>"),
    /web page/,
  ],
  ["cut-off JSON", (response) => response.end(page.slice(0, -9)), /cut off or is not JSON/],
  [
    "a reply that breaks off",
    (response) => response.write("{", () => setTimeout(() => response.destroy(), 50)),
    /cut off|not be reached/,
  ],
  ["an empty reply", (response) => response.end(), /cut off/],
  ["a new envelope", json({ models: [] }), /format has changed \(unexpected content at data\)/],
  [
    "renamed prices",
    json(openRouterJson({ "z-ai/glm-5.2": { input: "0.0000011" } })),
    /format has changed/,
  ],
  [
    "numbers for strings",
    json(openRouterJson({ "z-ai/glm-5.2": { prompt: 1.1 } })),
    /format has changed/,
  ],
  [
    "an oversized reply",
    (response) => response.end(" ".repeat(10_000_001) + page),
    /limit of 10 MB/,
  ],
  ["a second page that fails", json(openRouterJson(GLM, "/broken")), /server failed/],
  ["pages without end", json(openRouterJson(GLM, "/street")), /more than 10 pages/],
])("%s is named, and the other source still works", async (_, reply, message) => {
  expect(await refresh({ "/street": reply, "/broken": status(503) })).toEqual({
    failures: [{ sourceName: "OpenRouter", message: expect.stringMatching(message) }],
    changes: { "Input price": 1.8 },
  });
});

test.each<[string, Reply]>([
  ["before its reply", () => {}],
  ["halfway through its reply", (response) => response.write("{")],
])("a feed that stalls %s times out", async (_, reply) => {
  const { failures } = await refresh({ "/street": reply }, { timeoutMs: 400 });
  expect(failures).toContainEqual({
    sourceName: "OpenRouter",
    message: "It timed out after 0.4 seconds.",
  });
});

describe("with fetch mocked", () => {
  const answering = (body: string) => jest.fn(async () => new Response(body));

  test("offline, every feed is named", async () => {
    const offline = () => Promise.reject(new TypeError("Failed to fetch"));
    const { sources, failures } = await readSources({ feeds: [GENAI, OPEN_ROUTER] }, TODAY, {
      fetch: offline,
    });
    expect(sources).toEqual([]);
    expect(failures.map(({ message }) => message)).toEqual(
      Array(2).fill(expect.stringMatching(/offline/)),
    );
  });

  test("a next page on another host is not asked for", async () => {
    const get = answering(JSON.stringify(openRouterJson(GLM, "https://elsewhere.example/2")));
    const { failures } = await readSources({ feeds: [OPEN_ROUTER] }, TODAY, { fetch: get });
    expect(failures[0].message).toMatch(/another host/);
    expect(get).toHaveBeenCalledTimes(1);
  });

  test("a price sheet is read from an HTTPS address, whose query stays out of the workbook", async () => {
    const sheet = "https://files.example/team/prices.csv?token=abc";
    const reading = await readSources({ feeds: [], sheet }, TODAY, {
      fetch: answering("Label,Value\nPUE,1.3"),
    });
    expect(reading.sheet?.lines).toMatchObject([
      { label: "PUE", value: 1.3, source: "files.example/…/prices.csv" },
    ]);
  });

  test.each([
    "http://files.example/prices.csv",
    "prices.csv",
    "https://me:word@files.example/prices.csv",
  ])("the address %s is refused unasked", async (sheet) => {
    const get = answering("");
    const { failures } = await readSources({ feeds: [], sheet }, TODAY, { fetch: get });
    expect(failures).toEqual([
      { sourceName: "Price sheet", message: expect.stringMatching(/^Its address must/) },
    ]);
    expect(get).not.toHaveBeenCalled();
  });
});
