package helper;

import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.util.TreePath;
import helper.Declarations.Declaration;
import helper.Facts.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** Gives each name of a file its answer: javac's, wherever that is more than a guess. */
final class Binder {
  private final Compilation compilation;
  private final Unit unit;
  private final Facts facts;
  private final Declarations declarations;
  private final Imports imports;
  private final Doubts doubts;
  private final Absences absences;

  Binder(Compilation compilation, Unit unit, Facts facts, Fixture fixture,
      Declarations declarations, Hierarchy hierarchy) {
    this.compilation = compilation;
    this.unit = unit;
    this.facts = facts;
    this.declarations = declarations;
    imports = new Imports(compilation, hierarchy);
    doubts = new Doubts(compilation, unit, hierarchy, imports);
    absences = new Absences(compilation, facts, fixture, hierarchy, imports, doubts);
  }

  /** javac makes up a class for a name that it does not find, and a method for one that it skips. */
  static boolean isMissing(Element element) {
    return element == null
        || element instanceof ExecutableElement && element.getSimpleName().length() == 0
        || element instanceof TypeElement && element.asType().getKind() != TypeKind.DECLARED;
  }

  void readImport(TreePath path) {
    ImportTree tree = (ImportTree) path.getLeaf();
    List<Site> parts = unit.partsOf(new TreePath(path, tree.getQualifiedIdentifier()));
    Site last = parts.get(parts.size() - 1);
    if (!(last.path().getLeaf() instanceof MemberSelectTree) || unit.importsModule(tree)) {
      parts.forEach(part -> use(part, Answer.EXTERNAL));
      return;
    }
    Imports.Import added = imports.add(tree, last);
    for (Site part : parts) {
      Element element = compilation.trees.getElement(part.path());
      if (part == last && added.isFound()) {
        use(part, answerFor(added.brought(), -1));
      } else if (part != last && element instanceof TypeElement && !isMissing(element)) {
        use(part, answerFor(List.of(element), -1));
      } else {
        use(part, absences.ofImportPart(part, added));
      }
    }
  }

  private void use(Site part, Answer answer) {
    if (part.position() >= 0) {
      facts.use(part.position(), null, "import", answer);
    }
  }

  void readVariable(TreePath path) {
    if (compilation.hasErrors()) {
      doubts.readVariable(path);
    }
  }

  Answer bind(Site site) {
    Element element = compilation.trees.getElement(site.path());
    if (element instanceof PackageElement) {
      return absences.ofPackage(site);
    }
    if (compilation.hasErrors()) {
      Answer doubted = doubt(site, element);
      if (doubted != null) {
        return doubted;
      }
    }
    if (isMissing(element)) {
      return absences.ofName(site);
    }
    List<Element> meant = new ArrayList<>(List.of(element));
    if (site.creation() != null) {
      meant.addAll(constructorsOf(site.creation()));
    }
    return answerFor(meant, viaOf(site, element));
  }

  /** A tool may lead from `new Box()` to the class, or to the constructor that is called. */
  private List<? extends Element> constructorsOf(TreePath creation) {
    Element called = doubts.overloads().calledBy(creation);
    return called != null && !compilation.hasErrors()
        ? List.of(called) : doubts.overloads().constructorOf(creation).methods();
  }

  /** It gives null where there is no reason to doubt javac. */
  private Answer doubt(Site site, Element element) {
    if (doubts.isGuessed(site.receiver())) {
      return absences.unknown(site, "member", "receiver");
    }
    if (!site.namesMethod()) {
      boolean isHidden = site.receiver() == null && element != null && element.getKind().isField()
          && declarations.find(element) != null && doubts.mayBeHidden(site.path(), element);
      return isHidden ? absences.unknown(site, "member", "base") : null;
    }
    Overloads.Choice choice = doubts.overloads().choose(site);
    if (choice.methods().isEmpty()) {
      return null;
    }
    Answer answer = answerFor(choice.methods(), viaOf(site, choice.methods().get(0)));
    if (choice.isCertain() || answer == Answer.EXTERNAL) {
      return answer;
    }
    Source home = answer.targets().get(0).source();
    boolean isInOneFile = !choice.isOpen() && choice.methods().stream().map(declarations::find)
        .allMatch(one -> one != null && one.source() == home);
    if (!isInOneFile) {
      return absences.unknown(site, "member", choice.isOpen() ? "base" : "unresolved");
    }
    facts.mention(home, site.position(), site.container(), "reference");
    return Answer.of("unresolved");
  }

  private int viaOf(Site site, Element element) {
    return site.receiver() == null ? imports.positionOf(site.name(), element) : -1;
  }

  private Answer answerFor(List<? extends Element> elements, int via) {
    List<Declaration> targets =
        elements.stream().map(declarations::find).filter(Objects::nonNull).distinct().toList();
    return targets.isEmpty() ? Answer.EXTERNAL : new Answer(null, targets, via);
  }
}
