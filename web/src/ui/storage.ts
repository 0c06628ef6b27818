/** What survives a reload. A browser may refuse to keep it, and then the page works without. */

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`battlesim.${key}`);
  } catch {
    return null;
  }
}

/** Says whether it was kept. */
export function remember(key: string, text: string): boolean {
  try {
    localStorage.setItem(`battlesim.${key}`, text);
    return true;
  } catch {
    return false;
  }
}
