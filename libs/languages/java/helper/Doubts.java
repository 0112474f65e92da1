package helper;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * Tells where javac has only guessed a type. Past a class that is not found it goes on with
 * whichever overload comes first, and so with that one's result.
 */
final class Doubts {
  private final Compilation compilation;
  private final Unit unit;
  private final Hierarchy hierarchy;
  private final Overloads overloads;
  private final Set<Element> variables = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Tree, Boolean> guessed = new IdentityHashMap<>();

  Doubts(Compilation compilation, Unit unit, Hierarchy hierarchy, Imports imports) {
    this.compilation = compilation;
    this.unit = unit;
    this.hierarchy = hierarchy;
    overloads = new Overloads(compilation, hierarchy, imports, this);
  }

  Overloads overloads() {
    return overloads;
  }

  /** A variable with no written type is as uncertain as what it takes its type from. */
  void readVariable(TreePath path) {
    VariableTree variable = (VariableTree) path.getLeaf();
    if (unit.isWritten(variable.getType())) {
      return;
    }
    TreePath parent = path.getParentPath();
    boolean isUncertain = parent.getLeaf() instanceof LambdaExpressionTree ? hasGuessedTarget(parent)
        : parent.getLeaf() instanceof EnhancedForLoopTree loop
        ? isGuessed(parent, loop.getExpression()) : isGuessed(path, variable.getInitializer());
    if (isUncertain) {
      variables.add(compilation.trees.getElement(path));
    }
  }

  /** Whether a lambda or a method reference is handed to what may be the wrong overload. */
  boolean hasGuessedTarget(TreePath function) {
    TreePath outer = function.getParentPath();
    if (outer.getLeaf() instanceof MethodInvocationTree call) {
      Site site = Site.of(new TreePath(outer, call.getMethodSelect()));
      return isGuessed(site.receiver()) || !overloads.choose(site).isCertain();
    }
    return outer.getLeaf() instanceof NewClassTree && !overloads.constructorOf(outer).isCertain();
  }

  private boolean isGuessed(TreePath parent, Tree tree) {
    return tree != null && isGuessed(new TreePath(parent, tree));
  }

  boolean isGuessed(TreePath path) {
    if (path == null) {
      return false;
    }
    Boolean known = guessed.get(path.getLeaf());
    if (known == null) {
      known = findGuess(path);
      guessed.put(path.getLeaf(), known);
    }
    return known;
  }

  private boolean findGuess(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof MethodInvocationTree call) {
      Site site = Site.of(new TreePath(path, call.getMethodSelect()));
      return isGuessed(site.receiver()) || overloads.hasUncertainResult(site);
    }
    if (tree instanceof ConditionalExpressionTree choice) {
      return isGuessed(path, choice.getTrueExpression())
          || isGuessed(path, choice.getFalseExpression());
    }
    if (tree instanceof IdentifierTree) {
      return variables.contains(compilation.trees.getElement(path));
    }
    return isGuessed(path, tree instanceof ParenthesizedTree one ? one.getExpression()
        : tree instanceof MemberSelectTree select ? select.getExpression()
        : tree instanceof ArrayAccessTree access ? access.getExpression() : null);
  }

  /** Whether it cannot be told which parameters this argument fits. */
  boolean isUnclear(TreePath argument) {
    Tree tree = argument.getLeaf();
    if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
      return holdsError(argument);
    }
    var type = compilation.trees.getTypeMirror(argument);
    List<TypeElement> classes = Hierarchy.classesOf(type);
    return Hierarchy.hasError(type) || isGuessed(argument)
        || !classes.stream().allMatch(hierarchy::isComplete);
  }

  private boolean holdsError(TreePath function) {
    return Boolean.TRUE.equals(new TreePathScanner<Boolean, Void>() {
      @Override
      public Boolean reduce(Boolean left, Boolean right) {
        return Boolean.TRUE.equals(left) || Boolean.TRUE.equals(right);
      }

      @Override
      public Boolean visitIdentifier(IdentifierTree tree, Void nothing) {
        return Hierarchy.hasError(compilation.trees.getTypeMirror(getCurrentPath()));
      }

      @Override
      public Boolean visitMethodInvocation(MethodInvocationTree tree, Void nothing) {
        return Hierarchy.hasError(compilation.trees.getTypeMirror(getCurrentPath()))
            || Boolean.TRUE.equals(super.visitMethodInvocation(tree, nothing));
      }
    }.scan(function, null));
  }

  /** Whether a class between a bare name and the member that it was bound to has an unseen base. */
  boolean mayBeHidden(TreePath name, Element member) {
    for (TreePath outer = name; outer != null; outer = outer.getParentPath()) {
      if (outer.getLeaf() instanceof ClassTree
          && compilation.trees.getElement(outer) instanceof TypeElement type) {
        if (member != null && hierarchy.inherits(type, member.getEnclosingElement())) {
          return false;
        }
        if (!hierarchy.isComplete(type)) {
          return true;
        }
      }
    }
    return false;
  }
}
