package helper;

import com.sun.source.util.JavacTask;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.zip.ZipFile;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Sets javac up for one request. */
final class Javac implements Closeable {
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  /** It is kept, since it remembers what is in the JDK's packages. */
  private static StandardJavaFileManager platform;

  private final List<String> options = new ArrayList<>(List.of(
      "-proc:none", "-implicit:none", "-Xprefer:source", "-Xlint:none", "-nowarn",
      "-Xmaxerrs", String.valueOf(Integer.MAX_VALUE)));
  private final Request request;
  private final Runnable onProgress;
  private StandardJavaFileManager jars;

  Javac(Request request, Runnable onProgress) throws IOException {
    this.request = request;
    this.onProgress = onProgress;
    if (platform == null) {
      platform = newManager();
    }
    if (request.action.equals("compile")) {
      options.add("-g");
    } else {
      // Names are bound before the flow is analysed, so that is needed only for its errors.
      String last = request.wantsErrors ? "FLOW" : "ATTR";
      options.add("-XDshould-stop.ifError=" + last);
      options.add("-XDshould-stop.ifNoError=" + last);
    }
    String own = String.valueOf(Runtime.version().feature());
    if (request.release == null || request.release.equals(own)) {
      options.addAll(List.of("--enable-preview", "-source", own));
    } else {
      options.addAll(List.of("--release", request.release));
    }
    if (!request.jars.isEmpty()) {
      openJars();
    }
  }

  private static StandardJavaFileManager newManager() throws IOException {
    StandardJavaFileManager manager = COMPILER.getStandardFileManager(null, Locale.ROOT, null);
    manager.setLocationFromPaths(StandardLocation.CLASS_PATH, List.of());
    return manager;
  }

  private void openJars() throws IOException {
    request.jars.forEach((name, path) -> {
      try {
        new ZipFile(path).close();
      } catch (IOException error) {
        throw new Refusal(name + " is on the \"classPath\", and is not a jar that can be read.");
      }
    });
    jars = newManager();
    jars.setLocationFromPaths(ClassPath.JARS, request.jars.values().stream().map(Path::of).toList());
  }

  /** Parses files that need no others. */
  Compilation parse(List<Source> sources) throws IOException {
    return parse(sources, name -> Map.of());
  }

  /** `classesIn` gives the other sources of a package, by the simple names of their classes. */
  Compilation parse(List<Source> sources, Function<String, Map<String, Source>> classesIn)
      throws IOException {
    Compilation compilation = new Compilation(onProgress);
    compilation.parse(taskFor(sources, classesIn, compilation));
    return compilation;
  }

  /** Writes class files into a folder. */
  Compilation compile(List<Source> sources, Function<String, Map<String, Source>> classesIn,
      Path folder) throws IOException {
    Compilation compilation = new Compilation(onProgress);
    platform.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(folder));
    taskFor(sources, classesIn, compilation).call();
    return compilation;
  }

  private JavacTask taskFor(List<Source> sources, Function<String, Map<String, Source>> classesIn,
      Compilation compilation) {
    List<SourceObject> files = sources.stream().map(one -> compilation.offer(one, null)).toList();
    try {
      return (JavacTask) COMPILER.getTask(Writer.nullWriter(),
          new ClassPath(platform, jars, classesIn, compilation), compilation, options, null, files);
    } catch (IllegalArgumentException error) {
      throw new Refusal("JDK " + Runtime.version().feature() + " cannot compile for \"release\": "
          + request.release + ". Change that setting, or choose another JDK with \"jdk\".");
    }
  }

  @Override
  public void close() throws IOException {
    if (jars != null) {
      jars.close();
    }
  }
}
