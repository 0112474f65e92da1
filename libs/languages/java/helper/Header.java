package helper;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.ModuleTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Modifier;

/** What a file offers to others. Syntax alone tells it. */
final class Header {
  final String packageName;
  /** The simple names of its top-level classes. */
  final List<String> types = new ArrayList<>();
  /** The names of the fields, methods and inner classes that another file could use. */
  final Set<String> members = new TreeSet<>();
  /** The module that it declares, or null. */
  final String module;

  private final Source source;
  private final List<int[]> bodies = new ArrayList<>();

  Header(Unit unit) {
    source = unit.source;
    packageName = unit.tree.getPackageName() == null ? "" : unit.tree.getPackageName().toString();
    ModuleTree declared = unit.tree.getModule();
    module = declared == null ? null : declared.getName().toString();
    for (Tree tree : unit.tree.getTypeDecls()) {
      if (tree instanceof ClassTree type) {
        types.add(type.getSimpleName().toString());
        read(unit, type);
      }
    }
  }

  private void read(Unit unit, ClassTree type) {
    for (Tree member : type.getMembers()) {
      if (member instanceof ClassTree inner) {
        offer(inner.getSimpleName(), inner.getModifiers());
        read(unit, inner);
      } else if (member instanceof MethodTree method) {
        offer(method.getName(), method.getModifiers());
        addBody(unit, method.getBody());
      } else if (member instanceof VariableTree field) {
        offer(field.getName(), type.getKind() == Tree.Kind.RECORD ? null : field.getModifiers());
      } else if (member instanceof BlockTree block && !block.isStatic()) {
        addBody(unit, block);
      }
    }
  }

  private void offer(CharSequence name, ModifiersTree modifiers) {
    if (modifiers == null || !modifiers.getFlags().contains(Modifier.PRIVATE)) {
      members.add(name.toString());
    }
  }

  private void addBody(Unit unit, BlockTree body) {
    if (body != null && unit.start(body) >= 0 && unit.end(body) > unit.start(body) + 1
        && source.text.startsWith("{", unit.start(body))
        && source.text.startsWith("}", unit.end(body) - 1)) {
      bodies.add(new int[] {unit.start(body) + 1, unit.end(body) - 1});
    }
  }

  String qualify(String type) {
    return packageName.isEmpty() ? type : packageName + "." + type;
  }

  /** The folder that its package starts in, or its own if the folders are named otherwise. */
  String root() {
    String folder = "/" + source.file.substring(0, source.file.lastIndexOf('/') + 1);
    String ending = "/" + packageName.replace('.', '/') + "/";
    return folder.endsWith(ending)
        ? folder.substring(0, folder.length() - ending.length() + 1) : folder;
  }

  /** The text with empty methods, so that they cost nothing where the file is only depended on. */
  String withoutBodies() {
    char[] text = source.text.toCharArray();
    for (int[] body : bodies) {
      Arrays.fill(text, body[0], body[1], ' ');
    }
    return new String(text);
  }
}
