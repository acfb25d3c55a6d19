// Diffs form values.

/** Returns the fields that differ. Sending only these preserves another till's edits of the rest. */
export function getChangedFields<Fields extends object>(original: Fields, edited: Fields): Partial<Fields> {
  const changed = Object.entries(edited).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(original[name as keyof Fields]),
  );
  return Object.fromEntries(changed) as Partial<Fields>;
}
