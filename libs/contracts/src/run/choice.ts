/** A choice as it is typed, such as `Add-Constraint`, by its name. */
export const choiceName = (typed = 'resume'): string =>
  typed.toLowerCase().replace(/[\s-]+/g, '_');
