// Importing the library itself on demand would load all of it, not only these.
export { ensureStack, saveProfile } from '@inquest/local-stack';
