// What a bundle holds, read from esbuild's account of its outputs.

/** The folders of the libraries that have code or files in these outputs. */
export function librariesIn(outputs) {
  const folders = Object.values(outputs)
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap(
      (file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
    );
  return [...new Set(folders)];
}

/** The outputs that these files may load, at their start or later, and the files themselves. */
export function loadedBy(files, outputs) {
  const loaded = new Set(files);
  for (const file of loaded) {
    for (const { path, external } of outputs[file].imports)
      if (!external) loaded.add(path);
  }
  return Object.fromEntries([...loaded].map((file) => [file, outputs[file]]));
}
