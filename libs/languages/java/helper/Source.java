package helper;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A file's text, and the line, column and byte of each position in it. */
final class Source {
  private static final byte[] MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  final String file;
  final String text;
  /** It is not excluded. */
  final boolean isNode;
  /** Rows of a line and a message, if it does not parse. */
  final List<Object> problems = new ArrayList<>();
  /** Known once the file is parsed. */
  Header header;

  private final byte[] bytes;
  private final int skipped;
  private final Charset charset;
  private int[] lineStarts;
  private int[] byteOffsets;
  private Words words;

  Source(String file, String encoding, byte[] bytes, boolean isNode) {
    this.file = file;
    this.bytes = bytes;
    this.isNode = isNode;
    boolean isMarked = Arrays.equals(bytes, 0, Math.min(3, bytes.length), MARK, 0, 3);
    skipped = isMarked ? MARK.length : 0;
    charset = isMarked ? StandardCharsets.UTF_8 : charsetNamed(encoding);
    text = new String(bytes, skipped, bytes.length - skipped, charset);
    if (text.indexOf(0xFFFD) >= 0) {
      checkBytes();
    }
  }

  private Charset charsetNamed(String encoding) {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException error) {
      throw new Refusal(file + ": the JDK knows no encoding \"" + encoding
          + "\". Set \"encoding\" in oracle.config.json to one such as \"UTF-8\".");
    }
  }

  private void checkBytes() {
    CharBuffer decoded = CharBuffer.allocate(text.length());
    if (charset.newDecoder().decode(content(), decoded, true).isError()) {
      problems.add(Output.row(line(decoded.position()),
          "a byte is not " + charset.name() + ", so \"encoding\" may have to be set"));
    }
  }

  private ByteBuffer content() {
    return ByteBuffer.wrap(bytes, skipped, bytes.length - skipped);
  }

  String baseName() {
    return file.substring(file.lastIndexOf('/') + 1);
  }

  Words words() {
    if (words == null) {
      words = new Words(text);
    }
    return words;
  }

  int line(int position) {
    if (lineStarts == null) {
      IntStream.Builder starts = IntStream.builder().add(0);
      for (int at = 0; at < text.length(); at++) {
        char sign = text.charAt(at);
        if (sign == '\n' || sign == '\r' && !text.startsWith("\n", at + 1)) {
          starts.add(at + 1);
        }
      }
      lineStarts = starts.build().toArray();
    }
    int found = Arrays.binarySearch(lineStarts, Math.max(position, 0));
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** It counts code points, from 1. */
  int column(int position) {
    int line = line(position);
    return text.codePointCount(lineStarts[line - 1], position) + 1;
  }

  int byteOffset(int position) {
    if (byteOffsets == null) {
      byteOffsets = measure();
    }
    return byteOffsets[Math.max(0, Math.min(position, text.length()))];
  }

  private int[] measure() {
    int[] offsets = new int[text.length() + 1];
    CharsetDecoder decoder = charset.newDecoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .onUnmappableCharacter(CodingErrorAction.REPLACE);
    ByteBuffer content = content();
    CharBuffer one = CharBuffer.allocate(2);
    for (int at = 0; at < text.length(); at += one.limit()) {
      one.clear().limit(Character.charCount(text.codePointAt(at)));
      Arrays.fill(offsets, at, at + one.limit(), content.position());
      decoder.decode(content, one, true);
    }
    offsets[text.length()] = bytes.length;
    return offsets;
  }
}
