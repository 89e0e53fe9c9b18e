// Bundled libraries are development dependencies, which a user's `npm audit` does not see.
import {
  Contrib,
  Enums,
  Models,
  Serialize,
  Spec,
} from '@cyclonedx/cyclonedx-library';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { librariesIn } from './bundled.mjs';
import { ROOT } from './freshness.mjs';

const { Builders, Factories } = Contrib.FromNodePackageJson;
const { LicenseFactory } = Contrib.License.Factories;

/** A licence that is neither an SPDX id nor an expression of them is given as a name. */
function requireExpression(licence) {
  if (!/ (AND|OR|WITH) /.test(licence)) throw new Error('No SPDX expression');
}

const builder = new Builders.ComponentBuilder(
  new Factories.ExternalReferenceFactory(),
  new LicenseFactory(requireExpression),
);

function componentOf(folder, type) {
  const manifest = JSON.parse(
    readFileSync(join(ROOT, folder, 'package.json'), 'utf8'),
  );
  const { name, version } = manifest;
  const component = builder.makeComponent(manifest, type);
  component.purl = `pkg:npm/${name.replace('@', '%40')}@${encodeURIComponent(version)}`;
  component.bomRef.value = component.purl;
  return component;
}

/** CycloneDX JSON. It has no time or serial number, so the same sources give the same bytes. */
export function sbom(outputs) {
  const bom = new Models.Bom();
  const product = componentOf('.', Enums.ComponentType.Application);
  bom.metadata.component = product;
  // One version of a library may be installed in several folders.
  const libraries = new Map(
    librariesIn(outputs)
      .map((folder) => componentOf(folder, Enums.ComponentType.Library))
      .map((library) => [library.purl, library]),
  );
  for (const library of libraries.values()) {
    bom.components.add(library);
    product.dependencies.add(library.bomRef);
  }
  return new Serialize.JsonSerializer(
    new Serialize.JSON.Normalize.Factory(Spec.Spec1dot6),
  ).serialize(bom, { sortLists: true, space: 2 });
}
