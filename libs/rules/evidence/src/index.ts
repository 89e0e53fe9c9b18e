export * from './citations';
export * from './quote';
export * from './sources/chunks';
export * from './sources/git-url';
export * from './sources/names';

export * from './sources/shares';
