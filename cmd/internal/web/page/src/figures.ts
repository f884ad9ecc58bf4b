// Numbers in words.

/** Gives a chance from 0 to 1. It never rounds one that is open to a certainty. */
export function percent(chance: number): string {
  const whole = Math.round(100 * chance);
  if (whole === 0 && chance > 1e-9) return "<1%";
  return whole === 100 && chance < 1 - 1e-9 ? ">99%" : `${whole}%`;
}

/** Gives a whole number with its sign. */
export function signed(n: number): string {
  const whole = Math.round(n);
  return whole === 0 ? "0" : `${whole > 0 ? "+" : "−"}${Math.abs(whole)}`;
}
