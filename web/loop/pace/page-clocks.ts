/** `Date` further than this from where `performance.now()` puts it has been set, or has slept. */
const DATE_SLIP_MS = 50;

/** Makes `performance.now()`, `Date.now()`, `new Date()` and `Date()` all read `now`. */
export function replaceClocks(now: () => number): void {
  const realNow = performance.now.bind(performance);
  const realDateNow = Date.now.bind(Date);
  let epochMs = realDateNow() - realNow();

  // The real Date is rounded to 1 ms. Adding it in on each call would put that noise in every dt.
  function dateNow(): number {
    const latestEpochMs = realDateNow() - realNow();
    if (Math.abs(latestEpochMs - epochMs) > DATE_SLIP_MS) epochMs = latestEpochMs;
    return Math.floor(epochMs + now());
  }

  performance.now = now;
  Date.now = dateNow;
  globalThis.Date = new Proxy(Date, {
    apply: (RealDate) => new RealDate(dateNow()).toString(),
    construct: (RealDate, parts, subclass) =>
      Reflect.construct(RealDate, parts.length > 0 ? parts : [dateNow()], subclass),
  });
  Date.prototype.constructor = Date;
}
