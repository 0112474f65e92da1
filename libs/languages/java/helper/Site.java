package helper;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.List;

/** A name where it is used: an identifier, a selection or a method reference. */
record Site(TreePath path, String name, int position, String container) {
  /** For a name that is only looked at, on the way to another. */
  static Site of(TreePath path) {
    Tree tree = path.getLeaf();
    CharSequence name = tree instanceof IdentifierTree one ? one.getName()
        : tree instanceof MemberSelectTree select ? select.getIdentifier()
        : ((MemberReferenceTree) tree).getName();
    return new Site(path, name.toString(), -1, null);
  }

  /** The text of `a.b.c`, or null if the tree is more than names and dots. */
  static String dotted(Tree tree) {
    if (tree instanceof MemberSelectTree select) {
      String start = dotted(select.getExpression());
      return start == null ? null : start + "." + select.getIdentifier();
    }
    return tree instanceof IdentifierTree one ? one.getName().toString() : null;
  }

  /** What stands before its dot or its colons, or null. */
  TreePath receiver() {
    Tree tree = path.getLeaf();
    Tree before = tree instanceof MemberSelectTree select ? select.getExpression()
        : tree instanceof MemberReferenceTree one ? one.getQualifierExpression() : null;
    return before == null ? null : new TreePath(path, before);
  }

  /** With the brackets, type arguments and annotations around it. */
  TreePath whole() {
    TreePath whole = path;
    while (true) {
      Tree parent = whole.getParentPath().getLeaf();
      if (!(parent instanceof ParenthesizedTree || parent instanceof AnnotatedTypeTree
          || parent instanceof ParameterizedTypeTree type && type.getType() == whole.getLeaf())) {
        return whole;
      }
      whole = whole.getParentPath();
    }
  }

  /** The call of the method that it names, or null. */
  TreePath call() {
    TreePath parent = path.getParentPath();
    return parent.getLeaf() instanceof MethodInvocationTree call
        && call.getMethodSelect() == path.getLeaf() ? parent : null;
  }

  /** The `new` of the class that it names, or null. */
  TreePath creation() {
    TreePath whole = whole();
    return whole.getParentPath().getLeaf() instanceof NewClassTree made
        && made.getIdentifier() == whole.getLeaf() ? whole.getParentPath() : null;
  }

  boolean namesMethod() {
    return call() != null || path.getLeaf() instanceof MemberReferenceTree;
  }

  static List<TreePath> argumentsOf(TreePath call) {
    List<? extends ExpressionTree> arguments = call.getLeaf() instanceof NewClassTree made
        ? made.getArguments() : ((MethodInvocationTree) call.getLeaf()).getArguments();
    return arguments.stream().map(one -> new TreePath(call, one)).toList();
  }
}
