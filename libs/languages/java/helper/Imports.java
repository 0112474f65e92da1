package helper;

import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;

/** What the imports of one file bring, or fail to. */
final class Imports {
  /** `name` is in full, without a star. `owner` is the class of a static one, if that is found. */
  record Import(String name, int position, boolean isStatic, TypeElement owner,
      List<Element> brought, boolean isFound) { }

  private final Compilation compilation;
  private final Hierarchy hierarchy;
  /** By the name that they end in, which may be a star. */
  private final Map<String, List<Import>> byName = new HashMap<>();

  Imports(Compilation compilation, Hierarchy hierarchy) {
    this.compilation = compilation;
    this.hierarchy = hierarchy;
  }

  Import add(ImportTree tree, Site last) {
    Element before = compilation.trees.getElement(last.receiver());
    TypeElement owner = before instanceof TypeElement type && !Binder.isMissing(type) ? type : null;
    Import added;
    if (last.name().equals("*")) {
      boolean isFound = owner != null
          || before instanceof PackageElement holder && !holder.getEnclosedElements().isEmpty();
      String name = Site.dotted(((MemberSelectTree) last.path().getLeaf()).getExpression());
      added = new Import(name, -1, tree.isStatic(), owner, List.of(), isFound);
    } else {
      List<Element> brought = tree.isStatic() ? staticMembers(owner, last.name()) : classAt(last.path());
      added = new Import(Site.dotted(last.path().getLeaf()), last.position(), tree.isStatic(),
          owner, brought, !brought.isEmpty());
    }
    byName.computeIfAbsent(last.name(), key -> new ArrayList<>()).add(added);
    return added;
  }

  private List<Element> classAt(TreePath path) {
    Element element = compilation.trees.getElement(path);
    return Binder.isMissing(element) ? List.of() : List.of(element);
  }

  private List<Element> staticMembers(TypeElement owner, String name) {
    return owner == null ? List.of() : hierarchy.membersNamed(owner, name).stream()
        .filter(one -> one.getModifiers().contains(Modifier.STATIC)).toList();
  }

  List<Import> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /** Where an import names this element, or -1. */
  int positionOf(String name, Element element) {
    for (Import one : named(name)) {
      if (one.brought.contains(element)) {
        return one.position;
      }
    }
    return -1;
  }

  /** The static imports that could bring a member of this name. */
  List<Import> staticFor(String name) {
    List<Import> all = new ArrayList<>(named(name));
    all.addAll(named("*"));
    return all.stream().filter(Import::isStatic).toList();
  }

  List<Element> membersNamed(String name) {
    return staticFor(name).stream()
        .flatMap(one -> staticMembers(one.owner, name).stream()).distinct().toList();
  }
}
