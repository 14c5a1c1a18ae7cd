/** Reads a calendar from standard input with Thunderbird's parser, and prints each event's start and title. */

import { readFileSync } from "node:fs";
import ICAL from "ical.js";

const calendar = new ICAL.Component(ICAL.parse(readFileSync(0, "utf8")));
const events = calendar.getAllSubcomponents("vevent").map((each) => new ICAL.Event(each));
console.log(
  JSON.stringify({
    components: calendar.getAllSubcomponents().length,
    events: events.map(({ startDate, summary }) => [startDate.toJSDate(), summary]),
  }),
);
