package helper;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Divides source sets into runs of javac, in which no class is declared twice. */
final class Plan {
  /** Files by their package. */
  record Shelf(Map<String, List<Source>> packages) {
    Shelf(Collection<Source> sources) {
      this(groupBy(sources, source -> source.header.packageName));
    }
  }

  /** Files to compile, and those that they see. An earlier tier hides a later one's classes. */
  record Run(List<Source> sources, List<List<Shelf>> tiers) {
    /** A class that two files of one tier declare is left out, since either could be meant. */
    Map<String, Source> classesIn(String packageName) {
      Map<String, List<Source>> found = new TreeMap<>();
      for (List<Shelf> tier : tiers) {
        Map<String, List<Source>> declared = new HashMap<>();
        for (Shelf shelf : tier) {
          for (Source source : shelf.packages.getOrDefault(packageName, List.of())) {
            source.header.types.stream().distinct().forEach(
                type -> declared.computeIfAbsent(type, key -> new ArrayList<>()).add(source));
          }
        }
        declared.forEach(found::putIfAbsent);
      }
      Map<String, Source> classes = new TreeMap<>();
      found.forEach((type, files) -> {
        List<Source> best = files.size() == 1
            ? files : files.stream().filter(one -> one.baseName().equals(type + ".java")).toList();
        if (best.size() == 1) {
          classes.put(type, best.get(0));
        }
      });
      return classes;
    }
  }

  private Plan() { }

  static List<Run> runsOf(List<Request.SourceSet> sets) {
    List<Shelf> shelves = sets.stream().map(set -> new Shelf(set.sources)).toList();
    List<Run> runs = new ArrayList<>();
    for (int index = 0; index < sets.size(); index++) {
      Request.SourceSet set = sets.get(index);
      List<List<Shelf>> tiers = new ArrayList<>(List.of(List.of(shelves.get(index))));
      set.tiers.forEach(tier -> tiers.add(tier.stream().map(shelves::get).toList()));
      if (clashing(set.sources).isEmpty()) {
        runs.add(new Run(readable(set.sources), tiers));
      } else {
        groupBy(set.sources, source -> source.header.root())
            .values().forEach(own -> divide(own, tiers, runs));
      }
    }
    return runs.stream().filter(run -> !run.sources.isEmpty()).toList();
  }

  /** The files of one root see each other first. One that still has a twin is compiled alone. */
  private static void divide(List<Source> root, List<List<Shelf>> outer, List<Run> runs) {
    List<List<Shelf>> tiers = new ArrayList<>(outer);
    tiers.add(0, List.of(new Shelf(root)));
    Set<Source> twins = clashing(root);
    runs.add(new Run(readable(root).stream().filter(one -> !twins.contains(one)).toList(), tiers));
    for (Source source : readable(root)) {
      if (twins.contains(source)) {
        runs.add(new Run(List.of(source), tiers));
      }
    }
  }

  private static List<Source> readable(List<Source> sources) {
    return sources.stream().filter(one -> one.isNode && one.problems.isEmpty()).toList();
  }

  private static Set<Source> clashing(List<Source> sources) {
    Map<String, Source> owners = new HashMap<>();
    Set<Source> twins = new HashSet<>();
    for (Source source : sources) {
      List<String> names = new ArrayList<>(source.header.types);
      if (source.baseName().equals("package-info.java")) {
        names.add("package-info");
      }
      for (String name : names) {
        Source other = owners.put(source.header.qualify(name), source);
        if (other != null && other != source) {
          twins.addAll(List.of(source, other));
        }
      }
    }
    return twins;
  }

  private static Map<String, List<Source>> groupBy(
      Collection<Source> sources, Function<Source, String> key) {
    return sources.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }
}
