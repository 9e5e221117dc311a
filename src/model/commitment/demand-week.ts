import { calc, count, floor, mod, number, passed, row, rows, sumEvery } from "../../calc";
import { define } from "../define";
import { HOURS_PER_DAY, HOURS_PER_WEEK } from "../units";
import { demand } from "./demand-stats";
import { EXAMPLE_DAY } from "./example";

const weekSlot = calc(
  "Hour of the week",
  { demand, slot: passed("Hours after the first value") },
  ({ demand, slot }) => {
    /** First value at that hour */
    const from = mod(slot, HOURS_PER_WEEK) + 1;
    /** Values at that hour */
    const seen = floor((count(demand) - from) / HOURS_PER_WEEK) + 1;
    /** Mean [tokens per hour] */
    const level = seen > 0 ? sumEvery(demand, from, HOURS_PER_WEEK) / seen : "";
    return { level };
  },
);

const weekHour = calc(
  "Hour of each weekday",
  { row, demand, start: passed("Hour of the week of the first value") },
  ({ row, demand, start }) => {
    /** Hour */
    const hour = row - 1;
    /** Hours from the first value to that hour on Monday */
    const slot = hour - start;
    /** On Monday */
    const onMonday = weekSlot({ demand, slot: slot });
    /** On Tuesday */
    const onTuesday = weekSlot({ demand, slot: slot + HOURS_PER_DAY });
    /** On Wednesday */
    const onWednesday = weekSlot({ demand, slot: slot + 2 * HOURS_PER_DAY });
    /** On Thursday */
    const onThursday = weekSlot({ demand, slot: slot + 3 * HOURS_PER_DAY });
    /** On Friday */
    const onFriday = weekSlot({ demand, slot: slot + 4 * HOURS_PER_DAY });
    /** On Saturday */
    const onSaturday = weekSlot({ demand, slot: slot + 5 * HOURS_PER_DAY });
    /** On Sunday */
    const onSunday = weekSlot({ demand, slot: slot + 6 * HOURS_PER_DAY });
    /** Monday */
    const monday = onMonday.level;
    /** Tuesday */
    const tuesday = onTuesday.level;
    /** Wednesday */
    const wednesday = onWednesday.level;
    /** Thursday */
    const thursday = onThursday.level;
    /** Friday */
    const friday = onFriday.level;
    /** Saturday */
    const saturday = onSaturday.level;
    /** Sunday */
    const sunday = onSunday.level;
    return { hour, monday, tuesday, wednesday, thursday, friday, saturday, sunday };
  },
);

const demandWeek = calc(
  "Demand week",
  {
    demand,
    firstWeekday: number(
      "first_weekday",
      "",
      "Day of the first value: 1 is Monday and 7 Sunday, as WEEKDAY(date, 2) gives.",
      {
        atLeast: 1,
        atMost: 7,
        whole: true,
        default: 1,
      },
    ),
    firstHour: number("first_hour", "", "Hour of the first value, from 0 to 23.", {
      atLeast: 0,
      atMost: 23,
      whole: true,
      default: 0,
    }),
  },
  ({ demand, firstWeekday, firstHour }) => {
    /** Hours of the day */
    const hours = rows(HOURS_PER_DAY, weekHour, {
      demand,
      start: (firstWeekday - 1) * HOURS_PER_DAY + firstHour,
    });
    return { hours };
  },
);

export const DEMAND_WEEK = define({
  id: "DEMAND_WEEK",
  description:
    "Spills the mean demand by hour and weekday, 24 rows by 7 days, in tokens an hour. An hour that the data never reaches is left empty.",
  calc: demandWeek,
  args: ["demand", "firstWeekday", "firstHour"],
  result: {
    table: ["hours"],
    columns: ["hour", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"],
  },
  example: {
    args: [EXAMPLE_DAY, 7, 20],
    row: 4,
    column: "Monday",
    expected: 3e6,
    working: "From Sunday at 20:00, the ninth value falls on Monday at 04:00",
  },
});
