package helper;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A file's tree, and where its parts and names are written. */
final class Unit {
  final Source source;
  final CompilationUnitTree tree;

  private final SourcePositions positions;
  private final Map<Tree, List<Tree>> annotations = new HashMap<>();

  Unit(Source source, CompilationUnitTree tree, SourcePositions positions) {
    this.source = source;
    this.tree = tree;
    this.positions = positions;
    if (source.text.contains("record")) {
      new TreeScanner<Void, Void>() {
        @Override
        public Void visitClass(ClassTree type, Void nothing) {
          for (Tree member : type.getMembers()) {
            if (type.getKind() == Tree.Kind.RECORD && member instanceof VariableTree field) {
              annotations.put(field, List.copyOf(field.getModifiers().getAnnotations()));
            }
          }
          return super.visitClass(type, nothing);
        }
      }.scan(tree, null);
    }
  }

  /** Those of a record's component. javac takes off the tree the ones that are not for fields. */
  List<Tree> annotationsOf(VariableTree field) {
    return annotations.getOrDefault(field, List.of());
  }

  int start(Tree part) {
    return (int) positions.getStartPosition(tree, part);
  }

  /** It is negative for a tree that the compiler has made up. */
  int end(Tree part) {
    return (int) positions.getEndPosition(tree, part);
  }

  boolean isWritten(Tree part) {
    return part != null && start(part) >= 0 && end(part) > start(part);
  }

  /** Where the name of an identifier, a selection or a method reference is written, or -1. */
  int useAt(Tree part, String name) {
    if (part instanceof IdentifierTree) {
      return isWritten(part) ? source.words().first(name, start(part), start(part) + 1) : -1;
    }
    Tree before = part instanceof MemberSelectTree select
        ? select.getExpression() : ((MemberReferenceTree) part).getQualifierExpression();
    return end(before) < 0 ? -1 : source.words().last(name, end(before), end(part));
  }

  /** Each name of `a.b.c`, from the left. A star has no position. */
  List<Site> partsOf(TreePath name) {
    List<Site> parts = new ArrayList<>();
    for (TreePath path = name; path != null; path = parts.get(0).receiver()) {
      String word = Site.of(path).name();
      parts.add(0, new Site(path, word, useAt(path.getLeaf(), word), null));
    }
    return parts;
  }

  /** The trees of JDK 17 have no method to ask this. */
  boolean importsModule(ImportTree one) {
    return source.words().first("module", start(one), start(one.getQualifiedIdentifier())) >= 0;
  }

  int nameAt(ClassTree type) {
    int from = Math.max(start(type), end(type.getModifiers()));
    // A file of bare methods has a class that is not written, and that starts with a member.
    boolean isImplicit = !type.getMembers().isEmpty()
        && type.getMembers().stream().anyMatch(one -> isWritten(one) && start(one) <= start(type));
    return isImplicit ? -1 : source.words().first(type.getSimpleName().toString(), from, end(type));
  }

  int nameAt(TypeParameterTree parameter) {
    int from = start(parameter);
    for (Tree annotation : parameter.getAnnotations()) {
      from = Math.max(from, end(annotation));
    }
    return source.words().first(parameter.getName().toString(), from, Integer.MAX_VALUE);
  }

  int nameAt(MethodTree method, String name) {
    List<Tree> after = new ArrayList<>(method.getParameters());
    after.addAll(method.getThrows());
    after.add(method.getReceiverParameter());
    after.add(method.getBody());
    after.add(method.getDefaultValue());
    return isWritten(method) ? lastBefore(name, method, after) : -1;
  }

  int nameAt(VariableTree variable) {
    String name = variable.getName().toString();
    if (isEnumConstant(variable)) {
      int from = Math.max(start(variable), end(variable.getModifiers()));
      return source.words().first(name, from, end(variable));
    }
    Tree value = variable.getInitializer();
    return lastBefore(name, variable, value == null ? List.of() : List.of(value));
  }

  /** Its value is a `new` that is not written. */
  boolean isEnumConstant(VariableTree variable) {
    return variable.getInitializer() instanceof NewClassTree made
        && made.getEnclosingExpression() == null
        && source.words().first("new", start(made), start(made) + 1) < 0;
  }

  private int lastBefore(String name, Tree declaration, List<Tree> after) {
    int from = start(declaration);
    int to = end(declaration);
    for (Tree part : after) {
      if (part != null && start(part) > from) {
        to = Math.min(to, start(part));
      }
    }
    return source.words().last(name, from, to);
  }
}
