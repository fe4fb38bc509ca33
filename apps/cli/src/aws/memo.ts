/** The value under `key`, which `make` supplies the first time. */
export function remembered<Key, Value>(memory: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!memory.has(key)) memory.set(key, make());
  return memory.get(key) as Value;
}
