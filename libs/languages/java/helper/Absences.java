package helper;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import helper.Facts.Answer;
import helper.Imports.Import;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Answers for the names that lead to no declaration, and notes what edges they may hide. */
final class Absences {
  /** By convention a package's names are in lower case, and a class's is not. */
  private static final Pattern QUALIFIED = Pattern.compile("(\\p{Ll}[^.]*\\.)+\\p{Lu}[^.]*");
  private static final Answer NAMESPACE = Answer.of("namespace");

  private final Compilation compilation;
  private final Facts facts;
  private final Fixture fixture;
  private final Hierarchy hierarchy;
  private final Imports imports;
  private final Doubts doubts;

  Absences(Compilation compilation, Facts facts, Fixture fixture, Hierarchy hierarchy,
      Imports imports, Doubts doubts) {
    this.compilation = compilation;
    this.facts = facts;
    this.fixture = fixture;
    this.hierarchy = hierarchy;
    this.imports = imports;
    this.doubts = doubts;
  }

  Answer unknown(Site site, String gap, String reason) {
    facts.gap(gap, site.name(), site.position());
    return Answer.of(reason);
  }

  private boolean isOurs(Import one) {
    return fixture.looksLocal(one.name()) || one.position() < 0 && fixture.declares(one.name());
  }

  /** A part of an import that is a package, or is not found. */
  Answer ofImportPart(Site part, Import whole) {
    if (!whole.isFound()) {
      facts.gap(isOurs(whole) ? "local" : "library", whole.name(), part.position());
    }
    return ofQualifiedPart(part, isOurs(whole));
  }

  private Answer ofQualifiedPart(Site part, boolean isOurs) {
    if (!isOurs) {
      return Answer.EXTERNAL;
    }
    return fixture.hasPackage(Site.dotted(part.path().getLeaf()))
        ? NAMESPACE : Answer.of("unresolved");
  }

  /** javac takes any name for a package that it does not find and that two more names follow. */
  Answer ofPackage(Site site) {
    TreePath next = site.path();
    while (element(next) instanceof PackageElement
        && next.getParentPath().getLeaf() instanceof MemberSelectTree) {
      next = next.getParentPath();
    }
    Element end = element(next);
    if (Binder.isMissing(end) || end instanceof PackageElement) {
      return ofName(site);
    }
    return fixture.hasType(Site.dotted(next.getLeaf())) ? NAMESPACE : Answer.EXTERNAL;
  }

  Answer ofName(Site site) {
    String qualified = qualifiedAround(site);
    if (qualified != null) {
      boolean isOurs = fixture.looksLocal(qualified);
      facts.gap(isOurs ? "local" : "library", qualified, site.position());
      return ofQualifiedPart(site, isOurs);
    }
    TreePath owner = site.receiver() == null ? annotationAround(site) : ownerOf(site.receiver());
    if (owner != null) {
      return isOfLibrary(owner) ? Answer.EXTERNAL : unknown(site, "member", reasonFor(owner));
    }
    if (site.call() != null ? isFromLibrary(imports.staticFor(site.name()), site.name())
        : isFromLibrary(imports.named(site.name()), site.name())) {
      return Answer.EXTERNAL;
    }
    if (imports.named(site.name()).stream().anyMatch(one -> !one.isFound())) {
      return Answer.of("unresolved");
    }
    // The kinds of tree around the constant after "case" differ between JDKs.
    if (site.path().getParentPath().getLeaf().getKind().name().contains("CASE")) {
      return unknown(site, "member", "receiver");
    }
    if (isBeforeColons(site)) {
      return unknown(site, "unread", "unresolved");
    }
    if (doubts.mayBeHidden(site.path(), null)) {
      return unknown(site, "inherited", "base");
    }
    return imports.named("*").stream().allMatch(Import::isFound)
        ? unknown(site, "unbound", "unbound") : unknown(site, "inherited", "unresolved");
  }

  /** javac does not look into a method reference that is to be of a class which is not found. */
  private static boolean isBeforeColons(Site site) {
    for (Tree outer : site.path()) {
      if (outer instanceof MemberReferenceTree) {
        return true;
      }
    }
    return false;
  }

  /** Whether an import names it, and each one that could bring it is of an absent library. */
  private boolean isFromLibrary(List<Import> possible, String name) {
    List<Import> absent = possible.stream().filter(one -> !one.isFound()).toList();
    return absent.stream().noneMatch(this::isOurs) && imports.membersNamed(name).isEmpty()
        && absent.stream().anyMatch(one -> one.position() >= 0);
  }

  /** The full name of a class, such as `org.slf4j.Logger`, if the site is a part of one. */
  private String qualifiedAround(Site site) {
    String start = Site.dotted(site.path().getLeaf());
    TreePath first = site.path();
    while (first.getLeaf() instanceof MemberSelectTree select) {
      first = new TreePath(first, select.getExpression());
    }
    if (start == null || !(element(first) instanceof PackageElement)
        || !imports.named(Site.dotted(first.getLeaf())).isEmpty()) {
      return null;
    }
    TreePath last = site.path();
    while (last.getParentPath().getLeaf() instanceof MemberSelectTree) {
      last = last.getParentPath();
    }
    Matcher matcher = QUALIFIED.matcher(Site.dotted(last.getLeaf()));
    return matcher.lookingAt() && matcher.end() >= start.length() ? matcher.group() : null;
  }

  /** The annotation's class, if the site is the `name` of `@Tag(name = 1)`. */
  private static TreePath annotationAround(Site site) {
    TreePath pair = site.path().getParentPath();
    return pair.getLeaf() instanceof AssignmentTree one && one.getVariable() == site.path().getLeaf()
        && pair.getParentPath().getLeaf() instanceof AnnotationTree annotation
        ? new TreePath(pair.getParentPath(), annotation.getAnnotationType()) : null;
  }

  /** `super` stands for the name after `extends`. */
  private static TreePath ownerOf(TreePath receiver) {
    TreePath outer = receiver;
    while (outer != null && !(outer.getLeaf() instanceof ClassTree)) {
      outer = outer.getParentPath();
    }
    Tree base = outer == null ? null : ((ClassTree) outer.getLeaf()).getExtendsClause();
    if (base == null || !"super".equals(Site.dotted(receiver.getLeaf()))) {
      return receiver;
    }
    return new TreePath(outer, base instanceof ParameterizedTypeTree one ? one.getType() : base);
  }

  /** Whether this is a class of an absent library, or a variable that is declared as one. */
  private boolean isOfLibrary(TreePath owner) {
    String name = element(owner) instanceof VariableElement variable
        ? variable.asType().getKind() == TypeKind.ERROR ? variable.asType().toString() : null
        : Site.dotted(owner.getLeaf());
    if (name == null || Site.dotted(owner.getLeaf()) == null) {
      return false;
    }
    if (QUALIFIED.matcher(name).matches()) {
      return !fixture.looksLocal(name) && !(element(owner) instanceof VariableElement)
          && qualifiedAround(Site.of(owner)) != null;
    }
    return isFromLibrary(
        imports.named(name).stream().filter(one -> !one.isStatic()).toList(), name);
  }

  private String reasonFor(TreePath owner) {
    var classes = Hierarchy.classesOf(compilation.trees.getTypeMirror(owner));
    return classes.isEmpty() ? "unresolved"
        : classes.stream().allMatch(hierarchy::isComplete) ? "member" : "base";
  }

  private Element element(TreePath path) {
    return compilation.trees.getElement(path);
  }
}
