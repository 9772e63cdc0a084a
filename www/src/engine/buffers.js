/**
 * The buffers in a value, which a message can hand over instead of copying.
 * @param {any} value
 * @returns {ArrayBuffer[]}
 */
export function buffersIn(value) {
  if (ArrayBuffer.isView(value)) return [/** @type {ArrayBuffer} */ (value.buffer)];
  // A list of ids or attribute values is long, and holds no arrays.
  const held = Array.isArray(value) ? value[0] : value;
  return typeof held === "object" && held ? Object.values(value).flatMap(buffersIn) : [];
}
