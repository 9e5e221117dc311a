/** Script that runs in the add-in's window just before office.js and just after it. */

/**
 * The function runtime waits 50 ms before it sends results and 500 ms between sends, so each level
 * of chained calls costs half a second. This pins those two private fields at zero.
 */
export const SKIP_RESULT_DELAYS = `
for (const field of ["_setResultsDelayMillis", "_minContextSyncIntervalMills"]) {
  Object.defineProperty(Object.prototype, field, { get: () => 0, set() {} });
}`;

/** Makes office.js throw ApiNotFound for a member above the host's ExcelApi level. */
export const CHECK_API_LEVELS = `
Office.onReady(() => { OfficeExtension.CommonUtility._doApiNotSupportedCheck = true; });`;
