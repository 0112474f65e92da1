package helper;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** The jdeps preset: it compiles a fixture, and prints by file what jdeps finds in the classes. */
public final class Jdeps {
  private static final Pattern LINK = Pattern.compile("(?m)^ +(\\S+) +-> +(\\S+)");

  private Jdeps() { }

  /** Its one argument is a file that holds a request. */
  public static void main(String[] args) throws IOException {
    Map<String, Set<String>> links = new TreeMap<>();
    try {
      Request request = new Request(Files.readString(Path.of(args[0])));
      try (Javac javac = new Javac(request, () -> { })) {
        javac.parse(request.sources).units.forEach(unit -> unit.source.header = new Header(unit));
        for (Plan.Run run : Plan.runsOf(request.sets)) {
          Path classes = Files.createTempDirectory(Path.of(""), ".classes");
          if (compile(javac, run, classes)) {
            addLinks(run, classes, links);
          }
        }
      }
    } catch (Refusal refusal) {
      System.err.println(refusal.getMessage());
      System.exit(1);
    }
    new Output().print(links);
  }

  private static boolean compile(Javac javac, Plan.Run run, Path folder) throws IOException {
    List<Source> sources = run.sources().stream()
        .filter(one -> one.header.module == null).toList();
    if (sources.isEmpty()) {
      return false;
    }
    Compilation compilation = javac.compile(sources, run::classesIn, folder);
    for (Source source : sources) {
      compilation.errorsIn(source).stream().findFirst().ifPresent(error -> {
        throw new Refusal("jdeps reads class files, and " + source.file + ":"
            + source.line((int) error.getPosition()) + " does not compile: "
            + error.getMessage(Locale.ROOT) + "\nAdd any missing jars to \"classPath\".");
      });
    }
    return true;
  }

  private static void addLinks(Plan.Run run, Path classes, Map<String, Set<String>> links) {
    StringWriter printed = new StringWriter();
    PrintWriter writer = new PrintWriter(printed);
    int status = ToolProvider.findFirst("jdeps").orElseThrow()
        .run(writer, writer, "-verbose:class", "-filter:none", classes.toString());
    if (status != 0) {
      throw new Refusal("jdeps failed: " + printed);
    }
    Map<String, Map<String, Source>> packages = new TreeMap<>();
    LINK.matcher(printed.toString()).results().forEach(link -> {
      Source from = sourceOf(link.group(1), run, packages);
      Source to = sourceOf(link.group(2), run, packages);
      if (from != null && to != null && from != to && to.isNode) {
        links.computeIfAbsent(from.file, key -> new TreeSet<>()).add(to.file);
      }
    });
  }

  private static Source sourceOf(String name, Plan.Run run, Map<String, Map<String, Source>> known) {
    Map<String, Source> classes = known.computeIfAbsent(Fixture.parentOf(name), key -> {
      Map<String, Source> found = run.classesIn(key);
      run.sources().stream().filter(one -> one.header.packageName.equals(key)).forEach(one -> {
        found.put(one.baseName().replace(".java", ""), one);
        one.header.types.forEach(type -> found.put(type, one));
      });
      return found;
    });
    // An inner class is in the file of the one whose name its own starts with.
    String simple = name.substring(name.lastIndexOf('.') + 1);
    while (!classes.containsKey(simple) && simple.lastIndexOf('$') > 0) {
      simple = simple.substring(0, simple.lastIndexOf('$'));
    }
    return classes.get(simple);
  }
}
