export const KIB = 1024;
export const MIB = 1024 * KIB;

/** A problem, a message or a step's findings. */
export const MAX_TEXT_BYTES = 256 * KIB;
export const MAX_FILE_BYTES = MIB;
export const MAX_STEP_FILES = 100;
export const MAX_STEP_FILE_BYTES = 8 * MIB;
/** Of one run, unpacked. */
export const MAX_INCLUDED_BYTES = 256 * MIB;
export const MAX_JSON_DEPTH = 32;
export const MAX_JSON_VALUES = 20_000;
export const MAX_WAIT_SECONDS = 60;

const encoder = new TextEncoder();

export const byteLength = (text: string): number => encoder.encode(text).length;
