package helper;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Shows javac the JDK, the sources that a compilation sees and the jars, and nothing else. */
final class ClassPath extends ForwardingJavaFileManager<JavaFileManager> {
  /** On the real class path, a jar's manifest could add other jars, which are not hashed. */
  static final Location JARS = StandardLocation.ANNOTATION_PROCESSOR_PATH;
  /** What is in the JDK's packages, which is the same for every fixture. */
  private static final Map<List<Object>, List<JavaFileObject>> LISTED = new HashMap<>();
  private static final Map<JavaFileObject, String> NAMES = new IdentityHashMap<>();

  private final JavaFileManager jars;
  private final Compilation compilation;
  private final Function<String, Map<String, Source>> classesIn;

  ClassPath(JavaFileManager platform, JavaFileManager jars,
      Function<String, Map<String, Source>> classesIn, Compilation compilation) {
    super(platform);
    this.compilation = compilation;
    this.jars = jars;
    this.classesIn = classesIn;
  }

  @Override
  public Iterable<JavaFileObject> list(Location location, String packageName,
      Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
    if (location != StandardLocation.CLASS_PATH) {
      return listInJdk(location, packageName, kinds, recurse);
    }
    List<JavaFileObject> found = new ArrayList<>();
    classesIn.apply(packageName).forEach((name, source) ->
        found.add(compilation.offer(source, source.header.qualify(name))));
    if (jars != null) {
      jars.list(JARS, packageName, Set.of(JavaFileObject.Kind.CLASS), false).forEach(found::add);
    }
    return found;
  }

  private List<JavaFileObject> listInJdk(Location location, String packageName,
      Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
    List<Object> key = List.of(location, packageName, Set.copyOf(kinds), recurse);
    if (!LISTED.containsKey(key)) {
      List<JavaFileObject> files = new ArrayList<>();
      for (JavaFileObject file : super.list(location, packageName, kinds, recurse)) {
        files.add(file);
        NAMES.put(file, super.inferBinaryName(location, file));
      }
      LISTED.put(key, files);
    }
    return LISTED.get(key);
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    if (file instanceof SourceObject offered) {
      return offered.className;
    }
    return location == StandardLocation.CLASS_PATH
        ? jars.inferBinaryName(JARS, file) : NAMES.get(file);
  }

  @Override
  public boolean handleOption(String option, Iterator<String> values) {
    // The platform's manager serves every fixture, so none may leave a setting in it.
    if (option.equals("--multi-release")) {
      values.next();
      return true;
    }
    return super.handleOption(option, values);
  }

  @Override
  public void close() {
    // Both managers outlive a compilation.
  }
}
