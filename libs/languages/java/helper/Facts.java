package helper;

import helper.Declarations.Declaration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.tools.Diagnostic;

/** What is said of one file, in the form of the bridge's FileFacts. */
final class Facts {
  /** Either a word such as "external", or targets. `via` is where an import names them, or -1. */
  record Answer(String word, List<Declaration> targets, int via) {
    static final Answer EXTERNAL = of("external");

    static Answer of(String word) {
      return new Answer(word, List.of(), -1);
    }

    static Answer of(Declaration target) {
      return target == null ? EXTERNAL : new Answer(null, List.of(target), -1);
    }
  }

  private final Source source;
  private final boolean wantsNames;
  private final Set<Object> mentions = new LinkedHashSet<>();
  private final List<Object> definitions = new ArrayList<>();
  private final Map<Answer, Integer> numbers = new HashMap<>();
  private final List<Object> answers = new ArrayList<>();
  private final Map<Integer, Object> uses = new LinkedHashMap<>();
  private final Map<List<String>, Object> gaps = new LinkedHashMap<>();
  private final List<Object> errors = new ArrayList<>();

  Facts(Source source, boolean wantsNames) {
    this.source = source;
    this.wantsNames = wantsNames;
  }

  /** javac shares and copies some trees, so a name may be met twice. The first time counts. */
  boolean hasUse(int position) {
    return uses.containsKey(position);
  }

  void mention(Source target, int position, String container, String provenance) {
    if (target != source) {
      mentions.add(Output.row(target.file, source.line(position), container, provenance));
    }
  }

  void use(int position, String container, String role, Answer answer) {
    for (Declaration target : answer.targets) {
      mention(target.source(), position, container,
          role.equals("import") ? "module-import" : "reference");
    }
    int line = source.line(position);
    uses.put(position, !wantsNames ? null : Output.row(line, source.column(position),
        source.words().at(position), container, role, numbers.computeIfAbsent(answer, this::add)));
  }

  private int add(Answer answer) {
    List<Object> via = answer.via < 0 ? List.of() : List.of(Output.row(
        source.line(answer.via), source.column(answer.via), source.words().at(answer.via)));
    answers.add(answer.word != null ? answer.word
        : Map.of("targets", answer.targets.stream().map(Declaration::target).toList(), "via", via));
    return answers.size() - 1;
  }

  void define(Declaration one, Hierarchy hierarchy, Declarations declarations) {
    int position = one.position();
    List<List<Object>> bases = hierarchy.overriddenBy(one.element()).stream()
        .map(declarations::find).filter(Objects::nonNull).map(Declaration::target).toList();
    definitions.add(Output.row(source.line(position), source.column(position),
        source.words().at(position), one.name(), one.kind(), one.isLocal(), bases));
  }

  /** Something that is not found, once for each kind and name. See gaps.ts. */
  void gap(String kind, String name, int position) {
    gaps.putIfAbsent(List.of(kind, name), Output.row(kind, name, source.line(position)));
  }

  void error(int position, String message) {
    errors.add(Output.row(source.byteOffset(position), message));
  }

  void addErrors(List<Diagnostic<?>> diagnostics, boolean wantsAll) {
    if (wantsAll && source.header.packageName.isEmpty()) {
      // javac lets a file lose its package and stay in that folder, but other tools do not.
      errors.add(Output.row(-1, "the file has no package"));
    }
    for (Diagnostic<?> one : diagnostics) {
      int position = (int) one.getPosition();
      if (one.getCode().equals("compiler.err.package.in.other.module")) {
        gap("taken", source.header.packageName, position);
      }
      if (wantsAll) {
        // Later lines list what else is in scope, which any cut may change.
        String message = one.getMessage(Locale.ROOT);
        error(position, one.getCode().contains("cant.resolve")
            ? message.replaceAll("\\(.*|\\R\\s*location:.*", "").replaceAll("\\s+", " ")
            : message.lines().findFirst().orElse("").replaceAll("#\\d+", ""));
      }
    }
  }

  Map<String, Object> toJson() {
    return Map.of("file", source.file, "mentions", mentions, "gaps", gaps.values(),
        "errors", errors, "definitions", definitions, "answers", answers,
        "uses", wantsNames ? uses.values() : List.of());
  }
}
