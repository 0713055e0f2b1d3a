// Which fields a row stands for, and what is left of a form when its track is made shorter.

/** A row such as `28/29` or `53-54`, as the first and last field of each run. */
const runsOf = (typed) =>
  typed.split(/[/,]/).map((run) => {
    const ends = run.split(/[-−–—]/).map(Number);
    return [ends[0], ends.at(-1)];
  });

export const isAmong = (typed) => (number) =>
  runsOf(typed).some(([first, last]) => first <= number && number <= last);

/** The row's fields that fit, as they would be typed, or null if none does. */
function fitting({ field, effect, value }, length) {
  const furthest = { goto: length, hospital: length - 1 }[effect];
  if (Number(value) > furthest) return null;
  const runs = runsOf(field);
  // What is no number is left for the box to refuse.
  if (runs.flat().some(Number.isNaN) || runs.flat().every((end) => end < length)) return field;
  const left = runs
    .filter(([first]) => first < length)
    .map(([first, last]) => [...new Set([first, Math.min(last, length - 1)])].join("-"));
  return left.join(", ") || null;
}

/** The rows that reach past the finish. */
export function beyond(form) {
  const length = Number(form.length);
  if (!Number.isInteger(length) || length < 2) return { fields: [], openings: [] };
  return {
    fields: form.fields.filter((row) => fitting(row, length) !== row.field),
    openings: form.openings.filter((row) => Number(row.field) > length),
  };
}

export function trim(form) {
  const { openings } = beyond(form);
  form.openings = form.openings.filter((row) => !openings.includes(row));
  form.fields = form.fields
    .map((row) => ({ ...row, field: fitting(row, Number(form.length)) }))
    .filter((row) => row.field !== null);
}
