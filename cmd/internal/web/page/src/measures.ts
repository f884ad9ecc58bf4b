// Reads lengths, angles and plain numbers as people type them.

const centimetresPerInch = 2.54;

/** The units of length, each with its size in centimetres. */
const lengthUnits: [RegExp, number][] = [
  [/^(mm|millimet(re|er)s?)$/, 0.1],
  [/^(cms?|centimet(re|er)s?)$/, 1],
  [/^(m|met(re|er)s?)$/, 100],
  [/^("|''|ins?|inch(es)?)$/, centimetresPerInch],
  [/^('|ft|foot|feet)$/, 12 * centimetresPerInch],
  [/^(yds?|yards?)$/, 36 * centimetresPerInch],
];

/** The other ways to write a unit that converts to no other. */
const synonyms: Record<string, string[] | undefined> = { "°": ["deg", "degree", "degrees"], squares: ["square"] };

const centimetresIn = (unit: string): number | undefined => lengthUnits.find(([names]) => names.test(unit))?.[1];

/** Matches a number, which may be or end in a fraction, and any unit after it. */
const term = /(?:(?:(\d+)[ -]+)?(\d+)\/(\d+)|(\d+\.?\d*|\.\d+)) *([a-z]+|''|["'°])?\.? */gy;

function normalise(text: string): string {
  return text
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .replace(/[“”″]/g, '"')
    .replace(/[‘’′]/g, "'")
    .replace("º", "°")
    .normalize("NFKC")
    .replace("⁄", "/")
    .replace("−", "-")
    .replaceAll(",", ".")
    .trim()
    .toLowerCase();
}

/** Returns a typed measure in a field's own unit, such as 72 inches for "6 ft". It throws the reason if it cannot. */
export function readMeasure(typed: string, fieldUnit: string): number {
  if (/(^|\D)[1-9]\d{0,2},\d{3}(\D|$)/.test(typed))
    throw new Error(`The comma in “${typed}” could mark thousands or decimals: leave it out, or type a point.`);
  const signed = normalise(typed);
  const text = signed.replace(/^[-+] */, "");
  const terms = [...text.matchAll(term)];
  const unreadable = new Error(`“${typed}” is not ${exampleOf(fieldUnit)}.`);
  if (terms.length === 0 || terms.map(([all]) => all).join("") !== text) throw unreadable;
  let total = 0;
  let previous: number | undefined;
  for (const [i, [, whole = 0, numerator, denominator, decimal, written]] of terms.entries()) {
    const amount = decimal ? Number(decimal) : Number(whole) + Number(numerator) / Number(denominator);
    // In 5'6 the second figure is in inches.
    const implied = i === 0 ? fieldUnit : previous === centimetresIn("ft") ? "in" : "?";
    const size = sizeOf(written ?? implied, fieldUnit);
    if (size === undefined || size >= (previous ?? Infinity)) throw unreadable;
    total += (amount * size) / (centimetresIn(fieldUnit) ?? 1);
    previous = size;
  }
  if (!Number.isFinite(total)) throw unreadable;
  return signed.startsWith("-") ? -total : total;
}

/** Returns a unit's size, if a field takes it: in centimetres for a length, and otherwise 1. */
function sizeOf(unit: string, fieldUnit: string): number | undefined {
  if (centimetresIn(fieldUnit)) return centimetresIn(unit);
  return unit === fieldUnit || synonyms[fieldUnit]?.includes(unit) ? 1 : undefined;
}

function exampleOf(fieldUnit: string): string {
  if (centimetresIn(fieldUnit)) return 'a length, such as 72", 6 ft or 183 cm';
  return fieldUnit === "°" ? "an angle in degrees" : `a number${fieldUnit && ` of ${fieldUnit}`}`;
}

/** Reads a whole number as people type it, such as "1,500" or "700 pts". What is the subject of its refusal. */
export function readWhole(typed: string, what: string, least: number): number {
  const [, digits] = /^(\d{1,9}|\d{1,3}(?:[,. ]\d{3}){1,2})\s*(?:points?|pts?)?$/i.exec(typed.trim()) ?? [];
  const whole = Number(digits?.replaceAll(/\D/g, ""));
  if (!(whole >= least)) throw new Error(`${what} must be a whole number of ${least} or more, not “${typed}”.`);
  return whole;
}
