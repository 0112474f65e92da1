package helper;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.DirectiveTree;
import com.sun.source.tree.ExportsTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.OpensTree;
import com.sun.source.tree.ProvidesTree;
import com.sun.source.tree.RequiresTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UsesTree;
import com.sun.source.util.TreePath;
import helper.Declarations.Declaration;
import helper.Facts.Answer;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;

/**
 * The names of a module-info.java. javac is not shown that file, since with it a module that is
 * absent would end the compilation.
 */
final class ModuleScanner {
  private final Compilation compilation;
  private final Unit unit;
  private final Facts facts;
  private final Fixture fixture;
  private final Declarations declarations;
  private final List<String> imported = new ArrayList<>();

  ModuleScanner(Compilation compilation, Unit unit, Facts facts, Fixture fixture,
      Declarations declarations) {
    this.compilation = compilation;
    this.unit = unit;
    this.facts = facts;
    this.fixture = fixture;
    this.declarations = declarations;
  }

  void run() {
    for (ImportTree one : unit.tree.getImports()) {
      readClass(one.getQualifiedIdentifier(), "import");
      imported.add(Site.dotted(one.getQualifiedIdentifier()));
    }
    for (AnnotationTree annotation : unit.tree.getModule().getAnnotations()) {
      readClass(annotation.getAnnotationType(), "type");
    }
    unit.tree.getModule().getDirectives().forEach(this::read);
  }

  private void read(DirectiveTree directive) {
    if (directive instanceof RequiresTree requires) {
      readModule(requires.getModuleName(), "import");
    } else if (directive instanceof ExportsTree exports) {
      readPackage(exports.getPackageName(), exports.getModuleNames());
    } else if (directive instanceof OpensTree opens) {
      readPackage(opens.getPackageName(), opens.getModuleNames());
    } else if (directive instanceof UsesTree uses) {
      readClass(uses.getServiceName(), "type");
    } else if (directive instanceof ProvidesTree provides) {
      readClass(provides.getServiceName(), "type");
      provides.getImplementationNames().forEach(name -> readClass(name, "type"));
    }
  }

  private List<Site> partsOf(Tree name) {
    return unit.partsOf(new TreePath(new TreePath(unit.tree), name)).stream()
        .filter(part -> part.position() >= 0).toList();
  }

  private void readPackage(Tree name, List<? extends Tree> friends) {
    partsOf(name).forEach(part -> facts.use(part.position(), null, "read", Answer.of("namespace")));
    if (friends != null) {
      friends.forEach(friend -> readModule(friend, "read"));
    }
  }

  private void readModule(Tree name, String role) {
    List<Source> files = fixture.modulesNamed(Site.dotted(name));
    Answer answer = files.isEmpty() ? Answer.EXTERNAL : files.size() > 1 ? Answer.of("conditional")
        : Answer.of(new Declaration(files.get(0), -1, "", "module", false, null));
    if (files.size() > 1) {
      facts.gap("module", Site.dotted(name), unit.start(name));
    }
    partsOf(name).forEach(part -> facts.use(part.position(), null, role, answer));
  }

  private void readClass(Tree name, String role) {
    String whole = inFull(Site.dotted(name));
    boolean isOurs = fixture.looksLocal(whole) || fixture.declares(whole.replace(".*", ""));
    for (Site part : partsOf(name)) {
      String start = inFull(Site.dotted(part.path().getLeaf()));
      TypeElement type = compilation.elements.getTypeElement(start);
      Answer answer = type != null ? Answer.of(declarations.find(type))
          : !isOurs ? Answer.EXTERNAL
          : Answer.of(fixture.hasPackage(start) ? "namespace" : "unresolved");
      if ("unresolved".equals(answer.word())) {
        facts.gap("local", whole, part.position());
        facts.error(part.position(), "cannot find " + whole);
      }
      facts.use(part.position(), null, role, answer);
    }
  }

  private String inFull(String name) {
    String first = name.split("\\.")[0];
    for (String one : imported) {
      if (one.endsWith("." + first)) {
        return Fixture.parentOf(one) + "." + name;
      }
    }
    return imported.stream().filter(one -> one.endsWith(".*")).map(Fixture::parentOf)
        .filter(holder -> compilation.elements.getTypeElement(holder + "." + first) != null)
        .map(holder -> holder + "." + name).findFirst().orElse(name);
  }
}
