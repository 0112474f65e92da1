package helper;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;

/** Prints the facts of each file of a fixture. */
final class Derivation {
  private final Request request;
  private final Javac javac;
  private final Output output;
  private final Map<Source, Unit> descriptors = new HashMap<>();

  Derivation(Request request, Javac javac, Output output) {
    this.request = request;
    this.javac = javac;
    this.output = output;
  }

  void run() throws IOException {
    Compilation whole = javac.parse(request.sources);
    whole.units.forEach(this::readHeader);
    for (Source source : request.sources) {
      describe(source, whole.errorsIn(source));
    }
    if (request.action.equals("headers")) {
      return;
    }
    Fixture fixture = new Fixture(request);
    List<Plan.Run> runs = Plan.runsOf(request.sets);
    if (runs.size() == 1 && descriptors.isEmpty()
        && runs.get(0).sources().size() == request.sources.size()) {
      analyze(whole, runs.get(0), fixture);
      return;
    }
    // The trees of all files need not be kept while each run reads its own.
    whole = null;
    for (Plan.Run run : runs) {
      List<Source> classes =
          run.sources().stream().filter(one -> !descriptors.containsKey(one)).toList();
      // javac needs some file to start with.
      Source empty = new Source("package-info.java", "UTF-8", new byte[0], false);
      analyze(javac.parse(classes.isEmpty() ? List.of(empty) : classes, run::classesIn),
          run, fixture);
    }
  }

  private void readHeader(Unit unit) {
    unit.source.header = new Header(unit);
    if (unit.source.header.module != null) {
      descriptors.put(unit.source, unit);
    }
  }

  private void describe(Source source, List<Diagnostic<?>> errors) {
    if (source.problems.isEmpty() && !errors.isEmpty()) {
      Diagnostic<?> first = errors.get(0);
      source.problems.add(Output.row(source.line((int) first.getPosition()),
          first.getMessage(Locale.ROOT).lines().findFirst().orElse("")));
    }
    Header header = source.header;
    Map<String, Object> said = new HashMap<>(Map.of("header", source.file,
        "problems", source.problems, "package", header.packageName, "root", header.root(),
        "types", header.types, "members", header.members));
    said.put("module", header.module);
    output.print(said);
  }

  private void analyze(Compilation compilation, Plan.Run run, Fixture fixture) throws IOException {
    List<Unit> given = List.copyOf(compilation.units);
    compilation.analyze();
    Declarations declarations = new Declarations(compilation);
    Hierarchy hierarchy = new Hierarchy(compilation, declarations);
    for (Unit unit : given) {
      if (unit.source.isNode) {
        Facts facts = new Facts(unit.source, request.wantsNames);
        new NameScanner(compilation, unit, facts,
            new Binder(compilation, unit, facts, fixture, declarations, hierarchy)).run();
        if (request.wantsNames) {
          declarations.of(unit).forEach(one -> facts.define(one, hierarchy, declarations));
        }
        facts.addErrors(compilation.errorsIn(unit.source), request.wantsErrors);
        output.print(facts.toJson());
      }
    }
    for (Source source : run.sources()) {
      if (descriptors.containsKey(source)) {
        Facts facts = new Facts(source, request.wantsNames);
        new ModuleScanner(compilation, descriptors.get(source), facts, fixture, declarations).run();
        output.print(facts.toJson());
      }
    }
  }
}
