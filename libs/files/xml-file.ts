// It is not in the index, so that only a command that reads XML loads the parser.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../model/index.js';
import { displayPath, readBytes } from './disk.js';
import { decodeLeniently, refuseConflictMarkers } from './text-file.js';

/** An element. A path is the names of nested elements, with `/` between. */
export class XmlNode {
  readonly #element: XmlElement;

  constructor(element: XmlElement) {
    this.#element = element;
  }

  get name(): string {
    return this.#element.name;
  }

  /** The elements directly inside it, in order. */
  get children(): XmlNode[] {
    return this.#element.children.flatMap((one) =>
      one instanceof XmlElement ? new XmlNode(one) : [],
    );
  }

  attribute(name: string): string | undefined {
    return this.#element.attributes[name];
  }

  all(path: string): XmlNode[] {
    const found = path
      .split('/')
      .reduce(
        (parents, name) =>
          parents.flatMap(({ children }) =>
            children.filter(
              (one): one is XmlElement => one instanceof XmlElement && one.name === name,
            ),
          ),
        [this.#element],
      );
    return found.map((one) => new XmlNode(one));
  }

  /** That of the first element at the path, or its own. Blank text is none. */
  text(path?: string): string | undefined {
    return path === undefined ? this.#element.text.trim() || undefined : this.all(path)[0]?.text();
  }
}

/** The top element, which must have that name. An entity that is not defined stays as it is. */
export function parseXmlFile(path: string, top: string): XmlNode {
  const label = displayPath(path);
  const text = decodeLeniently(readBytes(path));
  refuseConflictMarkers(text, label);
  try {
    const { root } = parseXml(text.trimStart(), { ignoreUndefinedEntities: true });
    if (root?.name === top) return new XmlNode(root);
  } catch (cause) {
    if (!(cause instanceof XmlError)) throw cause;
    const skipped = /^\s*/.exec(text)![0].split('\n').length - 1;
    const problem = cause.message.replace(/ \(line \d+[^]*/, '');
    throw new InputError(`${label}:${cause.line + skipped}: not valid XML: ${problem}.`, { cause });
  }
  throw new InputError(`${label}:1: expected <${top}> as the top element.`);
}
