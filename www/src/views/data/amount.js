// An attribute's value as the key and the Groups view write it.

/** @param {number} value Any quantity, to three figures or a whole number. */
export const amount = (value) =>
  (Math.abs(value) >= 100 ? `${Math.round(value)}` : `${+value.toPrecision(3)}`).replace("-", "−");
