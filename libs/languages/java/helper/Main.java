package helper;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Answers each request on standard input with lines of JSON, and then with "done". */
public final class Main {
  // javac recurses once for each term of a long expression.
  private static final long STACK_BYTES = 512L << 20;

  private Main() { }

  /** Serves until its input ends. */
  public static void main(String[] args) {
    Thread thread = new Thread(null, Main::serve, "serve", STACK_BYTES);
    thread.setUncaughtExceptionHandler((ignored, error) -> {
      error.printStackTrace();
      System.exit(1);
    });
    thread.start();
  }

  private static void serve() {
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    Output output = new Output();
    try {
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        try {
          answer(new Request(line), output);
        } catch (Refusal refusal) {
          output.print(Map.of("refusal", refusal.getMessage()));
        }
        output.print("done");
      }
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static void answer(Request request, Output output) throws IOException {
    if (request.action.equals("text")) {
      output.print(Map.of("text", request.sources.get(0).text));
      return;
    }
    try (Javac javac = new Javac(request, output::beat)) {
      if (request.action.equals("outline")) {
        output.print(Outline.of(javac.parse(request.sources), request.sources.get(0)));
      } else {
        new Derivation(request, javac, output).run();
      }
    }
  }
}
