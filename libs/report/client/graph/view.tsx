import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { NO_CHOICE } from '../address.js';
import type { FixtureData } from '../data.js';
import { ChosenEdge } from '../edges/details.js';
import { stepsAmong, useLinks, type Link } from '../edges/links.js';
import { LinkTable } from '../edges/table.js';
import { findingsByFile } from '../findings/sections.js';
import { Stage } from '../parts/stage.js';
import { Matching, number, Problem } from '../parts/text.js';
import { useFixture } from '../screen.js';
import { fileWords, hasAll } from '../search.js';
import { Drawing, Legend } from './drawing.js';
import { buildTree, isFolder, trail, type Entry, type Tree } from './folding.js';
import { isWithin, listingsOf, Lists } from './lists.js';
import { arrange, type Scene } from './scene.js';

/** With the ends of every tool's phantoms, so that a folder's address is the same for all tools. */
function treeOf({ files, edges, scores, sources }: FixtureData): Tree {
  const pairs = [...edges, ...scores.flatMap(({ findings }) => findings)];
  const ends = pairs.flatMap(({ source, target }) => [source, target]);
  return buildTree(new Set([...files, ...sources.map(({ file }) => file), ...ends]));
}

/** The files that match the search or have an edge that does, and the folders above them. */
function keptIn(tree: Tree, files: readonly string[], links: readonly Link[]): Set<Entry> {
  const kept = new Set([...files, ...links.flatMap(({ source, target }) => [source, target])]);
  return new Set([...kept].flatMap((file) => trail(tree.entries.get(file)!)));
}

function Notes({ scene, scope }: { scene: Scene; scope: Entry }): JSX.Element {
  const { score } = useFixture();
  const { base, arrows, bundles } = scene;
  const notes = [
    base.length > scope.path.length && `Names are from ${base}.`,
    bundles > arrows.length &&
      `${arrows.length} of ${number(bundles)} arrows are drawn. Choose a file to list all of its own, or see the table.`,
    score?.references &&
      !score.edges &&
      `${score.tool} is not scored on edges, so the boxes count its findings on names.`,
  ];
  return <p class="quiet">{notes.filter(Boolean).join(' ')}</p>;
}

export function GraphView(): JSX.Element {
  const { address, fixture, score, words, to } = useFixture();
  const { all, shown, marks } = useLinks();
  const tree = useMemo(() => treeOf(fixture), [fixture]);
  const asked = tree.entries.get(address.folder ?? '');
  const scope = asked && isFolder(asked) ? asked : tree.top;
  const { scene, inScope, total } = useMemo(() => {
    const files = fixture.files.filter((file) => hasAll(words, fileWords(file)));
    const nameFindings = findingsByFile(fixture, score, words);
    const kept = keptIn(tree, [...files, ...nameFindings.keys()], shown);
    const touches = ({ source, target }: Link): boolean =>
      scope === tree.top ||
      isWithin(tree, source, scope.path) ||
      isWithin(tree, target, scope.path);
    return {
      scene: arrange({ tree, scope, links: shown, isKept: (one) => kept.has(one), nameFindings }),
      inScope: shown.filter(touches),
      total: all.filter(touches).length,
    };
  }, [tree, scope, shown]);

  const listings = listingsOf(tree, address);
  const hasLists = listings.length > 0;
  const steps = hasLists
    ? stepsAmong(
        listings.flatMap(({ has }) => shown.filter(has)),
        address,
        {},
      )
    : stepsAmong(inScope, address);
  const details = hasLists ? <Lists tree={tree} /> : address.source !== undefined && <ChosenEdge />;
  return (
    <Stage noun="edge" steps={steps} details={details}>
      {address.folder && scope !== asked && (
        <Problem>The graph has no folder "{address.folder}".</Problem>
      )}
      <div class="card">
        <nav class="crumbs" aria-label="Folders">
          {trail(scope).map(({ path, label }) => (
            <a href={to({ ...NO_CHOICE, folder: path || undefined, page: undefined })}>{label}</a>
          ))}
        </nav>
        <div class="canvas">
          {scene.boxes.length > 0 ? (
            <Drawing scene={scene} marks={marks} />
          ) : (
            <p class="quiet">Nothing {scope === tree.top ? '' : 'in this folder '}matches.</p>
          )}
        </div>
        <Notes scene={scene} scope={scope} />
        <Legend marks={marks} />
      </div>
      <h2>
        <Matching shown={inScope.length} all={total} noun="edge" />
        {scope !== tree.top && `, from or to ${scope.path}`}
      </h2>
      <LinkTable links={inScope} />
    </Stage>
  );
}
