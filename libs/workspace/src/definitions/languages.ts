import type { Node } from '@vscode/tree-sitter-wasm';

export interface Grammar {
  /** As in the name of its file in @vscode/tree-sitter-wasm. */
  name: string;
  extensions: RegExp;
  /** The types of node that define a name. */
  types: string[];
  /** Where the node's field `name` is not the whole of it. Undefined: this node defines nothing. */
  nameOf?(node: Node): string | undefined;
}

const field = (node: Node | null | undefined, name: string) =>
  node?.childForFieldName(name) ?? undefined;

/** `*Server[T]` and `Server<T>` are `Server`. */
const typeName = (node: Node | undefined) =>
  node?.text.match(/\w+(?=\s*(?:[<[)]|$))/)?.[0];

const SCRIPT = {
  types: [
    'class_declaration',
    'abstract_class_declaration',
    'function_declaration',
    'generator_function_declaration',
    'method_definition',
    'abstract_method_signature',
    'interface_declaration',
    'type_alias_declaration',
    'enum_declaration',
    'variable_declarator',
    'public_field_definition',
  ],
  nameOf(node: Node) {
    const name = field(node, 'name');
    if (node.type !== 'variable_declarator') return name?.text;
    const isOfModule = /^(program|export_statement)$/.test(
      node.parent?.parent?.type ?? '',
    );
    const isFunction = /function/.test(field(node, 'value')?.type ?? '');
    return name?.type === 'identifier' && (isOfModule || isFunction)
      ? name.text
      : undefined;
  },
};

const TYPE_DECLARATIONS = [
  'class_declaration',
  'interface_declaration',
  'enum_declaration',
  'record_declaration',
  'method_declaration',
];

export const GRAMMARS: Grammar[] = [
  {
    name: 'python',
    extensions: /\.pyi?$/,
    types: ['class_definition', 'function_definition', 'assignment'],
    nameOf(node) {
      if (node.type !== 'assignment') return field(node, 'name')?.text;
      const holder = node.parent?.parent;
      const isMember =
        holder?.type === 'module' ||
        holder?.parent?.type === 'class_definition';
      const left = field(node, 'left');
      return isMember && left?.type === 'identifier' ? left.text : undefined;
    },
  },
  { name: 'typescript', extensions: /\.[cm]?ts$/, ...SCRIPT },
  { name: 'tsx', extensions: /\.(tsx|[cm]?jsx?)$/, ...SCRIPT },
  {
    name: 'go',
    extensions: /\.go$/,
    types: [
      'function_declaration',
      'method_declaration',
      'type_spec',
      'const_spec',
      'var_spec',
    ],
    nameOf(node) {
      if (node.parent?.parent?.type.match(/block|statement_list/))
        return undefined;
      return [typeName(field(node, 'receiver')), field(node, 'name')?.text]
        .filter(Boolean)
        .join('.');
    },
  },
  {
    name: 'java',
    extensions: /\.java$/,
    types: [
      ...TYPE_DECLARATIONS,
      'constructor_declaration',
      'annotation_type_declaration',
      'field_declaration',
    ],
    nameOf: (node) => field(field(node, 'declarator') ?? node, 'name')?.text,
  },
  {
    name: 'rust',
    extensions: /\.rs$/,
    types: [
      'function_item',
      'function_signature_item',
      'struct_item',
      'enum_item',
      'trait_item',
      'impl_item',
      'mod_item',
      'const_item',
      'static_item',
      'type_item',
      'macro_definition',
    ],
    nameOf: (node) =>
      node.type === 'impl_item'
        ? typeName(field(node, 'type'))
        : field(node, 'name')?.text,
  },
  {
    name: 'c-sharp',
    extensions: /\.cs$/,
    types: [
      ...TYPE_DECLARATIONS,
      'struct_declaration',
      'constructor_declaration',
      'property_declaration',
    ],
  },
  {
    name: 'ruby',
    extensions: /\.rb$/,
    types: ['class', 'module', 'method', 'singleton_method'],
  },
  {
    name: 'php',
    extensions: /\.php$/,
    types: [...TYPE_DECLARATIONS, 'trait_declaration', 'function_definition'],
  },
];
