/**
 * The oldest browsers that work, for which the build writes its scripts and styles. `light-dark()`
 * sets Chrome's and Safari's versions, and alternative text in CSS's `content` sets Firefox's.
 */
export const OLDEST_BROWSERS = ["chrome123", "firefox128", "safari17.5", "ios17.5"];
