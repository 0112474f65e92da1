package helper;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.TreePath;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Which methods a call could mean, in code that javac could not check in full. */
final class Overloads {
  /** With `isOpen`, a class that is not found may have another. */
  record Choice(List<ExecutableElement> methods, boolean isOpen) {
    boolean isCertain() {
      return methods.size() == 1 && !isOpen;
    }
  }

  private final Compilation compilation;
  private final Hierarchy hierarchy;
  private final Imports imports;
  private final Doubts doubts;

  Overloads(Compilation compilation, Hierarchy hierarchy, Imports imports, Doubts doubts) {
    this.compilation = compilation;
    this.hierarchy = hierarchy;
    this.imports = imports;
    this.doubts = doubts;
  }

  Choice choose(Site site) {
    ExecutableElement chosen = chosenAt(site.path());
    if (site.receiver() == null && chosen != null && doubts.mayBeHidden(site.path(), chosen)) {
      return new Choice(List.of(chosen), true);
    }
    Choice all = chosen != null && chosen.getSimpleName().contentEquals("<init>")
        ? among(List.of((TypeElement) chosen.getEnclosingElement()), "<init>") : inSight(site);
    if (site.call() != null) {
      return narrow(all, chosen, Site.argumentsOf(site.call()));
    }
    boolean isTrusted = chosen != null && !doubts.hasGuessedTarget(site.path())
        && !Hierarchy.hasError(compilation.trees.getTypeMirror(site.path()));
    return isTrusted ? narrow(all, chosen, null) : all;
  }

  Choice constructorOf(TreePath creation) {
    NewClassTree made = (NewClassTree) creation.getLeaf();
    TypeMirror type = compilation.trees.getTypeMirror(new TreePath(creation, made.getIdentifier()));
    ExecutableElement chosen = calledBy(creation);
    return narrow(among(Hierarchy.classesOf(type), "<init>"), chosen, Site.argumentsOf(creation));
  }

  /** javac gives an anonymous class a constructor, which only calls the one of its base. */
  ExecutableElement calledBy(TreePath creation) {
    ClassTree body = ((NewClassTree) creation.getLeaf()).getClassBody();
    if (body == null) {
      return chosenAt(creation);
    }
    return body.getMembers().stream().findFirst().orElse(null) instanceof MethodTree made
        && made.getName().contentEquals("<init>") && made.getBody() != null
        && made.getBody().getStatements().get(0) instanceof ExpressionStatementTree first
        ? chosenAt(new TreePath(creation, first.getExpression())) : null;
  }

  boolean hasUncertainResult(Site site) {
    Choice choice = choose(site);
    if (choice.isOpen || choice.methods.stream()
        .map(one -> one.getReturnType().toString()).distinct().count() > 1) {
      return true;
    }
    boolean isInferred = choice.methods.stream().anyMatch(one -> !one.getTypeParameters().isEmpty());
    return isInferred && Site.argumentsOf(site.call()).stream().anyMatch(one -> doubts.isGuessed(one)
        || Hierarchy.hasError(compilation.trees.getTypeMirror(one)));
  }

  private ExecutableElement chosenAt(TreePath path) {
    return compilation.trees.getElement(path) instanceof ExecutableElement one && !Binder.isMissing(one)
        ? one : null;
  }

  private Choice inSight(Site site) {
    if (site.receiver() != null) {
      return among(Hierarchy.classesOf(compilation.trees.getTypeMirror(site.receiver())), site.name());
    }
    // The nearest class that has a method of this name hides all others.
    for (TreePath outer = site.path(); outer != null; outer = outer.getParentPath()) {
      if (outer.getLeaf() instanceof ClassTree
          && compilation.trees.getElement(outer) instanceof TypeElement type) {
        Choice own = among(List.of(type), site.name());
        if (!own.methods.isEmpty() || own.isOpen) {
          return own;
        }
      }
    }
    boolean isOpen = imports.staticFor(site.name()).stream()
        .anyMatch(one -> one.owner() == null || !hierarchy.isComplete(one.owner()));
    return new Choice(ElementFilter.methodsIn(imports.membersNamed(site.name())), isOpen);
  }

  private Choice among(List<TypeElement> classes, String name) {
    List<ExecutableElement> methods = classes.stream()
        .flatMap(type -> hierarchy.membersNamed(type, name).stream()).distinct()
        .filter(ExecutableElement.class::isInstance).map(ExecutableElement.class::cast).toList();
    return new Choice(methods,
        !name.equals("<init>") && !classes.stream().allMatch(hierarchy::isComplete));
  }

  /** There are no `arguments` for a method reference. */
  private Choice narrow(Choice all, ExecutableElement chosen, List<TreePath> arguments) {
    List<ExecutableElement> fitting = all.methods.stream()
        .filter(one -> arguments == null || takes(one, arguments.size())).toList();
    if (chosen == null) {
      return new Choice(fitting, all.isOpen);
    }
    if (arguments != null && isExact(chosen, arguments)) {
      return new Choice(List.of(chosen), false);
    }
    boolean isUnclear = fitting.size() > 1
        && (arguments != null && arguments.stream().anyMatch(doubts::isUnclear)
            || fitting.stream().flatMap(one -> one.getParameters().stream())
                .map(Element::asType).anyMatch(Hierarchy::hasError));
    return new Choice(isUnclear ? fitting : List.of(chosen), all.isOpen);
  }

  private static boolean takes(ExecutableElement method, int count) {
    int declared = method.getParameters().size();
    return count == declared || method.isVarArgs() && count >= declared - 1;
  }

  /** No overload can be more specific than one that has the very types of the arguments. */
  private boolean isExact(ExecutableElement method, List<TreePath> arguments) {
    if (arguments.size() != method.getParameters().size()) {
      return false;
    }
    for (int at = 0; at < arguments.size(); at++) {
      TreePath argument = arguments.get(at);
      TypeMirror given = compilation.trees.getTypeMirror(argument);
      TypeMirror wanted = method.getParameters().get(at).asType();
      boolean isFunction = switch (argument.getLeaf().getKind()) {
        case LAMBDA_EXPRESSION, MEMBER_REFERENCE -> true;
        default -> false;
      };
      if (isFunction || Hierarchy.hasError(given) || Hierarchy.hasError(wanted)
          || given.getKind() == TypeKind.NONE || doubts.isGuessed(argument)
          || !compilation.types.isSameType(given, wanted)) {
        return false;
      }
    }
    return true;
  }
}
