package helper;

import java.net.URI;
import java.net.URISyntaxException;
import javax.tools.SimpleJavaFileObject;

/** A source as javac is handed it. It has no place on the disk. */
final class SourceObject extends SimpleJavaFileObject {
  final Source source;
  /** The class that it is offered for, or null if the file is one of those to compile. */
  final String className;

  SourceObject(Source source, String className) {
    super(uriOf(source), Kind.SOURCE);
    this.source = source;
    this.className = className;
  }

  private static URI uriOf(Source source) {
    try {
      return new URI("source", null, "/" + source.file, null);
    } catch (URISyntaxException error) {
      throw new IllegalArgumentException(error);
    }
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return className == null ? source.text : source.header.withoutBodies();
  }
}
