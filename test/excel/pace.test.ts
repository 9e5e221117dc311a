import { mapPaced } from "../../src/excel/pace";

test("the pane gets a turn between slow items, and quick ones run together", async () => {
  let clockMs = Date.now();
  const clock = jest.spyOn(Date, "now").mockImplementation(() => clockMs);
  const events: (string | number)[] = [];
  await mapPaced([1, 2, 100, 3], (takesMs) => {
    if (takesMs === 1) setTimeout(() => events.push("pane"));
    clockMs += takesMs;
    events.push(takesMs);
  });
  clock.mockRestore();
  expect(events).toEqual([1, 2, 100, "pane", 3]);
});
