package helper;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.PackageTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;

/** Visits each name that is written in a file, with the name of the class or method around it. */
final class NameScanner extends TreePathScanner<Void, String> {
  private static final Set<String> KEYWORDS = Set.of("this", "super", "class", "<init>", "*");

  private final Compilation compilation;
  private final Unit unit;
  private final Facts facts;
  private final Binder binder;

  NameScanner(Compilation compilation, Unit unit, Facts facts, Binder binder) {
    this.compilation = compilation;
    this.unit = unit;
    this.facts = facts;
    this.binder = binder;
  }

  /** A constructor goes by the name of its class. */
  static String nameOf(MethodTree method, TreePath path) {
    return method.getName().contentEquals("<init>")
        ? ((ClassTree) path.getParentPath().getLeaf()).getSimpleName().toString()
        : method.getName().toString();
  }

  void run() {
    TreePath top = new TreePath(unit.tree);
    // The annotations of a package stand above the imports that they need.
    unit.tree.getImports().forEach(one -> binder.readImport(new TreePath(top, one)));
    scan(top, null);
  }

  private static String inside(String container, String name) {
    return container == null ? name : container + "." + name;
  }

  @Override
  public Void visitPackage(PackageTree tree, String container) {
    return scan(tree.getAnnotations(), container);
  }

  @Override
  public Void visitImport(ImportTree tree, String container) {
    return null;
  }

  @Override
  public Void visitClass(ClassTree tree, String container) {
    String name = tree.getSimpleName().toString();
    boolean isNamed = !name.isEmpty() && unit.nameAt(tree) >= 0;
    return super.visitClass(tree, isNamed ? inside(container, name) : container);
  }

  @Override
  public Void visitMethod(MethodTree tree, String container) {
    return unit.isWritten(tree)
        ? super.visitMethod(tree, inside(container, nameOf(tree, getCurrentPath()))) : null;
  }

  @Override
  public Void visitVariable(VariableTree tree, String container) {
    binder.readVariable(getCurrentPath());
    scan(unit.annotationsOf(tree), container);
    return super.visitVariable(tree, container);
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, String container) {
    return use(tree.getName(), container);
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, String container) {
    super.visitMemberSelect(tree, container);
    return use(tree.getIdentifier(), container);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, String container) {
    super.visitMemberReference(tree, container);
    return use(tree.getName(), container);
  }

  private Void use(Name written, String container) {
    TreePath path = getCurrentPath();
    String name = written.toString();
    int position = KEYWORDS.contains(name) ? -1 : unit.useAt(path.getLeaf(), name);
    if (position >= 0 && !facts.hasUse(position)) {
      Site site = new Site(path, name, position, container);
      facts.use(position, container, roleOf(site), binder.bind(site));
    }
    return null;
  }

  private String roleOf(Site site) {
    if (site.call() != null || site.creation() != null) {
      return "call";
    }
    TreePath whole = site.whole();
    Tree part = whole.getLeaf();
    Tree parent = whole.getParentPath().getLeaf();
    if (parent instanceof ClassTree type
        && (type.getExtendsClause() == part || type.getImplementsClause().contains(part))) {
      return "inherit";
    }
    boolean isWritten = switch (parent.getKind()) {
      case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT -> true;
      case ASSIGNMENT -> ((AssignmentTree) parent).getVariable() == part;
      default -> parent instanceof CompoundAssignmentTree one && one.getVariable() == part;
    };
    Element element = compilation.trees.getElement(site.path());
    boolean isType = element instanceof TypeParameterElement
        || element instanceof TypeElement && !Binder.isMissing(element);
    // Before a dot, a class is read for its member.
    return isWritten ? "write" : isType && !(parent instanceof MemberSelectTree) ? "type" : "read";
  }
}
