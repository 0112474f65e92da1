package helper;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Prints lines of JSON, in ASCII, so that no locale can change them. */
final class Output {
  private static final long BEAT_NANOS = 200_000_000L;

  private long lastPrinted = System.nanoTime();

  /** A list that may hold null. */
  static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  void print(Object value) {
    StringBuilder line = new StringBuilder();
    append(line, value);
    System.out.print(line.append('\n'));
    System.out.flush();
    lastPrinted = System.nanoTime();
  }

  /** Shows that one more file is done, since the time limit is for each file. */
  void beat() {
    if (System.nanoTime() - lastPrinted > BEAT_NANOS) {
      print(Map.of());
    }
  }

  private static void append(StringBuilder line, Object value) {
    String separator = "";
    if (value instanceof CharSequence) {
      quote(line, value.toString());
    } else if (value instanceof Collection) {
      line.append('[');
      for (Object item : (Collection<?>) value) {
        append(line.append(separator), item);
        separator = ",";
      }
      line.append(']');
    } else if (value instanceof Map) {
      line.append('{');
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        append(line.append(separator), entry.getKey());
        append(line.append(':'), entry.getValue());
        separator = ",";
      }
      line.append('}');
    } else {
      line.append(value);
    }
  }

  private static void quote(StringBuilder line, String text) {
    line.append('"');
    for (int at = 0; at < text.length(); at++) {
      char sign = text.charAt(at);
      if (sign < ' ' || sign > '~' || sign == '"' || sign == '\\') {
        line.append("\\u").append(Integer.toHexString(0x10000 | sign), 1, 5);
      } else {
        line.append(sign);
      }
    }
    line.append('"');
  }
}
