/** The model's own mistake. Its message is the tool's result. */
export class Misuse extends Error {}
