package helper;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModuleTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.TreeScanner;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.lang.model.element.Modifier;

/** What the shrinker cuts a file by. */
final class Outline {
  /** It ends a method whatever its result is, and names nothing that must be imported. */
  private static final String STAND_IN = "throw null;";

  private final Unit unit;
  private final Source source;

  private Outline(Unit unit) {
    this.unit = unit;
    source = unit.source;
  }

  /** A file that does not parse has no statements. */
  static Map<String, Object> of(Compilation compilation, Source source) {
    Outline outline = new Outline(compilation.units.get(0));
    boolean isParsed = source.problems.isEmpty() && compilation.errorsIn(source).isEmpty();
    String shape = isParsed ? outline.shape() : source.text;
    return Map.of("definitions", isParsed ? outline.definitions() : List.of(),
        "statements", isParsed ? outline.statements() : List.of(), "hasMisplaced", false,
        "shape", UUID.nameUUIDFromBytes(shape.getBytes(StandardCharsets.UTF_8)).toString());
  }

  private String shape() {
    StringBuilder kinds = new StringBuilder();
    new TreeScanner<Void, Void>() {
      @Override
      public Void scan(Tree tree, Void nothing) {
        kinds.append(tree == null ? "" : tree.getKind().asInterface()).append('(');
        super.scan(tree, nothing);
        kinds.append(')');
        return null;
      }
    }.scan(unit.tree, null);
    return kinds.toString();
  }

  private List<Object> definitions() {
    List<Object> found = new ArrayList<>();
    new TreePathScanner<Void, String>() {
      private String add(Tree tree, String prefix, CharSequence name, String kind) {
        found.add(Map.of("name", prefix + name, "kind", kind, "line", source.line(unit.start(tree)),
            "endLine", source.line(Math.max(unit.start(tree), unit.end(tree) - 1))));
        return prefix + name + ".";
      }

      @Override
      public Void visitClass(ClassTree tree, String prefix) {
        boolean isNamed = tree.getSimpleName().length() > 0 && unit.nameAt(tree) >= 0;
        return super.visitClass(tree,
            isNamed ? add(tree, prefix, tree.getSimpleName(), "class") : prefix);
      }

      @Override
      public Void visitMethod(MethodTree tree, String prefix) {
        return super.visitMethod(tree,
            add(tree, prefix, NameScanner.nameOf(tree, getCurrentPath()), "function"));
      }
    }.scan(unit.tree, "");
    return found;
  }

  private List<Map<String, Object>> statements() {
    List<Tree> top = new ArrayList<>(unit.tree.getImports());
    for (Tree tree : unit.tree.getTypeDecls()) {
      boolean isImplicit = tree instanceof ClassTree type && unit.nameAt(type) < 0;
      top.addAll(isImplicit ? ((ClassTree) tree).getMembers() : List.of(tree));
    }
    if (unit.tree.getModule() != null && !top.contains(unit.tree.getModule())) {
      top.add(unit.tree.getModule());
    }
    return listOf(top, false);
  }

  /** With `mustEnd`, the last one may be what ends a method that has a result. */
  private List<Map<String, Object>> listOf(List<? extends Tree> trees, boolean mustEnd) {
    List<Map<String, Object>> list = new ArrayList<>();
    List<? extends Tree> written = trees.stream().filter(unit::isWritten)
        .sorted(Comparator.comparingInt(unit::start)).toList();
    for (int at = 0; at < written.size(); at++) {
      Tree tree = written.get(at);
      // In `int a, b;` both variables start at the type.
      if (at + 1 < written.size() && unit.start(written.get(at + 1)) < unit.end(tree)) {
        continue;
      }
      boolean isEnding = mustEnd && at == written.size() - 1;
      boolean hasComma = tree instanceof VariableTree && source.text.startsWith(",", unit.end(tree));
      Map<String, Object> one = new HashMap<>(Map.of("start", source.byteOffset(unit.start(tree)),
          "end", source.byteOffset(unit.end(tree) + (hasComma ? 1 : 0)),
          "blocks", blocksIn(tree, isEnding)));
      if (tree.getKind() == Tree.Kind.RETURN || isEnding && !(tree instanceof CaseTree)) {
        one.put("standIn", STAND_IN);
      }
      list.add(one);
    }
    return list;
  }

  private List<Object> blocksIn(Tree outer, boolean isEnding) {
    List<Object> blocks = new ArrayList<>();
    new TreeScanner<Void, Boolean>() {
      private Void add(List<? extends Tree> trees, boolean mustEnd) {
        List<Map<String, Object>> list = listOf(trees, mustEnd);
        if (!list.isEmpty()) {
          blocks.add(list);
        }
        return null;
      }

      @Override
      public Void visitModule(ModuleTree tree, Boolean mustEnd) {
        return add(tree.getDirectives(), false);
      }

      @Override
      public Void visitClass(ClassTree tree, Boolean mustEnd) {
        return add(tree.getMembers().stream().filter(one -> tree.getKind() != Tree.Kind.RECORD
            || !(one instanceof VariableTree field)
            || field.getModifiers().getFlags().contains(Modifier.STATIC)).toList(), false);
      }

      @Override
      public Void visitMethod(MethodTree tree, Boolean mustEnd) {
        Tree result = tree.getReturnType();
        return scan(tree.getBody(), result != null && !result.toString().equals("void"));
      }

      @Override
      public Void visitBlock(BlockTree tree, Boolean mustEnd) {
        return add(tree.getStatements(), mustEnd);
      }

      @Override
      public Void visitSwitch(SwitchTree tree, Boolean mustEnd) {
        return add(tree.getCases(), mustEnd);
      }

      @Override
      public Void visitSwitchExpression(SwitchExpressionTree tree, Boolean mustEnd) {
        return add(tree.getCases(), true);
      }

      @Override
      public Void visitCase(CaseTree tree, Boolean mustEnd) {
        return tree.getStatements() == null
            ? scan(tree.getBody(), mustEnd) : add(tree.getStatements(), mustEnd);
      }
    }.scan(outer, isEnding);
    return blocks;
  }
}
