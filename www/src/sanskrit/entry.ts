/** A code may come from an editor's file, and so be any name that an object has, such as `constructor`. */
export function entry<T>(table: Record<string, T>, code = ""): T | undefined {
  return Object.hasOwn(table, code) ? table[code] : undefined;
}
