/** Whether only this computer can reach an address. */
export const isLocal = (address: string): boolean =>
  /^file:|^https?:\/\/(localhost|127\.|\[::1\])/.test(address.trim());

/** This page's address, without its query or fragment. */
export const pageAddress = (): string => location.href.replace(/[?#].*/, "");
