package helper;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Where the words of a file are, outside its comments and literals. javac tells where a tree starts
 * and ends, but not where in it the name stands.
 */
final class Words {
  private final String written;
  /** The text with its Unicode escapes replaced. */
  private final String text;
  /** For each character of that, where it is written. It is null if the two are the same. */
  private int[] origins;
  private final int[] starts;
  private final int[] ends;
  private final int[] places;

  Words(String written) {
    this.written = written;
    text = written.contains("\\u") ? unescape() : written;
    IntStream.Builder found = IntStream.builder();
    for (int at = 0; at < text.length(); at = endOfToken(at)) {
      if (Character.isJavaIdentifierStart(text.codePointAt(at))) {
        found.add(at);
      }
    }
    starts = found.build().toArray();
    ends = Arrays.stream(starts).map(this::endOfToken).toArray();
    places = Arrays.stream(starts).map(this::origin).toArray();
  }

  private String unescape() {
    StringBuilder plain = new StringBuilder();
    origins = new int[written.length() + 1];
    boolean isEscaped = false;
    int at = 0;
    while (at < written.length()) {
      origins[plain.length()] = at;
      int digits = at + 1;
      char sign = written.charAt(at);
      while (sign == '\\' && !isEscaped && written.startsWith("u", digits)) {
        digits++;
      }
      if (digits > at + 1 && digits + 4 <= written.length()) {
        plain.append((char) Integer.parseInt(written, digits, digits + 4, 16));
        at = digits + 4;
      } else {
        plain.append(sign);
        isEscaped = sign == '\\' && !isEscaped;
        at++;
      }
    }
    origins[plain.length()] = at;
    return plain.toString();
  }

  private int origin(int at) {
    return origins == null ? at : origins[at];
  }

  private int endOfToken(int start) {
    char sign = text.charAt(start);
    int at = start;
    if (sign == '"' || sign == '\'') {
      String quote = text.startsWith("\"\"\"", start) ? "\"\"\"" : String.valueOf(sign);
      at += quote.length();
      while (at < text.length() && !text.startsWith(quote, at)) {
        at += text.charAt(at) == '\\' ? 2 : 1;
      }
      return at + quote.length();
    }
    if (sign == '/' && text.startsWith("/*", start)) {
      int end = text.indexOf("*/", start + 2);
      return end < 0 ? text.length() : end + 2;
    }
    if (sign == '/' && text.startsWith("//", start)) {
      while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
        at++;
      }
      return at;
    }
    while (at < text.length() && Character.isJavaIdentifierPart(text.codePointAt(at))) {
      at += Character.charCount(text.codePointAt(at));
    }
    return Math.max(at, start + 1);
  }

  private int indexFrom(int position) {
    int found = Arrays.binarySearch(places, position);
    return found >= 0 ? found : -found - 1;
  }

  private boolean spells(int index, String name) {
    int length = ends[index] - starts[index];
    if (length <= name.length()) {
      return length == name.length() && text.startsWith(name, starts[index]);
    }
    // The compiler drops some invisible characters from a name.
    int matched = 0;
    for (int at = starts[index]; at < ends[index]; at++) {
      char sign = text.charAt(at);
      if (matched < name.length() && sign == name.charAt(matched)) {
        matched++;
      } else if (!Character.isIdentifierIgnorable(sign)) {
        return false;
      }
    }
    return matched == name.length();
  }

  /** The position of the first word in a range that is this name, or -1. */
  int first(String name, int from, int to) {
    for (int index = indexFrom(from); index < places.length && places[index] < to; index++) {
      if (spells(index, name)) {
        return places[index];
      }
    }
    return -1;
  }

  /** The position of the last word in a range that is this name, or -1. */
  int last(String name, int from, int to) {
    for (int index = indexFrom(to) - 1; index >= 0 && places[index] >= from; index--) {
      if (spells(index, name)) {
        return places[index];
      }
    }
    return -1;
  }

  /** The word at a position, as it is written. */
  String at(int position) {
    return written.substring(position, origin(ends[indexFrom(position)]));
  }
}
