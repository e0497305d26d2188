import { expect, test } from "vitest";
import { timeLeft } from "./pace";

test("the time left follows the pace since the stage began", () => {
  const first = { at: 5000, done: 500 };
  expect(timeLeft(first, { at: 65_000, done: 1500 }, 13_500)).toBe("about 12 minutes left");
  expect(timeLeft(first, { at: 65_000, done: 1500 }, 1600)).toBe("");
  expect(timeLeft(first, { at: 6000, done: 501 }, 13_500)).toBe("");
  expect(timeLeft(first, { at: 65_000, done: 500 }, 13_500)).toBe("");
});
