package helper;

/** Bad input. It fails the fixture with this message, and the helper goes on. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Refusal(String message) {
    super(message);
  }
}
