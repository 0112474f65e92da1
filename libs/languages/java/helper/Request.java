package helper;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One line of words: an action, then keys, each with its values. See request.ts. */
final class Request {
  /** Files that the build compiles together. */
  static final class SourceSet {
    final List<Source> sources = new ArrayList<>();
    /** The numbers of the sets that it sees. An earlier tier hides a later one's classes. */
    final List<List<Integer>> tiers = new ArrayList<>();
  }

  final String action;
  final List<Source> sources = new ArrayList<>();
  final List<SourceSet> sets = new ArrayList<>();
  /** The place on the disk of each jar, by its path in the fixture. */
  final Map<String, String> jars = new LinkedHashMap<>();
  String release;
  boolean wantsNames;
  boolean wantsErrors;

  private final Iterator<String> words;

  Request(String line) {
    words = Arrays.asList(line.split(" ", -1)).iterator();
    action = words.next();
    while (words.hasNext()) {
      read(words.next());
    }
  }

  private void read(String key) {
    switch (key) {
      case "release" -> release = words.next();
      case "names" -> wantsNames = true;
      case "errors" -> wantsErrors = true;
      case "jar" -> jars.put(text(), text());
      case "set" -> sets.add(new SourceSet());
      case "sees" -> lastSet().tiers.add(
          Arrays.stream(words.next().split(",")).map(Integer::valueOf).toList());
      case "node", "other" -> {
        Source source = new Source(text(), text(), bytes(), key.equals("node"));
        sources.add(source);
        lastSet().sources.add(source);
      }
      default -> throw new IllegalArgumentException("unknown key " + key);
    }
  }

  private SourceSet lastSet() {
    return sets.get(sets.size() - 1);
  }

  private String text() {
    return URLDecoder.decode(words.next(), StandardCharsets.UTF_8);
  }

  private byte[] bytes() {
    return Base64.getDecoder().decode(words.next());
  }
}
