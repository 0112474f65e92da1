package helper;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Where each element of a compilation is declared. */
final class Declarations {
  /** `name` has the classes and methods around it. A position of -1 stands for the file. */
  record Declaration(
      Source source, int position, String name, String kind, boolean isLocal, Element element) {
    List<Object> target() {
      return position < 0 ? Output.row(source.file, 0, 0)
          : Output.row(source.file, source.line(position), source.column(position));
    }
  }

  /** What is around a declaration. */
  private record Scope(String name, boolean isLocal) {
    String qualify(String inner) {
      return name.isEmpty() ? inner : name + "." + inner;
    }

    Scope local() {
      return new Scope(name, true);
    }
  }

  private final Compilation compilation;
  private final Map<Element, Declaration> byElement = new IdentityHashMap<>();
  private final Map<Element, List<Element>> methods = new IdentityHashMap<>();
  private final Map<Unit, Map<Integer, Declaration>> byUnit = new HashMap<>();

  Declarations(Compilation compilation) {
    this.compilation = compilation;
  }

  List<Declaration> of(Unit unit) {
    catchUp();
    return new ArrayList<>(byUnit.get(unit).values());
  }

  /** With those that javac drops as twins, since it takes an absent class for any other. */
  List<Element> methodsIn(TypeElement type) {
    catchUp();
    return methods.getOrDefault(type, List.of());
  }

  /** Where a name for this element leads, or null if that is outside the fixture. */
  Declaration find(Element element) {
    catchUp();
    Declaration found = byElement.get(element);
    if (found != null || !(element.getEnclosingElement() instanceof TypeElement owner)) {
      return found;
    }
    // What the compiler adds to a class, such as `values()`, leads to that class.
    Declaration around = byElement.get(owner);
    if (around != null && owner.getKind() == ElementKind.RECORD
        && element instanceof ExecutableElement method && method.getParameters().isEmpty()) {
      for (Element field : ElementFilter.fieldsIn(owner.getEnclosedElements())) {
        if (field.getSimpleName().equals(method.getSimpleName()) && isComponent(owner, field)) {
          return byElement.getOrDefault(field, around);
        }
      }
    }
    return around;
  }

  private static boolean isComponent(TypeElement owner, Element field) {
    return owner.getRecordComponents().stream()
        .anyMatch(one -> one.getSimpleName().equals(field.getSimpleName()));
  }

  /** javac loads a file when it is first needed, which may be while we ask. */
  private void catchUp() {
    while (byUnit.size() < compilation.units.size()) {
      Unit unit = compilation.units.get(byUnit.size());
      byUnit.put(unit, new HashMap<>());
      new Scanner(unit).scan(unit.tree, new Scope("", false));
    }
  }

  private final class Scanner extends TreePathScanner<Void, Scope> {
    private final Unit unit;
    private final boolean isParsed;

    Scanner(Unit unit) {
      this.unit = unit;
      isParsed = unit.source.problems.isEmpty();
    }

    private Element element() {
      return compilation.trees.getElement(getCurrentPath());
    }

    /** The parameters of a compact constructor are written once, as the record's components. */
    private void add(int position, String name, String kind, Scope scope) {
      Element element = element();
      if (position >= 0 && element != null) {
        byElement.put(element, byUnit.get(unit).computeIfAbsent(position, key -> new Declaration(
            unit.source, position, scope.qualify(name), kind, scope.isLocal, element)));
      }
    }

    @Override
    public Void visitClass(ClassTree tree, Scope scope) {
      String name = tree.getSimpleName().toString();
      int position = name.isEmpty() || !isParsed ? -1 : unit.nameAt(tree);
      if (position < 0) {
        byElement.put(element(), new Declaration(unit.source, -1, "", "module", false, null));
        return super.visitClass(tree, name.isEmpty() ? scope.local() : scope);
      }
      add(position, name, "class", scope);
      Scope inner = new Scope(scope.qualify(name), scope.isLocal);
      if (tree.getKind() == Tree.Kind.RECORD) {
        scan(tree.getMembers().stream().filter(one -> one instanceof VariableTree).toList(), inner);
      }
      return super.visitClass(tree, inner);
    }

    @Override
    public Void visitMethod(MethodTree tree, Scope scope) {
      String name = NameScanner.nameOf(tree, getCurrentPath());
      int position = isParsed ? unit.nameAt(tree, name) : -1;
      if (position < 0) {
        return null;
      }
      add(position, name, "method", scope);
      if (element() instanceof ExecutableElement method) {
        methods.computeIfAbsent(method.getEnclosingElement(), key -> new ArrayList<>()).add(method);
      }
      return super.visitMethod(tree, new Scope(scope.qualify(name), true));
    }

    @Override
    public Void visitVariable(VariableTree tree, Scope scope) {
      Element element = element();
      if (element != null && isParsed) {
        String kind = element.getKind().isField() ? "field"
            : element.getKind() == ElementKind.PARAMETER ? "parameter" : "variable";
        add(positionOf(tree, element), tree.getName().toString(), kind, scope);
      }
      return super.visitVariable(tree, scope.local());
    }

    private int positionOf(VariableTree tree, Element element) {
      int position = unit.nameAt(tree);
      boolean mayBeComponent = position < 0 && unit.end(tree) < 0
          && (element.getKind() == ElementKind.FIELD || element.getKind() == ElementKind.PARAMETER);
      if (!mayBeComponent) {
        return position;
      }
      int from = Math.max(unit.start(tree), unit.end(tree.getType()));
      return unit.source.words().first(tree.getName().toString(), from, Integer.MAX_VALUE);
    }

    @Override
    public Void visitTypeParameter(TypeParameterTree tree, Scope scope) {
      if (isParsed) {
        add(unit.nameAt(tree), tree.getName().toString(), "type", scope.local());
      }
      return super.visitTypeParameter(tree, scope);
    }

    @Override
    public Void visitBlock(BlockTree tree, Scope scope) {
      return super.visitBlock(tree, scope.local());
    }

    @Override
    public Void visitLambdaExpression(LambdaExpressionTree tree, Scope scope) {
      return super.visitLambdaExpression(tree, scope.local());
    }
  }
}
