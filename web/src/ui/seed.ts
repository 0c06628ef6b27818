/** Of 11 digits, as the command draws them. */
export function freshSeed(): number {
  return Math.floor(1e10 + Math.random() * 9e10);
}
