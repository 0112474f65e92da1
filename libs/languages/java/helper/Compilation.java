package helper;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;

/** One run of javac: the trees that it has read, and its errors. */
final class Compilation implements TaskListener, DiagnosticListener<JavaFileObject> {
  /** The files that it was given, and then those that it has loaded for them. */
  final List<Unit> units = new ArrayList<>();
  Trees trees;
  Elements elements;
  Types types;

  private final Map<Source, List<Diagnostic<?>>> errors = new HashMap<>();
  /** javac wraps the files that it is given, so they are known again only by their addresses. */
  private final Map<URI, Source> offered = new HashMap<>();
  private final Runnable onProgress;
  private JavacTask task;
  private Source current;

  Compilation(Runnable onProgress) {
    this.onProgress = onProgress;
  }

  SourceObject offer(Source source, String className) {
    SourceObject file = new SourceObject(source, className);
    offered.put(file.toUri(), source);
    return file;
  }

  void parse(JavacTask given) throws IOException {
    task = given;
    task.setLocale(Locale.ROOT);
    task.addTaskListener(this);
    trees = Trees.instance(task);
    task.parse();
  }

  void analyze() throws IOException {
    try {
      task.analyze();
    } catch (IllegalStateException error) {
      throw new Refusal("javac itself failed" + (current == null ? "" : " on " + current.file)
          + " (" + error.getCause() + "). Try another JDK, or add the file to \"exclude\".");
    }
    elements = task.getElements();
    types = task.getTypes();
  }

  boolean hasErrors() {
    return !errors.isEmpty();
  }

  List<Diagnostic<?>> errorsIn(Source source) {
    return errors.getOrDefault(source, List.of());
  }

  @Override
  public void report(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (diagnostic.getKind() == Diagnostic.Kind.ERROR && diagnostic.getSource() != null) {
      Source source = offered.get(diagnostic.getSource().toUri());
      errors.computeIfAbsent(source, ignored -> new ArrayList<>()).add(diagnostic);
    }
  }

  @Override
  public void started(TaskEvent event) {
    if (event.getSourceFile() != null) {
      current = offered.get(event.getSourceFile().toUri());
    }
    onProgress.run();
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.PARSE) {
      units.add(new Unit(current, event.getCompilationUnit(), trees.getSourcePositions()));
    }
  }
}
