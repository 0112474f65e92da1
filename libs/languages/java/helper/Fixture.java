package helper;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is declared anywhere in a fixture, whether or not a given file sees it. */
final class Fixture {
  private final Set<String> packages = new HashSet<>();
  private final Set<String> prefixes = new HashSet<>();
  private final Set<String> types = new HashSet<>();
  private final Map<String, List<Source>> modules = new HashMap<>();

  Fixture(Request request) {
    for (Source source : request.sources) {
      Header header = source.header;
      header.types.forEach(type -> types.add(header.qualify(type)));
      packages.add(header.packageName);
      for (String name = header.packageName; !name.isEmpty(); name = parentOf(name)) {
        prefixes.add(name);
      }
      if (header.module != null) {
        modules.computeIfAbsent(header.module, key -> new ArrayList<>()).add(source);
      }
    }
  }

  static String parentOf(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }

  /** Whether this is one of its packages, or the start of the name of one. */
  boolean hasPackage(String name) {
    return prefixes.contains(name);
  }

  /** Whether some file is in this very package. */
  boolean declares(String name) {
    return packages.contains(name);
  }

  boolean hasType(String name) {
    return types.contains(name);
  }

  /** Whether a name that is not found would be in one of its own classes or packages. */
  boolean looksLocal(String name) {
    for (String start = name; !start.isEmpty(); start = parentOf(start)) {
      String parent = parentOf(start);
      // By convention a package's name is in lower case. One below ours may be a library's.
      boolean isClass = !Character.isLowerCase(
          start.codePointAt(parent.isEmpty() ? 0 : parent.length() + 1));
      if (types.contains(start) || isClass && !parent.isEmpty() && packages.contains(parent)) {
        return true;
      }
    }
    return false;
  }

  List<Source> modulesNamed(String name) {
    return modules.getOrDefault(name, List.of());
  }
}
